//! Turns solved positions into files.
//!
//! Positions are solved level by level, but a file has them in the order of the index, and its
//! codes depend on all of them. So each level is boiled down to stretches of equal values, which
//! wait in a scratch file until all are there.

mod code;
mod compress;
mod draft;
mod scratch;
mod stretches;
mod write;

pub(super) use draft::Draft;
pub(super) use write::write_file;
