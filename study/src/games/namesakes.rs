//! The players whom one name has found.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use damka_board::Color;
use damka_pdn::Record;

use super::spelling::Spelling;
use crate::heading;

/// Spellings that differ only in case, accents, punctuation or the order of words are one player.
#[derive(Default)]
pub struct Namesakes {
    /// Each name as it was first written, and its games.
    players: BTreeMap<Vec<String>, (String, u64)>,
}

impl Namesakes {
    /// Counts the game for the player of `side`.
    pub fn add(&mut self, record: &Record, side: Color) {
        let Some(name) = heading::player(record, side) else { return };
        let mut words = Spelling::of(name).words;
        // The sort is stable, so initials keep their order.
        words.sort_by_key(|word| (word.chars().count() > 1).then(|| word.clone()));
        let (_, games) = self.players.entry(words).or_insert_with(|| (name.to_owned(), 0));
        *games += 1;
    }

    /// Each name with its games, the most first.
    pub fn players(&self) -> Vec<(&str, u64)> {
        let mut players: Vec<_> =
            self.players.values().map(|(name, games)| (name.as_str(), *games)).collect();
        players.sort_by_key(|&(_, games)| Reverse(games));
        players
    }
}
