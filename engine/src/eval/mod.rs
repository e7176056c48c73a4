//! The evaluation: an efficiently updatable neural network (NNUE) on top of the material. Integer
//! sums are exact and the floats are added in a fixed order, so every processor gives the same
//! score.

mod dot;
pub(crate) mod patterns;
pub(crate) mod shape;
pub(crate) mod version_one;
pub(crate) mod weights;

use damka_board::raw::{Cpu, CpuLevel, bits};
use damka_board::{Position, with_cpu};
use patterns::{PATTERN_SUMS, Patterns, REGIONS};
use weights::{
    FirstLayer, Head, MEN_WORD, PHASES, PRODUCT_SCALE, PRODUCT_SHIFT, PRODUCTS, SECOND, SLICES,
    SUM_SCALE, SUMS, THIRD, WEIGHT_SCALE, Weights,
};

use crate::score::{Margin, Score};

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// For the side to move.
    pub score: Score,
    /// How far the score is likely to be out: near 0 in a dead draw or a sure win, and about 20
    /// where the game hangs in the balance. The unit is what a hundredth of a man means for the
    /// result of a level position.
    pub doubt: u8,
}

impl Judgement {
    /// This many hundredths of a man for each ten of doubt.
    #[inline(always)]
    pub(crate) fn margin(self, per_ten: i32) -> Margin {
        Margin(i32::from(self.doubt) * per_ten / 10)
    }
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

    /// Changes it by the inputs that differ, which in a search are few, and gives the sums.
    #[inline(always)]
    fn update(&mut self, weights: &Weights, phase: usize, inputs: [u64; 2]) -> [i16; SUMS] {
        // The sums alone fill the vector registers, so the patterns have loops of their own.
        self.patterns.change_men(self.inputs[MEN_WORD], inputs[MEN_WORD]);
        let mut sums = self.sums;
        for (word, (now, before)) in inputs.into_iter().zip(self.inputs).enumerate() {
            // The remainder changes nothing, but it spares a bounds check.
            let row = |bit: u32| &weights.first[phase].rows[word * 64 + bit as usize % 64];
            for switched_on in bits(now & !before) {
                for (sum, weight) in sums.iter_mut().zip(row(switched_on)) {
                    *sum = sum.wrapping_add(*weight);
                }
            }
            for switched_off in bits(before & !now) {
                for (sum, weight) in sums.iter_mut().zip(row(switched_off)) {
                    *sum = sum.wrapping_sub(*weight);
                }
            }
        }
        self.sums = sums;
        self.inputs = inputs;
        // With constant slices, the loops over the regions are unrolled.
        bytemuck::cast([
            self.slice_with_patterns::<0>(weights),
            self.slice_with_patterns::<1>(weights),
            self.slice_with_patterns::<2>(weights),
            self.slice_with_patterns::<3>(weights),
        ])
    }

    /// A move changes a third of the patterns, so adding them all afresh costs no more than taking
    /// out the old ones, and it needs no branch.
    #[inline(always)]
    fn slice_with_patterns<const SLICE: usize>(&self, weights: &Weights) -> [i16; PATTERN_SUMS] {
        let mut sums = self.sums.as_chunks::<PATTERN_SUMS>().0[SLICE];
        for turn in 0..(REGIONS - SLICE).div_ceil(SLICES) {
            let region = turn * SLICES + SLICE;
            let row = &weights.patterns[self.patterns.of(region)];
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(i16::from(*weight));
            }
        }
        sums
    }
}

/// Scores positions, quickest when each is much like the last.
pub struct Evaluator<'a> {
    weights: &'a Weights,
    cpu: CpuLevel,
    /// For each phase's last position with White to move, and its last with Black.
    accumulators: [[Accumulator; 2]; PHASES],
}

impl<'a> Evaluator<'a> {
    /// Starts from an empty board.
    pub fn new(weights: &'a Weights, cpu: CpuLevel) -> Self {
        let layers = weights.first.each_ref();
        let accumulators = layers.map(|layer| [Accumulator::of_empty_board(layer); 2]);
        Self { weights, cpu, accumulators }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        self.judge(position).score
    }

    /// The score with its doubt.
    #[inline(always)]
    pub fn judge(&mut self, position: &Position) -> Judgement {
        with_cpu!(self.cpu, cpu => {
            cpu.run(#[inline(always)] move || self.judge_on(cpu, position))
        })
    }

    #[inline(always)]
    fn judge_on(&mut self, cpu: impl Cpu, position: &Position) -> Judgement {
        let inputs = weights::inputs(position);
        let bucket = weights::bucket(position);
        let phase = weights::phase(bucket);
        let accumulator = &mut self.accumulators[phase][position.turn() as usize];
        let products = pairwise_products(&accumulator.update(self.weights, phase, inputs));
        let head = &self.weights.heads[bucket];
        let third = later_layers(dot::dot_products(cpu, &products, head), head);
        let material = weights::material(inputs, self.weights.king_value);
        let positional = weighted_sum(&third, &head.output) as i32;
        let doubt = weighted_sum(&third, &head.doubt) + head.doubt_bias;
        let score = Score::from_hundredths(material.saturating_add(positional));
        Judgement { score, doubt: doubt as u8 }
    }
}

/// Clips the sums to the range from 0 to 1.0, and multiplies one half by the other.
#[inline(always)]
fn pairwise_products(sums: &[i16; SUMS]) -> [u8; PRODUCTS] {
    const ROUNDING: u16 = 1 << (PRODUCT_SHIFT - 1);
    let clipped = |sum: i16| sum.clamp(0, SUM_SCALE as i16) as u16;
    let mut products = [0; PRODUCTS];
    for (unit, product) in products.iter_mut().enumerate() {
        let exact = clipped(sums[unit]) * clipped(sums[unit + PRODUCTS]);
        *product = ((exact + ROUNDING) >> PRODUCT_SHIFT) as u8;
    }
    products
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
    let mut second = [0.0; SECOND];
    for unit in 0..SECOND {
        second[unit] = relu(dot_products[unit] as f32 * TO_REAL + head.second_bias[unit]);
    }
    // This sends the second layer through memory, from where each unit is broadcast for free. It
    // also keeps the loop above one vector operation.
    let second = std::hint::black_box(&second);

    // The third layer is summed in two halves, over the even inputs and over the odd ones, which
    // the processor adds up side by side.
    let mut even = head.third_bias;
    let mut odd = [0.0; THIRD];
    for (pair, rows) in second.as_chunks::<2>().0.iter().zip(head.third.as_chunks::<2>().0) {
        even = plus_scaled(even, &rows[0], pair[0]);
        odd = plus_scaled(odd, &rows[1], pair[1]);
    }

    let mut third = [0.0; THIRD];
    for unit in 0..THIRD {
        third[unit] = relu(even[unit] + odd[unit]);
    }
    third
}

/// It takes the sums by value, so that they stay in registers.
#[inline(always)]
fn plus_scaled(mut sums: [f32; THIRD], row: &[f32; THIRD], factor: f32) -> [f32; THIRD] {
    for unit in 0..THIRD {
        sums[unit] += factor * row[unit];
    }
    sums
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
