//! A nameless file for what does not fit in memory. It goes when the process does.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bytemuck::Pod;
use damka_words::{Context, Error};

pub(in crate::builder) struct Scratch {
    folder: PathBuf,
    file: Mutex<File>,
}

/// Where something lies in the file.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    start: u64,
    bytes: usize,
}

impl Scratch {
    pub(in crate::builder) fn new(folder: &Path) -> Result<Self, Error> {
        let file = tempfile::tempfile_in(folder).within(folder)?;
        Ok(Self { folder: folder.to_owned(), file: file.into() })
    }

    pub(super) fn put<T: Pod>(&self, items: &[T]) -> Result<Ticket, Error> {
        self.with_file(|file| {
            let start = file.seek(SeekFrom::End(0))?;
            file.write_all(bytemuck::cast_slice(items))?;
            Ok(Ticket { start, bytes: size_of_val(items) })
        })
    }

    /// All that `tickets` stand for, in their order.
    pub(super) fn get<T: Pod>(&self, tickets: &[Ticket]) -> Result<Vec<T>, Error> {
        let bytes: usize = tickets.iter().map(|ticket| ticket.bytes).sum();
        let mut items = bytemuck::zeroed_vec(bytes / size_of::<T>());
        let mut unfilled: &mut [u8] = bytemuck::cast_slice_mut(&mut items);
        for ticket in tickets {
            let part;
            (part, unfilled) = unfilled.split_at_mut(ticket.bytes);
            self.with_file(|file| {
                file.seek(SeekFrom::Start(ticket.start))?;
                file.read_exact(part)
            })?;
        }
        Ok(items)
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T, Error> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut file).within(&self.folder)
    }
}
