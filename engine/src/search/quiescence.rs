//! Quiescence search: plays on past the horizon until the position is quiet enough to evaluate.
//! Capturing is compulsory, so a side that has a capture cannot stand pat.

use damka_board::raw::{Cpu, MoveList, Rules, can_move, generate, has_capture, has_threat};

use super::node::Node;
use super::searcher::Searcher;
use crate::score::Score;
use crate::window::Window;

/// What to do when the side to move has no capture, but the opponent threatens one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threats {
    /// Evaluate the position as it stands.
    Ignore,
    /// Try every move against the first threat of a line, and ignore later ones.
    AnswerFirst,
}

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, node: &Node, window: Window, threats: Threats) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_node(node, window, threats),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, node: &Node, mut window: Window, mut threats: Threats) -> Score {
        if let Some(score) = self.enter(node) {
            return score;
        }
        if !has_capture::<R>(&node.position) {
            if !can_move::<R>(&node.position) {
                return node.score_if_no_move::<R>();
            }
            if let Some(score) = self.probe_endgame_tables(node) {
                return score;
            }
            if threats == Threats::Ignore || !has_threat::<R>(&node.position) {
                return self.evaluate(node).score;
            }
            threats = Threats::Ignore;
        }

        let mut moves = MoveList::new();
        generate::<R>(&node.position, &mut moves);
        let mut best_score = -Score::INFINITE;
        for &mv in &moves {
            let score = -self.quiesce(&node.after::<R>(mv), -window, threats);
            best_score = best_score.max(score);
            window.alpha = window.alpha.max(best_score);
            if best_score >= window.beta {
                break;
            }
        }
        best_score
    }
}
