//! Clears away the hidden files of claims: this process's own when it is interrupted, and those
//! that a killed one has left.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::atomic::PARTIAL_PREFIX;
use crate::claim::{LOCK_PREFIX, hidden_beside};

/// The files that this process has claimed. Whoever makes or renames a hidden file holds the
/// mutex, so an interruption comes wholly before that or wholly after it.
pub(crate) fn claimed() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static CLAIMED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end. It can claim and replace nothing afterwards.
#[cfg(feature = "interrupt")]
pub(crate) fn abandon_claims() {
    let claimed = claimed();
    claimed.iter().for_each(|path| remove_hidden_files(path));
    std::mem::forget(claimed);
}

fn remove_hidden_files(path: &Path) {
    for prefix in [PARTIAL_PREFIX, LOCK_PREFIX] {
        // A file that stays claims nothing.
        let _ = fs::remove_file(hidden_beside(path, prefix));
    }
}

/// Removes the hidden files of the claims in `folder` that have no holder. A process looks through
/// each folder once, since it may go on to write thousands of files there.
pub(crate) fn sweep_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if let Some(name) = entry.file_name().to_string_lossy().strip_prefix(LOCK_PREFIX)
            && let Some(_lock) = abandoned_lock(&entry.path())
        {
            remove_hidden_files(&folder.join(name));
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
