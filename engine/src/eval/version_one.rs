//! The weights of a version 1 network, and how they fit into today's larger shape.

use bytemuck::{Pod, Zeroable};

use super::weights::{BUCKETS, FirstLayer, PHASES, PRODUCTS, THIRD, USUAL_DOUBT, Weights};

const SECOND: usize = 16;
const OLD_BUCKETS: usize = 6;
/// Each of today's buckets lies within one of the old.
const OLD_BUCKET: [usize; BUCKETS] = [0, 1, 1, 5, 5, 5, 5, 2, 2, 3, 3, 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    second: [[[i8; 4]; SECOND]; PRODUCTS / 4],
    second_bias: [f32; SECOND],
    third: [[f32; THIRD]; SECOND],
    third_bias: [f32; THIRD],
    output: [f32; THIRD],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    first: FirstLayer,
    heads: [Head; OLD_BUCKETS],
    chances: [[f32; 2]; OLD_BUCKETS],
    king_value: i32,
    reserved: [u32; 3],
}

/// Weights that give exactly the same scores, since all that they add is zero. `None` if `bytes`
/// has the wrong length.
pub(crate) fn widened(bytes: &[u8]) -> Option<Box<Weights>> {
    let stored: Stored = bytemuck::try_pod_read_unaligned(bytes).ok()?;
    let mut weights: Box<Weights> = bytemuck::zeroed_box();
    weights.first = [stored.first; PHASES];
    weights.king_value = stored.king_value;
    for (head, bucket) in weights.heads.iter_mut().zip(OLD_BUCKET) {
        let old = &stored.heads[bucket];
        for (group, old_group) in head.second.iter_mut().zip(&old.second) {
            group[..SECOND].copy_from_slice(old_group);
        }
        head.second_bias[..SECOND].copy_from_slice(&old.second_bias);
        head.third[..SECOND].copy_from_slice(&old.third);
        head.third_bias = old.third_bias;
        head.output = old.output;
        // It has no doubt of its own, so it gets the usual one everywhere.
        head.doubt_bias = USUAL_DOUBT as f32;
        head.chances = stored.chances[bucket];
    }
    Some(weights)
}
