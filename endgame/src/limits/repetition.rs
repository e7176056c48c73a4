//! The positions that would draw a game by standing on the board for the third time.
//!
//! Only the game's past matters here. The quickest way to force a win passes no position twice, so
//! the winner can use one that has occurred once, and must avoid those that have occurred twice.

use damka_board::{Game, Position};

use crate::tables::Tables;
use crate::verdict::Verdict;

pub(super) struct Repetitions {
    /// The won and lost positions that have occurred twice and can still recur.
    pub(super) positions: Vec<Position>,
    /// The least distance of any of them. Best play from this distance or less meets none.
    pub(super) least_plies: u16,
}

impl Repetitions {
    pub(super) fn of(game: &Game, tables: &Tables) -> Self {
        let mut repetitions = Self { positions: Vec::new(), least_plies: u16::MAX };
        for position in game.repeated_positions() {
            if let Some(plies) = tables.verdict(&position).and_then(Verdict::plies) {
                repetitions.positions.push(position);
                repetitions.least_plies = repetitions.least_plies.min(plies);
            }
        }
        repetitions
    }
}
