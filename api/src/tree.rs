//! A game with its variations and notes, as the browser board stores it. It has every item of a
//! PDN record, in order, so nothing is lost between the two.

use damka_board::raw::{excerpt, is_result};
use damka_board::{Game, Position, Variant};
use damka_pdn::{Item, MAX_NESTING, Reader, Record};
use damka_words::{Result, ensure, error};
use serde::{Deserialize, Serialize};

use crate::game::color_name;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameTree {
    variant: String,
    fen: String,
    /// The side that a move number and the result put first. The tags decide it.
    #[serde(skip_deserializing)]
    first_mover: &'static str,
    tags: Vec<(String, String)>,
    items: Vec<ItemView>,
    result: String,
}

/// An [`Item`]. A variation is a bare list, so that the deepest is within what JSON readers allow.
#[derive(Serialize, Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum ItemView {
    Variation(Vec<ItemView>),
    Move { r#move: String },
    Setup { setup: String },
    Mark { mark: String },
    Nag { nag: u16 },
    Comment { comment: String },
    LineComment { line_comment: String },
}

impl GameTree {
    /// Reads PDN that Damka has written.
    pub(crate) fn read(pdn: &str) -> Result<Self> {
        let record = stored_record(pdn)?;
        Ok(Self {
            variant: record.variant.to_string(),
            fen: record.start.fen(record.variant),
            first_mover: color_name(record.first_mover()),
            items: to_views(record.variant, record.start, &record.items),
            tags: record.tags,
            result: record.result,
        })
    }

    pub(crate) fn into_record(self) -> Result<Record> {
        let variant: Variant = self.variant.parse()?;
        ensure!(is_result(&self.result), NotAResult, text = excerpt(&self.result));
        let mut record = Record::new(&Game::from_fen(variant, &self.fen)?);
        record.items = to_items(variant, record.start, self.items, 0)?;
        record.tags = self.tags;
        record.result = self.result;
        Ok(record)
    }
}

/// The game in PDN that Damka has written.
pub(crate) fn stored_record(pdn: &str) -> Result<Record> {
    Ok(Reader::of_stored(pdn)?.next().ok_or_else(|| error!(NoGameInText))??)
}

fn to_views(variant: Variant, mut position: Position, items: &[Item]) -> Vec<ItemView> {
    // A variation stands in place of the move before it.
    let mut before_last_move = position;
    let mut views = Vec::new();
    for item in items {
        views.push(match item {
            Item::Move(mv) => {
                before_last_move = position;
                position = position.after(*mv);
                ItemView::Move { r#move: before_last_move.move_text(variant, *mv) }
            }
            Item::Setup(new) => {
                (before_last_move, position) = (*new, *new);
                ItemView::Setup { setup: new.fen(variant) }
            }
            Item::Variation(line) => ItemView::Variation(to_views(variant, before_last_move, line)),
            Item::Strength(mark) => ItemView::Mark { mark: mark.clone() },
            Item::Nag(nag) => ItemView::Nag { nag: *nag },
            Item::Comment(text) => ItemView::Comment { comment: text.clone() },
            Item::LineComment(text) => ItemView::LineComment { line_comment: text.clone() },
        });
    }
    views
}

/// `depth` is the number of variations round `views`.
fn to_items(
    variant: Variant,
    mut position: Position,
    views: Vec<ItemView>,
    depth: usize,
) -> Result<Vec<Item>> {
    ensure!(depth <= MAX_NESTING, NestedTooDeep, most = MAX_NESTING);
    let mut before_last_move = position;
    let mut items = Vec::new();
    for view in views {
        items.push(match view {
            ItemView::Move { r#move: text } => {
                let mv = position.parse_move(variant, &text)?;
                before_last_move = position;
                position = position.after(mv);
                Item::Move(mv)
            }
            ItemView::Setup { setup } => {
                position = *Game::from_fen(variant, &setup)?.position();
                before_last_move = position;
                Item::Setup(position)
            }
            ItemView::Variation(line) => {
                Item::Variation(to_items(variant, before_last_move, line, depth + 1)?)
            }
            ItemView::Mark { mark } => {
                // A mark is written as it is, so any other text could break the PDN.
                ensure!(is_mark(&mark), NotAMark, text = excerpt(&mark));
                Item::Strength(mark)
            }
            ItemView::Nag { nag } => Item::Nag(nag),
            // Braces cannot hold a `}`, but a comment that runs to the end of its line can.
            ItemView::Comment { comment } if comment.contains('}') => {
                items.extend(comment.lines().map(|line| Item::LineComment(line.to_owned())));
                continue;
            }
            ItemView::Comment { comment } => Item::Comment(comment),
            ItemView::LineComment { line_comment } => Item::LineComment(line_comment),
        });
    }
    Ok(items)
}

/// Such as `!?` or `(!)`.
fn is_mark(text: &str) -> bool {
    let bare = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    !bare.is_empty() && bare.chars().all(|letter| "!?".contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::{from_json, to_json};

    fn through_the_page(pdn: &str) -> Result<String> {
        let json = to_json(&GameTree::read(pdn)?);
        Ok(from_json::<GameTree>(&json)?.into_record()?.to_string())
    }

    #[test]
    fn a_round_trip_keeps_all_that_the_reader_does() {
        let deepest =
            format!("1. c3-d4 {}{}", "(1. a3-b4 ".repeat(MAX_NESTING), ")".repeat(MAX_NESTING));
        for pdn in [
            "{Before} 1. c3-d4!? $14 {one} ({opening} 1. g3-h4 (!)) {two} b6-a5 %line\n 1-0",
            "1. c3-d4 (1. c3-d4 f6-g5) d6-e5 *",
            "1. c3-d4 /FEN \"W:Wh4:Bb8\"/ (2. h4-g5) h4-g5 b8-a7 *",
            "[GameType \"23,W,8,8,A0,0\"] [Result \"?\"] 1. g3-h4 b6-a5 2-0",
            &deepest,
        ] {
            let record = Reader::new(pdn.as_bytes(), None).unwrap().next().unwrap().unwrap();
            assert_eq!(through_the_page(pdn).unwrap(), record.to_string());
        }
    }

    #[test]
    fn nothing_is_written_that_could_not_be_read() {
        let too_deep = "[".repeat(MAX_NESTING + 1) + &"]".repeat(MAX_NESTING + 1);
        for (item, result, cause) in [
            (r#"{"move": "h4-h5"}"#, "*", "h5"),
            (r#"{"mark": "! 1-0"}"#, "*", "not a mark"),
            (r#"{"mark": "!"}"#, "[Event", "not a result"),
            (&too_deep, "*", "nested"),
        ] {
            let json = format!(
                r#"{{"variant": "russian", "fen": "W:Wh4:Bb8", "tags": [],
                    "items": [{item}], "result": "{result}"}}"#
            );
            let error = from_json::<GameTree>(&json).unwrap().into_record().unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
