//! Portable Draughts Notation, in the dialects and encodings that real files have.
//!
//! ```
//! use damka_pdn::Reader;
//!
//! let text = "[White \"Соков\"]\n1. cd4 ba5 {the usual reply} 1-0";
//! let record = Reader::new(text.as_bytes(), None)?.next().unwrap()?;
//! assert_eq!(record.tag("white"), Some("Соков"));
//! assert_eq!(record.game().moves().len(), 2);
//! assert!(record.to_string().contains("1. c3-d4 b6-a5 {the usual reply} 1-0"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `reader` drives `scanner` (lines), `parser` (tokens), `dialect` (rules) and `replay` (moves).
mod cursor;
mod dialect;
mod error;
mod game_start;
mod game_type;
mod limits;
mod parser;
mod reader;
mod record;
mod replay;
mod result;
mod scanner;
mod syntax;
mod tag;
mod tag_aliases;
mod variant_tags;
mod word;
mod writer;

pub use cursor::Cursor;
#[doc(inline)]
pub use damka_files::Encoding;
pub use error::{Error, Fault};
pub use limits::MAX_NESTING;
pub use reader::{Notices, Reader};
pub use record::{Item, Record};
pub use result::first_movers_lead;
