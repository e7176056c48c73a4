//! All that Damka says in more than one language. A [`Phrase`] is a [`Code`] with fields, and gets
//! its words from the Fluent files in `catalogues` only when it is shown. An [`Error`] is a phrase
//! that says why something was refused, and is the error of every Damka crate.
//!
//! ```
//! use damka_words::{Code, Context, Language, Result, ensure};
//!
//! fn check(text: &str) -> Result<()> {
//!     ensure!(text == "c3", NoSquare, text);
//!     Ok(())
//! }
//!
//! let error = check("z9").within("FEN").unwrap_err();
//! assert_eq!(error.code(), Code::NoSquare);
//! assert!(error.to_string().starts_with("FEN: 'z9' is not a square"));
//! assert!(error.say("ru".parse::<Language>()?).starts_with("FEN: «z9» — не поле"));
//! # Ok::<(), damka_words::Error>(())
//! ```

mod code;
mod error;
mod language;
mod page;
mod phrase;

pub use code::{Code, fields};
pub use error::{Context, Error, Result};
pub use language::Language;
pub use page::page_texts;
pub use phrase::{Field, Phrase, ToField};
