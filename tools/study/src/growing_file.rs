//! A file that has each game as soon as it is finished, so that a run that is killed keeps its
//! work. An old file is never given up for a part of a new one, which grows beside it until then.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use damka_files::Claim;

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

    /// For the `model` `NAME.EXT`, the first of `NAME-label.EXT`, `NAME-label-2.EXT`… that neither
    /// exists nor is claimed.
    pub(crate) fn unused(model: &Path, label: &str) -> Result<Self, Error> {
        let mut number = 0;
        loop {
            number += 1;
            let path = numbered(model, label, number);
            // Only under the claim is it certain that no other run is about to make the file.
            match Self::named(path.clone()) {
                _ if path.symlink_metadata().is_ok() => {}
                Err(Error::Write { cause, .. }) if cause.kind() == ErrorKind::ResourceBusy => {}
                outcome => return outcome,
            }
        }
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

    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        let Some(stand_in) = &self.stand_in else { return Ok(()) };
        stand_in.take_place_of(&self.claim).map_err(|cause| self.error(cause))?;
        self.stand_in = None;
        self.is_started = true;
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if self.is_started {
            return self.open()?.write_all(text.as_bytes());
        }
        self.claim.replace(text.as_bytes())?;
        self.is_started = true;
        Ok(())
    }

    fn take_place_of(&self, old: &Claim) -> io::Result<()> {
        let file = self.open()?;
        old.pass_on_permissions(&file);
        file.sync_all()?;
        fs::rename(self.claim.path(), old.path())
    }

    fn open(&self) -> io::Result<File> {
        File::options().append(true).open(self.claim.path())
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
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
