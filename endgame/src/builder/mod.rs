//! Everything that makes and checks tables. It needs threads and a file system.
//!
//! `build` takes the materials in pairs, smallest first (`pair`). Each pair is a job of its own
//! (`job`), which reads the tables before it from their files. It is solved in memory (`solve`), and
//! then compressed and saved (`store`).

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
