//! Recognises a game that an earlier file holds too.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::iter::repeat;

use damka_board::Color;
use damka_pdn::{Record, first_movers_lead};

use super::filter::year_of;
use super::spelling::{Spelling, romanised};
use crate::heading;

/// A duplicate has the same play, and no tag that says it is another game. Two games of one file are
/// never the same game.
#[derive(Default)]
pub struct Duplicates {
    hasher: RandomState,
    current_file: usize,
    /// The games of earlier files that this one has not had yet, by a hash of their play.
    earlier: HashMap<u64, VecDeque<Facts>>,
    /// Those that it has had.
    current: Vec<(u64, Facts)>,
}

/// Hashes of what a game's tags say, in groups: the words of each player's name, the result, the
/// year and the round. Files leave out tags and first names, so a group may be short or empty.
#[derive(Hash)]
struct Facts(Box<[(Group, u64)]>);

type Group = u8;

impl Facts {
    /// In each group, one of the two has all that the other has.
    fn agree(&self, other: &Self) -> bool {
        let only_here = self.0.iter().filter(|fact| !other.0.contains(fact));
        let has_more_there =
            |group: Group| other.0.iter().any(|fact| fact.0 == group && !self.0.contains(fact));
        !only_here.map(|&(group, _)| group).any(has_more_there)
    }
}

impl Duplicates {
    /// Whether an earlier file has held `record`. The files come in the order of their numbers.
    pub fn is_duplicate(&mut self, record: &Record, file: usize) -> bool {
        if file != self.current_file {
            self.current_file = file;
            for (play, facts) in self.current.drain(..) {
                self.earlier.entry(play).or_default().push_back(facts);
            }
        }
        let facts = self.facts(record);
        let positions: Vec<_> = record.main_line().map(|(at, _)| at.position).collect();
        // With no moves to go by, the tags must be all the same.
        let tags = (record.plies() == 0).then_some(&facts);
        let play = self.hasher.hash_one((record.variant, positions, tags));
        let original = self.earlier.get_mut(&play).and_then(|games| {
            games.remove(games.iter().position(|earlier| earlier.agree(&facts))?)
        });
        let is_duplicate = original.is_some();
        self.current.push((play, original.unwrap_or(facts)));
        is_duplicate
    }

    fn facts(&self, record: &Record) -> Facts {
        let name = |color| {
            let words = Spelling::of(heading::player(record, color).unwrap_or_default()).words;
            let words = words.iter().filter(|word| word.chars().count() > 1);
            words.map(|word| self.hasher.hash_one(romanised(word))).collect()
        };
        let round = heading::known_tag(record, "Round");
        let groups: [Vec<u64>; 5] = [
            name(Color::White),
            name(Color::Black),
            Vec::from_iter(first_movers_lead(&record.result).map(|it| self.hasher.hash_one(it))),
            Vec::from_iter(year_of(record).map(u64::from)),
            Vec::from_iter(round.map(|round| self.hasher.hash_one(round))),
        ];
        let label = |(group, hashes): (Group, Vec<u64>)| repeat(group).zip(hashes);
        Facts((0..).zip(groups).flat_map(label).collect())
    }
}
