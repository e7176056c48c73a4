//! One search: what the page asks for, and the updates that it gets back.

use anyhow::{Result, ensure};
use damka_board::{Color, Game, Move};
use damka_player::Score;
use serde::{Deserialize, Serialize};

use crate::move_view::MoveView;
use crate::place::Place;
use crate::review::NoteView;

const MIN_SECONDS: f64 = 0.01;
/// No search is longer, so that a forgotten tab frees its engine.
const MAX_SECONDS: f64 = 600.0;
const MAX_CLOCK_SECONDS: f64 = 24.0 * 60.0 * 60.0;
const MAX_LINES: u8 = 5;
const SHOWN_PLIES: usize = 12;

/// What the page is told about the engine.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub name: String,
    pub variants: Vec<&'static str>,
    /// What a first visit starts with.
    pub variant: &'static str,
    /// The highest skill level, or 0 if it has none.
    pub levels: u8,
    pub lowest_level: u8,
}

/// What the page asks for. It can name no command, path or parameter.
#[derive(Deserialize)]
pub struct Wish {
    place: Place,
    /// Analyse the position, instead of choosing a move as in a game.
    #[serde(default)]
    pub analysis: bool,
    seconds: Option<f64>,
    /// The seconds left, and the increment.
    clock: Option<[f64; 2]>,
    /// `None` is full strength.
    pub skill: Option<u8>,
    lines: Option<u8>,
    /// Each game against the engine has its own, so another one means a new game.
    pub seed: Option<u32>,
}

impl Wish {
    pub fn game(&self) -> Result<Game> {
        let game = self.place.game()?;
        ensure!(!game.legal_moves().is_empty(), "the game is over");
        Ok(game)
    }

    pub fn seconds(&self) -> f64 {
        self.seconds.unwrap_or(MAX_SECONDS).clamp(MIN_SECONDS, MAX_SECONDS)
    }

    pub fn clock(&self) -> Option<[f64; 2]> {
        Some(self.clock?.map(|seconds| seconds.clamp(0.0, MAX_CLOCK_SECONDS)))
    }

    pub fn lines(&self) -> u8 {
        self.lines.unwrap_or(1).clamp(1, MAX_LINES)
    }
}

/// One line of the answer to a search or a review. A move, the notes or a failure is the last.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Update {
    Info(InfoView),
    Move(MoveView),
    /// The share of a review that is done.
    Progress(f64),
    Notes(Vec<NoteView>),
    Failure(String),
}

/// A line that the search has found so far. Its scores are for White.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InfoView {
    /// Its rank, from 1.
    line: usize,
    depth: Option<u32>,
    /// In men.
    score: f64,
    plies_to_win: Option<i32>,
    decisive: bool,
    expected: f64,
    pv: Vec<String>,
}

impl InfoView {
    pub fn new(
        game: &Game,
        rank: usize,
        depth: Option<u32>,
        for_mover: Score,
        pv: &[Move],
    ) -> Self {
        let position = game.position();
        let score = match position.turn() {
            Color::White => for_mover,
            Color::Black => -for_mover,
        };
        Self {
            line: rank,
            depth,
            score: score.men(),
            plies_to_win: score.plies_to_win(),
            decisive: score.is_decisive(),
            expected: score.chances(game.variant(), position).expected(),
            pv: position.line_text(game.variant(), &pv[..pv.len().min(SHOWN_PLIES)]),
        }
    }
}
