//! Which thread's line is the answer.

use crate::query::Line;

/// A thread's best line, and the last iteration that it has finished.
pub(crate) struct ThreadResult {
    pub(super) depth: u32,
    pub(super) line: Line,
}

impl ThreadResult {
    /// The deeper one is trusted more. But a selective search can overlook a forced win at any
    /// depth, so such a win gives way only to one that is as quick.
    pub(super) fn supersedes(&self, other: &Self) -> bool {
        let other_has_win = other.line.score.plies_to_win().is_some_and(|plies| plies > 0);
        let loses_sight_of_win = other_has_win && self.line.score < other.line.score;
        self.depth > other.depth && !loses_sight_of_win
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::Score;

    fn result(depth: u32, score: Score) -> ThreadResult {
        ThreadResult { depth, line: Line { score, pv: Vec::new() } }
    }

    #[test]
    fn of_evaluations_the_deeper_counts_whatever_its_score() {
        let known = result(10, Score::from_men(1.0));
        assert!(result(11, Score::DRAW).supersedes(&known));
        assert!(!result(10, Score::from_men(2.0)).supersedes(&known));
    }

    #[test]
    fn a_forced_win_gives_way_only_to_one_as_quick() {
        let known = result(10, Score::win_in(9));
        assert!(!result(11, Score::from_men(1.0)).supersedes(&known));
        assert!(!result(11, Score::win_in(11)).supersedes(&known));
        assert!(result(11, Score::win_in(9)).supersedes(&known));
    }
}
