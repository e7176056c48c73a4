//! The sizes of a network's layers, as its file records them.

use std::mem::offset_of;

use damka_words::{Phrase, Result, ensure, phrase};

use super::patterns::{PATTERN_SUMS, PATTERNS};
use super::weights::{BUCKETS, INPUTS, PHASES, SECOND, SUMS, THIRD, Weights};

#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Shape {
    inputs: u32,
    sums: u32,
    second: u32,
    third: u32,
    buckets: u32,
    phases: u32,
    patterns: u32,
    pattern_sums: u32,
}

impl Shape {
    /// That of [`Weights`].
    pub(crate) const LARGEST: Self = Self {
        inputs: INPUTS as u32,
        sums: SUMS as u32,
        second: SECOND as u32,
        third: THIRD as u32,
        buckets: BUCKETS as u32,
        phases: PHASES as u32,
        patterns: PATTERNS as u32,
        pattern_sums: PATTERN_SUMS as u32,
    };

    /// How much of [`Weights`] a network of this shape fills, from the start. It may differ only by
    /// leaving out the last patterns.
    pub(crate) fn bytes_of_weights(self) -> Result<usize> {
        let most = Self::LARGEST.patterns;
        let fits = self.patterns <= most && Self { patterns: most, ..self } == Self::LARGEST;
        ensure!(fits, NetworkShape, found = self.sizes(), largest = Self::LARGEST.sizes());
        Ok(offset_of!(Weights, patterns) + self.patterns as usize * PATTERN_SUMS)
    }

    fn sizes(self) -> Phrase {
        let Self { inputs, sums, second, third, buckets, phases, patterns, pattern_sums } = self;
        let layers = format!("{inputs}-{sums}-{second}-{third}");
        phrase!(NetworkSizes, layers, phases, buckets, patterns, pattern_sums)
    }
}
