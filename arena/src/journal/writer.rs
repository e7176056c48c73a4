//! Starts or resumes a folder's journal, and adds games to it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use damka_files::{AtomicFile, Author, FolderLock};

use super::format::{GAMES_FILE, Header, JOURNAL_FILE, VERSION};
use super::reader::Reader;
use super::seal::sealed_line;
use crate::engines::Lineup;
use crate::entry::Entry;
use crate::error::Error;
use crate::results::Results;
use crate::settings::{Settings, Shard};

/// A folder's journal, open for more games. No other match can open it meanwhile.
pub(crate) struct Journal {
    folder: PathBuf,
    journal: File,
    games: File,
    _lock: FolderLock,
}

/// What earlier runs have left in a folder.
#[derive(Clone, Copy, Debug)]
pub struct Past {
    /// The number of their games that are in the results.
    pub games: u64,
    /// The number of their games that lie beyond those asked for.
    pub surplus_games: u64,
    /// They did not record the engines' files, so the present ones have been taken for theirs.
    pub had_no_digests: bool,
}

impl Journal {
    /// Opens the folder's journal and gives its results so far. If there is none, it starts one. A
    /// shorter match is extended. A longer one keeps all its games, but the results have only those
    /// that `settings` ask for.
    pub(crate) fn open(
        folder: &Path,
        settings: &Settings,
        shard: Shard,
        lineup: &Lineup,
        author: &Author,
    ) -> Result<(Self, Results, Past), Error> {
        let lock = FolderLock::claim(folder).map_err(|refusal| match refusal.code() {
            damka_words::Code::FolderBusy => Error::file(folder, "another match is running in it"),
            _ => Error::file(folder, refusal),
        })?;
        let wanted = Header {
            version: VERSION,
            settings: settings.clone(),
            shard,
            names: lineup.names(),
            files: Some(lineup.digests()),
        };
        if !folder.join(JOURNAL_FILE).exists() {
            create(folder, &wanted)?;
        }

        let mut reader = Reader::open(folder)?;
        let has_fewer_files = lineup.forget_written(&mut reader.header.files);
        reader.require_match(settings, wanted.files.as_ref(), "choose another folder")?;
        require_shard(&reader, shard)?;
        let had_no_digests = reader.header.files.is_none();
        let is_extended = settings.games > reader.header.settings.games;
        if reader.header.version < VERSION || is_extended || has_fewer_files {
            rewrite(reader, wanted)?;
            reader = Reader::open(folder)?;
        }
        let mut results = Results::new(settings.clone(), shard, &reader.header.names);
        let surplus_games = replay(&mut reader, folder, author, &mut results)?;

        let io_error = |cause| Error::file(folder, cause);
        repair_end(reader.path(), reader.intact_bytes()).map_err(io_error)?;
        let append_to = |name| File::options().append(true).open(folder.join(name));
        let journal = Self {
            folder: folder.to_owned(),
            journal: append_to(JOURNAL_FILE).map_err(io_error)?,
            games: append_to(GAMES_FILE).map_err(io_error)?,
            _lock: lock,
        };
        let past = Past { games: results.games, surplus_games, had_no_digests };
        Ok((journal, results, past))
    }

    pub(crate) fn append(&mut self, entry: &Entry) -> Result<(), Error> {
        self.write(entry).map_err(|cause| Error::file(&self.folder, cause))
    }

    /// Only the journal is synced, since the next run writes the PDN file again from it.
    fn write(&mut self, entry: &Entry) -> io::Result<()> {
        self.journal.write_all(&sealed_line(entry)?)?;
        self.journal.sync_data()?;
        self.games.write_all(format!("{}\n", entry.pdn).as_bytes())
    }
}

fn create(folder: &Path, header: &Header) -> Result<(), Error> {
    if folder.join(GAMES_FILE).exists() {
        let cause =
            format!("it has a {GAMES_FILE} that is not from a match; choose another folder");
        return Err(Error::file(folder, cause));
    }
    let io_error = |cause| Error::file(folder, cause);
    let line = sealed_line(header).map_err(io_error)?;
    damka_files::write_atomic(&folder.join(JOURNAL_FILE), &line).map_err(io_error)
}

fn require_shard(reader: &Reader, shard: Shard) -> Result<(), Error> {
    if reader.header.shard == shard {
        return Ok(());
    }
    let Shard { index, count } = reader.header.shard;
    let cause = format!("it holds shard {index}/{count}; each shard needs its own folder");
    Err(Error::file(reader.path(), cause))
}

/// Replaces the journal with one of the present version, which is at least as long as `wanted`.
fn rewrite(mut reader: Reader, mut wanted: Header) -> Result<(), Error> {
    wanted.settings.games = wanted.settings.games.max(reader.header.settings.games);
    wanted.names.clone_from(&reader.header.names);
    let path = reader.path().to_owned();
    let io_error = |cause: io::Error| Error::file(&path, cause);
    let mut journal = AtomicFile::create(&path).map_err(io_error)?;
    sealed_line(&wanted).and_then(|line| journal.write_all(&line)).map_err(io_error)?;
    while let Some(entry) = reader.next_game()? {
        sealed_line(&entry).and_then(|line| journal.write_all(&line)).map_err(io_error)?;
    }
    // Windows does not replace a file that is open.
    drop(reader);
    journal.commit().map_err(io_error)
}

/// Adds the journal's games to `results`, and writes the PDN file again from them. Gives the number
/// of games for which `results` have no place.
fn replay(
    reader: &mut Reader,
    folder: &Path,
    author: &Author,
    results: &mut Results,
) -> Result<u64, Error> {
    let io_error = |cause: io::Error| Error::file(folder, cause);
    let header = &reader.header;
    let mut whole = Results::new(header.settings.clone(), header.shard, &header.names);
    let is_shortened = results.settings.games < header.settings.games;
    let mut games = AtomicFile::create(&folder.join(GAMES_FILE)).map_err(io_error)?;
    while let Some(entry) = reader.add_next_game(&mut whole)? {
        writeln!(games, "{}", entry.pdn).map_err(io_error)?;
        if is_shortened {
            results.add(&entry);
        }
    }
    games.commit_as(author).map_err(io_error)?;
    if is_shortened {
        return Ok(whole.games - results.games);
    }
    *results = whole;
    Ok(0)
}

/// Removes a last line that a kill cut off, or ends one that lacks only its newline.
fn repair_end(path: &Path, intact_bytes: u64) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    file.set_len(intact_bytes)?;
    let mut last_byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last_byte)?;
    if last_byte != *b"\n" {
        file.write_all(b"\n")?;
    }
    Ok(())
}
