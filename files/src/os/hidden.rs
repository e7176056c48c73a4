//! The hidden files beside a file that is being written, and how they are cleared away: this
//! process's own when it is interrupted, and those that a killed one has left.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

pub(super) const PARTIAL: &str = ".damka-partial-";
pub(super) const LOCK: &str = ".damka-lock-";
/// How much of a file's name goes into those of its hidden files, which must not get too long.
const KEPT_NAME_BYTES: usize = 200;

pub(super) fn hidden_beside(path: &Path, prefix: &str) -> PathBuf {
    let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    while name.len() > KEPT_NAME_BYTES {
        name.pop();
    }
    path.with_file_name(format!("{prefix}{name}"))
}

/// The files that this process has claimed. Whoever makes or renames a hidden file holds the
/// mutex, so an interruption comes wholly before that or wholly after it.
pub(super) fn claimed() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static CLAIMED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The caller must hold the lock of `path`.
pub(super) fn remove_hidden_files(path: &Path) {
    for prefix in [PARTIAL, LOCK] {
        // A file that stays claims nothing.
        let _ = fs::remove_file(hidden_beside(path, prefix));
    }
}

/// The files in `folder` whose hidden file with `prefix` exists.
pub(super) fn files_with(prefix: &str, folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |hidden| {
        Some(folder.join(hidden.file_name().to_string_lossy().strip_prefix(prefix)?))
    })
}

/// Whether `folder` has a hidden file of a writer, who may be at work or may have been killed.
pub fn has_leftovers(folder: &Path) -> bool {
    files_with(PARTIAL, folder).chain(files_with(LOCK, folder)).next().is_some()
}

/// Removes the hidden files of the claims in `folder` that have no holder. A process looks through
/// each folder once, since it may go on to write thousands of files there.
pub(super) fn sweep_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for path in files_with(LOCK, folder) {
        if let Some(_lock) = abandoned_lock(&hidden_beside(&path, LOCK)) {
            remove_hidden_files(&path);
        }
    }
}

fn abandoned_lock(path: &Path) -> Option<Handle> {
    // The maker of an empty one is only about to lock it.
    fs::symlink_metadata(path).ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
    let file = File::options().read(true).write(true).open(path).ok()?;
    file.try_lock().ok()?;
    let lock = Handle::from_file(file).ok()?;
    (Handle::from_path(path).ok()? == lock).then_some(lock)
}
