//! A match's engines as child processes: starting them, knowing their files, and logging them.

mod files;
mod hub_engine;
mod lineup;
mod log;
mod python;

use std::path::PathBuf;

pub(crate) use hub_engine::HubEngine;
pub use lineup::Lineup;
pub(crate) use log::EngineLog;

/// The files that the user has named for one engine. Their names have no say in its games, so they
/// are no part of the settings.
#[derive(Clone, Debug, Default)]
pub struct EnginePaths {
    /// Files that it depends on, besides those that are found without help.
    pub reads: Vec<PathBuf>,
    /// Files that it writes, which may therefore change.
    pub writes: Vec<PathBuf>,
    /// Gets its standard error, in place of a file in the match's folder.
    pub stderr: Option<PathBuf>,
    /// Gets every line to and from it.
    pub log: Option<PathBuf>,
}
