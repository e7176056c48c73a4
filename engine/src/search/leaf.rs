//! The scores that a node can have without a search of its moves.

use damka_board::raw::{Cpu, Rules, can_move};
use damka_endgame::Outcome;

use super::node::Node;
use super::searcher::Searcher;
use crate::depth::Ply;
use crate::eval::Judgement;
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
            // A side with no move has lost, even on the ply that reaches a limit.
            let has_move = can_move::<R>(&node.position);
            return Some(if has_move { Score::DRAW } else { node.score_if_lost() });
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

    /// The static evaluation, with what the search has learnt of its errors and with a side's
    /// ambition. A weak level adds an error of judgement instead.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node) -> Judgement {
        let judgement = self.network_judgement(node);
        let score = match self.task.handicap {
            Some(handicap) => judgement.score + handicap.error(node.key),
            None => {
                let most = Margin(self.params.most_correction);
                let correction = self.corrections().of(&node.position, most);
                let ambition = self.task.ambition.map_or(Margin(0), |it| it.bonus(&node.position));
                judgement.score + correction + ambition + self.bonus[node.position.turn() as usize]
            }
        };
        Judgement { score: score.as_evaluation(), ..judgement }
    }

    /// A shared evaluation is often in another core's cache, and is slow to fetch from there.
    #[inline(always)]
    pub(super) fn prefetch_evaluation(&self, node: &Node) {
        if let Some(cache) = self.task.eval_cache {
            cache.prefetch(node.key);
        }
    }

    #[inline(always)]
    fn network_judgement(&mut self, node: &Node) -> Judgement {
        if let Some(judgement) = self.memory.eval_cache.get(node.key) {
            return judgement;
        }
        let judgement = self.shared_or_new_judgement(node);
        self.memory.eval_cache.put(node.key, judgement);
        judgement
    }

    #[inline(always)]
    fn shared_or_new_judgement(&mut self, node: &Node) -> Judgement {
        let shared_cache = self.task.eval_cache;
        if let Some(cache) = shared_cache
            && let Some(judgement) = cache.get(node.key)
        {
            return judgement;
        }
        let mut judgement = self.evaluator.judge(&node.position);
        judgement.score = judgement.score.as_evaluation();
        if let Some(cache) = shared_cache {
            cache.put(node.key, judgement);
        }
        judgement
    }
}
