//! Everything that makes and checks tables. It needs threads and a file system.
//!
//! The materials are taken in pairs, smallest first. Each pair is a job of its own, which reads the
//! tables before it from their files.

mod build;
mod job;
mod pair;
mod sample;
mod small_distances;
mod solve;
mod store;
mod verify;

pub use build::{Build, Selection, build, default_folder};
pub use job::{Job, Progress};
pub use verify::{Check, verify};
