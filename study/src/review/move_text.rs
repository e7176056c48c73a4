//! A game as running text: its moves, with the user's own marks, comments and variations.

use damka_pdn::{Cursor, Item};

use super::judgement::Judgement;
use super::mark::{Mark, symbol_of_nag};

/// A marked move, which links to its diagram.
pub(super) struct Link<'a> {
    pub(super) anchor: String,
    /// Such as `12... c7-b6??`.
    pub(super) label: String,
    pub(super) mark: Mark,
    pub(super) judgement: &'a Judgement,
}

pub(super) enum TextPart<'a> {
    Comment(&'a str),
    /// A move, or anything else that is not broken over lines.
    Word(String),
    MarkedMove(Link<'a>),
    VariationStart,
    VariationEnd,
}

impl TextPart<'_> {
    pub(super) fn has_space_after(&self, previous: &Self) -> bool {
        !matches!(previous, Self::VariationStart) && !matches!(self, Self::VariationEnd)
    }
}

/// `link_at` takes a ply.
pub(super) fn move_text<'a>(
    items: &'a [Item],
    mut cursor: Cursor,
    link_at: &dyn Fn(usize) -> Option<Link<'a>>,
) -> Vec<TextPart<'a>> {
    let mut parts = Vec::new();
    for item in items {
        match item {
            Item::Move(mv) => {
                let link = link_at(cursor.ply);
                let label = cursor.write(*mv);
                parts.push(link.map_or(TextPart::Word(label), TextPart::MarkedMove));
            }
            Item::Strength(mark) => add_mark(&mut parts, mark),
            Item::Nag(number) => match symbol_of_nag(*number) {
                Some(mark) => add_mark(&mut parts, mark),
                None => parts.push(TextPart::Word(format!("${number}"))),
            },
            Item::Comment(text) | Item::LineComment(text) => parts.push(TextPart::Comment(text)),
            Item::Variation(inner) => {
                parts.push(TextPart::VariationStart);
                parts.extend(move_text(inner, cursor.variation(), &|_| None));
                parts.push(TextPart::VariationEnd);
                cursor.repeat_number();
            }
            Item::Setup(position) => {
                parts.push(TextPart::Comment("FEN"));
                parts.push(TextPart::Word(position.fen(cursor.variant)));
                cursor.set_up(*position);
            }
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
