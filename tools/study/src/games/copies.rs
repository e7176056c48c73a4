//! Recognises a game that an earlier file holds too.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use damka_board::Color;
use damka_pdn::{Record, first_movers_lead};

use super::filter::year_of;
use super::spelling::{Spelling, romanised};
use super::target::visits;
use crate::heading;

/// A copy has the same play, and no tag that says it is another game. Files leave tags out and
/// spell names in their own ways, so only the surnames, the year and the round are compared.
#[derive(Default)]
pub struct Copies {
    hasher: RandomState,
    /// The games so far, by a hash of their play.
    originals: HashMap<u64, Vec<Original>>,
}

struct Original {
    /// Hashes of what is known of it.
    facts: [Option<u64>; 5],
    /// The last file that has held it. Two games of one file are never the same game.
    file: usize,
}

impl Copies {
    /// Whether an earlier file has held `record`. The files come in the order of their numbers.
    pub fn is_copy(&mut self, record: &Record, file: usize) -> bool {
        let positions: Vec<_> = visits(record).map(|visit| visit.position).collect();
        let play = self.hasher.hash_one((record.variant, positions));
        let facts = self.facts(record);
        let originals = self.originals.entry(play).or_default();
        let is_same = |original: &&mut Original| {
            let differs = |pair| matches!(pair, (&Some(one), &Some(other)) if one != other);
            original.file != file && !original.facts.iter().zip(&facts).any(differs)
        };
        if let Some(original) = originals.iter_mut().find(is_same) {
            original.file = file;
            return true;
        }
        originals.push(Original { facts, file });
        false
    }

    fn facts(&self, record: &Record) -> [Option<u64>; 5] {
        let surname = |color| {
            // It stands first in `Куперман Исер` and `Tinsley, Marion`, but not in `M. Tinsley`.
            let words = Spelling::of(heading::player(record, color)?).words;
            let word = words.into_iter().find(|word| word.chars().count() > 1)?;
            Some(self.hasher.hash_one(romanised(&word)))
        };
        [
            surname(Color::White),
            surname(Color::Black),
            first_movers_lead(&record.result).map(|lead| self.hasher.hash_one(lead)),
            year_of(record).map(u64::from),
            heading::known_tag(record, "Round").map(|round| self.hasher.hash_one(round)),
        ]
    }
}
