//! The players whom one name has found.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use damka_board::Color;
use damka_pdn::Record;
use damka_words::{Phrase, phrase};

use super::spelling::Spelling;
use crate::heading;

/// Spellings that differ only in case, accents, punctuation or the order of words are one player.
#[derive(Default)]
pub struct MatchedPlayers {
    /// Each name as it was first written, and its games.
    players: BTreeMap<Vec<String>, (String, u64)>,
}

impl MatchedPlayers {
    pub fn add(&mut self, record: &Record, side: Color) {
        let Some(name) = heading::player(record, side) else { return };
        let mut words = Spelling::of(name).words;
        // The sort is stable, so initials keep their order.
        words.sort_by_key(|word| (word.chars().count() > 1).then(|| word.clone()));
        let (_, games) = self.players.entry(words).or_insert_with(|| (name.to_owned(), 0));
        *games += 1;
    }

    /// If there are several players, that their games have been put together.
    pub fn notice(&self) -> Option<Phrase> {
        const SHOWN: usize = 10;
        let mut players = Vec::from_iter(self.players.values());
        players.sort_by_key(|(_, games)| Reverse(games));
        let shown = players.iter().take(SHOWN).map(|(name, games)| format!("{name} ({games})"));
        let more = (players.len() > SHOWN).then(|| "...".to_owned());
        let names = Vec::from_iter(shown.chain(more)).join("; ");
        (players.len() > 1).then(|| phrase!(SeveralPlayersMatch, players = players.len(), names))
    }
}
