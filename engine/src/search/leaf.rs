//! The scores that a node can have without a search of its moves.

use damka_board::Status;
use damka_board::raw::{Cpu, Rules};
use damka_endgame::Outcome;

use super::node::Node;
use super::searcher::Searcher;
use crate::depth::Ply;
use crate::eval::Evaluation;
use crate::score::{Margin, Score};

/// The endgame tables know no move limits, and one that is this many plies away or nearer spoils
/// many of their wins.
const NEAR_LIMIT: u8 = 10;

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// Counts the node and adds it to the current line. Gives its score if a draw rule ends the
    /// game here, or if the search can go no further.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: &Node) -> Option<Score> {
        if self.stopped {
            return Some(Score::DRAW);
        }
        self.count_node();
        self.keys.record(node);
        if node.plies_to_draw == 0 || node.ply >= Ply::MAX {
            return Some(match Status::of::<R>(&node.position, node.counters, false) {
                Status::Won(winner) => node.score_if_won_by(winner),
                Status::Drawn(_) | Status::Playing => Score::DRAW,
            });
        }
        self.keys.is_repetition(node).then_some(Score::DRAW)
    }

    /// What the endgame tables say of a position that has a move, and no capture.
    #[inline(always)]
    pub(super) fn probe_endgame_tables(&self, node: &Node) -> Option<Score> {
        if node.position.piece_count() > self.endgame_pieces {
            return None;
        }
        let tables = self.task.tables?;
        let outcome = self.cpu.run(
            #[inline(always)]
            || tables.quiet_outcome(&node.position),
        )?;
        if self.task.ending.is_some_and(|ending| ending.goes_on_in(&node.position, outcome)) {
            return None;
        }
        let win = Score::table_win_in(node.ply.plies());
        match outcome {
            Outcome::Draw => Some(Score::DRAW),
            Outcome::Win | Outcome::Loss if node.plies_to_draw <= NEAR_LIMIT => None,
            Outcome::Win => Some(win),
            Outcome::Loss => Some(-win),
        }
    }

    /// The static evaluation, with what the search has learnt of its errors. A weak level adds a
    /// random error instead.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node) -> Evaluation {
        let evaluation = self.memory.eval_cache.get_or(
            node.key,
            #[inline(always)]
            || self.evaluator.evaluate_with_doubt(&node.position),
        );
        let score = match self.task.handicap {
            Some(handicap) => evaluation.score + handicap.error(node.key),
            None => {
                let most = Margin(self.params.most_correction);
                let correction = self.memory.corrections.of(&node.position, most);
                evaluation.score + correction + self.bonus[node.position.turn() as usize]
            }
        };
        Evaluation { score: score.as_evaluation(), ..evaluation }
    }
}
