//! All that a reader sees, in the reader's language. The texts are in `catalogues/`, in Fluent.

mod language;
mod phrase;
mod standing;

pub use language::Language;
pub(crate) use phrase::Phrase;
pub(crate) use standing::Standing;
