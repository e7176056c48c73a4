//! File handling shared by Damka's own crates. Not part of the stable interface.

mod atomic;
mod text;

pub use atomic::{AtomicFile, remove_leftovers, write_atomic};
pub use text::{Lines, MAX_LINE_BYTES, decode_line};
