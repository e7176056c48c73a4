//! Loads a library and finds its functions.

use std::path::{Path, PathBuf};

use damka_words::{Result, error};

/// A loaded library. It is never unloaded, since old engines leave threads running.
pub(crate) struct Library {
    loaded: &'static libloading::Library,
    pub(crate) file_stem: String,
}

/// The absolute path of a file that exists. A bare name would be looked for among the system's
/// libraries instead.
pub(crate) fn find(path: &Path) -> Result<PathBuf> {
    path.metadata()?;
    Ok(std::path::absolute(path)?)
}

impl Library {
    /// `path` comes from [`find`].
    pub(crate) fn load(path: &Path) -> Result<Self> {
        // SAFETY: running the library's code is what the user has asked for.
        let loaded = unsafe { libloading::Library::new(path) }.map_err(|cause| {
            error!(UnloadableLibrary, bits = usize::BITS, message = cause.to_string())
        })?;
        let file_stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { loaded: Box::leak(Box::new(loaded)), file_stem })
    }

    /// # Safety
    /// `F` must be the type of the exported function.
    pub(crate) unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller's promise, and the library stays loaded.
        let symbol = unsafe { self.loaded.get::<F>(name.as_bytes()) };
        symbol.map(|symbol| *symbol).map_err(|_| error!(LibraryLacksExport, name))
    }
}
