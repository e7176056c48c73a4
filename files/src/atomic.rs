//! Writes a file wholly or not at all: under a temporary name first, and then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use damka_words::{Error, error};
use tempfile::NamedTempFile;

use crate::author::Author;
use crate::claim::{Claim, hidden_beside};
use crate::leftovers::{claimed, sweep_once};

/// How the name of a file starts while it is being written.
pub(crate) const PARTIAL_PREFIX: &str = ".damka-partial-";

/// A file that takes its name only once it is whole, and has no other writer until then. Dropping
/// it leaves nothing behind.
pub struct AtomicFile {
    /// It comes first, so that it is removed before the claim ends.
    partial: BufWriter<NamedTempFile>,
    claim: Claim,
}

impl AtomicFile {
    /// Claims `path`, or what `path` links to, and starts the file that will replace it.
    pub fn create(path: &Path) -> io::Result<Self> {
        let claim = Claim::new(path)?;
        Ok(Self { partial: BufWriter::new(claim.start_partial()?), claim })
    }

    /// Writes it to the disk and gives it its name.
    pub fn commit(self) -> io::Result<()> {
        self.finish(None)
    }

    /// The same for a file that users name or edit. An old one is kept unless it is `author`'s.
    pub fn commit_as(self, author: &Author) -> io::Result<()> {
        self.finish(Some(author))
    }

    fn finish(self, author: Option<&Author>) -> io::Result<()> {
        // The error of `into_inner` owns the file, and must not outlive the claim.
        let partial = self.partial.into_inner().map_err(io::IntoInnerError::into_error)?;
        self.claim.put_in_place(partial.path(), partial.as_file(), author)
    }
}

impl Claim {
    /// Replaces the file with `bytes`, wholly or not at all, and keeps the claim.
    pub fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        self.write_whole(bytes, None)
    }

    /// The same for a file that users name or edit. An old one is kept unless it is `author`'s.
    pub fn replace_as(&self, author: &Author, bytes: &[u8]) -> io::Result<()> {
        self.write_whole(bytes, Some(author))
    }

    /// [`Claim::replace_as`] with a finished file in the same folder.
    pub fn replace_by(&self, author: &Author, successor: &Path) -> io::Result<()> {
        let file = File::options().append(true).open(successor)?;
        self.pass_on_permissions(&file);
        self.put_in_place(successor, &file, Some(author))
    }

    fn write_whole(&self, bytes: &[u8], author: Option<&Author>) -> io::Result<()> {
        let mut partial = self.start_partial()?;
        partial.write_all(bytes)?;
        self.put_in_place(partial.path(), partial.as_file(), author)
    }

    /// Gives `successor` the permissions of the claimed file, if that exists.
    fn pass_on_permissions(&self, successor: &File) {
        if let Ok(old) = fs::metadata(self.path()) {
            // Some file systems have none to set, which is no reason to lose the new contents.
            let _ = successor.set_permissions(old.permissions());
        }
    }

    /// Its name is always the same, so what a killed writer left goes with the next write.
    fn start_partial(&self) -> io::Result<NamedTempFile> {
        let path = hidden_beside(self.path(), PARTIAL_PREFIX);
        let _uninterrupted = claimed();
        if path.symlink_metadata().is_ok() {
            fs::remove_file(&path)?;
        }
        // `make_in` lets the file have the usual permissions, where `tempfile_in` makes it private.
        let partial = tempfile::Builder::new()
            .prefix(path.file_name().unwrap_or_default())
            .rand_bytes(0)
            .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        self.pass_on_permissions(partial.as_file());
        Ok(partial)
    }

    fn put_in_place(&self, path: &Path, file: &File, author: Option<&Author>) -> io::Result<()> {
        file.sync_all()?;
        let way_made = author.map_or(Ok(()), |author| author.make_way(self, path));
        if let Err(cause) = way_made.and_then(|()| rename(path, self.path())) {
            return Err(self.rescue(path, cause));
        }
        if let Some(author) = author {
            author.sign(self);
        }
        Ok(())
    }

    /// Windows does not replace a file that is open, which is no reason to lose its `successor`.
    fn rescue(&self, successor: &Path, cause: io::Error) -> io::Error {
        let refuge = Self::unused(self.path(), "new");
        match refuge.and_then(|refuge| rename(successor, refuge.path()).map(|()| refuge)) {
            Ok(refuge) => {
                let (kind, cause) = (cause.kind(), Error::from(cause));
                io::Error::new(kind, error!(CannotReplace, cause, name = refuge.path()))
            }
            Err(_) => cause,
        }
    }
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let _uninterrupted = claimed();
    fs::rename(from, to)
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.partial.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.partial.flush()
    }
}

/// Replaces `path` with `bytes`, wholly or not at all.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Claim::new(path)?.replace(bytes)
}

/// Whether two paths lead to one existing file.
pub fn same_file(first: &Path, second: &Path) -> bool {
    same_file::is_same_file(first, second).unwrap_or(false)
}

/// Deletes the partial files and locks that a killed writer left. The caller must be the folder's only
/// writer.
pub(crate) fn remove_leftovers(folder: &Path) -> io::Result<()> {
    sweep_once(folder);
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_write_leaves_the_old_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write_atomic(&path, b"old").unwrap();
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"new").unwrap();
        file.flush().unwrap();
        // A process that is killed leaves its partial file, and loses its claim.
        let AtomicFile { partial, claim } = file;
        std::mem::forget(partial);
        drop(claim);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        remove_leftovers(folder.path()).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_second_writer_is_refused_and_spoils_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wanted");
        fs::write(hidden_beside(&path, PARTIAL_PREFIX), "left by a killed writer").unwrap();
        let mut first = AtomicFile::create(&path).unwrap();
        first.write_all(b"first").unwrap();
        let refusal = write_atomic(&path, b"second").unwrap_err();
        assert_eq!(refusal.to_string(), "another process is writing it");
        first.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn finished_work_is_kept_if_it_cannot_take_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.wdl");
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"solved").unwrap();
        // No system renames a file over a folder.
        fs::create_dir(&path).unwrap();
        assert!(file.commit().unwrap_err().to_string().ends_with("table-new.wdl"));
        assert_eq!(fs::read(folder.path().join("table-new.wdl")).unwrap(), b"solved");
    }

    #[test]
    #[cfg(unix)]
    fn a_replaced_file_keeps_its_permissions() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write_atomic(&path, b"old").unwrap();
        for mode in [0o600, 0o664, 0o444] {
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            write_atomic(&path, b"new").unwrap();
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, mode);
        }
    }
}
