//! The evaluation: an efficiently updatable neural network (NNUE) on top of the material. Integer
//! sums are exact and the floats are added in a fixed order, so every processor gives the same
//! score.

#[cfg(not(target_feature = "simd128"))]
mod dot;
#[cfg_attr(target_feature = "simd128", path = "simd128.rs")]
#[cfg_attr(not(target_feature = "simd128"), path = "native.rs")]
mod kernels;
pub(crate) mod patterns;
pub(crate) mod shape;
pub(crate) mod version_one;
pub(crate) mod weights;

use damka_board::raw::{Cpu, CpuLevel};
use damka_board::{Position, with_cpu};
use kernels::SecondLayer;
use patterns::Patterns;
use weights::{
    FirstLayer, Head, MEN_WORD, PHASES, PRODUCT_SCALE, SECOND, SUMS, THIRD, WEIGHT_SCALE, Weights,
};

use crate::score::Score;

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// For the side to move.
    pub score: Score,
    /// The score's uncertainty: near 0 in a dead draw or a sure win, and about 20 where the game
    /// could go either way. It is an error in the expected result, and its unit is the change that
    /// a hundredth of a man makes to that in a level position.
    pub doubt: u8,
}

/// What the first layer keeps of one position.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Accumulator {
    /// Without the patterns' part.
    sums: [i16; SUMS],
    patterns: Patterns,
    inputs: [u64; 2],
}

impl Accumulator {
    fn of_empty_board(layer: &FirstLayer) -> Self {
        Self { sums: layer.bias, patterns: Patterns::EMPTY, inputs: [0; 2] }
    }

    /// Changes it by the inputs that differ, which in a search are few.
    #[inline(always)]
    fn update(&mut self, layer: &FirstLayer, inputs: [u64; 2]) {
        // The sums alone fill the vector registers, so the patterns have loops of their own.
        self.patterns.change_men(self.inputs[MEN_WORD], inputs[MEN_WORD]);
        kernels::change_inputs(&mut self.sums, layer, self.inputs, inputs);
        self.inputs = inputs;
    }
}

/// Scores positions, quickest when each is much like the last.
pub struct Evaluator<'a> {
    weights: &'a Weights,
    second_layer: SecondLayer<'a>,
    cpu: CpuLevel,
    /// For each phase's last position with White to move, and its last with Black.
    accumulators: [[Accumulator; 2]; PHASES],
}

impl<'a> Evaluator<'a> {
    /// Starts from an empty board.
    pub fn new(weights: &'a Weights, cpu: CpuLevel) -> Self {
        let layers = weights.first.each_ref();
        let accumulators = layers.map(|layer| [Accumulator::of_empty_board(layer); 2]);
        Self { weights, second_layer: SecondLayer::new(weights), cpu, accumulators }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        self.evaluate_with_doubt(position).score
    }

    /// The score with its doubt.
    #[inline(always)]
    pub fn evaluate_with_doubt(&mut self, position: &Position) -> Evaluation {
        with_cpu!(self.cpu, cpu => {
            cpu.run(#[inline(always)] move || self.evaluate_on(cpu, position))
        })
    }

    /// The two outputs as they are, for a network that was fitted to something else than scores.
    #[inline(always)]
    pub fn outputs(&mut self, position: &Position) -> [f32; 2] {
        with_cpu!(self.cpu, cpu => {
            cpu.run(#[inline(always)] move || self.outputs_on(cpu, position, weights::inputs(position)))
        })
    }

    #[inline(always)]
    fn evaluate_on(&mut self, cpu: impl Cpu, position: &Position) -> Evaluation {
        let inputs = weights::inputs(position);
        let [positional, doubt] = self.outputs_on(cpu, position, inputs);
        let material = weights::material(inputs, self.weights.king_value);
        let score = Score::from_hundredths(material.saturating_add(positional as i32));
        Evaluation { score, doubt: doubt as u8 }
    }

    #[inline(always)]
    fn outputs_on(&mut self, cpu: impl Cpu, position: &Position, inputs: [u64; 2]) -> [f32; 2] {
        let bucket = weights::bucket(position);
        let phase = weights::phase(bucket);
        let accumulator = &mut self.accumulators[phase][position.turn() as usize];
        accumulator.update(&self.weights.first[phase], inputs);
        let Accumulator { sums, patterns, .. } = accumulator;
        let head = &self.weights.heads[bucket];
        let third = later_layers(self.second_layer.dot_products(cpu, bucket, sums, patterns), head);
        [weighted_sum(&third, &head.output), weighted_sum(&third, &head.doubt) + head.doubt_bias]
    }
}

/// Written as a comparison because `f32::max` also handles NaN, which costs instructions.
#[inline(always)]
fn relu(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// From the second layer's dot products to the third layer. Keep it one function: split into one for
/// each layer, it vectorises worse.
#[inline(always)]
fn later_layers(dot_products: [i32; SECOND], head: &Head) -> [f32; THIRD] {
    const TO_REAL: f32 = 1.0 / (PRODUCT_SCALE * WEIGHT_SCALE);
    let second: [f32; SECOND] = std::array::from_fn(|unit| {
        relu(dot_products[unit] as f32 * TO_REAL + head.second_bias[unit])
    });
    // This sends the second layer through memory, from where each unit is broadcast for free. It
    // also keeps the loop above one vector operation.
    let second = std::hint::black_box(&second);

    let mut third = kernels::third_sums(second, head);
    for unit in &mut third {
        *unit = relu(*unit);
    }
    third
}

/// Folding in halves is a fixed order of addition that vectorises.
#[inline(always)]
fn weighted_sum(third: &[f32; THIRD], weights: &[f32; THIRD]) -> f32 {
    let term = |unit: usize| third[unit] * weights[unit];
    let mut terms = [0.0; 8];
    for (unit, sum) in terms.iter_mut().enumerate() {
        *sum = (term(unit) + term(unit + 16)) + (term(unit + 8) + term(unit + 24));
    }
    // Without `black_box`, the narrow last steps make the compiler narrow the loop above too.
    terms = std::hint::black_box(terms);
    for half in [4, 2, 1] {
        for unit in 0..half {
            terms[unit] += terms[unit + half];
        }
    }
    terms[0]
}
