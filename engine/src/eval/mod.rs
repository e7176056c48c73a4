//! The evaluation. Integer sums are exact and the floats are added in a fixed order, so every
//! processor gives the same score.

mod dot;
pub(crate) mod network;

use damka_board::raw::{Cpu, CpuLevel, bits};
use damka_board::{Position, with_cpu};

use network::{Head, Network, PRODUCT_SCALE, PRODUCTS, SECOND, SUMS, THIRD, WEIGHT_SCALE};

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Accumulator {
    sums: [i16; SUMS],
    inputs: [u64; 2],
}

/// Scores positions. It keeps the first layer of the last position for each side to move, and
/// changes it only by the pieces that differ.
pub struct Evaluator<'a> {
    network: &'a Network,
    cpu: CpuLevel,
    last: [Accumulator; 2],
}

impl<'a> Evaluator<'a> {
    /// Starts from an empty board.
    pub fn new(network: &'a Network, cpu: CpuLevel) -> Self {
        Self { network, cpu, last: [Accumulator { sums: network.first_bias, inputs: [0; 2] }; 2] }
    }

    /// In hundredths of a man, for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        with_cpu!(self.cpu, cpu => cpu.run(#[inline(always)] move || self.evaluate_on(cpu, position)))
    }

    #[inline(always)]
    fn evaluate_on(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let (network, inputs) = (self.network, network::inputs(position));
        let last = &mut self.last[position.turn() as usize];
        let mut sums = last.sums;
        for (kind, (now, before)) in inputs.into_iter().zip(last.inputs).enumerate() {
            let row = |bit: u32| &network.first[kind * 64 + bit as usize % 64];
            for bit in bits(now & !before) {
                sums.iter_mut()
                    .zip(row(bit))
                    .for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
            }
            for bit in bits(before & !now) {
                sums.iter_mut()
                    .zip(row(bit))
                    .for_each(|(sum, weight)| *sum = sum.wrapping_sub(*weight));
            }
        }
        *last = Accumulator { sums, inputs };

        let clipped = |sum: i16| sum.clamp(0, 255) as u16;
        let mut products = [0; PRODUCTS];
        for (unit, product) in products.iter_mut().enumerate() {
            *product = ((clipped(sums[unit]) * clipped(sums[unit + PRODUCTS]) + 256) >> 9) as u8;
        }
        let head = &network.heads[network::bucket(position)];
        let second = dot::second_layer(cpu, &products, head);
        network::material(inputs, network.king_value) + last_layers(second, head) as i32
    }
}

#[inline(always)]
fn last_layers(dots: [i32; SECOND], head: &Head) -> f32 {
    let positive = |value: f32| if value > 0.0 { value } else { 0.0 };
    let mut second = [0.0; SECOND];
    for unit in 0..SECOND {
        second[unit] = positive(
            dots[unit] as f32 * (1.0 / (PRODUCT_SCALE * WEIGHT_SCALE)) + head.second_bias[unit],
        );
    }
    // Through memory each factor is broadcast for free, and the loop above stays one vector.
    let second = std::hint::black_box(&second);
    // Two chains of additions run side by side.
    let mut chains = [head.third_bias, [0.0; THIRD]];
    for (pair, rows) in second.chunks_exact(2).zip(head.third.chunks_exact(2)) {
        for unit in 0..THIRD {
            chains[0][unit] += pair[0] * rows[0][unit];
            chains[1][unit] += pair[1] * rows[1][unit];
        }
    }
    let mut terms = [0.0; THIRD];
    for unit in 0..THIRD {
        terms[unit] = positive(chains[0][unit] + chains[1][unit]) * head.output[unit];
    }
    for half in [16, 8, 4, 2, 1] {
        for unit in 0..half {
            terms[unit] += terms[unit + half];
        }
    }
    terms[0]
}
