//! PDN for games that are only a main line. A game that was read keeps its text, so that its notes
//! can be written back.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use damka_board::raw::standard_result;
use damka_board::{Game, Status};
use damka_pdn::{Item, Reader, Record};
use serde::Serialize;

use crate::game::{Moves, parse_game};
use crate::options::NamedOptions;

type Tags = Vec<(String, String)>;

#[derive(Serialize)]
struct GameRead {
    #[serde(flatten)]
    moves: Moves,
    tags: Tags,
    text: String,
}

/// Gives each game as `variant`, `start`, `history`, `tags` and `text`, or else its fault.
pub struct PdnReader {
    reader: Reader<'static>,
    has_answered: bool,
}

impl PdnReader {
    /// The options are `variant` and `encoding`.
    pub fn new(source: impl Read + Send + 'static, options: &str) -> Result<Self> {
        let mut named = NamedOptions::parse(options)?;
        let variant = named.text("variant").map(|name| name.parse()).transpose()?;
        let encoding = named.text("encoding").map(|name| name.parse()).transpose()?;
        named.finish()?;
        Ok(Self { reader: Reader::with_encoding(source, variant, encoding)?, has_answered: false })
    }

    fn next_game(&mut self) -> Result<Option<String>> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        let Some(mut record) = self.reader.next().transpose()? else {
            let is_other_text = is_first && self.reader.skipped_text().is_some();
            ensure!(!is_other_text, "the text holds no game; a string is PDN, not a file's name");
            return Ok(None);
        };
        if record.tag("Result").is_none() && record.result != "*" {
            record.set_tag("Result", record.result.clone());
        }
        let moves = Moves::from(&record.game());
        let game = GameRead { moves, text: record.to_string(), tags: record.tags };
        Ok(Some(serde_json::to_string(&game)?))
    }
}

impl Iterator for PdnReader {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose()
    }
}

/// `tags` is a list of names and values.
pub fn write_pdn(game: &str, tags: &str) -> Result<String> {
    let game = parse_game(game)?;
    with_tags(Record::new(&game), serde_json::from_str(tags)?, game.status())
}

/// The same for a game that [`PdnReader`] gave with `text`.
pub fn rewrite_pdn(game: &str, tags: &str, text: &str) -> Result<String> {
    let game = parse_game(game)?;
    let record = Reader::of_stored(text)?.next().context("the game has no text")??;
    let mut tags: Tags = serde_json::from_str(tags)?;
    if !game.moves().starts_with(record.game().moves()) {
        // The result that was read is that of other moves.
        tags.retain(|(name, value)| {
            !name.eq_ignore_ascii_case("Result") || record.tag(name) != Some(value)
        });
    }
    with_tags(continued_as(record, &game), tags, game.status())
}

/// A `Result` tag outranks the rules, since a player may have resigned or lost on time.
fn with_tags(mut record: Record, tags: Tags, status: Status) -> Result<String> {
    record.tags = tags;
    ensure!(record.tags.iter().all(|(name, _)| !name.is_empty()), "a tag has no name");
    match (record.tag("Result").map(|tag| standard_result(tag).ok_or(tag)).transpose(), status) {
        (Ok(None | Some("*")), Status::Won(winner)) => record.set_result(Some(winner)),
        (Ok(None | Some("*")), Status::Drawn(_)) => record.set_result(None),
        (Ok(None | Some("*")), Status::Playing) => record.result = "*".to_owned(),
        (Ok(Some(result)), _) => record.result = result.to_owned(),
        // Such a tag as "?" cannot end the moves.
        (Err(_), _) => {}
    }
    Ok(record.to_string())
}

/// The record up to where `game` leaves its main line, and then the game's moves.
fn continued_as(mut record: Record, game: &Game) -> Record {
    if record.plies() == 0 && !record.has_set_up() {
        // A ballot may have been played since.
        record.start = game.positions()[0];
    }
    let recorded = record.game();
    let shared = recorded.moves().iter().zip(game.moves()).take_while(|(a, b)| a == b).count();
    let before_last_setup = record.plies() - recorded.moves().len();
    let items = record.items.iter().enumerate();
    let mut moves = items.filter(|(_, item)| matches!(item, Item::Move(_)));
    if let Some((first_left, _)) = moves.nth(before_last_setup + shared) {
        record.items.truncate(first_left);
    }
    record.items.extend(game.moves()[shared..].iter().copied().map(Item::Move));
    record
}
