//! Ends a game before the rules do, by the contestants' scores or by the endgame tables.

use std::cell::Cell;

use damka_board::{Color, Game, Position};
use damka_endgame::{Effort, LimitCache, Outcome, Tables};
use damka_engine::Score;
use serde::{Deserialize, Serialize};

use crate::contestant::Ply;
use crate::ending::Ending;

/// The most positions that are searched at each ply to see whether a move limit spoils a table win.
/// A count keeps the verdict the same on every machine.
const MOVE_LIMIT_POSITIONS: usize = 30_000;
/// In an ending of at most this many pieces, the move limits often decide whether a lead wins.
const ENDING_PIECES: u32 = 7;

/// Ends a game once both sides' scores have agreed for some time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreRule {
    /// A win needs scores of at least this many men, and a draw scores of at most this many.
    pub men: f64,
    /// The scores must agree for this many moves of each side.
    pub moves: usize,
    /// The rule applies only once this many plies have been played after the opening.
    pub after_plies: usize,
}

impl ScoreRule {
    /// The rule by which a match adjudicates wins.
    pub fn for_wins(men: f64) -> Self {
        Self { men, moves: 3, after_plies: 0 }
    }

    /// The rule by which a match adjudicates draws.
    pub fn for_draws(men: f64) -> Self {
        Self { men, moves: 6, after_plies: 40 }
    }

    /// The win that both sides have seen, unless a move limit may well draw it. `position` is the
    /// one after `plies`.
    pub(crate) fn win(&self, position: &Position, plies: &[Ply]) -> Option<Ending> {
        let is_lead = |score| score >= self.men && !is_unsettled_table_win(score);
        let is_winning =
            |&side: &Color| self.holds(plies, side, is_lead) && !may_hold_out(position, !side);
        [Color::White, Color::Black].into_iter().find(is_winning).map(Ending::WonByScore)
    }

    /// The draw that both sides have seen.
    pub(crate) fn draw(&self, plies: &[Ply]) -> Option<Ending> {
        let is_level = self.holds(plies, Color::White, |score| score.abs() <= self.men);
        is_level.then_some(Ending::DrawnByScore)
    }

    /// Whether each of the latest scores, as `side` sees it, passes `test`.
    fn holds(&self, plies: &[Ply], side: Color, test: impl Fn(f64) -> bool) -> bool {
        let window = 2 * self.moves;
        if plies.len() < window.max(self.after_plies) {
            return false;
        }
        plies[plies.len() - window..].iter().all(|ply| match ply.thought.score {
            Some(score) if ply.mover == side => test(score),
            Some(score) => test(-score),
            None => false,
        })
    }
}

fn is_unsettled_table_win(men: f64) -> bool {
    let score = Score::from_men(men);
    score.is_decisive() && score.plies_to_win().is_none()
}

/// Whether `side` has a king in an ending. It may then last until a move limit, and no score shows
/// that the engine behind it knows those limits.
fn may_hold_out(position: &Position, side: Color) -> bool {
    position.piece_count() <= ENDING_PIECES
        && position.pieces().any(|(_, piece)| piece.king && piece.color == side)
}

/// Ends a game once its position is in the endgame tables.
#[derive(Clone, Copy)]
pub enum TableRule<'a> {
    /// A win counts only if the move limits leave time for it. That takes a search, and the game
    /// goes on until that has settled it.
    WithMoveLimits(&'a Tables),
    /// Every table win counts. That takes one probe.
    IgnoringMoveLimits(&'a Tables),
}

impl<'a> TableRule<'a> {
    pub(crate) fn covers(self, position: &Position) -> bool {
        self.tables().outcome(position).is_some()
    }

    fn tables(self) -> &'a Tables {
        let (Self::WithMoveLimits(tables) | Self::IgnoringMoveLimits(tables)) = self;
        tables
    }

    /// `cache` lasts for the game, so that each ply's search goes on from the last one's.
    pub(crate) fn ending(self, game: &Game, cache: &mut LimitCache) -> Option<Ending> {
        let tables = self.tables();
        let mover = game.position().turn();
        let winner = match tables.outcome(game.position())? {
            Outcome::Win => mover,
            Outcome::Loss => !mover,
            Outcome::Draw => return Some(Ending::DrawnByTables),
        };
        if matches!(self, Self::WithMoveLimits(_)) && is_spoiled(tables, game, cache)? {
            return Some(Ending::DrawnByMoveLimit);
        }
        Some(Ending::WonByTables(winner))
    }
}

/// Whether a move limit comes before the win. `None` if that is not settled, or if the tables have
/// no distances.
fn is_spoiled(tables: &Tables, game: &Game, cache: &mut LimitCache) -> Option<bool> {
    let searched = Cell::new(0);
    let give_up = || searched.replace(searched.get() + 1) > MOVE_LIMIT_POSITIONS;
    let advice = tables.advise_with(game, &mut Effort { moves: 1, cache, give_up: &give_up })?;
    advice.proven.then_some(advice.spoiled)
}
