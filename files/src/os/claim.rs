//! A claim makes its holder a file's only writer, until it is dropped or the process ends.
//!
//! The file itself cannot carry the lock, since it may not exist yet and is replaced by renaming.
//! So a hidden file beside it does. The system releases the lock of a process that is killed, and
//! the next writer in that folder removes the file.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use damka_words::{Code, Error, Result, bail, ensure, error};
use same_file::Handle;

use super::hidden::{LOCK, claimed, hidden_beside, remove_hidden_files, sweep_once};

#[derive(Debug)]
pub(super) struct Claim {
    /// With all links followed.
    pub(super) path: PathBuf,
    /// Closing it releases the lock.
    _lock: Handle,
}

impl Claim {
    pub(super) fn new(path: &Path) -> Result<Self> {
        let path = resolve(path)?;
        ensure!(!path.exists() || path.is_file(), NotAPlainFile);
        let lock_path = hidden_beside(&path, LOCK);
        sweep_once(path.parent().unwrap_or(&path));
        let mut claimed = claimed();
        loop {
            let lock = lock(&lock_path)?;
            // The last holder may have removed the file between our opening and locking it.
            match Handle::from_path(&lock_path) {
                Ok(current) if current == lock => {
                    claimed.insert(path.clone());
                    return Ok(Self { path, _lock: lock });
                }
                Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause.into()),
                _ => {}
            }
        }
    }

    /// The first of the names after `model` that neither exists nor is claimed.
    pub(super) fn unused(model: &Path, label: &str) -> Result<Self> {
        let mut number = 0;
        loop {
            number += 1;
            let path = numbered(model, label, number);
            let exists = || path.symlink_metadata().is_ok();
            if exists() {
                continue;
            }
            // Only under the claim is it certain that no other run is about to make the file.
            match Self::new(&path) {
                _ if exists() => {}
                Err(cause) if cause.code() == Code::FileBusy => {}
                outcome => return outcome,
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claimed = claimed();
        claimed.remove(&self.path);
        // This happens while the lock is still held.
        remove_hidden_files(&self.path);
    }
}

fn lock(path: &Path) -> Result<Handle> {
    let mut file = open_lock(path)?;
    file.try_lock().map_err(|refusal| match refusal {
        TryLockError::WouldBlock => error!(FileBusy),
        TryLockError::Error(cause) => cannot_lock(cause),
    })?;
    // This tells a sweep that the file has been locked.
    file.write_all(b"\n")?;
    Ok(Handle::from_file(file)?)
}

/// Over NFS, a shared lock needs a file that is open for reading.
pub(super) fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

pub(super) fn cannot_lock(cause: io::Error) -> Error {
    error!(CannotLock, cause = Error::from(cause))
}

/// One path for all the ways to name a file, which need not exist.
pub(super) fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(existing) = fs::canonicalize(path) {
        return Ok(existing);
    }
    let absolute = std::path::absolute(path)?;
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match (absolute.parent(), absolute.file_name()) {
        (Some(folder), Some(name)) if !names_folder => Ok(fs::canonicalize(folder)?.join(name)),
        _ => bail!(NotAPlainFile),
    }
}

fn numbered(model: &Path, label: &str, number: u32) -> PathBuf {
    let mut name = model.file_stem().unwrap_or_default().to_owned();
    name.push(if number == 1 { format!("-{label}") } else { format!("-{label}-{number}") });
    if let Some(extension) = model.extension() {
        name.push(".");
        name.push(extension);
    }
    model.with_file_name(name)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn a_file_has_one_writer_under_any_name_and_nothing_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let name = "я".repeat(125);
        let path = folder.path().join(&name);
        let alias = folder.path().join(".").join(&name);
        let first = Claim::new(&path).unwrap();
        assert_eq!(resolve(&alias).unwrap(), first.path);
        assert_eq!(Claim::new(&alias).unwrap_err().code(), Code::FileBusy);
        Claim::new(&folder.path().join("other")).unwrap();
        drop(first);
        Claim::new(&alias).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn claims_that_come_and_go_never_overlap() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wanted");
        let is_held = AtomicBool::new(false);
        let compete = || {
            for _ in 0..2000 {
                if let Ok(_claim) = Claim::new(&path) {
                    assert!(!is_held.swap(true, Ordering::SeqCst));
                    std::thread::yield_now();
                    is_held.store(false, Ordering::SeqCst);
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(compete);
            }
        });
    }
}
