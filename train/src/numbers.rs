//! Reads the flags whose values are fractions. Rust's own parser also takes `nan` and `inf`.

use std::fmt::Debug;
use std::ops::RangeBounds;

use damka_words::{Result, error};

pub(crate) fn within(
    range: impl RangeBounds<f64> + Clone + Debug,
) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        damka_api::value::number(text)
            .filter(|it| it.is_finite() && range.contains(it))
            .ok_or_else(|| error!(NotFiniteIn, range = format!("{range:?}")))
    }
}
