//! Certainty reductions. Much of a draughts tree is dead drawn, and the network knows when it is:
//! its doubt is small there. So a node's distance from beta is measured in units of that doubt. The
//! further it is, the less a deep search is likely to change, and the more it is reduced.

use damka_board::raw::{Cpu, Rules};

use super::node::Choice;
use super::searcher::Searcher;
use crate::depth::Depth;
use crate::params::Params;
use crate::score::Score;

/// The certainty of an evaluation whose distance from beta equals its doubt.
const ONE_DOUBT: i32 = 10;
/// The parameters give a reduction in thousandths of a ply for each unit of certainty.
const REDUCTION_SCALE: i32 = 1000;

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// How much less deeply a null-window node is searched at first. If its score then falls on the
    /// same side of beta as its evaluation, that score stands. Otherwise it is searched in full.
    #[inline(always)]
    pub(super) fn certainty_reduction(&self, choice: &Choice) -> Depth {
        let Some((eval, doubt)) = choice.eval().zip(choice.doubt_in_window()) else {
            return Depth::ZERO;
        };
        if choice.depth == Depth::ONE || !choice.can_trust_margins() {
            return Depth::ZERO;
        }
        let position = &choice.node.position;
        let is_ahead = eval >= choice.window.beta;
        // A side that is behind may yet win by shutting in a cramped opponent.
        if self.is_cramped(position) || (!is_ahead && self.is_cramped(&position.passed())) {
            return Depth::ZERO;
        }
        let params = &self.params;
        let (base, per_ply, most_percent) = if is_ahead {
            (
                params.certainty_above_base,
                params.certainty_above_per_ply,
                params.certainty_above_percent,
            )
        } else {
            (
                params.certainty_below_base,
                params.certainty_below_per_ply,
                params.certainty_below_percent,
            )
        };
        let depth = choice.depth.plies();
        let certainty = certainty(eval, doubt, choice.window.beta, params);
        let plies = certainty * (base + per_ply * depth) / REDUCTION_SCALE;
        let most_plies = (most_percent * depth + 50) / 100;
        Depth(plies.min(most_plies).min(depth - 1))
    }
}

/// How far the evaluation is from beta, in tenths of its doubt.
#[inline(always)]
fn certainty(eval: Score, doubt: i32, beta: Score, params: &Params) -> i32 {
    // The doubt is an error in the expected result, which flattens out as the lead grows.
    let in_result = |score: Score| {
        let limit = params.certainty_flattening;
        ONE_DOUBT * score.hundredths() * limit / (limit + score.hundredths().abs()).max(1)
    };
    let distance = (in_result(eval) - in_result(beta)).abs();
    (distance / (doubt + params.extra_doubt).max(1)).min(params.most_certainty)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn certainty_of(hundredths: i32, doubt: i32, beta: i32) -> i32 {
        let [eval, beta] = [hundredths, beta].map(Score::from_hundredths);
        certainty(eval, doubt, beta, &Params::default())
    }

    #[test]
    fn a_dead_draw_is_surer_than_a_sharp_position_as_far_from_beta() {
        assert!(certainty_of(0, 2, 20) > 2 * certainty_of(0, 20, 20));
        assert_eq!(certainty_of(0, 5, 20), certainty_of(0, 5, -20));
        assert_eq!(certainty_of(20, 0, 20), 0);
    }

    #[test]
    fn a_margin_counts_for_less_in_a_won_position() {
        assert!(certainty_of(30, 10, 0) > 3 * certainty_of(330, 10, 300));
    }
}
