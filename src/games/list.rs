//! A line for each game that is found.

use std::collections::BTreeMap;

use damka_study::{Visit, occasion, players};
use damka_words::Result;
use serde_json::json;

use super::Args;
use crate::game_input::Entry;
use crate::output::{printable, say};

pub(super) fn print(entry: &Entry, visit: Visit, args: &Args) -> Result<()> {
    let Entry { file, number, record, .. } = *entry;
    if args.json {
        let tags: BTreeMap<&str, &str> =
            record.tags.iter().rev().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let file = file.to_string_lossy();
        let (ply, result) = (visit.ply, &record.result);
        return say!(
            "{}",
            json!({ "file": file, "game": number, "ply": ply, "result": result, "tags": tags })
        );
    }
    let players = players(record).unwrap_or_default();
    let occasion = Vec::from_iter(occasion(record)).join(", ");
    let mut line = match args.inputs.files.len() {
        1 => format!("{number:>5}"),
        _ => format!("{}:{number}", file.display()),
    };
    line += &format!("  {players}  {}  {occasion}", record.result);
    if visit.ply > 0 {
        line += &format!("  (at {})", record.move_number_in_file(visit.ply));
    }
    say!("{}", printable(line.trim_end()))
}
