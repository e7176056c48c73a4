//! What the solver has to do, and which expected results show that just one move does it.

use std::ops::RangeInclusive;

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Goal {
    Win,
    Save,
}

impl Goal {
    /// The goal that the best move meets and the second best fails, given their expected results.
    /// There is a wide gap between meeting and failing, so that a deeper search does not change the
    /// answer. `slack` narrows it.
    pub(super) fn of_only_move(best: f64, second: f64, slack: f64) -> Option<Self> {
        [Self::Win, Self::Save].into_iter().find(|goal| {
            let gap = goal.gap();
            best >= gap.end() - slack && second <= gap.start() + slack
        })
    }

    /// The expected results that neither clearly meet it nor clearly fail.
    fn gap(self) -> RangeInclusive<f64> {
        match self {
            Self::Win => 0.6..=0.96,
            Self::Save => 0.04..=0.43,
        }
    }
}
