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
    /// Each two engines that meet.
    pub(crate) pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

/// One game of the schedule. Engines are known by their places in the settings.
#[derive(Clone, Copy)]
pub(crate) struct Fixture {
    pub(crate) number: u64,
    pub(crate) round: u64,
    /// The place in [`Schedule::pairings`].
    pub(crate) pairing: usize,
    pub(crate) white: usize,
    pub(crate) black: usize,
}

pub(crate) type Fixtures<'a> = Box<dyn Iterator<Item = Fixture> + Send + 'a>;

impl Schedule {
    pub(crate) fn new(settings: &Settings) -> Self {
        let engines = settings.engines.len();
        let firsts = match settings.format {
            Format::Gauntlet => 0..1,
            Format::RoundRobin => 0..engines,
        };
        let mut pairings = Vec::new();
        for first in firsts {
            for second in first + 1..engines {
                pairings.push([first, second]);
            }
        }
        Self { pairings, games_per_pairing: settings.games }
    }

    /// `None` if the match has no such game.
    pub(crate) fn fixture(&self, number: u64) -> Option<Fixture> {
        let pair = number / 2;
        let game_of_pair = number % 2;
        let pairs_per_round = self.pairings.len() as u64;
        let round = pair.checked_div(pairs_per_round)?;
        if 2 * round + game_of_pair >= self.games_per_pairing {
            return None;
        }
        let pairing = (pair % pairs_per_round) as usize;
        let [first, second] = self.pairings[pairing];
        let [white, black] = if game_of_pair == 0 { [first, second] } else { [second, first] };
        Some(Fixture { number, round, pairing, white, black })
    }

    /// The games of a shard, in order. The shards take whole pairs in turn.
    pub(crate) fn fixtures(&self, shard: Shard) -> Fixtures<'_> {
        let pairs = shard.index - 1..self.pairs_in(self.games_per_pairing.div_ceil(2));
        let numbers = pairs.step_by(shard.count as usize).flat_map(|pair| [2 * pair, 2 * pair + 1]);
        Box::new(numbers.filter_map(|number| self.fixture(number)))
    }

    /// The number of games in a shard.
    pub(crate) fn games_in(&self, shard: Shard) -> u64 {
        let share = |pairs: u64| pairs.saturating_sub(shard.index - 1).div_ceil(shard.count);
        // With an odd number of games, the pairs of the last round have no second game.
        let first_games = share(self.pairs_in(self.games_per_pairing.div_ceil(2)));
        let second_games = share(self.pairs_in(self.games_per_pairing / 2));
        first_games.saturating_add(second_games)
    }

    fn pairs_in(&self, rounds: u64) -> u64 {
        rounds.saturating_mul(self.pairings.len() as u64)
    }
}

impl Fixture {
    pub(crate) fn engine(&self, side: Color) -> usize {
        match side {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }

    /// The number of its pair.
    pub(crate) fn pair(&self) -> u64 {
        self.number / 2
    }

    /// The number of the other game of its pair.
    pub(crate) fn twin(&self) -> u64 {
        self.number ^ 1
    }

    /// The seed for the engine that plays `side`. It is never 0, which would mean "unseeded".
    pub(crate) fn engine_seed(&self, match_seed: u64, side: Color) -> u64 {
        // The complement keeps these numbers apart from those that shuffle the openings.
        let bits = random(!match_seed, 2 * self.number + side as u64);
        (bits >> (u64::BITS - ENGINE_SEED_BITS)) + 1
    }
}

/// The order in which `count` openings are played, one in each round.
pub(crate) fn opening_order(count: usize, seed: u64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_cached_key(|&place| random(seed, place as u64));
    order
}

/// SplitMix64, since a library's generator might change between releases.
pub(crate) fn random(seed: u64, index: u64) -> u64 {
    split_mix(split_mix(seed).wrapping_add(index))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_robin_of_three(games_per_pairing: u64) -> Schedule {
        Schedule { pairings: vec![[0, 1], [0, 2], [1, 2]], games_per_pairing }
    }

    #[test]
    fn the_shards_share_out_every_game_once() {
        for games in 1..=7 {
            let schedule = round_robin_of_three(games);
            for count in 1..=13 {
                let mut numbers = Vec::new();
                for index in 1..=count {
                    let shard = Shard { index, count };
                    assert_eq!(schedule.games_in(shard), schedule.fixtures(shard).count() as u64);
                    numbers.extend(schedule.fixtures(shard).map(|fixture| fixture.number));
                }
                assert_eq!(numbers.len() as u64, 3 * games);
                numbers.sort_unstable();
                assert!(numbers.is_sorted_by(|earlier, later| earlier < later));
            }
        }
    }
}
