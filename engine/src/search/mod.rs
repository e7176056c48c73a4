//! The search: iterative deepening over a principal variation search, with alpha-beta pruning.
//!
//! Read it from the top down:
//!
//! | File | Job |
//! |---|---|
//! | `root.rs` | Iterative deepening and aspiration windows |
//! | `tree.rs` | One node of the principal variation search, step by step |
//! | `selectivity.rs` | Pruning by margins, and late move reductions |
//! | `certainty.rs`, `singular.rs` | Less depth where the result is sure, more where one move holds |
//! | `quiescence.rs` | Captures past the horizon |
//! | `leaf.rs` | Scores that need no moves: draws, endgame tables, the evaluation |
//! | `picker.rs`, `history.rs` | Move ordering |
//! | `eval_cache.rs`, `correction.rs` | Remembering evaluations, and learning their errors |
//! | `task.rs`, `searcher.rs`, `node.rs` | The state of a search, of a thread and of a node |
//! | `proposal.rs` | Which thread's line is the answer |
//! | `memory.rs` | What a thread keeps from one search to the next |
//! | `pv.rs`, `repetition.rs` | The best line, and the positions that led to a node |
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
mod memory;
mod node;
mod picker;
mod proposal;
mod pv;
mod quiescence;
mod repetition;
mod root;
mod searcher;
mod selectivity;
mod singular;
mod task;
mod tree;

use damka_board::raw::CpuLevel;
use damka_board::with_rules;
pub(crate) use eval_cache::SharedEvalCache;
pub(crate) use memory::ThreadMemory;
use searcher::Searcher;
pub(crate) use task::Task;

use crate::report::Report;

/// Searches as the leading thread, calling `progress` after each iteration.
pub(crate) fn lead(
    task: &Task,
    memory: &mut ThreadMemory,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    with_searcher!(task, memory, searcher => searcher.lead(progress))
}

/// Searches as a helper thread, until the leading one has finished.
pub(crate) fn help(task: &Task, memory: &mut ThreadMemory) {
    with_searcher!(task, memory, searcher => searcher.help())
}

/// Evaluates `$body` with `$searcher` bound to a searcher for the task's variant and processor.
macro_rules! with_searcher {
    ($task:expr, $memory:expr, $searcher:ident => $body:expr) => {
        with_rules!($task.game.variant(), R => match $task.tuning.cpu {
            CpuLevel::Portable(cpu) => {
                let $searcher = Searcher::<R, _>::new(cpu, $task, $memory);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            CpuLevel::Avx2(cpu) => {
                let $searcher = Searcher::<R, _>::new(cpu, $task, $memory);
                $body
            }
            // Only the evaluation gains from AVX-512, and it chooses for itself.
            #[cfg(target_arch = "x86_64")]
            CpuLevel::Avx512(cpu) => {
                let $searcher = Searcher::<R, _>::new(cpu.avx2(), $task, $memory);
                $body
            }
        })
    };
}
use with_searcher;
