//! Adds up the journals of several runs or shards of one match.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use damka_files::{AtomicFile, Author};

use super::reader::Reader;
use crate::error::Error;
use crate::results::Results;
use crate::settings::Shard;

/// The results of the folders of one match, each game once, with the games written to `pdn`.
pub fn merge(
    first: &Path,
    others: &[PathBuf],
    pdn: Option<(&Path, &Author)>,
) -> Result<Results, Error> {
    let (pdn, author) = pdn.unzip();
    let mut header = Reader::open(first)?.header;
    for folder in others {
        let other = Reader::open(folder)?.header;
        // The match is as long as its longest shard.
        header.settings.games = header.settings.games.max(other.settings.games);
        header.files = header.files.or(other.files);
    }
    let mut results = Results::new(header.settings, Shard::WHOLE, &header.names);
    let pdn_error = |cause: io::Error| Error::file(pdn.unwrap_or(first), cause);
    let mut games = pdn.map(AtomicFile::create).transpose().map_err(pdn_error)?;
    let advice = format!("it cannot be merged with {}", first.display());

    for folder in std::iter::once(first).chain(others.iter().map(PathBuf::as_path)) {
        let mut reader = Reader::open(folder)?;
        if pdn.is_some_and(|pdn| damka_files::same_file(pdn, reader.path())) {
            return Err(Error::file(reader.path(), "the games would overwrite it"));
        }
        reader.require_match(&results.settings, header.files.as_ref(), &advice)?;
        while let Some(entry) = reader.add_next_game(&mut results)? {
            if let Some(games) = &mut games {
                writeln!(games, "{}", entry.pdn).map_err(pdn_error)?;
            }
        }
    }
    if let Some((games, author)) = games.zip(author) {
        games.commit_as(author).map_err(pdn_error)?;
    }
    Ok(results)
}
