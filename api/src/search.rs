//! The requests of `analyze`, `play` and `solve`: a game, with limits by name.

use std::time::Duration;

use damka_board::Game;
use damka_player::{Clock, Limits, MAX_HASH_MB, Request, SolveLimits};
use damka_words::{Result, ensure};
use serde::Deserialize;

use crate::game::Moves;
use crate::json::from_json;
use crate::named::Named;
use crate::value;

/// What a search takes if it is given no limit.
pub const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
struct GameWithOptions {
    #[serde(flatten)]
    game: Moves,
    #[serde(default)]
    options: Named,
}

pub struct Search {
    pub game: Game,
    /// It is for a move in a real game, and not an analysis.
    pub is_play: bool,
    /// From `time`, `depth`, `nodes` and `only`, and in play `clock` and `increment`.
    pub request: Request,
    /// The other names with their values. They set the player's options for this search alone.
    pub options: Vec<(String, String)>,
}

impl Search {
    /// Reads the request of `play`, or else of `analyze`.
    pub fn parse(request: &str, is_play: bool) -> Result<Self> {
        let GameWithOptions { game, mut options } = from_json(request)?;
        let game = game.replay()?;
        let clock = if is_play { clock(&mut options)? } else { None };
        let limits = Limits {
            move_time: options.take("time", value::seconds)?,
            depth: options.take("depth", value::depth)?,
            nodes: options.take("nodes", value::nodes)?,
            ..clock.map(Limits::clock).unwrap_or_default()
        };
        let has_limit = limits != Limits::default();
        let mut request =
            Request::new(if has_limit { limits } else { Limits::move_time(DEFAULT_TIME) });
        request.moves = options.take("only", |list| value::moves(&game, list))?;
        Ok(Self { game, is_play, request, options: options.rest().collect() })
    }
}

/// Reads the request of `solve`, whose limits are `time`, `nodes` and `hash`.
#[cfg_attr(not(feature = "os"), allow(dead_code))]
pub(crate) fn parse_problem(request: &str) -> Result<(Game, SolveLimits)> {
    let GameWithOptions { game, mut options } = from_json(request)?;
    let megabytes = |text: &str| Ok(value::whole(text, 1..=MAX_HASH_MB as u64)? as usize);
    let mut limits = SolveLimits::default();
    limits.time = options.take("time", value::seconds)?.unwrap_or(limits.time);
    limits.nodes = options.take("nodes", value::nodes)?;
    limits.memory_mb = options.take("hash", megabytes)?.unwrap_or(limits.memory_mb);
    options.finish()?;
    Ok((game.replay()?, limits))
}

fn clock(options: &mut Named) -> Result<Option<Clock>> {
    let left = options.take("clock", value::seconds)?;
    let increment = options.take("increment", value::seconds)?;
    ensure!(left.is_some() || increment.is_none(), IncrementWithoutClock);
    Ok(left.map(|left| Clock::new(left, increment.unwrap_or_default())))
}
