//! An opening book: scored positions, and the choice of a move from them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use damka_board::raw::split_mix;
use damka_board::{Move, Position, Variant};
use damka_engine::Score;

/// A move this far behind the best, in hundredths of a man, may still be played.
const PLAYABLE_MARGIN: i32 = 3;

/// What a book knows of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// In hundredths of a man, for the side to move. A leaf has it from a search, and an expanded
    /// position from its best move.
    pub(crate) score: i16,
    /// The position after each legal move is in the book too.
    pub(crate) expanded: bool,
}

/// A move that a book knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// For the side that plays it.
    pub score: Score,
    /// It is near enough to the best for the engine to choose it.
    pub playable: bool,
}

/// Scores for the opening positions of one variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    variant: Variant,
    /// Searched for each of its leaves, or 0 if that is not known.
    pub(crate) nodes: u64,
    /// By the position's key.
    pub(crate) graph: BTreeMap<u64, Node>,
}

impl Book {
    /// An empty book.
    pub fn new(variant: Variant) -> Self {
        Self { variant, nodes: 0, graph: BTreeMap::new() }
    }

    /// Its variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The nodes that were searched for each move. Files before version 3 do not say.
    pub fn nodes(&self) -> Option<u64> {
        (self.nodes > 0).then_some(self.nodes)
    }

    /// The number of positions for which it has moves.
    pub fn positions(&self) -> usize {
        self.graph.values().filter(|node| node.expanded).count()
    }

    pub(crate) fn is_expanded(&self, position: &Position) -> bool {
        self.graph.get(&position.key()).is_some_and(|node| node.expanded)
    }

    /// Every move with its score, best first. Empty if the position is not in the book.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        if !self.is_expanded(position) {
            return Vec::new();
        }
        let mut scored = Vec::new();
        for mv in position.legal_moves(self.variant) {
            if let Some(reply) = self.graph.get(&position.after(mv).key()) {
                scored.push((mv, -i32::from(reply.score)));
            }
        }
        scored.sort_by_key(|&(_, hundredths)| Reverse(hundredths));
        let to_book_move = |&(mv, hundredths): &(Move, i32)| BookMove {
            mv,
            score: Score::from_men(f64::from(hundredths) / 100.0),
            playable: scored[0].1 - hundredths <= PLAYABLE_MARGIN,
        };
        scored.iter().map(to_book_move).collect()
    }

    /// One of the playable moves. The same `seed` gives the same move in the same position.
    pub fn choose(&self, position: &Position, seed: u64) -> Option<BookMove> {
        let mut moves = self.moves(position);
        moves.retain(|candidate| candidate.playable);
        let random = split_mix(split_mix(seed) ^ position.key());
        let index = random.checked_rem(moves.len() as u64)?;
        Some(moves[index as usize])
    }
}

pub(crate) fn children(variant: Variant, position: &Position) -> Vec<Position> {
    position.legal_moves(variant).into_iter().map(|mv| position.after(mv)).collect()
}
