//! Reads the flags whose values are fractions. Rust's own parser also takes `nan` and `inf`.

use std::ops::RangeBounds;
use std::str::FromStr;

pub(crate) fn share(text: &str) -> Result<f32, &'static str> {
    within(0.0..=1.0, text).ok_or("expected a number from 0 to 1")
}

pub(crate) fn rate(text: &str) -> Result<f64, &'static str> {
    within(0.0..=f64::MAX, text).ok_or("expected a number of 0 or more")
}

pub(crate) fn finite(text: &str) -> Result<f64, &'static str> {
    within(f64::MIN..=f64::MAX, text).ok_or("expected a number")
}

fn within<T: FromStr + PartialOrd>(range: impl RangeBounds<T>, text: &str) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}
