//! Finds the pairs that repeat another move for move, and so are no new evidence.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use damka_board::Variant;

use crate::game_record::GameRecord;

/// A hash by which a repeat is known. It is never stored, so it may differ between releases.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A hash of the result, and of the positions from the end of the opening on.
pub(crate) fn signature(record: &GameRecord, variant: Variant) -> u64 {
    // Releases may write one move in different ways, so the text itself cannot be compared.
    let Some(game) = record.read_pdn(variant).map(|pdn| pdn.game()) else {
        // Nothing shows that it is a repeat.
        return hash(record.game);
    };
    let chosen_plies = record.moves[0].saturating_add(record.moves[1]);
    let opening_plies = (game.moves().len() as u64).saturating_sub(chosen_plies);
    hash((&game.positions()[opening_plies as usize..], record.white_half_points))
}

/// The pairs that differ from each other. The order in which they are added makes no difference.
#[derive(Default)]
pub(crate) struct DistinctPairs {
    /// The lowest number of a pair with each signature.
    first_with: HashMap<u64, u64>,
    /// The values of `first_with`.
    firsts: BTreeSet<u64>,
}

impl DistinctPairs {
    /// Says whether the signature is new.
    pub(crate) fn insert(&mut self, pair: u64, signature: u64) -> bool {
        let first = self.first_with.entry(signature).or_insert(pair);
        let is_new = !self.firsts.remove(first);
        *first = pair.min(*first);
        self.firsts.insert(*first);
        is_new
    }

    /// The number of the last pair that repeats no earlier one.
    pub(crate) fn last_new(&self) -> Option<u64> {
        self.firsts.last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signature(pdn: &str, white_half_points: u8) -> u64 {
        let record = GameRecord {
            game: 0,
            white_half_points,
            forfeit: None,
            moves: [1, 1],
            microseconds: [0, 0],
            pdn: pdn.to_owned(),
        };
        super::signature(&record, Variant::Russian)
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
        assert!(pairs.insert(5, 1));
        assert!(pairs.insert(3, 2));
        assert_eq!(pairs.last_new(), Some(5));
        assert!(!pairs.insert(0, 1));
        assert!(!pairs.insert(9, 2));
        assert_eq!(pairs.last_new(), Some(3));
    }
}
