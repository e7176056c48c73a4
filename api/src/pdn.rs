//! PDN for games that are only a main line. A game that was read keeps its text, so that its notes
//! can be written back.

use std::io::Read;

use damka_board::raw::standard_result;
use damka_board::{Game, Status};
use damka_pdn::{Item, Reader, Record};
use damka_words::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::game::Moves;
use crate::json::{from_json, to_json};
use crate::named::Named;
use crate::tree::stored_record;

type Tags = Vec<(String, String)>;

/// What a [`PdnReader`] gives, and the request of `pdn`.
#[derive(Deserialize, Serialize)]
pub(crate) struct TaggedGame {
    #[serde(flatten)]
    moves: Moves,
    tags: Tags,
    /// The PDN from which it was read, if it was.
    text: Option<String>,
}

/// Gives each game as `variant`, `start`, `history`, `tags` and `text`, or else its fault.
pub struct PdnReader {
    reader: Reader<'static>,
    has_answered: bool,
}

impl PdnReader {
    /// The options are `variant` and `encoding`.
    pub fn new(source: impl Read + Send + 'static, options: &str) -> Result<Self> {
        let mut named: Named = from_json(options)?;
        let variant = named.take("variant", str::parse)?;
        let encoding = named.take("encoding", str::parse)?;
        named.finish()?;
        Ok(Self { reader: Reader::with_encoding(source, variant, encoding)?, has_answered: false })
    }

    /// `None` at the end. After a faulty game it can be called again.
    pub fn next_game(&mut self) -> Result<Option<String>> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        let Some(mut record) = self.reader.next().transpose()? else {
            let is_other_text = is_first && self.reader.skipped_text().is_some();
            ensure!(!is_other_text, NoGameInString);
            return Ok(None);
        };
        if record.tag("Result").is_none() && record.result != "*" {
            record.set_tag("Result", record.result.clone());
        }
        let moves = Moves::of(&record.game());
        let game = TaggedGame { moves, text: Some(record.to_string()), tags: record.tags };
        Ok(Some(to_json(&game)))
    }
}

impl TaggedGame {
    pub(crate) fn write(mut self) -> Result<String> {
        let game = self.moves.replay()?;
        let Some(text) = &self.text else {
            return with_tags(Record::new(&game), self.tags, game.status());
        };
        let record = stored_record(text)?;
        if !game.moves().starts_with(record.game().moves()) {
            // The result that was read is that of other moves.
            self.tags.retain(|(name, value)| {
                !name.eq_ignore_ascii_case("Result") || record.tag(name) != Some(value)
            });
        }
        with_tags(continued_as(record, &game), self.tags, game.status())
    }
}

/// A `Result` tag outranks the rules, since a player may have resigned or lost on time.
fn with_tags(mut record: Record, tags: Tags, status: Status) -> Result<String> {
    record.tags = tags;
    ensure!(record.tags.iter().all(|(name, _)| !name.is_empty()), NamelessTag);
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
