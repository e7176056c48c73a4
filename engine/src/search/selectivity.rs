//! Pruning by margins, and late move reductions. Each is a bet that saves many nodes and is sometimes
//! wrong. `params.rs` has their numbers.

use damka_board::Position;
use damka_board::raw::{Cpu, Rules, count_steps};

use super::history::History;
use super::node::Choice;
use super::picker::Pick;
use super::searcher::Searcher;
use crate::depth::Depth;
use crate::eval::weights::USUAL_DOUBT;
use crate::score::{Margin, Score};
use crate::window::Window;

const LMR_LEAST_DEPTH: Depth = Depth(2);

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// Whether the side to move is short of moves. Pruning bets that a side which is ahead has some
    /// move that keeps its lead. A cramped side may have none, and can be shut in or made to give
    /// everything back however far ahead it is.
    #[inline(always)]
    pub(super) fn is_cramped(&self, position: &Position) -> bool {
        count_steps(position) as i32 <= self.params.cramped_steps
    }

    /// Reverse futility pruning: near the leaves, an evaluation far above beta will not come back
    /// down, unless the side to move is cramped.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, choice: &Choice) -> Option<Score> {
        let eval = choice.eval()?;
        let beta = choice.window.beta;
        let params = &self.params;
        let further_plies = choice.depth.plies() - 1;
        let margin =
            Margin(params.reverse_futility_base + params.reverse_futility_per_ply * further_plies);
        let prunes = eval - margin >= beta
            && choice.depth <= Depth(params.reverse_futility_depth)
            && choice.can_trust_margins()
            && !self.is_cramped(&choice.node.position);
        // No search has confirmed the evaluation, so only half of its lead is claimed.
        prunes.then_some(eval.halfway_to(beta))
    }

    /// ProbCut: if the evaluation and a shallow search are far above beta, the deep one will be too.
    /// It does the work of null-move pruning in chess, which fails in draughts, where zugzwang is the rule.
    /// It leaves a side alone that must capture or is cramped, since every combination runs through
    /// such nodes, and a cut in depth at each would hide it for ever.
    ///
    /// When it does not prune, the shallow search may still have found a hash move for `choice`.
    #[inline(always)]
    pub(super) fn probcut(&mut self, choice: &mut Choice) -> Option<Score> {
        let beta = choice.window.beta;
        let params = &self.params;
        let margin = Margin(params.probcut_base + params.probcut_per_ply * choice.depth.plies());
        let is_promising = choice.depth >= Depth(params.probcut_depth)
            && choice.can_trust_margins()
            && choice.eval().is_some_and(|eval| eval >= beta + margin)
            && !self.is_cramped(&choice.node.position);
        if !is_promising {
            return None;
        }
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
        let bound = choice.eval()? + margin;
        let prunes = bound <= choice.window.alpha
            && !choice.window.is_pv()
            && choice.can_trust_margins()
            && self.is_selective();
        prunes.then_some(bound)
    }

    /// Late move reductions (LMR): the later a quiet move comes in the order and the worse its
    /// history, the less deeply it is searched at first. Where the evaluation is in doubt, the order
    /// is less to be trusted.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, choice: &Choice, pick: Pick) -> Depth {
        let Some(doubt) = choice.doubt_in_window() else { return Depth::ZERO };
        // A reduction could hide a quicker win or a longer defence, and the distance must be exact.
        let tests_forced_result = !choice.window.is_pv() && choice.window.alpha.is_forced();
        if choice.depth < LMR_LEAST_DEPTH
            || choice.moves[pick.index].crowns()
            || tests_forced_result
            || !self.is_selective()
        {
            return Depth::ZERO;
        }
        let params = &self.params;
        let lateness = scaled_ln(choice.depth.plies() as usize) * scaled_ln(pick.rank + 1);
        let for_lateness = params.lmr_slope * lateness / (LN_SCALE * LN_SCALE);
        let for_history = params.lmr_history * pick.merit / History::MAX_MERIT;
        let for_doubt = params.lmr_doubt * (doubt - USUAL_DOUBT) / 10;
        let for_pv = if choice.window.is_pv() { params.lmr_pv } else { 0 };
        let hundredths_of_a_ply = params.lmr_base + for_lateness - for_history - for_doubt - for_pv;
        Depth((hundredths_of_a_ply / 100).clamp(0, choice.depth.plies() - 1))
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
