// SHIM: use OutFile
#![allow(missing_docs)]

use std::io;
use std::path::Path;

use damka_words::Error;

use super::out_file::OutFile;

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
}

impl io::Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map(|()| bytes.len()).map_err(unplaced)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
