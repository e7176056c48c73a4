//! The network in floating point, as it is trained. Its layers are those of the engine's network,
//! which docs/formats.md describes.

mod backward;
mod forward;
mod layers;
mod quantise;
mod vector;

pub(crate) use backward::Backward;
pub(crate) use layers::{DOUBT_SCALE, Model, OUTPUT_SCALE};
