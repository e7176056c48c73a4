//! Plays out every line to see whether a win can be forced in so many plies. The tables tell it
//! only which lines are hopeless.

use std::collections::HashMap;

use damka_board::raw::Counters;
use damka_board::{Color, Game, Position, Status};
use damka_endgame::{Tables, Verdict};

pub(crate) struct Deadlines<'a> {
    tables: &'a Tables,
    winner: Color,
    /// The game's own, as it stood when the question was put.
    repeated: Vec<Position>,
    known: HashMap<(Position, Counters, u16), bool>,
}

impl<'a> Deadlines<'a> {
    pub(crate) fn new(tables: &'a Tables, game: &Game, winner: Color) -> Self {
        Self { tables, winner, repeated: game.repeated_positions(), known: HashMap::new() }
    }

    /// `game` is at least a move on from that of [`Deadlines::new`].
    pub(crate) fn wins_within(&mut self, game: &Game, plies: u16) -> bool {
        let position = *game.position();
        if game.status() == Status::Won(self.winner) {
            return true;
        }
        let is_winners_turn = position.turn() == self.winner;
        let has_hope = match self.tables.verdict(&position) {
            Some(Verdict::Win(least)) => is_winners_turn && least <= plies,
            Some(Verdict::Loss(least)) => !is_winners_turn && least <= plies,
            _ => false,
        };
        if !has_hope || is_at_limit(game) || self.repeated.contains(&position) {
            return false;
        }
        let key = (position, game.counters(), plies);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let mut moves = game.legal_moves().into_iter();
        let wins_after = |mv| self.wins_within(&game.after(mv), plies - 1);
        let wins = if is_winners_turn { moves.any(wins_after) } else { moves.all(wins_after) };
        self.known.insert(key, wins);
        wins
    }
}

fn is_at_limit(game: &Game) -> bool {
    let counters = game.counters();
    damka_board::with_rules!(game.variant(), R => counters.plies_left::<R>(game.position())) == 0
}
