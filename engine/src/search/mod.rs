//! The search: iterative deepening over a principal variation search, with alpha-beta pruning.
//! Read `root.rs` first, and then `tree.rs`, which takes one node step by step.
//!
//! Every thread searches the whole tree, and they help each other through the transposition table
//! (Lazy SMP). One thread leads: it reports, decides when to end, and gives the answer.
//!
//! The search is compiled once for each variant `R` and instruction set `C`. Only code that is
//! inlined into `cpu.run` gets that set's instructions, hence all the `#[inline(always)]`.

mod certainty;
mod correction;
mod eval_cache;
mod history;
mod leaf;
mod node;
mod picker;
mod pv;
mod quiescence;
mod repetition;
mod root;
mod searcher;
mod selectivity;
mod singular;
mod task;
mod thread_result;
mod tree;

use damka_board::raw::CpuLevel;
use damka_board::with_rules;
use root::Thread;
use searcher::Searcher;
pub(crate) use searcher::ThreadMemory;
pub(crate) use task::Task;

/// One thread's searcher, as it is compiled for the task's variant and processor.
pub(crate) fn searcher<'a>(task: &'a Task, memory: &'a mut ThreadMemory) -> Box<dyn Thread + 'a> {
    with_rules!(task.query.game.variant(), R => match task.tuning.cpu {
        CpuLevel::Portable(cpu) => Box::new(Searcher::<R, _>::new(cpu, task, memory)),
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx2(cpu) => Box::new(Searcher::<R, _>::new(cpu, task, memory)),
        // Only the evaluation gains from AVX-512, and it chooses for itself.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx512(cpu) => Box::new(Searcher::<R, _>::new(cpu.avx2(), task, memory)),
    })
}
