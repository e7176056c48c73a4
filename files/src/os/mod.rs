//! What needs an operating system.

mod claim;
mod digest;
mod growing_file;
mod hidden;
mod home;
#[cfg(feature = "interrupt")]
mod interrupt;
mod lock;
mod memory;
mod out_file;
mod provenance;

pub use digest::sha256;
pub use growing_file::GrowingFile;
pub use hidden::has_leftovers;
pub use home::damka_home;
#[cfg(feature = "interrupt")]
pub use interrupt::{on_interrupt, watch_for_interrupt};
pub use lock::FolderLock;
pub use memory::free_megabytes;
pub use out_file::{OutFile, put_in_place, same_file};
pub use provenance::Provenance;
