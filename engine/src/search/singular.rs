//! Singular extensions. A game is decided along narrow paths, on which one side has a single move
//! that holds. The search follows those further, and makes up for it where several moves will do.

use damka_board::raw::{Cpu, Rules};

use super::node::Choice;
use super::searcher::Searcher;
use crate::depth::Depth;
use crate::score::{Margin, Score};
use crate::window::{Bound, Window};

/// The test trusts an entry from a search that was this much shallower.
const DEPTH_SLACK: Depth = Depth(3);
/// The parameter `singular_margin` is the margin for this many plies of depth.
const MARGIN_PLIES: i32 = 10;
const DOUBLE_EXTENSION: Depth = Depth(2);
const NEGATIVE_EXTENSION: Depth = Depth(-2);

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// What the hash move's depth changes by. It gets a ply more if a shallow search finds every
    /// other move short of its score, and two if they are all well short. It gets less if it is
    /// expected to cut and another move is nearly as good.
    #[inline(always)]
    pub(super) fn singular_extension(&mut self, choice: &Choice) -> Depth {
        let Some(hash_score) = self.score_to_test(choice) else { return Depth::ZERO };
        let margin = Margin(self.params.singular_margin * choice.depth.plies() / MARGIN_PLIES);
        let nearly_as_good = hash_score - margin;
        let second_best = self.best_of_other_moves(choice, nearly_as_good);

        let may_bet = !choice.window.is_pv() && choice.can_trust_margins();
        if second_best >= nearly_as_good {
            let is_expected_to_cut = may_bet && hash_score >= choice.window.beta;
            return if is_expected_to_cut { NEGATIVE_EXTENSION } else { Depth::ZERO };
        }
        let is_well_short =
            second_best + Margin(self.params.singular_double_margin) < nearly_as_good;
        // A line of double extensions gains depth as it goes, so it must be cut off somewhere.
        let is_early = choice.node.ply.plies() < 2 * self.root_depth.plies();
        if may_bet && is_well_short && is_early { DOUBLE_EXTENSION } else { Depth::ONE }
    }

    /// The hash move's score, if the node is worth the test. It is not if that move cuts by far.
    #[inline(always)]
    fn score_to_test(&self, choice: &Choice) -> Option<Score> {
        if choice.depth < Depth(self.params.singular_depth) || !self.is_selective() {
            return None;
        }
        let entry = choice.entry?;
        let score = entry.score(choice.node.ply);
        let is_worth_it = choice.is_quiet()
            && choice.hash_move().is_some()
            && entry.is(Bound::Lower)
            && entry.depth() >= choice.depth - DEPTH_SLACK
            && !score.is_decisive()
            && score < choice.window.beta + Margin(self.params.singular_reach);
        is_worth_it.then_some(score)
    }

    /// A shallow search of all moves but the hash move, which ends once one scores `enough`.
    #[inline(always)]
    fn best_of_other_moves(&mut self, choice: &Choice, enough: Score) -> Score {
        let depth = (choice.depth - DEPTH_SLACK).percent(self.params.singular_percent);
        let mut best = -Score::INFINITE;
        for (index, &mv) in choice.moves.iter().enumerate() {
            if Some(index) != choice.hash_move() && best < enough {
                let child = choice.node.after::<R>(mv);
                best = best.max(self.search_child(&child, Window::at_least(enough), depth));
            }
        }
        best
    }
}
