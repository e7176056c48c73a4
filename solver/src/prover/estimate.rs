//! Guesses the cost of a proof in a position that has not been expanded. The weights were tuned for
//! the fewest nodes on Russian positions of ten pieces from self-play, with six-piece tables.

use damka_board::raw::{CpuLevel, MoveList, Rules, count_steps, generate, has_capture, split_mix};
use damka_engine::raw::Evaluator;

use super::node::Node;
use crate::claim::{Aim, Claim};
use crate::ground::Ground;

/// The cost of captures that all end in the tables, or with the game.
pub(super) const LEAST_COST: f32 = 0.01;
/// The most positions with a capture that one guess follows. Many kings can make millions.
const MOST_CAPTURE_NODES: u32 = 24;
const CACHE_SLOTS: usize = 1 << 14;
/// How much any prover but a claim's first may add to the logarithm of a cost, to go its own way.
const STYLE_NOISE: f32 = 1.0;

/// What each thing adds to the logarithm of a cost. Scores are the claimant's.
struct Weights {
    /// For each piece more than the tables have.
    piece: f32,
    /// For the logarithm of the opponent's moves.
    replies: f32,
    opposing_king: f32,
    /// For each hundredth of a man, within [`COUNTED_SCORES`].
    score: f32,
    doubt: f32,
    /// Under this score the claim is probably false.
    needed_score: f32,
    /// For each hundredth of a man that is missing, up to `most_for_shortfall`. Without that cap, a
    /// combination that gives material away would never be tried.
    shortfall: f32,
    most_for_shortfall: f32,
    /// For each ply toward the limit on king moves.
    king_ply: f32,
    /// The most for the placing of the claimant's own pieces. It is arbitrary but fixed, so that a
    /// defender keeps coming back to the same few, and its set of positions closes.
    habit: f32,
}

const COUNTED_SCORES: (f32, f32) = (-100.0, 500.0);

const TO_WIN: Weights = Weights {
    piece: 0.5,
    replies: 2.2,
    opposing_king: 0.5,
    score: -0.003,
    doubt: 0.0,
    needed_score: 80.0,
    shortfall: 1.0 / 30.0,
    most_for_shortfall: 5.0,
    king_ply: 0.1,
    habit: 0.0,
};

const TO_HOLD: Weights = Weights {
    piece: 0.7,
    replies: 2.2,
    opposing_king: 1.0,
    score: -0.006,
    doubt: 0.05,
    needed_score: 0.0,
    shortfall: 1.0 / 30.0,
    most_for_shortfall: 6.0,
    king_ply: -0.2,
    habit: 0.3,
};

pub(super) struct Estimator<'a> {
    ground: &'a Ground<'a>,
    claim: Claim,
    style: u64,
    evaluator: Evaluator<'a>,
    /// The latest guesses, with the high halves of their keys.
    cache: Vec<(u32, f32)>,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(ground: &'a Ground<'a>, claim: Claim, style: u64) -> Self {
        let evaluator = Evaluator::new(ground.network.weights(), CpuLevel::best());
        Self { ground, claim, style, evaluator, cache: vec![(0, 1.0); CACHE_SLOTS] }
    }

    /// It is infinite if captures alone refute the claim.
    pub(super) fn cost<R: Rules>(&mut self, node: &Node) -> f32 {
        let key = node.key();
        let check = (key >> u32::BITS) as u32;
        let slot = key as usize % CACHE_SLOTS;
        if self.cache[slot].0 != check {
            self.cache[slot] = (check, self.cost_with_captures::<R>(node, &mut 0));
        }
        self.cache[slot].1
    }

    fn cost_with_captures<R: Rules>(&mut self, node: &Node, capture_nodes: &mut u32) -> f32 {
        let position = &node.position;
        let claim = self.claim;
        if let Some(outcome) = self.ground.known_outcome::<R>(position) {
            return if claim.is_met_by(outcome, position.turn()) {
                LEAST_COST
            } else {
                f32::INFINITY
            };
        }
        if !has_capture::<R>(position) || *capture_nodes == MOST_CAPTURE_NODES {
            return self.logarithm_of_quiet_cost(node).exp();
        }
        *capture_nodes += 1;
        let mut captures = MoveList::new();
        generate::<R>(position, &mut captures);
        let children = captures.iter().map(|&mv| node.after::<R>(mv, claim.aim));
        let costs = children.map(|child| self.cost_with_captures::<R>(&child, capture_nodes));
        if position.turn() == claim.side {
            costs.fold(f32::INFINITY, f32::min)
        } else {
            costs.sum()
        }
    }

    fn logarithm_of_quiet_cost(&mut self, node: &Node) -> f32 {
        let weights = if self.claim.aim == Aim::Win { &TO_WIN } else { &TO_HOLD };
        let judgement = self.evaluator.judge(&node.position);
        let (score, opposing) = if node.position.turn() == self.claim.side {
            (judgement.score, node.position.passed())
        } else {
            (-judgement.score, node.position)
        };
        let score = score.hundredths() as f32;
        let shortfall = smooth_ramp(weights.shortfall * (weights.needed_score - score));
        let pieces = node.position.piece_count().saturating_sub(self.ground.table_pieces);
        let own_placing = split_mix(opposing.opponent().bits() ^ split_mix(self.style));
        let habit = if self.style == 0 { weights.habit } else { STYLE_NOISE };
        weights.piece * pieces as f32
            + weights.replies * (count_steps(&opposing) as f32 + 0.5).ln()
            + weights.opposing_king * (opposing.own() & opposing.kings()).count() as f32
            + weights.score * score.clamp(COUNTED_SCORES.0, COUNTED_SCORES.1)
            + weights.doubt * f32::from(judgement.doubt)
            + shortfall.min(weights.most_for_shortfall)
            + weights.king_ply * f32::from(node.counters.king_plies)
            + habit * f32::from(own_placing as u8) / 256.0
    }
}

/// Near 0 far below zero, and near the number itself far above.
fn smooth_ramp(number: f32) -> f32 {
    (number + (number * number + 1.0).sqrt()) / 2.0
}
