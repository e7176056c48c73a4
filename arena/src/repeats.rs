//! Finds the pairs that repeat another move for move, and so are no new evidence.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use damka_board::Variant;

use crate::entry::Entry;

/// A hash that two games, or two pairs, share if one repeats the other. It is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature(u64);

impl Signature {
    pub fn of(play: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        play.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Covers the result, and the positions from the end of the opening on.
    pub(crate) fn of_game(entry: &Entry, variant: Variant) -> Self {
        // Releases may write one move in different ways, so the text itself cannot be compared.
        let Some(game) = entry.record(variant).map(|record| record.game()) else {
            // Nothing shows that it is a repeat.
            return Self::of(entry.game);
        };
        let [white_moves, black_moves] = entry.moves;
        let chosen_plies = white_moves.saturating_add(black_moves);
        let opening_plies = (game.moves().len() as u64).saturating_sub(chosen_plies);
        Self::of((&game.positions()[opening_plies as usize..], entry.white_half_points))
    }
}

/// Whether the like of a pair has been counted before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Novelty {
    New,
    Repeat,
}

/// The pairs that differ from each other. The order in which they are added makes no difference.
#[derive(Default)]
pub struct DistinctPairs {
    /// The lowest number of a pair with each signature.
    first_with: HashMap<Signature, u64>,
    /// The values of `first_with`.
    firsts: BTreeSet<u64>,
}

impl DistinctPairs {
    pub fn add(&mut self, pair: u64, signature: Signature) -> Novelty {
        match self.first_with.entry(signature) {
            Vacant(first) => {
                first.insert(pair);
                self.firsts.insert(pair);
                Novelty::New
            }
            Occupied(mut first) => {
                if pair < *first.get() {
                    self.firsts.remove(&first.insert(pair));
                    self.firsts.insert(pair);
                }
                Novelty::Repeat
            }
        }
    }

    /// The number of the last pair that repeats no earlier one.
    pub(crate) fn last_new(&self) -> Option<u64> {
        self.firsts.last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signature(pdn: &str, white_half_points: u8) -> Signature {
        let entry = Entry {
            game: 0,
            white_half_points,
            forfeit: None,
            moves: [1, 1],
            microseconds: [0, 0],
            pdn: pdn.to_owned(),
        };
        Signature::of_game(&entry, Variant::Russian)
    }

    #[test]
    fn only_the_result_and_the_play_after_the_opening_tell_games_apart() {
        let game = "1. c3-d4 b6-a5 2. g3-h4 f6-e5 3. d4:f6 *";
        let respelled = "[Round \"9\"] 1. cd4 ba5 2. gh4 fe5 {0.1s} 3. d4xf6 *";
        let transposed = "1. g3-h4 b6-a5 2. c3-d4 f6-e5 3. d4:f6 *";
        let other_play = "1. c3-d4 b6-a5 2. g3-h4 d6-c5 3. d4:b6 *";
        assert_eq!(signature(game, 1), signature(respelled, 1));
        assert_eq!(signature(game, 1), signature(transposed, 1));
        assert_ne!(signature(game, 1), signature(other_play, 1));
        assert_ne!(signature(game, 1), signature(game, 2));
    }

    #[test]
    fn the_earlier_of_two_equal_pairs_is_the_new_one_whichever_ends_first() {
        let mut pairs = DistinctPairs::default();
        assert_eq!(pairs.add(5, Signature(1)), Novelty::New);
        assert_eq!(pairs.add(3, Signature(2)), Novelty::New);
        assert_eq!(pairs.last_new(), Some(5));
        assert_eq!(pairs.add(0, Signature(1)), Novelty::Repeat);
        assert_eq!(pairs.add(9, Signature(2)), Novelty::Repeat);
        assert_eq!(pairs.last_new(), Some(3));
    }
}
