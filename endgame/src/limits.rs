//! Decides whether a table's win can be forced before a move limit draws the game.

use std::collections::HashMap;

use damka_board::raw::Counters;
use damka_board::{Move, Position, with_rules};

use crate::Tables;
use crate::value::Value;

/// No limit is shorter than this, so a win within it is safe from limits that start later.
const SHORTEST_LIMIT: u16 = 10;

/// A proof search over the moves that keep the win, against every defence.
pub(crate) struct LimitSolver<'a> {
    tables: &'a Tables,
    known: HashMap<(Position, Counters), bool>,
    /// Positions left to expand.
    budget: usize,
    give_up: &'a dyn Fn() -> bool,
}

impl<'a> LimitSolver<'a> {
    pub(crate) fn new(tables: &'a Tables, budget: usize, give_up: &'a dyn Fn() -> bool) -> Self {
        Self { tables, known: HashMap::new(), budget, give_up }
    }

    /// Whether the side that wins by the tables still does after `mv`, whose `worth` is for the
    /// mover. `None` if the search gave up.
    pub(crate) fn win_survives(
        &mut self,
        position: &Position,
        counters: Counters,
        mv: Move,
        worth: Value,
    ) -> Option<bool> {
        let (next, plies) = (position.after(mv), worth.0 - 2);
        let (counters, left) = with_rules!(self.tables.variant(), R => {
            let counters = counters.after::<R>(position, mv, &next);
            (counters, counters.plies_left::<R>(&next))
        });
        if plies <= SHORTEST_LIMIT.min(left.into()) {
            return Some(true);
        }
        if left == 0 {
            return Some(false);
        }
        if let Some(&survives) = self.known.get(&(next, counters)) {
            return Some(survives);
        }
        let survives = self.expand(&next, counters, worth.is_loss())?;
        self.known.insert((next, counters), survives);
        Some(survives)
    }

    fn expand(
        &mut self,
        position: &Position,
        counters: Counters,
        winner_moves: bool,
    ) -> Option<bool> {
        self.budget = self.budget.checked_sub(1).filter(|_| !(self.give_up)())?;
        let moves = self.tables.moves_by_worth(position)?;
        for (mv, worth) in moves.into_iter().filter(|(_, worth)| !winner_moves || worth.merit() > 0)
        {
            if self.win_survives(position, counters, mv, worth)? == winner_moves {
                return Some(winner_moves);
            }
        }
        Some(!winner_moves)
    }
}
