//! Runs the builder's inner loops with the best instructions that the processor has.

use damka_board::raw::{Cpu, CpuLevel};
use damka_board::with_cpu;

/// Whatever is inlined into `work` is compiled once for each instruction set.
#[inline(always)]
pub(super) fn with_best_cpu<T>(work: impl FnOnce() -> T) -> T {
    with_cpu!(CpuLevel::best(), cpu => cpu.run(work))
}
