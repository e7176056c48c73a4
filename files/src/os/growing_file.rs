//! A file that has each part as soon as it is finished, so that a run that is killed keeps its
//! work. An old file is never given up for a part of a new one, which grows beside it until then.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use damka_words::{Context, Result};

use super::out_file::OutFile;
use super::provenance::Provenance;

/// Nothing is written before its first part.
pub struct GrowingFile {
    target: OutFile,
    /// Takes the text for as long as an old file is in the way.
    stand_in: Option<OutFile>,
    is_started: bool,
}

impl From<OutFile> for GrowingFile {
    fn from(target: OutFile) -> Self {
        Self { target, stand_in: None, is_started: false }
    }
}

impl GrowingFile {
    fn current(&self) -> &OutFile {
        self.stand_in.as_ref().unwrap_or(&self.target)
    }

    /// Where the text is, if there is any yet.
    pub fn written(&self) -> Option<&Path> {
        self.is_started.then(|| self.current().path())
    }

    /// The old file, if that is still in its place.
    pub fn unreplaced(&self) -> Option<&Path> {
        let path = self.target.path();
        (self.written() != Some(path) && path.exists()).then_some(path)
    }

    pub fn add(&mut self, text: &str) -> Result<()> {
        if self.is_started {
            // Under the name that the user gave, a link may by now lead to another file.
            let file = File::options().append(true).open(&self.current().claim.path);
            let added = file.and_then(|mut file| file.write_all(text.as_bytes()));
            return added.within(self.current().path());
        }
        if let Some(old) = self.unreplaced() {
            // Renaming works only within one file system, and a link may lead to another.
            let model = if old.is_symlink() { &self.target.claim.path } else { old };
            self.stand_in = Some(OutFile::unused(model, "unfinished")?);
        }
        self.stand_in.as_mut().unwrap_or(&mut self.target).replace(text)?;
        self.is_started = true;
        Ok(())
    }

    /// Gives it the place of an old file, which is kept unless it has the same `provenance`.
    pub fn finish(&mut self, provenance: &Provenance) -> Result<()> {
        if let Some(stand_in) = &self.stand_in {
            let whole = &stand_in.claim.path;
            let file = File::options().append(true).open(whole).within(stand_in.path())?;
            self.target.replace_by(whole, &file, Some(provenance)).within(self.target.path())?;
            self.stand_in = None;
        } else if self.is_started {
            provenance.record(&self.target.claim.path);
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn text_goes_to_the_claimed_file_wherever_a_link_comes_to_lead() {
        let folder = tempfile::tempdir().unwrap();
        let [link, first, second] = ["link", "first", "second"].map(|it| folder.path().join(it));
        fs::create_dir(&first).unwrap();
        fs::create_dir(&second).unwrap();
        fs::write(second.join("notes"), "the user's").unwrap();
        symlink(&first, &link).unwrap();
        let mut file = GrowingFile::from(OutFile::claim(&link.join("notes")).unwrap());
        file.add("one").unwrap();
        fs::remove_file(&link).unwrap();
        symlink(&second, &link).unwrap();
        file.add(" two").unwrap();
        assert_eq!(fs::read(first.join("notes")).unwrap(), b"one two");
        assert_eq!(fs::read(second.join("notes")).unwrap(), b"the user's");
    }
}
