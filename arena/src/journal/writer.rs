//! Starts or resumes a folder's journal, and adds games to it.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use damka_files::{FolderLock, OutFile, Provenance};
use damka_words::{Code, Context, Phrase, Result, error, phrase};

use super::checksum::line_of;
use super::header::Header;
use super::reader::Reader;
use crate::file_names::{GAMES_FILE, JOURNAL_FILE};
use crate::game_record::GameRecord;
use crate::results::Results;
use crate::settings::Shard;

/// A folder's journal, open for more games. No other match can open it meanwhile.
pub(crate) struct Journal {
    folder: PathBuf,
    journal: File,
    games: File,
    _lock: FolderLock,
}

impl Journal {
    /// Gives the results of earlier runs too. A longer match keeps all its games, but the results
    /// have only those that `header` asks for.
    pub(crate) fn open(
        folder: &Path,
        mut header: Header,
        provenance: &Provenance,
        notices: &mut Vec<Phrase>,
    ) -> Result<(Self, Results)> {
        let lock = FolderLock::claim(folder).map_err(|cause| match cause.code() {
            Code::FolderBusy => error!(MatchIsRunning).within(folder),
            _ => cause.within(folder),
        })?;
        let earlier = open_earlier(folder, &header)?;
        let wanted = header.settings.clone();
        let mut knows_files = true;
        if let Some((stored, _)) = &earlier {
            header.settings.games = wanted.games.max(stored.settings.games);
            header.names.clone_from(&stored.names);
            knows_files = stored.files.is_some();
        }
        let mut results = Results::new(wanted, header.shard, &header.names);
        let all_games = rewrite(folder, &header, earlier, provenance, &mut results)?;

        if results.games > 0 {
            notices.push(phrase!(EarlierRunPlayed, games = results.games));
            if !knows_files {
                notices.push(phrase!(WarningLine, cause = phrase!(EarlierFilesUnknown)));
            }
        }
        if all_games > results.games {
            notices.push(phrase!(SurplusGames, games = all_games - results.games));
        }

        let append_to = |name| File::options().append(true).open(folder.join(name)).within(folder);
        let journal = append_to(JOURNAL_FILE)?;
        let games = append_to(GAMES_FILE)?;
        Ok((Self { folder: folder.to_owned(), journal, games, _lock: lock }, results))
    }

    /// Only the journal is synced, since the next run writes the PDN file again from it.
    pub(crate) fn append(&mut self, record: &GameRecord) -> Result<()> {
        self.journal
            .write_all(&line_of(record))
            .and_then(|()| self.journal.sync_data())
            .and_then(|()| self.games.write_all(format!("{}\n", record.pdn).as_bytes()))
            .within(&self.folder)
    }
}

fn open_earlier(folder: &Path, wanted: &Header) -> Result<Option<(Header, Reader)>> {
    if !folder.join(JOURNAL_FILE).exists() {
        if folder.join(GAMES_FILE).exists() {
            return Err(error!(GamesOfNoMatch).within(folder));
        }
        return Ok(None);
    }
    let (stored, reader) = Reader::open(folder)?;
    if let Some(difference) = wanted.difference(&stored) {
        return Err(error!(OtherMatch, difference).within(reader.path));
    }
    if stored.shard != wanted.shard {
        let Shard { index, count } = stored.shard;
        return Err(error!(OtherShard, index, count).within(reader.path));
    }
    Ok(Some((stored, reader)))
}

/// Writes both files anew, which drops a line that a kill cut off. Gives the number of games.
fn rewrite(
    folder: &Path,
    header: &Header,
    earlier: Option<(Header, Reader)>,
    provenance: &Provenance,
    results: &mut Results,
) -> Result<u64> {
    let mut journal = OutFile::claim(&folder.join(JOURNAL_FILE))?;
    let mut games = OutFile::claim(&folder.join(GAMES_FILE))?;
    journal.write(line_of(header))?;

    let mut seen = HashSet::new();
    // The reader is closed after this, since Windows does not replace a file that is open.
    if let Some((stored, mut reader)) = earlier {
        while let Some(record) = reader.next_game(&stored)? {
            if seen.insert(record.game) {
                results.add(&record);
                journal.write(line_of(&record))?;
                games.write(record.pdn + "\n")?;
            }
        }
    }

    journal.commit()?;
    games.commit_as(provenance)?;
    Ok(seen.len() as u64)
}
