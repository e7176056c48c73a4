//! Adds up the journals of several runs or shards of one match.

use std::path::{Path, PathBuf};

use damka_files::{OutFile, Provenance};
use damka_words::{Result, error};

use super::reader::Reader;
use crate::results::Results;
use crate::settings::Shard;

/// The results of one or more folders of a match, each game once, with the games written to `pdn`.
pub fn merge(folders: &[PathBuf], pdn: Option<(&Path, &Provenance)>) -> Result<Results> {
    let (mut whole, _) = Reader::open(&folders[0])?;
    for folder in folders {
        let (part, reader) = Reader::open(folder)?;
        if let Some(difference) = whole.difference(&part) {
            return Err(error!(CannotMerge, difference, first = folders[0]).within(reader.path));
        }
        if pdn.is_some_and(|(pdn, _)| damka_files::same_file(pdn, &reader.path)) {
            return Err(error!(GamesOverJournal).within(reader.path));
        }
        // The match is as long as its longest shard.
        whole.settings.games = whole.settings.games.max(part.settings.games);
        whole.files = whole.files.or(part.files);
    }

    let mut results = Results::new(whole.settings, Shard::WHOLE, &whole.names);
    let mut games = pdn.map(|(path, _)| OutFile::claim(path)).transpose()?;
    for folder in folders {
        let (part, mut reader) = Reader::open(folder)?;
        while let Some(record) = reader.next_game(&part)? {
            if results.add(&record)
                && let Some(games) = &mut games
            {
                games.write(record.pdn + "\n")?;
            }
        }
    }
    if let Some((mut games, (_, provenance))) = games.zip(pdn) {
        games.commit_as(provenance)?;
    }
    Ok(results)
}
