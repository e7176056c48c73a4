//! A solution as it is serialised. docs/solving.md describes the fields.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::solution::Solution;

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let only_moves = (0..self.line.len()).filter(|&ply| self.is_only_move(ply));
        let dual = |(ply, text)| json!({ "move": text, "ply": ply });
        let moves = self.moves.iter().map(|&(mv, value)| {
            json!({
                "move": self.position.move_text(self.variant, mv),
                "result": value.name(),
                "at_least": value.at_least.name(),
                "at_most": value.at_most.name(),
            })
        });
        let json = json!({
            "fen": self.position.fen(self.variant),
            "result": self.value.name(),
            "at_least": self.value.at_least.name(),
            "at_most": self.value.at_most.name(),
            "line": self.line_text(),
            "plies": self.plies(),
            "only_moves": Vec::from_iter(only_moves),
            "duals": Vec::from_iter(self.duals_text().into_iter().map(dual)),
            "moves": Vec::from_iter(moves),
            "out_of_memory": self.ran_out_of_memory,
            "nodes": self.nodes,
            "seconds": self.elapsed.as_secs_f64(),
        });
        json.serialize(serializer)
    }
}
