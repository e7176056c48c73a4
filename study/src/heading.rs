//! What a game's tags say of it.

use damka_board::Color;
use damka_pdn::Record;

/// A tag's value, unless that is blank or says that it is not known.
pub(crate) fn known_tag<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    let value = record.tag(name)?.trim();
    value.contains(|letter| !matches!(letter, '?' | '.')).then_some(value)
}

pub(crate) fn player(record: &Record, color: Color) -> Option<&str> {
    known_tag(record, if color == Color::White { "White" } else { "Black" })
}

/// Both names, unless neither is known. The first mover comes first, as the result has it.
pub fn players(record: &Record) -> Option<String> {
    let names = [record.first_mover(), !record.first_mover()].map(|side| player(record, side));
    names.iter().any(Option::is_some).then(|| names.map(|name| name.unwrap_or("?")).join(" – "))
}

/// The event, the site and the date, as far as they are known.
pub fn occasion(record: &Record) -> impl Iterator<Item = &str> {
    let date = known_tag(record, "Date").map(|date| date.trim_end_matches(['.', '?']));
    ["Event", "Site"].into_iter().filter_map(|name| known_tag(record, name)).chain(date)
}
