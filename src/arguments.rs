//! Arguments that several commands share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use damka_board::{Game, Variant};
use damka_endgame::Tables;
use damka_engine::{Limits, MAX_DEPTH, MAX_THREADS};

use crate::output::note;

/// Arguments that do not go together, which clap cannot see. The exit status is 2.
#[derive(Debug)]
pub(crate) struct Misuse(pub(crate) String);

impl std::fmt::Display for Misuse {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Misuse {}

#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// The position, such as W:Wc3,Ke1:Bf6,h8 [default: the start]
    pub(crate) fen: Option<String>,
    /// Moves to play first, such as "c3-d4 f6-e5"
    #[arg(long)]
    pub(crate) moves: Option<String>,
    /// russian, brazilian, pool or english [default: russian]
    #[arg(long)]
    pub(crate) variant: Option<Variant>,
}

impl PositionArgs {
    pub(crate) fn game(&self) -> Result<Game> {
        let variant = self.variant.unwrap_or_default();
        let start = self
            .fen
            .as_ref()
            .map_or_else(|| Ok(Game::new(variant)), |fen| Game::from_fen(variant, fen));
        self.continued(start.context("FEN")?)
    }

    pub(crate) fn continued(&self, mut game: Game) -> Result<Game> {
        game.play_text(self.moves.as_deref().unwrap_or_default()).context("--moves")?;
        Ok(game)
    }
}

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// Seconds for each position
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<f64>,
    /// Plies to search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// Positions to visit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl LimitArgs {
    /// With no limit given, `default_seconds`.
    pub(crate) fn limits(&self, default_seconds: f64) -> Limits {
        let mut limits = Limits::default();
        let fallback = (self.depth.is_none() && self.nodes.is_none()).then_some(default_seconds);
        (limits.depth, limits.nodes, limits.move_time) =
            (self.depth, self.nodes, self.time.or(fallback).map(Duration::from_secs_f64));
        limits
    }
}

#[derive(clap::Args)]
pub(crate) struct TableArgs {
    /// Where the endgame tables are [default: where `damka endgame build` puts them]
    #[arg(long, value_name = "DIR")]
    endgame_dir: Option<PathBuf>,
}

impl TableArgs {
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        if let Some(folder) = self.endgame_dir.as_ref().filter(|folder| !folder.is_dir()) {
            anyhow::bail!("--endgame-dir: {} is not a folder", folder.display());
        }
        Ok(self.endgame_dir.clone().unwrap_or_else(damka_endgame::default_folder))
    }

    pub(crate) fn open(&self, variant: Variant) -> Result<Arc<Tables>> {
        let tables = Tables::open(&self.folder()?, variant);
        report_problems(&tables);
        Ok(Arc::new(tables))
    }
}

/// Names the tables that have turned out to be unusable since the last call.
pub(crate) fn report_problems(tables: &Tables) {
    const SHOWN: usize = 5;
    let problems = tables.take_problems();
    problems
        .iter()
        .take(SHOWN)
        .for_each(|problem| note!("warning: an endgame table is not used: {problem}"));
    if problems.len() > SHOWN {
        note!(
            "warning: {} more tables are not used; `damka endgame verify` lists them",
            problems.len() - SHOWN
        );
    }
}

/// A number from 0 up, with a decimal point or comma.
pub(crate) fn amount(text: &str) -> Result<f64, String> {
    let number = text.trim().replace(',', ".").parse().ok().filter(|it| (0.0..=1e9).contains(it));
    number.ok_or_else(|| "expected a number from 0 to a billion".to_owned())
}

pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    amount(text)
        .ok()
        .filter(|&it| it > 0.0)
        .ok_or_else(|| "expected a number of seconds above 0".to_owned())
}

pub(crate) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS as u64)
}

/// Sizes rayon's pool. Without a number it has a thread for each core.
pub(crate) fn use_threads(threads: Option<usize>) -> Result<()> {
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .stack_size(8 << 20)
        .build_global()?)
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}
