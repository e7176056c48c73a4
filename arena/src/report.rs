//! A match's results as `--json` prints them. docs/matches.md describes the fields.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::results::{Results, Standing};
use crate::sprt::Decision;
use crate::tally::{Elo, Tally};

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    games: u64,
    repeats: u64,
    #[serde(flatten)]
    first_engine: Performance,
    /// For each engine.
    forfeits: Vec<u64>,
    /// For each engine.
    mean_move_seconds: Vec<f64>,
    engines: Vec<EngineReport>,
    sprt: Option<SprtReport>,
}

#[derive(Clone, Debug, Serialize)]
struct EngineReport {
    name: String,
    #[serde(flatten)]
    performance: Performance,
    repeats: u64,
    forfeits: u64,
    forfeits_by_cause: BTreeMap<String, u64>,
    mean_move_seconds: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Performance {
    #[serde(flatten)]
    tally: Tally,
    #[serde(flatten)]
    elo: Elo,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct SprtReport {
    llr: f64,
    decision: Option<Decision>,
}

impl Report {
    pub fn new(results: &Results) -> Self {
        let engines: Vec<EngineReport> = results.standings.iter().map(EngineReport::new).collect();
        Self {
            games: results.games,
            repeats: results.repeats(),
            first_engine: Performance::new(results.first_tally()),
            forfeits: engines.iter().map(|engine| engine.forfeits).collect(),
            mean_move_seconds: engines.iter().map(|engine| engine.mean_move_seconds).collect(),
            engines,
            sprt: results.llr().map(|llr| SprtReport { llr, decision: results.decision() }),
        }
    }
}

impl EngineReport {
    fn new(standing: &Standing) -> Self {
        Self {
            name: standing.name.clone(),
            performance: Performance::new(standing.tally),
            repeats: standing.tally.repeats,
            forfeits: standing.forfeited_games(),
            forfeits_by_cause: standing.forfeits.clone(),
            mean_move_seconds: standing.mean_move_seconds(),
        }
    }
}

impl Performance {
    fn new(tally: Tally) -> Self {
        Self { tally, elo: tally.elo() }
    }
}
