//! A game as running text: its moves, with the user's own marks, comments and variations.

use damka_board::Position;
use damka_pdn::{Item, Record};

use super::judgement::Judgement;
use super::link::Link;
use super::mark::symbol_of_nag;
use crate::numbering::{is_reply, numbered};

pub(super) enum TextPart<'a> {
    Comment(&'a str),
    /// A move, or anything else that is not broken over lines.
    Word(String),
    MarkedMove(Link),
    VariationStart,
    VariationEnd,
}

impl TextPart<'_> {
    pub(super) fn has_space_after(&self, previous: &Self) -> bool {
        !matches!(previous, Self::VariationStart) && !matches!(self, Self::VariationEnd)
    }
}

/// A place in a line of play.
#[derive(Clone, Copy)]
struct Place {
    ply: usize,
    position: Position,
}

/// `judgements` has one for each move of the main line.
pub(super) fn move_text<'a>(
    record: &'a Record,
    game_number: usize,
    judgements: &[Judgement],
) -> Vec<TextPart<'a>> {
    let link_at = |ply: usize| Link::new(record, game_number, &judgements[ply]);
    line_text(record, &record.items, Place { ply: 0, position: record.start }, &link_at)
}

/// `link_at` gives the link of the move at a ply, if Damka has marked it.
fn line_text<'a>(
    record: &Record,
    items: &'a [Item],
    mut place: Place,
    link_at: &dyn Fn(usize) -> Option<Link>,
) -> Vec<TextPart<'a>> {
    let mut parts = Vec::new();
    // A variation stands in place of the move before it.
    let mut before_last_move = place;
    let mut reply_needs_number = true;
    for item in items {
        match item {
            Item::Move(mv) => {
                let Place { ply, position } = place;
                let label = if is_reply(record, ply) && !reply_needs_number {
                    position.move_text(record.variant, *mv)
                } else {
                    numbered(record, ply, &position, &[*mv]).concat()
                };
                parts.push(link_at(ply).map_or(TextPart::Word(label), TextPart::MarkedMove));
                before_last_move = place;
                place = Place { ply: ply + 1, position: position.after(*mv) };
                reply_needs_number = false;
            }
            Item::Strength(mark) => add_mark(&mut parts, mark),
            Item::Nag(number) => match symbol_of_nag(*number) {
                Some(mark) => add_mark(&mut parts, mark),
                None => parts.push(TextPart::Word(format!("${number}"))),
            },
            Item::Comment(text) | Item::LineComment(text) => parts.push(TextPart::Comment(text)),
            Item::Variation(inner) => {
                parts.push(TextPart::VariationStart);
                parts.extend(line_text(record, inner, before_last_move, &|_| None));
                parts.push(TextPart::VariationEnd);
                reply_needs_number = true;
            }
            Item::Setup(position) => {
                parts.push(TextPart::Comment("FEN"));
                parts.push(TextPart::Word(position.fen(record.variant)));
                place.position = *position;
                before_last_move = place;
                reply_needs_number = true;
            }
            _ => {}
        }
    }
    parts
}

/// A move may have one mark twice, as a sign and as a number. A second mark that differs stands in
/// brackets.
fn add_mark(parts: &mut Vec<TextPart>, mark: &str) {
    let unmarked_length = |label: &str| label.trim_end_matches(['!', '?', '(', ')']).len();
    match parts.last_mut() {
        Some(TextPart::Word(label)) if unmarked_length(label) == label.len() => {
            label.push_str(mark)
        }
        Some(TextPart::Word(label)) if label[unmarked_length(label)..] == *mark => {}
        Some(TextPart::MarkedMove(link)) if link.mark.symbol() == mark => {}
        _ => parts.push(TextPart::Word(format!("({})", mark.trim_matches(['(', ')'])))),
    }
}
