//! Endgame tables, built by retrograde analysis and probed without being unpacked.
//!
//! ```
//! use damka_board::{Position, Variant};
//! use damka_endgame::{Tables, Verdict, build};
//!
//! let folder = tempfile::tempdir()?;
//! build(folder.path(), Variant::Russian, 2, &|_| {})?;
//! let tables = Tables::open(folder.path(), Variant::Russian);
//! let position = Position::from_fen(Variant::Russian, "W:Wh4:Bb8")?;
//! assert_eq!(tables.verdict(&position), Some(Verdict::Win(13)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Building and verifying need the default feature `os`. Without it, [`Tables`] reads its files
//! whole instead of mapping them into memory.

// Parts of the index and the format serve only the builder. The default build finds dead code.
#![cfg_attr(not(feature = "os"), allow(dead_code))]

mod advice;
#[cfg(feature = "os")]
mod builder;
mod distances;
mod format;
mod index;
mod limits;
mod material;
mod sides;
mod subsets;
mod tables;
mod totals;
mod value;
mod verdict;

pub use advice::{Advice, RatedMove};
#[cfg(feature = "os")]
pub use builder::{Build, Check, Job, Progress, Selection, build, default_folder, verify};
pub use damka_words::Error;
pub use format::block_cache::BlockCache;
pub use limits::{Effort, LimitCache, ProofNode};
pub use material::MAX_PIECES;
pub use tables::Tables;
pub use totals::Totals;
pub use verdict::{Outcome, Verdict};
