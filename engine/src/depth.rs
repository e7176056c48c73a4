//! The two ways in which the search counts plies: those still to go, and those from the root.

use std::ops::{Add, Sub};

/// The plies still to search. At zero or less, quiescence takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(pub(crate) i32);

impl Depth {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);

    #[inline(always)]
    pub(crate) fn plies(self) -> i32 {
        self.0
    }

    /// This share of the depth, rounded down.
    #[inline(always)]
    pub(crate) fn percent(self, percent: i32) -> Self {
        Self(self.0 * percent / 100)
    }
}

impl Add for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// A node's distance from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ply(usize);

impl Ply {
    pub(crate) const ROOT: Self = Self(0);
    /// No line is searched further.
    pub(crate) const MAX: Self = Self(128);

    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0
    }

    #[inline(always)]
    pub(crate) fn plies(self) -> i32 {
        self.0 as i32
    }
}
