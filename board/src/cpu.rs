//! Run-time choice of instruction set. A value of a [`Cpu`] type proves that the processor has
//! that set, and code inlined into [`Cpu::run`] is compiled for it.

use std::sync::OnceLock;

/// An instruction set that this processor has.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work` from a function compiled for this set.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
    /// This set as a value to match on.
    fn level(self) -> CpuLevel;
}

/// What every processor has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn level(self) -> CpuLevel {
        CpuLevel::Portable(self)
    }
}

/// Declares an instruction set by the processor features that it needs.
macro_rules! x86_set {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        #[cfg(target_arch = "x86_64")]
        impl $name {
            fn detect() -> Option<CpuLevel> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(CpuLevel::$name(Self(())))
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl Cpu for $name {
            #[inline(always)]
            fn run<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: only `detect` makes a `Self`, after finding these same features.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            fn level(self) -> CpuLevel {
                CpuLevel::$name(self)
            }
        }
    };
}

x86_set! {
    /// AVX2 with POPCNT and BMI2.
    Avx2: "popcnt", "bmi1", "bmi2", "lzcnt", "avx2", "fma"
}
x86_set! {
    /// AVX-512 with byte dot products.
    Avx512: "popcnt", "bmi1", "bmi2", "lzcnt", "avx2", "fma",
        "avx512f", "avx512bw", "avx512vl", "avx512vnni"
}

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    /// The smaller set that this one includes.
    pub fn avx2(self) -> Avx2 {
        Avx2(())
    }
}

/// One of the instruction sets.
#[derive(Clone, Copy, Debug)]
pub enum CpuLevel {
    /// See [`Portable`].
    Portable(Portable),
    /// See [`Avx2`].
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// See [`Avx512`].
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl CpuLevel {
    /// Every set that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        let levels = std::iter::once(Self::Portable(Portable));
        #[cfg(target_arch = "x86_64")]
        let levels = levels.chain(Avx2::detect()).chain(Avx512::detect());
        levels.collect()
    }

    /// The set that `DAMKA_CPU` names if the processor has it, or else the fastest.
    pub fn best() -> Self {
        static BEST: OnceLock<CpuLevel> = OnceLock::new();
        *BEST.get_or_init(|| {
            let asked = std::env::var("DAMKA_CPU").unwrap_or_default();
            let levels = Self::available();
            let named = levels.iter().find(|level| level.name().eq_ignore_ascii_case(&asked));
            let fastest = &levels[levels.len() - 1];
            *named.unwrap_or(fastest)
        })
    }

    /// The name that `DAMKA_CPU` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}

/// Evaluates `$body` with `$cpu` bound to the proof inside a [`CpuLevel`].
#[macro_export]
macro_rules! with_cpu {
    ($level:expr, $cpu:ident => $body:expr) => {
        match $level {
            $crate::raw::CpuLevel::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::raw::CpuLevel::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::raw::CpuLevel::Avx512($cpu) => $body,
        }
    };
}
pub(crate) use with_cpu;

/// Calls `work` with the best set. Whatever is inlined into it is compiled once for each.
#[inline(always)]
pub fn with_best_cpu<T>(work: impl FnOnce() -> T) -> T {
    with_cpu!(CpuLevel::best(), cpu => cpu.run(work))
}
