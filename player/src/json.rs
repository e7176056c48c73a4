//! An analysis as it is serialised. docs/command-line.md describes the fields.

use damka_engine::Chances;
use serde::{Serialize, Serializer};

use crate::analysis::{Analysis, Line};
use crate::probe::ValueJson;

#[derive(Serialize)]
struct AnalysisJson {
    best: Option<String>,
    depth: u32,
    fen: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    from_book: bool,
    lines: Vec<LineJson>,
    nodes: u64,
    reason: Option<String>,
    seconds: f64,
    status: &'static str,
    tables: Option<ValueJson>,
}

#[derive(Serialize)]
struct LineJson {
    chances: ChancesJson,
    plies_to_win: Option<i32>,
    proven: bool,
    pv: Vec<String>,
    score: f64,
}

#[derive(Serialize)]
struct ChancesJson {
    draw: f64,
    loss: f64,
    win: f64,
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = AnalysisJson {
            best: self.best_text(),
            depth: self.depth,
            fen: self.position.fen(self.variant),
            from_book: self.from_book,
            lines: self.lines.iter().map(|line| LineJson::new(self, line)).collect(),
            nodes: self.nodes,
            reason: self.status.reason(),
            seconds: self.elapsed.as_secs_f64(),
            status: self.status.name(),
            tables: self.tables.as_ref().map(ValueJson::from),
        };
        json.serialize(serializer)
    }
}

impl LineJson {
    fn new(analysis: &Analysis, line: &Line) -> Self {
        Self {
            chances: ChancesJson::new(line.chances),
            plies_to_win: line.score.plies_to_win(),
            proven: line.proven,
            pv: analysis.line_text(line),
            score: line.score.men(),
        }
    }
}

impl ChancesJson {
    fn new(chances: Chances) -> Self {
        let rounded = |chance: f64| (chance * 1000.0).round() / 1000.0;
        Self { draw: rounded(chances.draw), loss: rounded(chances.loss), win: rounded(chances.win) }
    }
}
