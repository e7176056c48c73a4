//! Reads games from text.

#![allow(dead_code, reason = "each test file uses only some of this")]

use damka_board::Variant;
use damka_pdn::{Error, Reader, Record};

pub(crate) fn read_as(text: &str, variant: Option<Variant>) -> Vec<Result<Record, Error>> {
    Reader::new(text.as_bytes(), variant).unwrap().collect()
}

pub(crate) fn read(text: &str) -> Vec<Result<Record, Error>> {
    read_as(text, None)
}

pub(crate) fn only_game(text: &str) -> Result<Record, Error> {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0)
}

/// A sound game, which must also survive conversion.
pub(crate) fn sound(text: &str) -> Record {
    let record = only_game(text).expect(text);
    let reread = only_game(&record.to_string()).expect(text);
    assert_eq!(reread.start, record.start, "{text}");
    assert_eq!(reread.items, record.items, "{text}");
    assert_eq!(reread.first_mover(), record.first_mover(), "{text}");
    record
}

/// The written game without its tags, on one line.
pub(crate) fn moves(record: &Record) -> String {
    let text = record.to_string();
    let (_, moves) = text.split_once("\n\n").unwrap();
    moves.trim().replace('\n', " ")
}
