//! A file of games or openings that a command reads, and what the user is told about it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use damka_pdn::Notices;
use damka_words::{Context, Error, Phrase, Result};

use crate::output::tell;

pub(crate) struct Input<'a, R> {
    pub(crate) path: &'a Path,
    pub(crate) reader: R,
    /// The games or openings so far.
    pub(crate) count: usize,
    /// Those that were reported.
    pub(crate) faulty: usize,
}

impl<'a, R: Iterator + Notices> Input<'a, R> {
    /// `-` is standard input.
    pub(crate) fn start(
        path: &'a Path,
        reader_of: impl FnOnce(Box<dyn Read + Send>) -> io::Result<R>,
    ) -> Result<Self> {
        let reader = if path == Path::new("-") {
            reader_of(Box::new(io::stdin()))
        } else {
            File::open(path).and_then(|file| reader_of(Box::new(file)))
        };
        Ok(Self { path, reader: reader.within(path)?, count: 0, faulty: 0 })
    }

    /// The next game or opening. The user is told if its rules were guessed.
    pub(crate) fn read(&mut self) -> Option<R::Item> {
        let next = self.reader.next()?;
        self.count += 1;
        if let Some(notice) = self.reader.take_variant_notice() {
            self.tell(notice);
        }
        Some(next)
    }

    pub(crate) fn report(&mut self, fault: &damka_pdn::Error) {
        self.tell(fault);
        self.faulty += 1;
    }

    /// For when no more is going to be read.
    pub(crate) fn tell_file_notices(&self) {
        self.reader.file_notices().into_iter().for_each(|notice| self.tell(notice));
    }

    pub(crate) fn tell(&self, message: impl Into<Error>) {
        tell(self.error(message));
    }

    pub(crate) fn error(&self, cause: impl Into<Error>) -> Error {
        cause.into().within(self.path)
    }
}

/// How the reading of a command's input went.
#[must_use]
pub(crate) struct Tally {
    pub(crate) used: usize,
    /// What could not be used, or only in part.
    pub(crate) shortfall: Option<Phrase>,
}

impl Tally {
    pub(crate) fn is_whole(&self) -> bool {
        self.shortfall.is_none()
    }

    pub(crate) fn fail_if_any_unused(self) -> Result<()> {
        self.shortfall.map_or(Ok(()), |cause| Err(cause.into()))
    }
}
