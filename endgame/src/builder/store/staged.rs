//! A finished file waits under a name of its own until it has replaced the old one. Windows refuses
//! that while any program has the old one open, and the solving must not be lost.

use std::fs;
use std::path::{Path, PathBuf};

use damka_words::{Error, Result, error};

/// Where the new file for `path` is written: beside the file that `path` is or links to.
pub(crate) fn staged_path(path: &Path) -> PathBuf {
    let mut staged = resolved(path).into_os_string();
    staged.push(".new");
    staged.into()
}

/// Gives the staged file the name `path`.
pub(crate) fn put_in_place(path: &Path) -> Result<()> {
    let staged = staged_path(path);
    if let Some(old) = path.metadata().ok().filter(fs::Metadata::is_file) {
        // Some file systems have none to set.
        let _ = fs::set_permissions(&staged, old.permissions());
    }
    fs::rename(&staged, resolved(path))
        .map_err(|cause| error!(TableInUse, cause = Error::from(cause), staged).within(path))
}

fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
