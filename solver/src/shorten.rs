//! Turns the first win that was proved into a quicker one, by proving it again under a deadline.

use damka_board::{Game, Move, Status};

use crate::budget::Budget;
use crate::prover::{Prover, Standing};

/// The share of the budget that goes to the search. The checker needs the rest.
const SEARCH_SHARE: f64 = 0.7;

/// The checker's line of the quicker win. `None` if the prover has no win, or if the budget does
/// not reach to one.
pub(crate) fn quicker_line(prover: &mut Prover, game: &Game, budget: Budget) -> Option<Vec<Move>> {
    prover.plies_to_win(game)?;
    let mut shortener = Shortener { prover, budget: budget.share(SEARCH_SHARE) };
    let mut played = game.clone();
    // Each ply's own win is made quick too, or a slow proof would pass for a stubborn defence.
    while shortener.is_in_proof(&played) && !shortener.budget.is_spent() {
        while shortener.shorten(&played) {}
        let Some(mv) = shortener.next_move(&played) else { break };
        played.push(mv);
    }
    prover.checked_line(game, &|nodes| budget.spend(nodes)).ok()
}

struct Shortener<'a, 'g> {
    prover: &'a mut Prover<'g>,
    budget: Budget<'a>,
}

impl Shortener<'_, '_> {
    fn is_in_proof(&self, game: &Game) -> bool {
        game.status() == Status::Playing && !self.prover.ground.has_distance_for(game.position())
    }

    /// Whether it has proved a win that is a move quicker. One try may take half of what is left.
    fn shorten(&mut self, game: &Game) -> bool {
        let plies = self.prover.plies_to_win(game).filter(|_| self.is_in_proof(game));
        let Some(deadline) = plies.and_then(|plies| plies.checked_sub(2)) else { return false };
        let budget = self.budget.share(0.5);
        while !budget.is_spent() {
            match self.prover.sweep(game, deadline, &|nodes| budget.spend(nodes)) {
                Ok(Standing::Open { .. }) => {}
                Ok(Standing::Proved { .. }) => return true,
                Ok(Standing::Refuted) | Err(_) => break,
            }
        }
        false
    }

    /// The winner's move, or the defence that stays the longest when it is shortened.
    fn next_move(&mut self, game: &Game) -> Option<Move> {
        if game.position().turn() == self.prover.claim.side {
            return self.prover.proving_move(game);
        }
        let after = |mv| {
            let mut next = game.clone();
            next.push(mv);
            (mv, next)
        };
        let defences: Vec<(Move, Game)> = game.legal_moves().into_iter().map(after).collect();
        loop {
            let (mv, next) =
                defences.iter().max_by_key(|(_, next)| self.prover.plies_to_win(next))?;
            if !self.shorten(next) {
                return Some(*mv);
            }
        }
    }
}
