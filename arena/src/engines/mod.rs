//! A match's engines as child processes: starting them, knowing their files, and logging them.

mod engine;
mod files;
mod log;
mod process;
mod python;

pub use engine::Engine;
pub(crate) use files::FileHash;
pub(crate) use process::EngineProcess;
