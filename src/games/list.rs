//! A line for each game that is found.

use std::collections::BTreeMap;

use damka_study::{occasion, players};
use serde_json::{Value, json};

use crate::game_input::InputGame;
use crate::output::printable;

/// `ply` is where the game has the position that was looked for.
pub(super) fn json_row(game: &InputGame, ply: usize) -> Value {
    let (file, result) = (game.file.to_string_lossy(), &game.record.result);
    // Of two tags with one name, the first counts.
    let tags = BTreeMap::from_iter(game.record.tags.iter().rev().cloned());
    json!({ "file": file, "game": game.number, "ply": ply, "result": result, "tags": tags })
}

pub(super) fn text_row(game: &InputGame, ply: usize, names_file: bool) -> String {
    let InputGame { file, number, record, .. } = *game;
    let players = players(record).unwrap_or_default();
    let occasion = Vec::from_iter(occasion(record)).join(", ");
    let mut line =
        if names_file { format!("{}:{number}", file.display()) } else { format!("{number:>5}") };
    line += &format!("  {players}  {}  {occasion}", record.result);
    if ply > 0 {
        line += &format!("  (at {})", record.move_number_in_file(ply));
    }
    printable(line.trim_end())
}
