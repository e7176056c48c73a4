//! A lock that gives a folder one writer at a time.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use damka_words::{Result, error};

use super::claim::{cannot_lock, open_lock};
use super::hidden::{PARTIAL, files_with, hidden_beside, sweep_once};

#[derive(Debug)]
pub struct FolderLock {
    file: File,
}

impl FolderLock {
    /// Creates the folder if need be, locks it, and deletes the partial files of a killed writer.
    pub fn claim(folder: &Path) -> Result<Self> {
        let lock = Self::take(folder, File::try_lock)?;
        sweep_once(folder);
        for path in files_with(PARTIAL, folder) {
            fs::remove_file(hidden_beside(&path, PARTIAL)).map_err(cannot_lock)?;
        }
        Ok(lock)
    }

    /// Creates the folder if need be, and keeps out all but other writers who share it. Each of
    /// those must claim its own files.
    pub fn share(folder: &Path) -> Result<Self> {
        Self::take(folder, File::try_lock_shared)
    }

    fn take(folder: &Path, lock: fn(&File) -> Result<(), TryLockError>) -> Result<Self> {
        fs::create_dir_all(folder).map_err(cannot_lock)?;
        let file = open_lock(&folder.join(".lock")).map_err(cannot_lock)?;
        lock(&file).map_err(|refusal| match refusal {
            TryLockError::WouldBlock => error!(FolderBusy),
            TryLockError::Error(cause) => cannot_lock(cause),
        })?;
        Ok(Self { file })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // Closing is not enough: a child process that is just starting has a copy of the file.
        let _ = self.file.unlock();
    }
}

#[cfg(test)]
mod tests {
    use damka_words::Code;

    use super::*;

    #[test]
    fn a_folder_has_one_writer_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let first = FolderLock::claim(folder.path()).unwrap();
        assert_eq!(FolderLock::claim(folder.path()).unwrap_err().code(), Code::FolderBusy);
        drop(first);
        FolderLock::claim(folder.path()).unwrap();
    }

    #[test]
    fn a_sole_writer_removes_what_a_killed_one_has_left() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(hidden_beside(&folder.path().join("table"), PARTIAL), "half").unwrap();
        assert!(crate::has_leftovers(folder.path()));
        FolderLock::claim(folder.path()).unwrap();
        assert!(!crate::has_leftovers(folder.path()));
    }

    #[test]
    fn writers_who_share_a_folder_keep_out_a_sole_one() {
        let folder = tempfile::tempdir().unwrap();
        let sharers = [(); 2].map(|()| FolderLock::share(folder.path()).unwrap());
        assert_eq!(FolderLock::claim(folder.path()).unwrap_err().code(), Code::FolderBusy);
        drop(sharers);
        let _sole = FolderLock::claim(folder.path()).unwrap();
        assert_eq!(FolderLock::share(folder.path()).unwrap_err().code(), Code::FolderBusy);
    }

    #[test]
    fn a_lock_that_cannot_be_taken_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join(".lock")).unwrap();
        assert_eq!(FolderLock::claim(folder.path()).unwrap_err().code(), Code::CannotLock);
    }

    #[test]
    fn a_copy_of_the_open_file_does_not_keep_the_lock() {
        let folder = tempfile::tempdir().unwrap();
        let first = FolderLock::claim(folder.path()).unwrap();
        let _as_a_child_inherits_it = first.file.try_clone().unwrap();
        drop(first);
        FolderLock::claim(folder.path()).unwrap();
    }
}
