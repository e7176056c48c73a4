//! Setting traps. Minimax expects the best reply, so it sees no difference between a move that
//! leaves one hidden way to draw and a move after which anything draws. An ambitious side also asks
//! what it gets if the opponent plays the replies that look good at a glance.

use damka_board::raw::{Cpu, Rules};

use super::node::Node;
use super::searcher::Searcher;
use crate::depth::Depth;
use crate::score::{Margin, Score};
use crate::window::Window;

/// Traps are weighed before every third iteration from the ninth on, since that takes time.
const FIRST_ITERATION: i32 = 9;
const ITERATIONS_APART: i32 = 3;
/// Further from a draw than this the result is at stake, and all the time goes to the best move.
const NEARLY_LEVEL: Margin = Margin(30);
/// A move that is more than this below the best is not looked into.
const NEARLY_BEST: Margin = Margin(6);
/// How far the opponent is taken to look beyond its reply.
const GLANCE: Depth = Depth(3);
/// A reply that looks this much worse than another is not expected.
const UNTEMPTING: Margin = Margin(20);
/// A reply that looks only a little less bad still has a tenth of the best one's chance.
const LEAST_APPEAL: i32 = 8;
/// A gain is measured in a few steps of this size, each of which takes a null-window search.
const GAIN_STEP: Margin = Margin(8);
const GAIN_STEPS: i32 = 4;

/// A reply that the opponent may well play.
struct LikelyReply {
    /// Where it leads.
    node: Node,
    /// In proportion to its chance of being played.
    weight: i32,
}

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// Whether the side to move at `root`, whose score is `best`, plays for the opponent's mistakes.
    pub(super) fn wants_traps(&self, root: &Node, best: Score) -> bool {
        self.task.ambition.is_some_and(|ambition| {
            let advantage = best - ambition.bonus(&root.position);
            ambition.side == root.position.turn()
                && advantage.hundredths().abs() <= NEARLY_LEVEL.0
                && self.params.most_trap_bonus > 0
        })
    }

    /// Whether this iteration begins by weighing the traps anew.
    pub(super) fn is_time_for_traps(&self) -> bool {
        let depth = self.root_depth.plies();
        depth >= FIRST_ITERATION && depth % ITERATIONS_APART == 0
    }

    /// What the root move that leads to `child` is worth beyond its score. It grows with the
    /// expected gain over `best`, which is the best score of any root move.
    pub(super) fn trap_bonus(&mut self, child: &Node, best: Score) -> Margin {
        let depth = self.root_depth.percent(self.params.trap_depth_percent);
        let sound = best - NEARLY_BEST;
        if self.search_child(child, Window::at_least(sound), depth) < sound {
            return Margin(0);
        }
        let mut weighted_gains = 0;
        let mut weights = 0;
        for reply in self.likely_replies(child) {
            weighted_gains += reply.weight * self.gain(&reply.node, best, depth).0;
            weights += reply.weight;
        }
        let bonus = weighted_gains * self.params.trap_gain_percent / (100 * weights).max(1);
        Margin(bonus.min(self.params.most_trap_bonus))
    }

    /// The replies that look best to a shallow search, which must not see what deep ones have
    /// stored.
    fn likely_replies(&mut self, child: &Node) -> Vec<LikelyReply> {
        let deep_hash = self.hash;
        self.hash = deep_hash.for_glances();
        self.keys.record(child);
        let mut looks = Vec::new();
        let mut best_look = -Score::INFINITE;
        for reply in child.position.legal_moves(R::VARIANT) {
            let node = child.after::<R>(reply);
            let alpha = (best_look - UNTEMPTING).max(-Score::INFINITE);
            let look = self.search_child(&node, Window { alpha, beta: Score::INFINITE }, GLANCE);
            best_look = best_look.max(look);
            looks.push((node, look));
        }
        self.hash = deep_hash;

        let untempting = best_look - UNTEMPTING;
        let weighed = |(node, look): (Node, Score)| {
            let appeal = LEAST_APPEAL + look.hundredths() - untempting.hundredths();
            (look > untempting).then(|| LikelyReply { node, weight: appeal * appeal })
        };
        looks.into_iter().filter_map(weighed).collect()
    }

    /// By how much the side to move at `node` beats `best`, rounded up to whole steps.
    fn gain(&mut self, node: &Node, best: Score, depth: Depth) -> Margin {
        let is_beaten = |&steps: &i32| {
            let mark = best + GAIN_STEP * steps;
            self.search(node, Window::above(mark), depth) > mark
        };
        GAIN_STEP * (0..GAIN_STEPS).take_while(is_beaten).count() as i32
    }
}
