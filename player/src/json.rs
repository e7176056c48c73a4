//! An analysis as it is serialised. docs/command-line.md describes the fields.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::analysis::{Analysis, Line};
use crate::probe::advice_json;

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines: Value = self.lines.iter().map(|line| line_json(self, line)).collect();
        let mut json = json!({
            "fen": self.position.fen(self.variant),
            "status": self.status.name(),
            "reason": self.status.reason(),
            "best": self.best_text(),
            "lines": lines,
            "tables": self.tables.as_ref().map(advice_json),
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": self.elapsed.as_secs_f64(),
        });
        if self.from_book {
            json["from_book"] = true.into();
        }
        if let Some(proved) = &self.proved {
            let move_json = |&(mv, value)| {
                let mut json = value_json(value);
                json["move"] = self.position.move_text(self.variant, mv).into();
                json
            };
            json["proved"] = value_json(proved.value);
            json["proved"]["moves"] = proved.moves.iter().map(move_json).collect();
        }
        json.serialize(serializer)
    }
}

fn line_json(analysis: &Analysis, line: &Line) -> Value {
    let rounded = |chance: f64| (chance * 1000.0).round() / 1000.0;
    let mut json = json!({
        "pv": analysis.line_text(line),
        "score": line.score.men(),
        "plies_to_win": line.score.plies_to_win(),
        "proven": line.proven,
        "chances": {
            "win": rounded(line.chances.win),
            "draw": rounded(line.chances.draw),
            "loss": rounded(line.chances.loss),
        },
    });
    if let Some(value) = analysis.proved_of(line) {
        json["proved"] = value_json(value);
    }
    json
}

fn value_json(value: damka_solver::Value) -> Value {
    json!({
        "result": value.name(),
        "at_least": value.at_least.name(),
        "at_most": value.at_most.name(),
    })
}
