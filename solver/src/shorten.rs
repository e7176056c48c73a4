//! Turns the first win that was proved into a quicker one, by proving it again under a deadline.

use damka_board::{Game, Move, Status};

use crate::budget::Budget;
use crate::prover::{ProofState, Prover};

/// The share of the budget that goes to the search. The checker needs the rest.
const SEARCH_SHARE: f64 = 0.7;

/// The checker's line of the quicker win. `None` if the prover has no win, or if the budget does
/// not reach to one.
pub(crate) fn quicker_line(prover: &mut Prover, game: &Game, budget: Budget) -> Option<Vec<Move>> {
    prover.plies_to_win(game)?;
    let for_search = budget.share(SEARCH_SHARE);
    let mut played = game.clone();
    // Each ply's own win is made quick too, or a slow proof would pass for a stubborn defence.
    while is_in_proof(prover, &played) && !for_search.is_spent() {
        while shorten(prover, &played, for_search) {}
        let Some(mv) = next_move(prover, &played, for_search) else { break };
        played.push(mv);
    }
    prover.checked_line(game, &|nodes| budget.spend(nodes)).ok()
}

fn is_in_proof(prover: &Prover, game: &Game) -> bool {
    game.status() == Status::Playing && !prover.context.has_distance_for(game.position())
}

/// Whether it has proved a win that is a move quicker. One try may take half of what is left.
fn shorten(prover: &mut Prover, game: &Game, budget: Budget) -> bool {
    let plies = prover.plies_to_win(game).filter(|_| is_in_proof(prover, game));
    let Some(deadline) = plies.and_then(|plies| plies.checked_sub(2)) else { return false };
    let budget = budget.share(0.5);
    while !budget.is_spent() {
        match prover.sweep(game, Some(deadline), &|nodes| budget.spend(nodes)) {
            Ok(ProofState::Open { .. }) => {}
            Ok(ProofState::Proved { .. }) => return true,
            Ok(ProofState::Disproved) | Err(_) => break,
        }
    }
    false
}

/// The winner's move, or the defence that stays the longest when it is shortened.
fn next_move(prover: &mut Prover, game: &Game, budget: Budget) -> Option<Move> {
    if game.position().turn() == prover.claim.side {
        return Some(prover.proving_move(game.variant(), game.position(), game.counters())?.0);
    }
    let defences = Vec::from_iter(game.legal_moves().into_iter().map(|mv| (mv, game.after(mv))));
    loop {
        let (mv, next) = defences.iter().max_by_key(|(_, next)| prover.plies_to_win(next))?;
        if !shorten(prover, next, budget) {
            return Some(*mv);
        }
    }
}
