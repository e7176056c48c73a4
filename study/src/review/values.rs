//! Values a game's positions from the last to the first.
//!
//! The move that was played is worth what the next position is, so only the other moves are
//! searched. What a later search has discovered thus reaches every earlier move, and the value of
//! the game changes only where a player had something better.

use std::sync::OnceLock;

use damka_board::{Color, Game, Move, Status};
use damka_player::{Advice, Line};

use super::mark::Mark;
use crate::assessment::Assessment;

/// The points for each result. An expected result lies on the same scale.
pub(super) const WIN: f64 = 1.0;
const DRAW: f64 = 0.5;
const LOSS: f64 = 0.0;
/// The opening lasts until more than two men of each side are exchanged.
const LEAST_OPENING_PIECES: u32 = 20;
/// A move is the only one if every other would have given away this much.
const LEAST_GAIN_OF_ONLY_MOVE: f64 = 0.3;

/// What the searches have found in one position.
#[derive(Default)]
pub(super) struct Searches {
    /// The best of the moves that were not played, if there are any.
    pub(super) other: Option<Line>,
    pub(super) tables: Option<Advice>,
    /// How many times it has been searched, each time deeper.
    pub(super) stages_done: usize,
    /// Whether the played move is hard to find. It is asked once that seems to be the only one.
    pub(super) is_hard: OnceLock<bool>,
}

impl Searches {
    fn other_expected(&self) -> Option<f64> {
        self.other.as_ref().map(|line| line.chances.expected())
    }
}

pub(super) struct Values<'a> {
    pub(super) game: &'a Game,
    pub(super) searches: &'a [Searches],
    values: Vec<Value>,
}

#[derive(Clone, Copy)]
struct Value {
    /// For the side to move.
    expected: f64,
    /// The ply at which best play leaves the game, or else the game's end.
    source: usize,
}

impl<'a> Values<'a> {
    /// `searches` has one for each position of `game`.
    pub(super) fn new(game: &'a Game, searches: &'a [Searches]) -> Self {
        let end = game.moves().len();
        let expected = match game.status() {
            Status::Won(winner) if winner == game.position().turn() => WIN,
            Status::Won(_) => LOSS,
            // A draw by the rules counts only here, where the game did end.
            Status::Drawn(_) => DRAW,
            Status::Playing => searches[end].other_expected().unwrap_or(DRAW),
        };
        let mut values = vec![Value { expected, source: end }; end + 1];
        for ply in (0..end).rev() {
            let played = Value { expected: WIN - values[ply + 1].expected, ..values[ply + 1] };
            values[ply] = match searches[ply].other_expected() {
                Some(expected) if expected > played.expected => Value { expected, source: ply },
                _ => played,
            };
        }
        Self { game, searches, values }
    }

    /// The mover's expected result before the move at `ply`.
    pub(super) fn before(&self, ply: usize) -> f64 {
        self.values[ply].expected
    }

    /// The same player's after it.
    pub(super) fn after(&self, ply: usize) -> f64 {
        WIN - self.values[ply + 1].expected
    }

    pub(super) fn loss(&self, ply: usize) -> f64 {
        if self.is_unsettled(ply) { 0.0 } else { self.before(ply) - self.after(ply) }
    }

    pub(super) fn mark(&self, ply: usize) -> Option<Mark> {
        Mark::for_loss(self.loss(ply))
            .filter(|_| !looks_the_same(self.before(ply), self.after(ply)))
            .filter(|mark| mark.is_serious() || !self.is_playable_opening(ply))
            .or(self.is_hard_only_move(ply).then_some(Mark::OnlyMove))
    }

    /// Whether it is an opening move with neither side clearly better, before it or after it. Sound
    /// openings differ by as much as an inaccuracy gives away, and the choice is a matter of style.
    fn is_playable_opening(&self, ply: usize) -> bool {
        let is_balanced =
            |expected| Assessment::of(expected, Color::White).clear_leader().is_none();
        self.game.positions()[ply].piece_count() >= LEAST_OPENING_PIECES
            && is_balanced(self.before(ply))
            && is_balanced(self.after(ply))
    }

    pub(super) fn is_only_move(&self, ply: usize) -> bool {
        let is_far_worse = |other| self.after(ply) - other >= LEAST_GAIN_OF_ONLY_MOVE;
        self.searches[ply].other_expected().is_some_and(is_far_worse) && !self.is_unsettled(ply)
    }

    pub(super) fn is_hard_only_move(&self, ply: usize) -> bool {
        self.is_only_move(ply) && self.searches[ply].is_hard.get() == Some(&true)
    }

    /// Whether a move limit may have drawn the game both before and after the move.
    fn is_unsettled(&self, ply: usize) -> bool {
        let [before, after] = [ply, ply + 1].map(|ply| self.searches[ply].tables.as_ref());
        let other = self.searches[ply].other.as_ref();
        let is_only_table_win = other.is_some_and(|line| line.score.is_decisive() && !line.proven);
        [before, after].into_iter().flatten().any(|advice| !advice.proven)
            || is_only_table_win && after.is_some_and(|advice| advice.spoiled)
    }

    /// The positions whose searches the judgement of a move rests on: its own, the next of each
    /// side, and the one that gives the move its value.
    pub(super) fn deciding_plies(&self, ply: usize) -> [usize; 4] {
        let end = self.game.moves().len();
        [ply, ply + 1, end.min(ply + 2), self.values[ply + 1].source]
    }

    /// Best play from the position after `ply` moves.
    pub(super) fn best_line(&self, ply: usize) -> Vec<Move> {
        let source = self.values[ply].source;
        let departure = self.searches[source].other.iter().flat_map(|line| &line.pv);
        self.game.moves()[ply..source].iter().chain(departure).copied().collect()
    }
}

/// `game` after its first `plies` moves, which count toward repetitions and move limits.
pub(super) fn game_after(game: &Game, plies: usize) -> Game {
    let mut game = game.clone();
    while game.moves().len() > plies {
        game.undo();
    }
    game
}

/// Whether an equal game stays equal, or a won one won. A reader would see no difference.
fn looks_the_same(before: f64, after: f64) -> bool {
    let [before, after] = [before, after].map(|expected| Assessment::of(expected, Color::White));
    before == after && (after == Assessment::Equal || after.winner().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_game_that_stays_equal_or_won_looks_the_same() {
        for (before, after) in [(0.55, 0.45), (1.0, 0.91), (0.09, 0.0)] {
            assert!(looks_the_same(before, after), "{before} to {after}");
        }
        for (before, after) in [(0.5, 0.41), (0.88, 0.72), (0.95, 0.85), (0.95, 0.05)] {
            assert!(!looks_the_same(before, after), "{before} to {after}");
        }
    }
}
