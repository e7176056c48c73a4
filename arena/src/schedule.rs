//! Who plays each game of a match, from which opening and with which seeds.
//!
//! All of that follows from the settings and the game's number. It must be the same on any machine
//! and in any release, so that journals can be resumed and merged.

use damka_board::Color;
use damka_board::raw::split_mix;

use crate::settings::{Format, Settings, Shard};

/// An engine's seed has this many random bits, so that any engine's integer can hold it.
const ENGINE_SEED_BITS: u32 = 30;

/// Games `2n` and `2n + 1` are pair `n`: one opening, played with both colours. In each round every
/// pairing plays one pair, and all use the same opening.
#[derive(Clone)]
pub(crate) struct Schedule {
    /// Each two engines that meet, by their places in the settings.
    pub(crate) pairings: Vec<[usize; 2]>,
    pub(crate) shard: Shard,
    games_per_pairing: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct ScheduledGame {
    pub(crate) number: u64,
    pub(crate) round: u64,
    /// The place in [`Schedule::pairings`].
    pub(crate) pairing: usize,
    /// White's and Black's places in the settings.
    pub(crate) engines: [usize; 2],
}

impl Schedule {
    pub(crate) fn new(settings: &Settings, shard: Shard) -> Self {
        let engines = settings.engines.len();
        let firsts = match settings.format {
            Format::Gauntlet => 0..1,
            Format::RoundRobin => 0..engines,
        };
        let pairings_of = |first| (first + 1..engines).map(move |second| [first, second]);
        let pairings = firsts.flat_map(pairings_of).collect();
        Self { pairings, shard, games_per_pairing: settings.games }
    }

    /// `None` if no shard has such a game.
    pub(crate) fn game(&self, number: u64) -> Option<ScheduledGame> {
        let pair = number / 2;
        let game_of_pair = number % 2;
        let pairs_per_round = self.pairings.len() as u64;
        let round = pair.checked_div(pairs_per_round)?;
        let pairing = (pair % pairs_per_round) as usize;
        let [first, second] = self.pairings[pairing];
        let engines = if game_of_pair == 0 { [first, second] } else { [second, first] };
        let game = ScheduledGame { number, round, pairing, engines };
        (2 * round + game_of_pair < self.games_per_pairing).then_some(game)
    }

    /// The shard's games, in order. The shards take whole pairs in turn.
    pub(crate) fn games(self) -> impl Iterator<Item = ScheduledGame> {
        let Shard { index, count } = self.shard;
        let pairs = index - 1..self.pairs_in(self.games_per_pairing.div_ceil(2));
        let numbers = pairs.step_by(count as usize).flat_map(|pair| [2 * pair, 2 * pair + 1]);
        numbers.filter_map(move |number| self.game(number))
    }

    pub(crate) fn len(&self) -> u64 {
        let Shard { index, count } = self.shard;
        let share = |rounds| self.pairs_in(rounds).saturating_sub(index - 1).div_ceil(count);
        // With an odd number of games, the pairs of the last round have no second game.
        let games = self.games_per_pairing;
        share(games.div_ceil(2)).saturating_add(share(games / 2))
    }

    fn pairs_in(&self, rounds: u64) -> u64 {
        rounds.saturating_mul(self.pairings.len() as u64)
    }
}

impl ScheduledGame {
    /// The seed for the engine that plays `side`. It is never 0, which would mean "unseeded".
    pub(crate) fn engine_seed(&self, match_seed: u64, side: Color) -> u64 {
        // The complement keeps these numbers apart from those that shuffle the openings.
        let bits = random(!match_seed, 2 * self.number + side as u64);
        (bits >> (u64::BITS - ENGINE_SEED_BITS)) + 1
    }
}

/// SplitMix64, since a library's generator might change between releases.
pub(crate) fn random(seed: u64, index: u64) -> u64 {
    split_mix(split_mix(seed).wrapping_add(index))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_robin_of_three(games_per_pairing: u64, shard: Shard) -> Schedule {
        Schedule { pairings: vec![[0, 1], [0, 2], [1, 2]], games_per_pairing, shard }
    }

    #[test]
    fn the_shards_share_out_every_game_once() {
        for games in 1..=7 {
            for count in 1..=13 {
                let mut numbers = Vec::new();
                for index in 1..=count {
                    let schedule = round_robin_of_three(games, Shard { index, count });
                    assert_eq!(schedule.len(), schedule.clone().games().count() as u64);
                    numbers.extend(schedule.games().map(|game| game.number));
                }
                assert_eq!(numbers.len() as u64, 3 * games);
                numbers.sort_unstable();
                assert!(numbers.is_sorted_by(|earlier, later| earlier < later));
            }
        }
    }
}
