//! `damka endgame stats`: totals, sizes and the longest wins.

use damka_board::Variant;
use damka_endgame::Totals;
use damka_words::Result;
use indicatif::DecimalBytes;
use serde_json::{Value, json};

use super::common::CommonArgs;
use crate::output::say;

pub(super) fn stats(variant: Variant, common: &CommonArgs) -> Result<()> {
    let all_totals = common.open(variant)?.totals();
    if common.json {
        let rows: Value = all_totals.iter().map(|totals| totals_json(variant, totals)).collect();
        return say!("{rows}");
    }
    say!(
        "pieces        wins       draws      losses  win/draw/loss   distances  \
         longest win in plies"
    )?;
    all_totals.iter().try_for_each(|totals| say!("{}", totals_row(variant, totals)))
}

fn totals_row(variant: Variant, totals: &Totals) -> String {
    let Totals { pieces, wins, draws, losses, longest_win, .. } = totals;
    // `DecimalBytes` ignores a width, so these become strings first.
    let outcomes = DecimalBytes(totals.outcome_bytes).to_string();
    let distances = DecimalBytes(totals.distance_bytes).to_string();
    let longest_win = match totals.example {
        Some(position) => format!("{longest_win:>3} {}", position.fen(variant)),
        None => "not known".to_owned(),
    };
    format!(
        "{pieces:>6} {wins:>11} {draws:>11} {losses:>11} {outcomes:>14} {distances:>11}  \
         {longest_win}"
    )
}

fn totals_json(variant: Variant, totals: &Totals) -> Value {
    json!({
        "pieces": totals.pieces,
        "wins": totals.wins,
        "draws": totals.draws,
        "losses": totals.losses,
        "longest_win": totals.example.map(|_| totals.longest_win),
        "example": totals.example.map(|position| position.fen(variant)),
        "outcome_bytes": totals.outcome_bytes,
        "distance_bytes": totals.distance_bytes,
    })
}
