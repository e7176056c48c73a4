//! A file that has each game as soon as it is finished, so that a run that is killed keeps its
//! work. An old file is never given up for a part of a new one, which grows beside it until then.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use damka_files::{Author, Claim};

use crate::error::Error;

/// What the files are named after when the games come from standard input.
const STDIN_NAME: &str = "games";

/// Where a file goes.
pub enum Destination {
    /// A new file beside the input, such as `NAME-annotated.pdn`.
    BesideInput,
    /// This file. If it exists, it is replaced once the new one is whole.
    Named(PathBuf),
}

impl From<Option<PathBuf>> for Destination {
    fn from(path: Option<PathBuf>) -> Self {
        path.map_or(Self::BesideInput, Self::Named)
    }
}

impl Destination {
    /// `label` goes into the name of a new file.
    pub(crate) fn claim(
        self,
        input: &Path,
        label: &str,
        extension: &str,
    ) -> Result<GrowingFile, Error> {
        let input = if input == Path::new("-") { Path::new(STDIN_NAME) } else { input };
        match self {
            Self::Named(path) => GrowingFile::named(path),
            Self::BesideInput => GrowingFile::unused(&input.with_extension(extension), label),
        }
    }

    /// [`Destination::claim`] for a page, which takes the place neither of `pdn` nor of old games.
    pub(crate) fn claim_page(
        self,
        input: &Path,
        label: &str,
        pdn: Option<&GrowingFile>,
    ) -> Result<GrowingFile, Error> {
        if let Self::Named(path) = &self {
            if pdn.is_some_and(|pdn| pdn.claim.covers(path)) {
                return Err(Error::SameFile);
            }
            // In `--html *.pdn`, the first file of games is taken for the page's name.
            let is_for_games = path.extension().is_some_and(|extension| {
                extension.eq_ignore_ascii_case("pdn") || Some(extension) == input.extension()
            });
            if is_for_games && path.exists() {
                return Err(Error::PageOverGames(path.clone()));
            }
        }
        self.claim(input, label, "html")
    }
}

pub(crate) struct GrowingFile {
    /// As the user would name it.
    path: PathBuf,
    claim: Claim,
    is_started: bool,
    /// Takes the text for as long as an old file is in the way.
    stand_in: Option<Box<GrowingFile>>,
}

impl GrowingFile {
    pub(crate) fn named(path: PathBuf) -> Result<Self, Error> {
        match Claim::new(&path) {
            Ok(claim) => Ok(Self { path, claim, is_started: false, stand_in: None }),
            Err(cause) => Err(Error::Write { path, cause }),
        }
    }

    /// A new file beside `model`; see [`Claim::unused`].
    fn unused(model: &Path, label: &str) -> Result<Self, Error> {
        let claim = Claim::unused(model, label)
            .map_err(|cause| Error::Write { path: model.to_owned(), cause })?;
        let path = model.with_file_name(claim.path().file_name().unwrap_or_default());
        Ok(Self { path, claim, is_started: false, stand_in: None })
    }

    /// Where the text is now.
    pub(crate) fn path(&self) -> &Path {
        self.stand_in.as_ref().map_or(&self.path, |stand_in| &stand_in.path)
    }

    /// The old file that [`GrowingFile::finish`] would replace.
    pub(crate) fn unreplaced(&self) -> Option<&Path> {
        (!self.is_started && self.path.exists()).then_some(&self.path)
    }

    pub(crate) fn add(&mut self, text: &str) -> Result<(), Error> {
        if !self.is_started && self.stand_in.is_none() && self.path.exists() {
            // Renaming works only within one file system, and a link may lead to another.
            let model = if self.path.is_symlink() { self.claim.path() } else { &self.path };
            self.stand_in = Some(Box::new(Self::unused(model, "unfinished")?));
        }
        match &mut self.stand_in {
            Some(stand_in) => stand_in.add(text),
            None => self.write(text).map_err(|cause| self.error(cause)),
        }
    }

    /// An old file is kept under another name, unless it is `author`'s.
    pub(crate) fn finish(&mut self, author: &Author) -> Result<(), Error> {
        let Some(stand_in) = self.stand_in.take() else {
            if self.is_started {
                author.sign(&self.claim);
            }
            return Ok(());
        };
        self.claim.replace_by(author, stand_in.claim.path()).map_err(|cause| self.error(cause))?;
        self.is_started = true;
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if self.is_started {
            return File::options()
                .append(true)
                .open(self.claim.path())?
                .write_all(text.as_bytes());
        }
        self.claim.replace(text.as_bytes())?;
        self.is_started = true;
        Ok(())
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
    }
}
