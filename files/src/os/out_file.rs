//! Writes a file wholly or not at all: under a temporary name first, and then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use damka_words::{Context, Error, Result, error};

use super::claim::{Claim, resolve};
use super::hidden::{PARTIAL, claimed, hidden_beside};
use super::provenance::Provenance;

/// A file that has no other writer until this is dropped. What is written takes the file's place
/// only when it is committed, and is otherwise lost. Its errors name the file.
#[derive(Debug)]
pub struct OutFile {
    /// As the user would name it.
    path: PathBuf,
    /// It comes before the claim, so that it is closed before that removes it.
    partial: Option<BufWriter<File>>,
    pub(super) claim: Claim,
}

impl OutFile {
    /// Claims `path`, or what it links to. If another writer has it, the code is `FileBusy`.
    pub fn claim(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), partial: None, claim: Claim::new(path).within(path)? })
    }

    /// For the `model` `NAME.EXT`, claims the first of `NAME-label.EXT`, `NAME-label-2.EXT`… that
    /// neither exists nor is claimed.
    pub fn unused(model: &Path, label: &str) -> Result<Self> {
        let claim = Claim::unused(model, label).within(model)?;
        let path = model.with_file_name(claim.path.file_name().unwrap_or_default());
        Ok(Self { path, partial: None, claim })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `path` leads to this file, even if that does not exist yet.
    pub fn covers(&self, path: &Path) -> bool {
        resolve(path).is_ok_and(|resolved| resolved == self.claim.path)
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let partial = self.take_partial().within(&self.path)?;
        self.partial.insert(partial).write_all(bytes.as_ref()).within(&self.path)
    }

    /// Puts the new contents in the file's place. The next write starts afresh.
    pub fn commit(&mut self) -> Result<()> {
        self.finish(None).within(&self.path)
    }

    /// The same for a file that users name or edit. An old one is kept under another name, unless
    /// it has the same `provenance`.
    pub fn commit_as(&mut self, provenance: &Provenance) -> Result<()> {
        self.finish(Some(provenance)).within(&self.path)
    }

    /// Commits `bytes` alone, without what a write that has failed may have left.
    pub fn replace(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.partial = None;
        self.write(bytes)?;
        self.commit()
    }

    /// Its name is always the same, so what a killed writer left goes with the next write.
    fn take_partial(&mut self) -> io::Result<BufWriter<File>> {
        if let Some(started) = self.partial.take() {
            return Ok(started);
        }
        let path = hidden_beside(&self.claim.path, PARTIAL);
        let _uninterrupted = claimed();
        if path.symlink_metadata().is_ok() {
            fs::remove_file(&path)?;
        }
        let file = File::create_new(&path)?;
        // The new contents may be as private as the old.
        copy_permissions(&self.claim.path, &path);
        Ok(BufWriter::new(file))
    }

    fn finish(&mut self, provenance: Option<&Provenance>) -> Result<()> {
        let file = self.take_partial()?.into_inner().map_err(io::IntoInnerError::into_error)?;
        self.replace_by(&hidden_beside(&self.claim.path, PARTIAL), &file, provenance)
    }

    /// `file` is `successor`, open for writing.
    pub(super) fn replace_by(
        &self,
        successor: &Path,
        file: &File,
        provenance: Option<&Provenance>,
    ) -> Result<()> {
        let path = &self.claim.path;
        file.sync_all()?;
        // The old file may be about to move aside.
        copy_permissions(path, successor);
        let way_made = provenance.map_or(Ok(()), |it| it.make_way(path, successor));
        if let Err(cause) = way_made.and_then(|()| Ok(put_in_place(successor, path)?)) {
            return Err(rescue(successor, path, cause));
        }
        if let Some(provenance) = provenance {
            provenance.record(path);
        }
        Ok(())
    }
}

/// Windows does not replace a file that is open, which is no reason to lose its `successor`.
fn rescue(successor: &Path, path: &Path, cause: Error) -> Error {
    match Claim::unused(path, "new") {
        Ok(refuge) if put_in_place(successor, &refuge.path).is_ok() => {
            error!(CannotReplace, cause, name = refuge.path)
        }
        _ => cause,
    }
}

/// Renames `finished` over `path`, or over what that links to, whose permissions it takes.
pub fn put_in_place(finished: &Path, path: &Path) -> io::Result<()> {
    copy_permissions(path, finished);
    let _uninterrupted = claimed();
    fs::rename(finished, fs::canonicalize(path).as_deref().unwrap_or(path))
}

fn copy_permissions(from: &Path, to: &Path) {
    if let Some(old) = fs::metadata(from).ok().filter(fs::Metadata::is_file) {
        // Some file systems have none to set, which is no reason to lose the new contents.
        let _ = fs::set_permissions(to, old.permissions());
    }
}

pub fn same_file(first: &Path, second: &Path) -> bool {
    same_file::is_same_file(first, second).unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
        OutFile::claim(path)?.replace(bytes)
    }

    #[test]
    fn an_abandoned_write_leaves_the_old_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write_atomic(&path, b"old").unwrap();
        OutFile::claim(&path).unwrap().write("new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_replacement_has_nothing_of_an_unfinished_write() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = OutFile::claim(&folder.path().join("saved")).unwrap();
        file.write("half of a sa").unwrap();
        file.replace("whole").unwrap();
        assert_eq!(fs::read(file.path()).unwrap(), b"whole");
    }

    #[test]
    fn a_second_writer_is_refused_and_spoils_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wanted");
        fs::write(hidden_beside(&path, PARTIAL), "left by a killed writer").unwrap();
        let mut first = OutFile::claim(&path).unwrap();
        first.write(b"first").unwrap();
        let refusal = write_atomic(&path, b"second").unwrap_err();
        assert_eq!(refusal, error!(FileBusy).within(&path));
        first.commit().unwrap();
        drop(first);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn finished_work_is_kept_if_it_cannot_take_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.wdl");
        let mut file = OutFile::claim(&path).unwrap();
        file.write(b"solved").unwrap();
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
