//! The solver's answer.

use std::time::Duration;

use damka_board::{Color, Game, Move, Position, Variant};
use damka_endgame::Outcome;
use damka_words::{Phrase, Result};

use crate::value::Value;

/// What has been proved of a position. It serialises to what `damka solve --json` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The game's rules.
    pub variant: Variant,
    /// The position.
    pub position: Position,
    /// For the side to move.
    pub value: Value,
    /// For a win or a loss, the main line to the last move: the quickest win that was found,
    /// against its longest defence. Otherwise one move that draws at least, if that is proved.
    pub line: Vec<Step>,
    /// The line of a win or a loss stops before the last move, as when a table is damaged.
    pub is_line_cut_short: bool,
    /// Every legal move, with its value for the side that plays it. Empty if the game is over.
    pub moves: Vec<(Move, Value)>,
    /// The result is unknown, and the memory was full, so that some of the work had to be done again.
    pub ran_out_of_memory: bool,
    /// A message for each proof that the checker has found to be wrong, which shows a fault in
    /// Damka. A solution may say less because of it, but nothing false.
    pub refused_proofs: Vec<Phrase>,
    /// The positions that all the threads have looked at.
    pub nodes: u64,
    /// The time that it has taken.
    pub elapsed: Duration,
}

/// One ply of a main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move that is played.
    pub mv: Move,
    /// The other legal moves.
    pub alternatives: Vec<Alternative>,
}

/// A move that the main line does not play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// The move.
    pub mv: Move,
    /// For the side that plays it.
    pub value: Value,
    /// If a win or a loss is proved, the play after the move, as far as the endgame tables.
    pub continuation: Vec<Move>,
}

/// How far the solver has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolveProgress {
    /// What is proved so far, for the side to move.
    pub value: Value,
    /// The positions that all the threads have looked at.
    pub nodes: u64,
    /// The time so far.
    pub elapsed: Duration,
}

impl Solution {
    /// With its value alone.
    pub(crate) fn new(game: &Game, value: Value) -> Self {
        Self {
            variant: game.variant(),
            position: *game.position(),
            value,
            line: Vec::new(),
            is_line_cut_short: false,
            moves: Vec::new(),
            ran_out_of_memory: false,
            refused_proofs: Vec::new(),
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// The first of its refused proofs as an error, if it has any.
    pub fn unless_refused(self) -> Result<Self> {
        match self.refused_proofs.first() {
            Some(refusal) => Err(refusal.clone().into()),
            None => Ok(self),
        }
    }

    /// The side that is proved to win.
    pub fn winner(&self) -> Option<Color> {
        match self.value {
            Value::WIN => Some(self.position.turn()),
            Value::LOSS => Some(!self.position.turn()),
            _ => None,
        }
    }

    /// The length of the line of a win or a loss, unless that is cut short.
    pub fn plies(&self) -> Option<usize> {
        (self.winner().is_some() && !self.is_line_cut_short).then_some(self.line.len())
    }

    /// Each step of the line, with the position before it.
    pub fn steps(&self) -> impl Iterator<Item = (Position, &Step)> {
        self.line.iter().scan(self.position, |position, step| {
            let before = *position;
            *position = before.after(step.mv);
            Some((before, step))
        })
    }

    /// The moves of the line, in the variant's notation.
    pub fn line_text(&self) -> Vec<String> {
        self.steps().map(|(position, step)| position.move_text(self.variant, step.mv)).collect()
    }

    /// The duals in the same way, each after the ply of the move that it replaces.
    pub fn duals_text(&self) -> Vec<(usize, String)> {
        let mut duals = Vec::new();
        for (ply, (position, step)) in self.steps().enumerate() {
            duals.extend(step.duals().map(|mv| (ply, position.move_text(self.variant, mv))));
        }
        duals
    }

    /// Whether the winner has a choice at `ply` of the line, counted from 0, and every other move
    /// is proved not to win.
    pub fn is_only_move(&self, ply: usize) -> bool {
        let Some(step) = self.line.get(ply) else { return false };
        let is_winners_ply =
            self.value == if ply.is_multiple_of(2) { Value::WIN } else { Value::LOSS };
        let cannot_win = |other: &Alternative| other.value.at_most < Outcome::Win;
        is_winners_ply && !step.alternatives.is_empty() && step.alternatives.iter().all(cannot_win)
    }
}

impl Step {
    /// The other moves that are proved to win too.
    pub fn duals(&self) -> impl Iterator<Item = Move> {
        self.alternatives.iter().filter(|other| other.value == Value::WIN).map(|other| other.mv)
    }
}
