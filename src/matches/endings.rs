//! The arguments that end games and matches early: adjudication, forfeits and the SPRT.

use damka_arena::{Adjudication, ScoreRule, Sprt};
use damka_board::Variant;
use damka_endgame::{MAX_PIECES, Tables};
use damka_words::{Result, bail, ensure, error};

use crate::arguments::{TableArgs, amount, report_problems, seconds, whole};

/// The largest Elo difference that an SPRT's hypothesis may state.
const MAX_ELO: f64 = 200.0;

#[derive(clap::Args)]
pub(super) struct EndingArgs {
    /// Stop once the first engine is shown to be ELO1 rather than ELO0 better, or not (normalised
    /// Elo)
    #[arg(long, value_name = "ELO0,ELO1", value_parser = hypotheses, allow_hyphen_values = true)]
    sprt: Option<[f64; 2]>,
    /// The SPRT's chance of passing a change that is only ELO0 better
    #[arg(long, default_value_t = 0.05, value_parser = error_rate)]
    alpha: f64,
    /// The SPRT's chance of failing a change that is ELO1 better
    #[arg(long, default_value_t = 0.05, value_parser = error_rate)]
    beta: f64,
    /// Adjudicate a win when both engines' scores pass this many men for 3 moves each
    #[arg(long, value_name = "MEN", value_parser = lead)]
    win_score: Option<f64>,
    /// Adjudicate a draw when both scores stay within this many men for 6 moves each, from ply 40
    #[arg(long, value_name = "MEN", value_parser = amount)]
    draw_score: Option<f64>,
    /// Adjudicate a draw after this many plies
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
    /// Adjudicate by the endgame tables from this many pieces
    #[arg(long, value_name = "PIECES", value_parser = whole::<u32>(2..=MAX_PIECES.into()))]
    adjudicate_tables: Option<u32>,
    #[command(flatten)]
    tables: TableArgs,
    /// Seconds by which an engine may overstep its time on one move; on every move, a quarter of
    /// that
    #[arg(long, value_name = "S", default_value_t = 0.2, value_parser = amount)]
    pub(super) margin: f64,
    /// Seconds until an engine counts as hung, where no time limit runs
    #[arg(long, value_name = "S", default_value_t = 60.0, value_parser = seconds)]
    pub(super) timeout: f64,
    /// Go on with an engine that keeps failing, and count its forfeits as losses
    #[arg(long)]
    pub(super) allow_forfeits: bool,
}

impl EndingArgs {
    pub(super) fn sprt(&self) -> Option<Sprt> {
        let [elo0, elo1] = self.sprt?;
        Some(Sprt { elo0, elo1, alpha: self.alpha, beta: self.beta })
    }

    pub(super) fn adjudication(&self) -> Adjudication {
        Adjudication {
            win: self.win_score.map(|men| ScoreRule { men, moves: 3, after_plies: 0 }),
            draw: self.draw_score.map(|men| ScoreRule { men, moves: 6, after_plies: 40 }),
            max_plies: self.max_plies,
            tables: self.adjudicate_tables,
        }
    }

    pub(super) fn open_tables(&self, variant: Variant) -> Result<Option<Tables>> {
        let Some(pieces) = self.adjudicate_tables else { return Ok(None) };
        let tables = Tables::open_up_to(&self.tables.folder()?, variant, pieces);
        ensure!(tables.pieces() == pieces, NoTablesToAdjudicate, variant = variant.name(), pieces);
        report_problems(&tables);
        Ok(Some(tables))
    }
}

fn hypotheses(text: &str) -> Result<[f64; 2]> {
    if let Some((low, high)) = text.split_once(',')
        && let Ok(elo0) = low.trim().parse()
        && let Ok(elo1) = high.trim().parse()
        && -MAX_ELO <= elo0
        && elo0 < elo1
        && elo1 <= MAX_ELO
    {
        return Ok([elo0, elo1]);
    }
    bail!(NotEloBounds, most = MAX_ELO.to_string())
}

fn lead(text: &str) -> Result<f64> {
    amount(text).ok().filter(|&men| men > 0.0).ok_or_else(|| error!(NotALead))
}

fn error_rate(text: &str) -> Result<f64> {
    amount(text).ok().filter(|&rate| rate > 0.0 && rate < 0.5).ok_or_else(|| error!(NotAnErrorRate))
}
