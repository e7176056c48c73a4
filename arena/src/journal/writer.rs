//! Starts or resumes a folder's journal, and adds games to it.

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
        let (stored, reader) = open_earlier(folder, &header)?.unzip();
        let wanted = header.settings.clone();
        if let Some(stored) = &stored {
            header.settings.games = wanted.games.max(stored.settings.games);
            header.names.clone_from(&stored.names);
        }
        let is_shortened = wanted.games < header.settings.games;
        let mut shorter = is_shortened.then(|| Results::new(wanted, header.shard, &header.names));
        let whole = rewrite(folder, &header, reader, provenance, shorter.as_mut())?;
        let all_games = whole.games;
        let results = shorter.unwrap_or(whole);

        if results.games > 0 {
            notices.push(phrase!(EarlierRunPlayed, games = results.games));
            if stored.is_some_and(|stored| stored.files.is_none()) {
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

/// The folder's journal, if it has one. That must be of the `wanted` match and shard.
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

/// Writes both files anew, which also drops a line that a kill cut off. It gives the results of all
/// the `earlier` games, and adds to `shorter` those that it has a place for.
fn rewrite(
    folder: &Path,
    header: &Header,
    earlier: Option<Reader>,
    provenance: &Provenance,
    mut shorter: Option<&mut Results>,
) -> Result<Results> {
    let mut results = Results::new(header.settings.clone(), header.shard, &header.names);
    let mut journal = OutFile::claim(&folder.join(JOURNAL_FILE))?;
    let mut games = OutFile::claim(&folder.join(GAMES_FILE))?;
    journal.write(line_of(header))?;
    // The reader is closed after this, since Windows does not replace a file that is open.
    if let Some(mut reader) = earlier {
        while let Some(record) = reader.add_next_game(&mut results)? {
            journal.write(line_of(&record))?;
            games.write(format!("{}\n", record.pdn))?;
            if let Some(shorter) = &mut shorter
                && shorter.schedule.game(record.game).is_some()
            {
                shorter.add(&record)?;
            }
        }
    }
    journal.commit()?;
    games.commit_as(provenance)?;
    Ok(results)
}
