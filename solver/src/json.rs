//! A solution as it is serialised. docs/solving.md describes the fields. They are a released
//! interface: add to them, but change none.

use serde::{Serialize, Serializer};

use crate::solution::Solution;
use crate::value::Value;

#[derive(Serialize)]
struct SolutionJson {
    duals: Vec<DualJson>,
    fen: String,
    line: Vec<String>,
    moves: Vec<MoveJson>,
    nodes: u64,
    only_moves: Vec<usize>,
    out_of_memory: bool,
    plies: Option<usize>,
    seconds: f64,
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Serialize)]
struct DualJson {
    #[serde(rename = "move")]
    mv: String,
    ply: usize,
}

#[derive(Serialize)]
struct MoveJson {
    #[serde(rename = "move")]
    mv: String,
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Serialize)]
struct ValueJson {
    result: &'static str,
    at_least: &'static str,
    at_most: &'static str,
}

impl From<Value> for ValueJson {
    fn from(value: Value) -> Self {
        Self {
            result: value.name(),
            at_least: value.at_least.name(),
            at_most: value.at_most.name(),
        }
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut duals = Vec::new();
        for (ply, (position, step)) in self.steps().enumerate() {
            let dual_json = |mv| DualJson { mv: position.move_text(self.variant, mv), ply };
            duals.extend(step.duals().map(dual_json));
        }
        let mut moves = Vec::new();
        for &(mv, value) in &self.moves {
            let mv = self.position.move_text(self.variant, mv);
            moves.push(MoveJson { mv, value: value.into() });
        }
        let json = SolutionJson {
            duals,
            fen: self.position.fen(self.variant),
            line: self.line_text(),
            moves,
            nodes: self.nodes,
            only_moves: (0..self.line.len()).filter(|&ply| self.is_only_move(ply)).collect(),
            out_of_memory: self.ran_out_of_memory,
            plies: self.plies(),
            seconds: self.elapsed.as_secs_f64(),
            value: self.value.into(),
        };
        json.serialize(serializer)
    }
}
