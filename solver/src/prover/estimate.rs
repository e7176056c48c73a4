//! Guesses the cost of a proof: the nodes that it takes. Costs are added up as logarithms.

use damka_board::Position;
use damka_board::raw::{CpuLevel, Rules, split_mix, sure_plies};
use damka_endgame::ProofNode;
use damka_engine::raw::Evaluator;
use damka_engine::{Network, Score};

use crate::claim::{Aim, Claim};
use crate::goal::Goal;
use crate::guides::{COST_SCALE, Guides, learnt_table_pieces};

const MOST_LOGARITHM: f32 = 60.0;
/// The networks know the size of a proof, and finding it takes more.
const FOR_FINDING: f32 = 0.7;

/// What depends on the aim.
struct Weights {
    /// For each piece that the tables lack of those that the costs were learnt with.
    per_missing_piece: f32,
    /// For each ply toward the limit on king moves.
    per_king_ply: f32,
    /// Under this score, in hundredths of a man, the claim is in doubt.
    needed_score: f32,
}

const TO_WIN: Weights = Weights { per_missing_piece: 1.0, per_king_ply: 0.1, needed_score: 60.0 };
const TO_HOLD: Weights =
    Weights { per_missing_piece: 2.5, per_king_ply: -0.2, needed_score: -13.0 };

#[inline(always)]
fn weights(aim: Aim) -> &'static Weights {
    if aim == Aim::Win { &TO_WIN } else { &TO_HOLD }
}

/// What a score adds to a cost's logarithm, for the chance that the claim is false.
pub(super) struct Risk {
    /// For each hundredth of a man that the claimant lacks.
    per_hundredth: f32,
    /// Without this cap, a combination that gives material away would never be tried.
    most: f32,
}

impl Risk {
    const BY_EVALUATION: Self = Self { per_hundredth: 0.036, most: 5.0 };
    pub(super) const BY_SEARCH: Self = Self { per_hundredth: 0.06, most: 6.0 };

    /// `score` is for the side to move.
    #[inline(always)]
    pub(super) fn of(&self, claim: Claim, position: &Position, score: Score) -> f32 {
        let claimants = if position.turn() == claim.side { score } else { -score };
        let missing = weights(claim.aim).needed_score - claimants.hundredths() as f32;
        (self.per_hundredth * missing).clamp(0.0, self.most)
    }
}

/// For a table win that is not sure: at least, for each ply of it, and for each ply too many.
const TABLE_WIN: f32 = 2.5;
const PER_TABLE_PLY: f32 = 0.06;
const PER_EXCESS_PLY: f32 = 0.3;
/// For each ply of a win that the search has seen.
const PER_SEARCHED_PLY: f32 = 0.1;
/// A nearer deadline leaves no room for a large proof, and scales the logarithms down.
const FAR_DEADLINE: f32 = 30.0;

pub(crate) struct Estimator<'a> {
    evaluation: Evaluator<'a>,
    /// Each with the pieces of the tables that it has learnt with.
    to_hold: (Evaluator<'a>, u32),
    to_win: (Evaluator<'a>, u32),
    /// The most that chance adds or takes away, so that training sees other moves than the best.
    pub(crate) noise: f32,
}

impl<'a> Estimator<'a> {
    pub(crate) fn new(Guides { evaluation, to_hold, to_win }: &'a Guides) -> Self {
        let evaluator = |network: &'a Network| Evaluator::new(network.weights(), CpuLevel::best());
        let [to_hold, to_win] =
            [to_hold, to_win].map(|it| (evaluator(&it.network), it.table_pieces));
        Self { evaluation: evaluator(evaluation), to_hold, to_win, noise: 0.0 }
    }

    /// `key` seeds the noise.
    #[inline(always)]
    pub(crate) fn cost(&mut self, goal: &Goal, node: &ProofNode, key: u64) -> f32 {
        let score = self.evaluation.evaluate(&node.position);
        let logarithm = self.learnt(goal, &node.position)
            + FOR_FINDING
            + Risk::BY_EVALUATION.of(goal.claim, &node.position, score)
            + weights(goal.claim.aim).per_king_ply * f32::from(node.counters.king_plies)
            + self.noise * (f32::from(split_mix(key) as i8) / 128.0);
        let room = (f32::from(node.deadline) / FAR_DEADLINE).min(1.0);
        (room * logarithm.clamp(0.0, MOST_LOGARITHM)).exp()
    }

    /// For a claim that is true.
    #[inline(always)]
    pub(crate) fn learnt(&mut self, goal: &Goal, position: &Position) -> f32 {
        let (network, table_pieces) =
            if goal.claim.aim == Aim::Win { &mut self.to_win } else { &mut self.to_hold };
        let output = network.outputs(position)[usize::from(position.turn() != goal.claim.side)];
        let missing_pieces = learnt_table_pieces(*table_pieces, position.piece_count()) as f32
            - goal.table_pieces as f32;
        output / COST_SCALE + weights(goal.claim.aim).per_missing_piece * missing_pieces
    }
}

/// The cost of showing that a table win in `plies` comes before the move limits.
pub(super) fn cost_of_table_win<R: Rules>(node: &ProofNode, plies: u16) -> f32 {
    let sure = node.counters.plies_left::<R>(&node.position).min(sure_plies::<R>());
    let excess = f32::from(plies.saturating_sub(sure.into()));
    (TABLE_WIN + PER_EXCESS_PLY * excess + PER_TABLE_PLY * f32::from(plies))
        .min(MOST_LOGARITHM)
        .exp()
}

/// The cost of a win that the engine's search has seen to its end, in `plies`.
pub(super) fn cost_of_searched_win(plies: u32) -> f32 {
    (PER_SEARCHED_PLY * plies as f32).min(MOST_LOGARITHM).exp()
}
