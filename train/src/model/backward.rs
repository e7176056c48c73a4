//! The backward pass: the gradient of the loss. Here `by_x` is the derivative of the loss by x.

use damka_board::raw::bits;
use damka_engine::raw::{PATTERN_SUMS, PRODUCTS, REGIONS, SECOND, SUMS, THIRD, phase, slice_of};

use super::forward::{Activations, INPUTS_PER_WORD};
use super::layers::{Head, Model};
use super::vector::{add, add_outer_product, add_scaled, sum_of_scaled, transposed};
use crate::record::Board;

pub(crate) struct Backward<'a> {
    model: &'a Model,
    heads: Vec<TransposedHead>,
}

/// A head's matrices, turned so that the way back adds up whole rows as the way forward does. That
/// is quicker than a dot product for each unit.
#[repr(align(64))]
struct TransposedHead {
    /// By unit of the second layer, then by product.
    second: [[f32; PRODUCTS]; SECOND],
    /// By unit of the third layer, then by unit of the second.
    third: [[f32; SECOND]; THIRD],
}

impl<'a> Backward<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        let transpose = |head: &Head| TransposedHead {
            second: transposed(&head.second),
            third: transposed(&head.third),
        };
        Self { model, heads: model.heads.iter().map(transpose).collect() }
    }

    /// `slopes` gives the derivatives by the two outputs.
    #[inline(always)]
    pub(crate) fn add_gradient(
        &self,
        board: Board,
        slopes: impl FnOnce([f32; 2]) -> [f32; 2],
        gradient: &mut Model,
    ) {
        let pass = self.model.forward(board);
        let head_gradient = &mut gradient.heads[pass.bucket];
        let by_product = self.add_head_gradient(&pass, slopes(pass.outputs), head_gradient);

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

    /// Adds the gradient of the head's weights, and gives the derivative by each product.
    #[inline(always)]
    fn add_head_gradient(
        &self,
        pass: &Activations,
        [by_output, by_doubt]: [f32; 2],
        gradient: &mut Head,
    ) -> [f32; PRODUCTS] {
        let head = &self.model.heads[pass.bucket];
        let turned = &self.heads[pass.bucket];

        add_scaled(&mut gradient.output, &pass.third, by_output);
        add_scaled(&mut gradient.doubt, &pass.third, by_doubt);
        gradient.doubt_bias += by_doubt;

        let outputs = [head.output, head.doubt];
        let by_third = back_through(&pass.third, &outputs, &[by_output, by_doubt]);
        add(&mut gradient.third_bias, &by_third);
        add_outer_product(&mut gradient.third, &pass.second, by_third);

        let by_second = back_through(&pass.second, &turned.third, &by_third);
        add(&mut gradient.second_bias, &by_second);
        add_outer_product(&mut gradient.second, &pass.products, by_second);

        sum_of_scaled([0.0; PRODUCTS], &turned.second, &by_second)
    }
}

/// The derivative by each sum of a layer of `units`, from those by the next layer's sums. No
/// gradient flows through a unit that is off.
#[inline(always)]
fn back_through<const UNITS: usize, const NEXT: usize>(
    units: &[f32; UNITS],
    weights: &[[f32; UNITS]; NEXT],
    by_next: &[f32; NEXT],
) -> [f32; UNITS] {
    let mut slopes = sum_of_scaled([0.0; UNITS], weights, by_next);
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        *slope = if unit > 0.0 { *slope } else { 0.0 };
    }
    slopes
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

    const BOARD: Board = Board { own: 0x0002_0513, opponent: 0xc490_0040, kings: 0x0002_0040 };
    /// The loss is the outputs times these.
    const SLOPES: [f32; 2] = [-0.4, 0.1];

    /// The slope of the loss by one weight, from a small step to each side.
    fn finite_difference(model: &mut Model, place: usize) -> f32 {
        const STEP: f32 = 1e-3;
        let weight = model.numbers_mut()[place];
        let mut loss_at = |tried: f32| {
            model.numbers_mut()[place] = tried;
            let [first, second] = model.outputs(BOARD);
            SLOPES[0] * first + SLOPES[1] * second
        };
        let rise = loss_at(weight + STEP) - loss_at(weight - STEP);
        model.numbers_mut()[place] = weight;
        rise / (2.0 * STEP)
    }

    /// Of the slopes steeper than `least_slope`, how many match their finite differences, and how
    /// many there are. They belong to the weights from `first_place` on.
    fn count_right_slopes(
        model: &mut Model,
        slopes: &[f32],
        first_place: usize,
        least_slope: f32,
    ) -> (usize, usize) {
        let errors: Vec<f32> = (first_place..)
            .zip(slopes)
            .filter(|(_, slope)| slope.abs() > least_slope)
            .map(|(place, slope)| (finite_difference(model, place) / slope - 1.0).abs())
            .collect();
        (errors.iter().filter(|&&error| error < 0.03).count(), errors.len())
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut model = Model::random(&mut ChaCha8Rng::seed_from_u64(1));
        for head in &mut model.heads {
            head.doubt.fill(0.2);
        }
        let mut gradient: Box<Model> = bytemuck::zeroed_box();
        Backward::new(&model).add_gradient(BOARD, |_| SLOPES, &mut gradient);
        let numbers: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&*gradient));

        // A step across the corner of a clipped unit is allowed to differ.
        let (right, steep) = count_right_slopes(&mut model, numbers, 0, 0.005);
        assert!(steep > 1000 && right * 100 > steep * 99, "{right} of {steep}");

        // Of the weights that the position uses, the slope of each kind must be right by itself.
        let pass = model.forward(BOARD);
        let (first, head) = (&gradient.first[phase(pass.bucket)], &gradient.heads[pass.bucket]);
        let kinds: [&[f32]; 10] = [
            &first.rows[0],
            &first.bias,
            &gradient.patterns[pass.patterns.of(1)],
            head.second.as_flattened(),
            &head.second_bias,
            head.third.as_flattened(),
            &head.third_bias,
            &head.output,
            &head.doubt,
            std::slice::from_ref(&head.doubt_bias),
        ];
        for (kind, slopes) in kinds.into_iter().enumerate() {
            let first_place = (slopes.as_ptr().addr() - numbers.as_ptr().addr()) / size_of::<f32>();
            let (right, steep) = count_right_slopes(&mut model, slopes, first_place, 0.002);
            assert!(right * 100 > steep * 95, "kind {kind}: {right} of {steep}");
        }
    }
}
