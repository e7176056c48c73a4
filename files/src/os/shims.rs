// SHIM: use OutFile and Provenance
#![allow(missing_docs)]

use std::io;
use std::path::Path;
use std::sync::Mutex;

use damka_words::Error;

use super::out_file::OutFile;
use super::provenance::Provenance;

pub type Author = Provenance;

fn unplaced(error: Error) -> io::Error {
    io::Error::other(Error::from(error.cause().clone()))
}

pub struct AtomicFile(OutFile);

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        OutFile::claim(path).map(Self).map_err(unplaced)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.0.commit().map_err(unplaced)
    }

    pub fn commit_as(mut self, author: &Author) -> io::Result<()> {
        self.0.commit_as(author).map_err(unplaced)
    }
}

impl io::Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map(|()| bytes.len()).map_err(unplaced)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Claim(Mutex<OutFile>);

impl Claim {
    pub fn new(path: &Path) -> io::Result<Self> {
        OutFile::claim(path).map(|file| Self(file.into())).map_err(unplaced)
    }

    pub fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().replace(bytes).map_err(unplaced)
    }

    pub fn replace_as(&self, author: &Author, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.0.lock().unwrap();
        file.write(bytes).and_then(|()| file.commit_as(author)).map_err(unplaced)
    }
}

pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Claim::new(path)?.replace(bytes)
}
