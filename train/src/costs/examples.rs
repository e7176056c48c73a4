//! Runs the prover for examples, and says how far a model is from them.
//!
//! A large proof cannot be finished for the sake of a few labels. So a run ends at the leaves that cost
//! less than a floor, and takes the network's word for those. Further runs start from some of them.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use damka_board::{Position, Variant};
use damka_endgame::Tables;
use damka_solver::raw::{Aim, COST_SCALE, Claim, Guides, Surveyor, learnt_table_pieces};
use damka_words::Result;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::starts::start;
use crate::model::{DOUBT_SCALE, Model, OUTPUT_SCALE};
use crate::players;
use crate::record::Board;
use crate::trainer::Objective;

/// The most that chance adds to the logarithm of a cost, or takes away.
const NOISE: f32 = 0.3;
/// The floor is the root's cost, divided by the run's nodes to a power in this range.
const FLOOR_POWERS: Range<f32> = 0.45..0.8;
/// Under this floor, a run proves everything.
const LEAST_FLOOR: f32 = 10.0;
const RUNS_OF_A_START: usize = 8;
/// After each run, so many of its leaves that cost at least so much are queued.
const LEAVES_OF_A_RUN: usize = 2;
const LEAST_LEAF_COST: f32 = 300.0;
/// Most nodes are cheap, and matter least. They are kept by this chance, which rises to 1 at this cost.
const LEAST_CHANCE: f32 = 0.15;
const SURE_COST: f32 = 300.0;

/// From a model's outputs to the logarithms of costs.
const SCALES: [f32; 2] = [OUTPUT_SCALE / COST_SCALE, DOUBT_SCALE / COST_SCALE];
/// The loss is Huber's: past this error, a rare huge proof pulls no harder.
const MOST_ERROR: f32 = 1.5;
/// It makes the slopes about as steep as those of an evaluation.
const LOSS_WEIGHT: f32 = 0.02;
const MOST_MEASURED_EXAMPLES: usize = 100_000;

#[derive(Clone, Copy)]
pub(super) struct Example {
    board: Board,
    /// 0 if the claimant is to move, or else 1.
    output: u8,
    logarithm: f32,
}

pub(super) struct Runner<'a> {
    pub(super) variant: Variant,
    pub(super) aim: Aim,
    pub(super) guides: &'a Guides,
    /// By their pieces, up to those that the network is for.
    pub(super) tables: &'a [Arc<Tables>],
    pub(super) nodes: u64,
    pub(super) most_pieces: u32,
}

impl Runner<'_> {
    pub(super) fn examples(&self, starts: usize, rng: &mut impl Rng) -> Result<Vec<Example>> {
        let mut player = damka_player::Player::new(players::options(self.variant))?;
        let mut examples = Vec::new();
        for _ in 0..starts {
            let (claim, position) =
                start(&mut player, self.aim, self.table_pieces(), self.most_pieces, rng)?;
            let tables = &self.tables
                [learnt_table_pieces(self.table_pieces(), position.piece_count()) as usize];
            let run = |surveyor: &mut Surveyor| self.run_down(surveyor, claim, position, rng);
            examples.extend(Surveyor::with(self.variant, tables, self.guides, NOISE, run));
        }
        Ok(examples)
    }

    fn table_pieces(&self) -> u32 {
        self.tables.len() as u32 - 1
    }

    fn run_down(
        &self,
        surveyor: &mut Surveyor,
        claim: Claim,
        start: Position,
        rng: &mut impl Rng,
    ) -> Vec<Example> {
        let is_of_this_size = |it: &Position| {
            it.piece_count() > learnt_table_pieces(self.table_pieces(), start.piece_count())
        };
        let mut examples = Vec::new();
        let mut roots = VecDeque::from([start]);
        for _ in 0..RUNS_OF_A_START {
            let Some(root) = roots.pop_front() else { break };
            let floor = surveyor.guess(claim, root)
                / (self.nodes as f32).powf(rng.random_range(FLOOR_POWERS));
            let mut survey = surveyor.survey(
                claim,
                root,
                if floor < LEAST_FLOOR { 0.0 } else { floor },
                self.nodes,
            );
            for (position, size) in survey.sizes.into_iter().filter(|(it, _)| is_of_this_size(it)) {
                // The label must have no say in this.
                if rng.random::<f32>() < LEAST_CHANCE + surveyor.guess(claim, position) / SURE_COST
                {
                    let output = u8::from(position.turn() != claim.side);
                    examples.push(Example {
                        board: Board::of(&position),
                        output,
                        logarithm: size.max(1.0).ln(),
                    });
                }
            }
            survey.leaves.retain(|(leaf, cost)| *cost >= LEAST_LEAF_COST && is_of_this_size(leaf));
            let leaves =
                (0..LEAVES_OF_A_RUN).map(|_| survey.leaves.choose_weighted(rng, |leaf| leaf.1));
            roots.extend(leaves.flatten().map(|leaf| leaf.0));
        }
        examples
    }
}

pub(super) struct Costs;

impl Costs {
    #[inline(always)]
    fn error(example: &Example, outputs: [f32; 2]) -> f32 {
        let output = usize::from(example.output);
        outputs[output] * SCALES[output] - example.logarithm
    }

    /// The mean error, and its mean size.
    pub(super) fn errors(model: &Model, examples: &[Example]) -> (f32, f32) {
        let measured = examples.iter().step_by(examples.len().div_ceil(MOST_MEASURED_EXAMPLES));
        let errors = Vec::from_iter(measured.map(|it| Self::error(it, model.outputs(it.board))));
        let mean =
            |of: fn(f32) -> f32| errors.iter().copied().map(of).sum::<f32>() / errors.len() as f32;
        (mean(|error| error), mean(f32::abs))
    }
}

impl Objective for Costs {
    type Example = Example;

    #[inline(always)]
    fn board(example: &Example) -> Board {
        example.board
    }

    #[inline(always)]
    fn slopes(&self, example: &Example, outputs: [f32; 2]) -> [f32; 2] {
        let output = usize::from(example.output);
        let mut slopes = [0.0; 2];
        slopes[output] = Self::error(example, outputs).clamp(-MOST_ERROR, MOST_ERROR)
            * SCALES[output]
            * LOSS_WEIGHT;
        slopes
    }
}
