//! A solution as it is serialised. docs/solving.md describes the fields.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::solution::Solution;
use crate::value::Value;

#[derive(Serialize)]
struct MoveWith<T> {
    r#move: String,
    #[serde(flatten)]
    fields: BTreeMap<&'static str, T>,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let only_moves = (0..self.line.len()).filter(|&ply| self.is_only_move(ply));
        let dual = |(ply, text)| MoveWith { r#move: text, fields: [("ply", ply)].into() };
        let first_move = |&(mv, value)| MoveWith {
            r#move: self.position.move_text(self.variant, mv),
            fields: fields_of(value),
        };
        let mut json = serializer.serialize_map(None)?;
        json.serialize_entry("fen", &self.position.fen(self.variant))?;
        for (name, outcome) in fields_of(self.value) {
            json.serialize_entry(name, outcome)?;
        }
        json.serialize_entry("line", &self.line_text())?;
        json.serialize_entry("plies", &self.plies())?;
        json.serialize_entry("only_moves", &Vec::from_iter(only_moves))?;
        json.serialize_entry("duals", &Vec::from_iter(self.duals_text().into_iter().map(dual)))?;
        json.serialize_entry("moves", &Vec::from_iter(self.moves.iter().map(first_move)))?;
        json.serialize_entry("out_of_memory", &self.ran_out_of_memory)?;
        json.serialize_entry("nodes", &self.nodes)?;
        json.serialize_entry("seconds", &self.elapsed.as_secs_f64())?;
        json.end()
    }
}

fn fields_of(value: Value) -> BTreeMap<&'static str, &'static str> {
    let (at_least, at_most) = (value.at_least.name(), value.at_most.name());
    [("result", value.name()), ("at_least", at_least), ("at_most", at_most)].into()
}
