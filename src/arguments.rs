//! Arguments that several commands share.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use damka_api::value;
use damka_board::{Game, Variant};
use damka_endgame::Tables;
use damka_player::{Limits, MAX_HASH_MB, MAX_THREADS, STACK_BYTES, TableFolder, table_warnings};
use damka_words::{Context, Error, Result, ToField, error};

use crate::output::warn;

const LARGEST_AMOUNT: f64 = 1e9;

/// Arguments that do not go together, which clap cannot see. The exit status is 2.
pub(crate) fn misuse(cause: impl ToField) -> Error {
    error!(Misuse, cause)
}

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
        self.game_of(self.variant.unwrap_or_default())
    }

    /// For a command whose file has decided the variant.
    pub(crate) fn game_of(&self, variant: Variant) -> Result<Game> {
        let start = match &self.fen {
            Some(fen) => Game::from_fen(variant, fen).within("FEN")?,
            None => Game::new(variant),
        };
        self.continued(start)
    }

    /// `game` after `--moves`.
    pub(crate) fn continued(&self, mut game: Game) -> Result<Game> {
        if let Some(moves) = &self.moves {
            game.play_text(moves).within("--moves")?;
        }
        Ok(game)
    }
}

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// Seconds for each position
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<f64>,
    /// Plies to search
    #[arg(long, value_name = "N", value_parser = value::depth)]
    depth: Option<u32>,
    /// Positions to visit
    #[arg(long, value_name = "N", value_parser = value::nodes)]
    nodes: Option<u64>,
}

impl LimitArgs {
    /// With no limit given, `default`.
    pub(crate) fn limits_or(&self, default: Limits) -> Limits {
        let move_time = self.time.map(value::duration);
        let limits =
            Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        if limits == Limits::default() { default } else { limits }
    }
}

#[derive(clap::Args)]
pub(crate) struct TableArgs {
    /// Where the endgame tables are [default: where `damka endgame build` puts them]
    #[arg(long, value_name = "DIR")]
    endgame_dir: Option<PathBuf>,
}

impl TableArgs {
    pub(crate) fn tables(&self) -> Result<TableFolder> {
        match &self.endgame_dir {
            Some(path) => TableFolder::new(path).within("--endgame-dir"),
            None => Ok(TableFolder::usual()),
        }
    }

    pub(crate) fn folder(&self) -> Result<PathBuf> {
        Ok(self.tables()?.path().to_owned())
    }
}

/// Names the tables that have turned out to be unusable since the last call.
pub(crate) fn report_problems(tables: &Tables) {
    warn(table_warnings(tables));
}

/// A number from 0 up, with a decimal point or comma.
pub(crate) fn amount(text: &str) -> Result<f64> {
    let is_in_range = |number: &f64| (0.0..=LARGEST_AMOUNT).contains(number);
    value::number(text).filter(is_in_range).ok_or_else(|| error!(NotAnAmount))
}

pub(crate) fn seconds(text: &str) -> Result<f64> {
    amount(text).ok().filter(|&seconds| seconds > 0.0).ok_or_else(|| error!(NotPositiveSeconds))
}

/// A value parser for a whole number in `range`, all of which `T` must hold.
pub(crate) fn whole<T: TryFrom<u64, Error: Debug>>(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> Result<T> + Clone {
    move |text| Ok(value::whole(text, range.clone())?.try_into().expect("the range fits the type"))
}

pub(crate) fn thread_count() -> impl Fn(&str) -> Result<usize> + Clone {
    whole(1..=MAX_THREADS as u64)
}

pub(crate) fn megabytes() -> impl Fn(&str) -> Result<usize> + Clone {
    whole(1..=MAX_HASH_MB as u64)
}

/// Sizes rayon's pool. Without a number it has a thread for each core.
pub(crate) fn use_threads(threads: Option<usize>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    let refused = |_| error!(PoolRefused);
    pool.stack_size(STACK_BYTES).build_global().map_err(refused)
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}
