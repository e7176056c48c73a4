//! Endgame tables, built by retrograde analysis and probed in place.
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

mod advice;
mod build;
mod codec;
mod error;
mod file;
mod huffman;
mod index;
mod limits;
mod retrograde;
mod solved;
mod tables;
mod value;
mod verify;

pub use advice::{Advice, RatedMove};
pub use build::{Progress, build, disk_space_needed};
pub use error::Error;
pub use index::MAX_PIECES;
pub use tables::{Tables, Totals, default_folder};
pub use value::{Outcome, Verdict};
pub use verify::verify;
