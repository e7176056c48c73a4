//! Converts between the model and the engine's weights, whose first two layers are integers.

use damka_engine::raw::{PRODUCTS, SECOND, SUM_SCALE, SUMS, WEIGHT_SCALE, Weights};
use itertools::iproduct;

use super::layers::{DOUBT_SCALE, Model, OUTPUT_SCALE};

/// With this limit, a bias, 24 pieces and the patterns add up to what 16 bits can hold.
const FIRST_WEIGHT_LIMIT: f32 = 5.0;
/// The patterns' weights become bytes.
const PATTERN_WEIGHT_LIMIT: f32 = i8::MAX as f32 / SUM_SCALE;
/// So do the second layer's.
const SECOND_WEIGHT_LIMIT: f32 = i8::MAX as f32 / WEIGHT_SCALE;
/// The engine stores the second layer's weights in groups of this many products.
const GROUP: usize = 4;
/// The third layer's weights are floats, but in such steps a page downloads far fewer bytes of them.
const THIRD_WEIGHT_STEP: f32 = 1.0 / 256.0;

impl Model {
    /// Keeps the weights within what the quantised layers hold.
    #[inline(always)]
    pub(crate) fn clip(&mut self) {
        clip(bytemuck::cast_slice_mut(&mut self.first), FIRST_WEIGHT_LIMIT);
        clip(bytemuck::cast_slice_mut(&mut self.patterns), PATTERN_WEIGHT_LIMIT);
        for head in &mut self.heads {
            clip(head.second.as_flattened_mut(), SECOND_WEIGHT_LIMIT);
        }
    }

    /// Rounds the first `share` of each second unit's weights to what the engine can store. If that
    /// share grows slowly, the unit's other weights learn to make up for each rounding.
    #[inline(always)]
    pub(crate) fn round_second_layer(&mut self, share: f32) {
        let count = (share * PRODUCTS as f32).ceil() as usize;
        for head in &mut self.heads {
            for weight in head.second[..count].as_flattened_mut() {
                *weight = (*weight * WEIGHT_SCALE).round() / WEIGHT_SCALE;
            }
        }
    }

    /// The engine's weights, with the curves for the chances left at zero.
    pub(crate) fn quantised(&self, king_value: i32) -> Box<Weights> {
        let quantise = |row: [f32; SUMS]| row.map(|weight| (weight * SUM_SCALE).round() as i16);
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        for (stored, layer) in weights.first.iter_mut().zip(&self.first) {
            stored.rows = layer.rows.map(quantise);
            stored.bias = quantise(layer.bias);
        }
        let stored_patterns: &mut [i8] = bytemuck::cast_slice_mut(&mut weights.patterns);
        let patterns: &[f32] = bytemuck::cast_slice(&self.patterns);
        for (stored, weight) in stored_patterns.iter_mut().zip(patterns) {
            *stored = (weight * SUM_SCALE).round() as i8;
        }
        weights.king_value = king_value;
        for (stored, head) in weights.heads.iter_mut().zip(&self.heads) {
            for (unit, product) in iproduct!(0..SECOND, 0..PRODUCTS) {
                let weight = (head.second[product][unit] * WEIGHT_SCALE).round() as i8;
                stored.second[product / GROUP][unit][product % GROUP] = weight;
            }
            stored.second_bias = head.second_bias;
            stored.third = head.third.map(|row| row.map(round_third_weight));
            stored.third_bias = head.third_bias;
            stored.output = head.output.map(|weight| weight * OUTPUT_SCALE);
            stored.doubt = head.doubt.map(|weight| weight * DOUBT_SCALE);
            stored.doubt_bias = head.doubt_bias * DOUBT_SCALE;
        }
        weights
    }

    /// The inverse of [`Model::quantised`], to go on from a finished network.
    pub(crate) fn from_quantised(weights: &Weights) -> Box<Self> {
        let to_floats = |row: [i16; SUMS]| row.map(|weight| f32::from(weight) / SUM_SCALE);
        let mut model: Box<Self> = bytemuck::zeroed_box();
        for (layer, stored) in model.first.iter_mut().zip(&weights.first) {
            layer.rows = stored.rows.map(to_floats);
            layer.bias = to_floats(stored.bias);
        }
        let patterns: &mut [f32] = bytemuck::cast_slice_mut(&mut model.patterns);
        let stored_patterns: &[i8] = bytemuck::cast_slice(&weights.patterns);
        for (weight, &stored) in patterns.iter_mut().zip(stored_patterns) {
            *weight = f32::from(stored) / SUM_SCALE;
        }
        for (head, stored) in model.heads.iter_mut().zip(&weights.heads) {
            for (unit, product) in iproduct!(0..SECOND, 0..PRODUCTS) {
                let weight = stored.second[product / GROUP][unit][product % GROUP];
                head.second[product][unit] = f32::from(weight) / WEIGHT_SCALE;
            }
            head.second_bias = stored.second_bias;
            head.third = stored.third;
            head.third_bias = stored.third_bias;
            head.output = stored.output.map(|weight| weight / OUTPUT_SCALE);
            head.doubt = stored.doubt.map(|weight| weight / DOUBT_SCALE);
            head.doubt_bias = stored.doubt_bias / DOUBT_SCALE;
        }
        model
    }
}

fn round_third_weight(weight: f32) -> f32 {
    (weight / THIRD_WEIGHT_STEP).round() * THIRD_WEIGHT_STEP
}

#[inline(always)]
fn clip(weights: &mut [f32], limit: f32) {
    for weight in weights {
        *weight = weight.clamp(-limit, limit);
    }
}

#[cfg(test)]
mod tests {
    use damka_board::raw::CpuLevel;
    use damka_engine::raw::Evaluator;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::record::Board;

    const BOARD: Board = Board { own: 0x0002_0513, opponent: 0xc490_0040, kings: 0x0002_0040 };
    const KING_VALUE: i32 = 200;

    fn random_model() -> Box<Model> {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let mut model = Model::random(&mut rng);
        let patterns: &mut [f32] = bytemuck::cast_slice_mut(&mut model.patterns);
        patterns.fill_with(|| rng.random_range(-0.2..0.2));
        model
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        let model = random_model();
        let weights = model.quantised(KING_VALUE);
        let [output, doubt] = Evaluator::new(&weights, CpuLevel::best()).outputs(&BOARD.position());
        let trained = model.outputs(BOARD);
        assert!((output / OUTPUT_SCALE - trained[0]).abs() < 0.02);
        assert!((doubt / DOUBT_SCALE - trained[1]).abs() < 0.02);
    }

    #[test]
    fn rounding_gives_a_share_of_the_second_layer_its_quantised_values() {
        let before = random_model();
        let quantised = Model::from_quantised(&before.quantised(KING_VALUE));
        let mut model = random_model();
        model.round_second_layer(0.25);
        let by_product = |model: &Model| model.heads.last().unwrap().second;
        assert_eq!(by_product(&model)[..32], by_product(&quantised)[..32]);
        assert_eq!(by_product(&model)[32..], by_product(&before)[32..]);
    }

    #[test]
    fn quantised_weights_survive_the_way_back_to_a_model() {
        let weights = random_model().quantised(KING_VALUE);
        let again = Model::from_quantised(&weights).quantised(KING_VALUE);
        assert_eq!(bytemuck::bytes_of(&*again), bytemuck::bytes_of(&*weights));
    }
}
