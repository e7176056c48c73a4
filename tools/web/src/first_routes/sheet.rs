//! A game with its notes and variations as these routes give it, to and from a PDN record.

use damka_board::raw::is_result;
use damka_board::{Game, Position, Variant};
use damka_pdn::{Item, Record};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;

/// The result of a game that has not ended.
const NO_RESULT: &str = "*";

#[derive(Serialize, Deserialize)]
pub(crate) struct Sheet {
    variant: String,
    fen: String,
    tags: Vec<(String, String)>,
    /// Before the first move.
    comment: String,
    line: Vec<Ply>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Ply {
    text: String,
    mark: String,
    comment: String,
    /// Lines that replace this move.
    variations: Vec<Vec<Ply>>,
}

impl Sheet {
    pub(crate) fn from_record(mut record: Record) -> Self {
        if record.result != NO_RESULT {
            record.set_tag("Result", record.result.clone());
        }
        let mut comment = String::new();
        let line = to_line(record.variant, record.start, &record.items, &mut comment);
        Self {
            variant: record.variant.to_string(),
            fen: record.start.fen(record.variant),
            tags: record.tags,
            comment,
            line,
        }
    }

    pub(crate) fn into_record(self) -> Result<Record, Refusal> {
        let variant: Variant = self.variant.parse()?;
        let mut record = Record::new(&Game::from_fen(variant, &self.fen)?);
        if !self.comment.is_empty() {
            record.items.push(Item::Comment(self.comment));
        }
        record.items.extend(to_items(variant, record.start, &self.line)?);
        record.tags = self.tags;
        record.result = match record.tag("Result") {
            Some(result) if is_result(result) => result.to_owned(),
            _ => NO_RESULT.to_owned(),
        };
        Ok(record)
    }
}

/// Comments before the line's first move are added to `opening_comment`.
fn to_line(
    variant: Variant,
    start: Position,
    items: &[Item],
    opening_comment: &mut String,
) -> Vec<Ply> {
    let mut line: Vec<Ply> = Vec::new();
    let mut position = start;
    let mut before_last_move = start;
    for item in items {
        match (item, line.last_mut()) {
            // A sheet has only one start.
            (Item::Setup(_), _) => break,
            (Item::Move(mv), _) => {
                line.push(Ply { text: position.move_text(variant, *mv), ..Ply::default() });
                before_last_move = position;
                position = position.after(*mv);
            }
            (Item::Comment(text) | Item::LineComment(text), None) => {
                add_comment(opening_comment, text);
            }
            (Item::Comment(text) | Item::LineComment(text), Some(last)) => {
                add_comment(&mut last.comment, text);
            }
            (Item::Strength(mark), Some(last)) => last.mark.clone_from(mark),
            (Item::Nag(number), Some(last)) => {
                if let Some(mark) = mark_of_nag(*number) {
                    last.mark = mark.to_owned();
                }
            }
            (Item::Variation(items), Some(last)) => {
                let variation = to_line(variant, before_last_move, items, &mut last.comment);
                last.variations.push(variation);
            }
            _ => {}
        }
    }
    line
}

fn add_comment(comment: &mut String, text: &str) {
    *comment = format!("{comment} {text}").trim().to_owned();
}

/// The mark that a numeric annotation such as `$2` stands for.
fn mark_of_nag(number: u16) -> Option<&'static str> {
    match number {
        1 => Some("!"),
        2 => Some("?"),
        3 => Some("!!"),
        4 => Some("??"),
        5 => Some("!?"),
        6 => Some("?!"),
        _ => None,
    }
}

fn to_items(variant: Variant, start: Position, line: &[Ply]) -> Result<Vec<Item>, Refusal> {
    let mut items = Vec::new();
    let mut position = start;
    for ply in line {
        let mv = position.parse_move(variant, &ply.text)?;
        items.push(Item::Move(mv));
        // A mark is written as it is, so any other character could break the PDN.
        let mark: String = ply.mark.matches(['!', '?']).collect();
        if !mark.is_empty() {
            items.push(Item::Strength(mark));
        }
        if !ply.comment.is_empty() {
            items.push(Item::Comment(ply.comment.clone()));
        }
        for variation in &ply.variations {
            items.push(Item::Variation(to_items(variant, position, variation)?));
        }
        position = position.after(mv);
    }
    Ok(items)
}
