//! The steps that make the search selective. Each is a bet that saves many nodes and is sometimes
//! wrong. `params.rs` has their numbers.

use damka_board::Position;
use damka_board::raw::{Cpu, Rules, count_steps, has_threat};

use super::history::History;
use super::node::Choice;
use super::picker::Pick;
use super::searcher::Searcher;
use crate::depth::Depth;
use crate::score::{Margin, Score};
use crate::window::{Bound, Window};

/// Shallower nodes are not reduced.
const LMR_LEAST_DEPTH: Depth = Depth(2);
/// The test for a singular move trusts an entry from a search that was this much shallower.
const SINGULAR_DEPTH_SLACK: Depth = Depth(3);
/// The other moves are then searched to this share of that depth.
const SINGULAR_DEPTH_PERCENT: i32 = 50;
/// The parameter `singular_margin` is the margin for this many plies of depth.
const SINGULAR_MARGIN_PLIES: i32 = 10;

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// Whether the side to move is short of moves. Pruning bets that a side which is ahead has some
    /// move that keeps its lead. A cramped side may have none, and can be shut in or made to give
    /// everything back however far ahead it is.
    #[inline(always)]
    pub(super) fn is_cramped(&self, position: &Position) -> bool {
        count_steps(position) as i32 <= self.params.cramped_steps
    }

    /// Reverse futility pruning: near the leaves, an evaluation far above beta will not come back
    /// down, unless the side to move is cramped or is threatened with a capture.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, choice: &Choice) -> Option<Score> {
        let eval = choice.eval?;
        let beta = choice.window.beta;
        let params = &self.params;
        let further_plies = choice.depth.plies() - 1;
        let margin =
            Margin(params.reverse_futility_base + params.reverse_futility_per_ply * further_plies);
        let prunes = eval - margin >= beta
            && choice.depth <= Depth(params.reverse_futility_depth)
            && choice.can_trust_margins()
            && !self.is_cramped(&choice.node.position)
            && !has_threat::<R>(&choice.node.position);
        // No search has confirmed the evaluation, so only half of its lead is claimed.
        prunes.then_some(eval.halfway_to(beta))
    }

    /// ProbCut: if a shallow search is far above beta, the deep one will be above it too. It does
    /// the work of null-move pruning in chess, which fails in draughts, where zugzwang is the rule.
    /// It leaves a side alone that must capture or is cramped, since every combination runs through
    /// such nodes, and a cut in depth at each would hide it for ever.
    ///
    /// When it does not prune, the shallow search may still have found a hash move for `choice`.
    #[inline(always)]
    pub(super) fn probcut(&mut self, choice: &mut Choice) -> Option<Score> {
        let beta = choice.window.beta;
        let params = &self.params;
        let is_promising = choice.depth >= Depth(params.probcut_depth)
            && choice.can_trust_margins()
            && choice.eval.is_some_and(|eval| eval >= beta)
            && !self.is_cramped(&choice.node.position);
        if !is_promising {
            return None;
        }
        let margin = Margin(params.probcut_base + params.probcut_per_ply * choice.depth.plies());
        let shallow_depth = choice.depth.percent(params.probcut_percent);
        let score = self.search(choice.node, Window::at_least(beta + margin), shallow_depth);
        if score >= beta + margin {
            return Some(if score.is_decisive_win() { score } else { score - margin });
        }
        choice.entry = choice.entry.or_else(|| self.hash.probe(choice.node.key));
        None
    }

    /// Futility pruning: with an evaluation far under alpha, no quiet move after the first is worth
    /// trying, unless it cramps the opponent. Gives the most that such a move is taken to score.
    #[inline(always)]
    pub(super) fn futility_bound(&self, choice: &Choice) -> Option<Score> {
        let params = &self.params;
        let margin = Margin(params.futility_base + params.futility_per_ply * choice.depth.plies());
        let bound = choice.eval? + margin;
        let prunes = bound <= choice.window.alpha
            && !choice.window.is_pv()
            && choice.can_trust_margins()
            && self.is_selective();
        prunes.then_some(bound)
    }

    /// Late move reductions (LMR): the later a quiet move comes in the order and the worse its
    /// history, the less deeply it is searched at first.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, choice: &Choice, pick: Pick) -> Depth {
        let mv = choice.moves[pick.index];
        // A reduction could hide a quicker win or a longer defence, and the distance must be exact.
        let tests_forced_result = !choice.window.is_pv() && choice.window.alpha.is_forced();
        if choice.depth < LMR_LEAST_DEPTH
            || mv.is_capture()
            || mv.crowns()
            || tests_forced_result
            || !self.is_selective()
        {
            return Depth::ZERO;
        }
        let params = &self.params;
        let lateness = scaled_ln(choice.depth.plies() as usize) * scaled_ln(pick.rank + 1);
        let for_lateness = params.lmr_slope * lateness / (LN_SCALE * LN_SCALE);
        let for_history = params.lmr_history * pick.merit / History::MAX_MERIT;
        let hundredths_of_a_ply = params.lmr_base + for_lateness - for_history;
        Depth((hundredths_of_a_ply / 100).clamp(0, choice.depth.plies() - 1))
    }

    /// Singular extension: if a shallow search finds every other move well short of the hash move's
    /// score, the node hangs on that one move, and it gets a ply more.
    #[inline(always)]
    pub(super) fn singular_extension(&mut self, choice: &Choice) -> Depth {
        if choice.depth < Depth(self.params.singular_depth) || !self.is_selective() {
            return Depth::ZERO;
        }
        let Some(entry) = choice.entry else { return Depth::ZERO };
        let Some(hash_move) = choice.hash_move() else { return Depth::ZERO };
        let hash_score = entry.score(choice.node.ply);
        let trusted_depth = choice.depth - SINGULAR_DEPTH_SLACK;
        if !entry.is(Bound::Lower) || entry.depth() < trusted_depth || hash_score.is_decisive() {
            return Depth::ZERO;
        }
        let margin =
            Margin(self.params.singular_margin * choice.depth.plies() / SINGULAR_MARGIN_PLIES);
        let nearly_as_good = Window::at_least(hash_score - margin);
        let shallow_depth = trusted_depth.percent(SINGULAR_DEPTH_PERCENT);
        for (index, &mv) in choice.moves.iter().enumerate() {
            if index == hash_move {
                continue;
            }
            let child = choice.node.after::<R>(mv);
            if self.search_child(&child, nearly_as_good, shallow_depth) >= nearly_as_good.beta {
                return Depth::ZERO;
            }
        }
        Depth::ONE
    }
}

const LN_SCALE: i32 = 16;

/// The natural logarithm times [`LN_SCALE`], level from 31 on. It is a table of integers so that
/// every processor searches alike.
#[inline(always)]
fn scaled_ln(number: usize) -> i32 {
    const TABLE: [u8; 32] = [
        0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49,
        50, 51, 52, 52, 53, 53, 54, 54, 55,
    ];
    TABLE[number.min(TABLE.len() - 1)].into()
}
