//! Plays on past the horizon until the position is quiet enough to evaluate.

use damka_board::raw::{Cpu, MoveList, Rules, can_move, generate, has_capture, has_threat};

use super::Searcher;
use super::node::Node;

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// With `answers`, the first threat is answered by trying every move.
    #[inline(always)]
    pub(super) fn quiesce(&mut self, node: &Node, alpha: i32, beta: i32, answers: bool) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_here(node, alpha, beta, answers),
        )
    }

    #[inline(always)]
    fn quiesce_here(&mut self, node: &Node, mut alpha: i32, beta: i32, mut answers: bool) -> i32 {
        if let Some(score) = self.enter(node) {
            return score;
        }
        if !has_capture::<R>(&node.position) {
            if !can_move::<R>(&node.position) {
                return node.lost();
            }
            if let Some(score) = self.table_score(node) {
                return score;
            }
            if !answers || !has_threat::<R>(&node.position) {
                return self.evaluate(node);
            }
            answers = false;
        }
        let mut moves = MoveList::new();
        generate::<R>(&node.position, &mut moves);
        let mut best = node.lost();
        for &mv in &moves {
            best = best.max(-self.quiesce(&node.after::<R>(mv), -beta, -alpha, answers));
            alpha = alpha.max(best);
            if best >= beta {
                break;
            }
        }
        best
    }
}
