//! The wins that are left in the transposition table after a search, as hints for a prover.

use damka_board::{Color, Position, Variant};

use crate::depth::Ply;
use crate::hash::SharedHash;
use crate::score::Score;
use crate::window::Bound;

/// A win that a search has seen. A move limit may come first, and another position may have the same
/// key, so it proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeenWin {
    /// The side that wins.
    pub winner: Color,
    /// To the end of the game, or to the endgame tables.
    pub plies: u32,
    /// The place of the best move among the legal ones.
    pub best_move: Option<usize>,
}

pub(crate) fn seen_win(hash: SharedHash, variant: Variant, position: &Position) -> Option<SeenWin> {
    let Some(entry) = hash.probe(position.key()) else {
        // A lone move is not stored. Those of kings could go round for ever.
        let [only_move] = position.legal_moves(variant)[..] else { return None };
        let is_irreversible =
            only_move.is_capture() || !position.kings().contains(only_move.from());
        let later =
            is_irreversible.then(|| seen_win(hash, variant, &position.after(only_move)))??;
        return Some(SeenWin { plies: later.plies + 1, best_move: Some(0), ..later });
    };
    let score = entry.score(Ply::ROOT);
    let (winner, bound) = if score > Score::DRAW {
        (position.turn(), Bound::Lower)
    } else {
        (!position.turn(), Bound::Upper)
    };
    let plies = score.plies_to_decision().filter(|_| entry.is(bound))?;
    Some(SeenWin { winner, plies, best_move: entry.best_move(usize::MAX) })
}
