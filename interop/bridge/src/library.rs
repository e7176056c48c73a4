//! Loads a library and finds its functions.

use std::io;
use std::path::{Path, PathBuf};

/// Why a library cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", .path.display())]
pub struct LoadError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    NoFile(io::Error),
    #[error("it cannot be loaded as a {bits}-bit library for this system: {0}", bits = usize::BITS)]
    Unloadable(libloading::Error),
    #[error("its folder cannot be made the working directory: {0}")]
    WorkingDirectory(io::Error),
    #[error("it does not export {0}; is it of the other interface?")]
    NoExport(&'static str),
    #[error("it plays game type {0}, which Damka does not")]
    GameType(u8),
}

type Preparation = fn(&Path) -> Result<(), Fault>;

/// A loaded library. It is never unloaded, since old engines leave threads running.
pub(crate) struct Library<'a> {
    loaded: &'static libloading::Library,
    path: &'a Path,
}

impl<'a> Library<'a> {
    pub(crate) fn load(path: &'a Path) -> Result<Self, LoadError> {
        Self::load_after(path, |_| Ok(()))
    }

    /// Finds the file, calls `prepare` with its absolute path, and only then loads it.
    pub(crate) fn load_after(path: &'a Path, prepare: Preparation) -> Result<Self, LoadError> {
        match open(path, prepare) {
            Ok(loaded) => Ok(Self { loaded: Box::leak(Box::new(loaded)), path }),
            Err(fault) => Err(LoadError { path: path.to_owned(), fault }),
        }
    }

    /// # Safety
    /// `F` must be the type of the exported function.
    pub(crate) unsafe fn function<F: Copy>(&self, name: &'static str) -> Result<F, LoadError> {
        // SAFETY: the caller's promise, and the library stays loaded.
        match unsafe { self.loaded.get::<F>(name.as_bytes()) } {
            Ok(symbol) => Ok(*symbol),
            Err(_) => Err(self.error(Fault::NoExport(name))),
        }
    }

    pub(crate) fn error(&self, fault: Fault) -> LoadError {
        LoadError { path: self.path.to_owned(), fault }
    }

    /// The name of an engine that does not give its own.
    pub(crate) fn file_stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn open(path: &Path, prepare: Preparation) -> Result<libloading::Library, Fault> {
    // A bare name would be looked for among the system's libraries instead.
    let path = std::path::absolute(path).map_err(Fault::NoFile)?;
    path.metadata().map_err(Fault::NoFile)?;
    prepare(&path)?;
    // SAFETY: running the library's code is what the user has asked for.
    unsafe { libloading::Library::new(path) }.map_err(Fault::Unloadable)
}
