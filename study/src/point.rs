//! A point of a drawing.

use std::fmt;

/// From the top left corner. It displays as SVG lists points: `x,y`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Point {
    /// To a tenth of a unit, which is finer than the eye sees and keeps a page short.
    pub(crate) fn rounded(self) -> Self {
        let round = |value: f64| (value * 10.0).round() / 10.0;
        Self { x: round(self.x), y: round(self.y) }
    }

    pub(crate) fn toward(self, other: Self, distance: f64) -> Self {
        let (down, across) = self.degrees_to(other).to_radians().sin_cos();
        Self { x: self.x + distance * across, y: self.y + distance * down }.rounded()
    }

    /// The direction of `other`, clockwise from the right.
    pub(crate) fn degrees_to(self, other: Self) -> f64 {
        (other.y - self.y).atan2(other.x - self.x).to_degrees()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}
