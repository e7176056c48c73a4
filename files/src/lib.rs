//! File handling shared by Damka's own crates. Not part of the stable interface.

#[cfg(feature = "os")]
mod atomic;
#[cfg(feature = "os")]
mod author;
mod byte_lines;
#[cfg(feature = "os")]
mod claim;
#[cfg(feature = "os")]
mod digest;
mod encoding;
#[cfg(feature = "os")]
mod home;
#[cfg(feature = "interrupt")]
mod interrupt;
#[cfg(feature = "os")]
mod leftovers;
#[cfg(feature = "os")]
mod lock;
#[cfg(feature = "os")]
mod memory;
mod plain;
mod text;

#[cfg(feature = "os")]
pub use atomic::{AtomicFile, same_file, write_atomic};
#[cfg(feature = "os")]
pub use author::{Author, Kept};
#[cfg(feature = "os")]
pub use claim::Claim;
#[cfg(feature = "os")]
pub use digest::sha256;
pub use encoding::{Encoding, decode_line};
#[cfg(feature = "os")]
pub use home::damka_home;
#[cfg(feature = "interrupt")]
pub use interrupt::{on_interrupt, watch_for_interrupt};
#[cfg(feature = "os")]
pub use lock::FolderLock;
#[cfg(feature = "os")]
pub use memory::free_megabytes;
pub use plain::{read_plain, read_stdin};
pub use text::{Lines, without_byte_order_mark};
