//! A player that takes its questions as text.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use damka_board::raw::split_moves;
use damka_player::{
    Analysis, Book, BookChoice, Clock, Game, Limits, MAX_DEPTH, MAX_HASH_MB, MAX_SKILL,
    MAX_THREADS, Network, Options, Player, Request, Signals, SolveLimits, TableFolder,
};
use serde::Serialize;

use crate::game::parse_game;
use crate::options::NamedOptions;

/// As for `damka analyze`.
const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// More than any position has moves.
const MOST_LINES: usize = 1000;

/// In each call, `game` is as for [`parse_game`], and `options` is an object of strings.
pub struct Engine {
    player: Player,
}

impl Engine {
    /// The options are `threads`, `hash`, `skill`, `seed`, `book` and `ambitious`.
    pub fn new(options: &str, tables: Option<TableFolder>) -> Result<Self> {
        let mut named = NamedOptions::parse(options)?;
        let mut options = Options::default().with_tables(tables);
        options.threads = named.whole("threads", 1..=MAX_THREADS)?.unwrap_or(options.threads);
        options.hash_mb = named.whole("hash", 1..=MAX_HASH_MB)?.unwrap_or(options.hash_mb);
        options.skill = named.whole("skill", 0..=MAX_SKILL)?.unwrap_or(options.skill);
        options.seed = named.whole("seed", 0..=u64::MAX)?;
        options.ambitious = named.flag("ambitious")?.unwrap_or(options.ambitious);
        if named.flag("book")? == Some(false) {
            options.book = BookChoice::Off;
        }
        named.finish()?;
        Ok(Self { player: Player::new(options)? })
    }

    /// Takes the contents of a variant's files, in a build that has none of its own.
    pub fn use_data(&mut self, network: &[u8], book: &[u8]) -> Result<()> {
        let mut options = self.player.options().clone();
        options.network = Some(Network::from_bytes(network).context("the network")?);
        if !matches!(options.book, BookChoice::Off) {
            options.book = Book::from_bytes(book).context("the book")?.into();
        }
        Ok(self.player.set_options(options)?)
    }

    /// See [`Player::new_game`].
    pub fn new_game(&mut self) {
        self.player.new_game();
    }

    /// The options are `time`, `depth`, `nodes`, `only` and `lines`.
    pub fn analyze(
        &mut self,
        game: &str,
        options: &str,
        signals: &Signals,
        progress: &dyn Fn(String),
    ) -> Result<String> {
        let game = parse_game(game)?;
        let mut named = NamedOptions::parse(options)?;
        let request = request(&game, &mut named, None)?;
        let lines = named.whole("lines", 1..=MOST_LINES)?;
        named.finish()?;
        self.set_lines(lines.unwrap_or(1))?;
        let progress = |so_far: &Analysis| progress(to_json(so_far));
        Ok(to_json(&self.player.analyze_with(&game, request, signals, progress)?))
    }

    /// The options are `time`, `depth`, `nodes`, `only`, `clock` and `increment`.
    pub fn play(
        &mut self,
        game: &str,
        options: &str,
        signals: &Signals,
        progress: &dyn Fn(String),
    ) -> Result<String> {
        let game = parse_game(game)?;
        let mut named = NamedOptions::parse(options)?;
        let clock = clock(&mut named)?;
        let request = request(&game, &mut named, clock)?;
        named.finish()?;
        self.set_lines(1)?;
        let progress = |so_far: &Analysis| progress(to_json(so_far));
        Ok(to_json(&self.player.play_with(&game, request, signals, progress)?))
    }

    /// The options are `time`, `nodes` and `hash`.
    pub fn solve(&mut self, game: &str, options: &str, signals: &Signals) -> Result<String> {
        let game = parse_game(game)?;
        let mut named = NamedOptions::parse(options)?;
        let mut limits = SolveLimits::default();
        limits.time = named.seconds("time")?.unwrap_or(limits.time);
        limits.nodes = named.whole("nodes", 1..=u64::MAX)?;
        limits.memory_mb = named.whole("hash", 1..=MAX_HASH_MB)?.unwrap_or(limits.memory_mb);
        named.finish()?;
        Ok(to_json(&self.player.solve_with(&game, limits, signals, |_| {})))
    }

    /// The answer is `null` if the tables do not hold the position.
    pub fn probe(&mut self, game: &str, signals: &Signals) -> Result<String> {
        let game = parse_game(game)?;
        Ok(to_json(&self.player.probe(&game, signals).map(|probe| probe.json(&game))))
    }

    /// See [`Player::take_warnings`].
    pub fn take_warnings(&self) -> Vec<String> {
        self.player.take_warnings().iter().map(ToString::to_string).collect()
    }

    fn set_lines(&mut self, lines: usize) -> Result<()> {
        Ok(self.player.set_options(self.player.options().clone().with_lines(lines))?)
    }
}

fn clock(named: &mut NamedOptions) -> Result<Option<Clock>> {
    let left = named.seconds("clock")?;
    let increment = named.seconds("increment")?;
    ensure!(left.is_some() || increment.is_none(), "increment needs a clock");
    Ok(left.map(|left| Clock::new(left, increment.unwrap_or_default())))
}

fn request(game: &Game, named: &mut NamedOptions, clock: Option<Clock>) -> Result<Request> {
    let mut limits = clock.map(Limits::clock).unwrap_or_default();
    limits.move_time = named.seconds("time")?;
    limits.depth = named.whole("depth", 1..=MAX_DEPTH)?;
    limits.nodes = named.whole("nodes", 1..=u64::MAX)?;
    if limits == Limits::default() {
        limits.move_time = Some(DEFAULT_TIME);
    }
    let mut request = Request::new(limits);
    if let Some(list) = named.text("only") {
        let parse = |text: &String| game.position().parse_move(game.variant(), text);
        let moves: Result<Vec<_>, _> = split_moves(&list).iter().map(parse).collect();
        request = request.only(moves.context("only")?);
    }
    Ok(request)
}

fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer has only text as its keys")
}
