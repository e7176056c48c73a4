//! The backward pass: the gradient of the loss. Here `by_x` is the derivative of the loss by x.

use damka_board::raw::bits;
use damka_engine::raw::{PATTERN_SUMS, PRODUCTS, REGIONS, SECOND, SUMS, THIRD, phase, slice_of};

use super::forward::{Activations, INPUTS_PER_WORD};
use super::vector::{add, add_scaled, dot};
use super::{Head, Model, OUTPUT_SCALE};
use crate::dataset::Sample;
use crate::expectation::SCORE_SCALE;
use crate::loss::{slope_by_doubt, slope_by_logit};

impl Model {
    /// Adds the gradient of this sample's loss to `gradient`.
    #[inline(always)]
    pub(crate) fn add_gradient(&self, sample: &Sample, king_value: i32, gradient: &mut Self) {
        let pass = self.forward(sample.board, king_value);
        let by_output = slope_by_logit(pass.expected, sample.target) * OUTPUT_SCALE / SCORE_SCALE;
        let head = &self.heads[pass.bucket];
        let by_doubt = slope_by_doubt(pass.doubt, pass.expected - sample.target);
        let head_gradient = &mut gradient.heads[pass.bucket];
        let by_product = head.add_gradient(&pass, by_output, by_doubt, head_gradient);

        let mut by_sum = [0.0; SUMS];
        for unit in 0..PRODUCTS {
            let low = pass.clipped[unit];
            let high = pass.clipped[unit + PRODUCTS];
            by_sum[unit] = unless_clipped(low, by_product[unit] * high);
            by_sum[unit + PRODUCTS] = unless_clipped(high, by_product[unit] * low);
        }
        let first = &mut gradient.first[phase(pass.bucket)];
        add(&mut first.bias, &by_sum);
        for (word, set) in pass.inputs.into_iter().enumerate() {
            for bit in bits(set) {
                add(&mut first.rows[word * INPUTS_PER_WORD + bit as usize], &by_sum);
            }
        }
        let (slices, _) = by_sum.as_chunks::<PATTERN_SUMS>();
        for region in 0..REGIONS {
            let row = &mut gradient.patterns[pass.patterns.of(region)];
            add(row, &slices[slice_of(region)]);
        }
    }
}

impl Head {
    /// Adds the gradient of its weights to `gradient`, and gives the derivative by each product.
    #[inline(always)]
    fn add_gradient(
        &self,
        pass: &Activations,
        by_output: f32,
        by_doubt: f32,
        gradient: &mut Self,
    ) -> [f32; PRODUCTS] {
        add_scaled(&mut gradient.output, &pass.third, by_output);
        add_scaled(&mut gradient.doubt, &pass.third, by_doubt);
        gradient.doubt_bias += by_doubt;

        let mut by_third = [0.0; THIRD];
        for (unit, slope) in by_third.iter_mut().enumerate() {
            let if_active = self.output[unit] * by_output + self.doubt[unit] * by_doubt;
            *slope = if pass.third[unit] > 0.0 { if_active } else { 0.0 };
        }
        add(&mut gradient.third_bias, &by_third);

        let mut by_product = [0.0; PRODUCTS];
        for bit in bits(active_units(&pass.second)) {
            // The remainder changes nothing, but it spares the bounds checks.
            let unit = bit as usize % SECOND;
            let by_second = dot(&self.third[unit], &by_third);
            add_scaled(&mut gradient.third[unit], &by_third, pass.second[unit]);
            gradient.second_bias[unit] += by_second;
            add_scaled(&mut gradient.second[unit], &pass.products, by_second);
            add_scaled(&mut by_product, &self.second[unit], by_second);
        }
        by_product
    }
}

/// A bit for each unit that is above zero. Walking these spares a hard-to-predict branch per unit.
#[inline(always)]
fn active_units(second: &[f32; SECOND]) -> u64 {
    let mut active = 0;
    for (unit, &value) in second.iter().enumerate() {
        active |= u64::from(value > 0.0) << unit;
    }
    active
}

/// No gradient flows through a sum that was clipped to 0 or 1.
#[inline(always)]
fn unless_clipped(clipped: f32, slope: f32) -> f32 {
    if (clipped > 0.0) & (clipped < 1.0) { slope } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::loss::{DOUBT_WEIGHT, loss};
    use crate::record::Board;

    const BOARD: Board = Board { own: 0x0002_0513, opponent: 0xc490_0040, kings: 0x0002_0040 };
    const SAMPLE: Sample = Sample { board: BOARD, target: 0.9 };
    const KING_VALUE: i32 = 200;

    /// The slope of the loss by one weight, from a small step to each side.
    fn finite_difference(model: &mut Model, place: usize) -> f32 {
        const STEP: f32 = 1e-3;
        let weight = model.numbers_mut()[place];
        let error = (model.expected(SAMPLE.board, KING_VALUE) - SAMPLE.target).abs();
        let mut loss_at = |tried: f32| {
            model.numbers_mut()[place] = tried;
            let pass = model.forward(SAMPLE.board, KING_VALUE);
            loss(pass.expected, SAMPLE.target) + DOUBT_WEIGHT * (pass.doubt - error).powi(2)
        };
        let rise = loss_at(weight + STEP) - loss_at(weight - STEP);
        model.numbers_mut()[place] = weight;
        rise / (2.0 * STEP)
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut model = Model::random(&mut ChaCha8Rng::seed_from_u64(1));
        for head in &mut model.heads {
            head.doubt.fill(0.2);
        }
        let mut gradient: Box<Model> = bytemuck::zeroed_box();
        model.add_gradient(&SAMPLE, KING_VALUE, &mut gradient);
        let mut steep = 0;
        let mut wrong = 0;
        for (place, &slope) in gradient.numbers_mut().iter().enumerate() {
            if slope.abs() > 0.005 {
                steep += 1;
                if (finite_difference(&mut model, place) / slope - 1.0).abs() > 0.03 {
                    wrong += 1;
                }
            }
        }
        // A step across the corner of a clipped unit is allowed to differ.
        assert!(steep > 1000 && wrong * 100 < steep, "{wrong} of {steep}");
    }
}
