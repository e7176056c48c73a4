//! Guesses the proof number of a leaf. The weights were tuned for the fewest nodes on Russian
//! positions of ten pieces from self-play, with six-piece tables.

use damka_board::raw::{CpuLevel, MoveList, Rules, count_steps, generate, has_capture, split_mix};
use damka_endgame::ProofNode;
use damka_engine::raw::Evaluator;

use crate::claim::{Aim, Claim};
use crate::context::Context;
use crate::value::outcome_if_over;

/// The cost of captures that all end in the tables, or with the game.
pub(super) const LEAST_COST: f32 = 0.01;
/// The most positions with a capture that one guess follows. Many kings can make millions.
const MOST_CAPTURE_NODES: u32 = 24;
const CACHE_SLOTS: usize = 1 << 14;
/// How much any prover but a claim's first may add to the logarithm of a cost, to go its own way.
const SEEDED_NOISE: f32 = 1.0;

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
    tie_break: f32,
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
    tie_break: 0.0,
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
    tie_break: 0.3,
};

pub(super) struct Estimator<'a> {
    context: &'a Context<'a>,
    claim: Claim,
    seed: u64,
    evaluator: Evaluator<'a>,
    /// The latest guesses, with the high halves of their keys.
    cache: Vec<(u32, f32)>,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(context: &'a Context<'a>, claim: Claim, seed: u64) -> Self {
        let evaluator = Evaluator::new(context.network.weights(), CpuLevel::best());
        Self { context, claim, seed, evaluator, cache: vec![(0, 1.0); CACHE_SLOTS] }
    }

    /// It is infinite if captures alone refute the claim.
    pub(super) fn cost<R: Rules>(&mut self, node: &ProofNode, key: u64) -> f32 {
        let check = (key >> u32::BITS) as u32;
        let slot = key as usize % CACHE_SLOTS;
        if self.cache[slot].0 != check {
            self.cache[slot] = (check, self.cost_with_captures::<R>(node, &mut 0));
        }
        self.cache[slot].1
    }

    fn cost_with_captures<R: Rules>(&mut self, node: &ProofNode, capture_nodes: &mut u32) -> f32 {
        let position = &node.position;
        let claim = self.claim;
        let by_rules = outcome_if_over(node.status::<R>(&[]), position);
        if let Some(outcome) = by_rules.or_else(|| self.context.table_outcome(position)) {
            let is_proved = claim.is_met_by(outcome, position.turn());
            return if is_proved { LEAST_COST } else { f32::INFINITY };
        }
        if !has_capture::<R>(position) || *capture_nodes == MOST_CAPTURE_NODES {
            return self.logarithm_of_quiet_cost(node).exp();
        }
        *capture_nodes += 1;
        let mut captures = MoveList::new();
        generate::<R>(position, &mut captures);
        let children = captures.iter().map(|&mv| node.after::<R>(mv));
        let costs = children.map(|child| self.cost_with_captures::<R>(&child, capture_nodes));
        if position.turn() == claim.side {
            costs.fold(f32::INFINITY, f32::min)
        } else {
            costs.sum()
        }
    }

    fn logarithm_of_quiet_cost(&mut self, node: &ProofNode) -> f32 {
        let weights = if self.claim.aim == Aim::Win { &TO_WIN } else { &TO_HOLD };
        let evaluation = self.evaluator.evaluate_with_doubt(&node.position);
        let (score, opposing) = if node.position.turn() == self.claim.side {
            (evaluation.score, node.position.passed())
        } else {
            (-evaluation.score, node.position)
        };
        let score = score.hundredths() as f32;
        let shortfall = smooth_ramp(weights.shortfall * (weights.needed_score - score));
        let pieces = node.position.piece_count().saturating_sub(self.context.table_pieces);
        let own_placing = split_mix(opposing.opponent().bits() ^ split_mix(self.seed));
        let tie_break = if self.seed == 0 { weights.tie_break } else { SEEDED_NOISE };
        weights.piece * pieces as f32
            + weights.replies * (count_steps(&opposing) as f32 + 0.5).ln()
            + weights.opposing_king * (opposing.own() & opposing.kings()).count() as f32
            + weights.score * score.clamp(COUNTED_SCORES.0, COUNTED_SCORES.1)
            + weights.doubt * f32::from(evaluation.doubt)
            + shortfall.min(weights.most_for_shortfall)
            + weights.king_ply * f32::from(node.counters.king_plies)
            + tie_break * f32::from(own_placing as u8) / 256.0
    }
}

/// Near 0 far below zero, and near the number itself far above.
fn smooth_ramp(number: f32) -> f32 {
    (number + (number * number + 1.0).sqrt()) / 2.0
}
