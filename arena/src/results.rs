//! Adds up a match's finished games.

use std::collections::{BTreeMap, HashMap};

use damka_board::Color;

use crate::contestant::Offence;
use crate::entry::Entry;
use crate::forfeits::{Failures, Unearned};
use crate::pentanomial::PairCounts;
use crate::repeats::{DistinctPairs, Novelty, Signature};
use crate::schedule::{Fixture, Schedule};
use crate::score::{GameScore, PairScore};
use crate::settings::{Settings, Shard};
use crate::sprt::Decision;
use crate::tally::Tally;

/// The results of a match, or of one shard, so far.
pub struct Results {
    pub settings: Settings,
    /// In the order of the engines.
    pub standings: Vec<Standing>,
    pub pairings: Vec<Pairing>,
    /// The number of finished games.
    pub games: u64,
    /// The number of games that there will be, unless the SPRT decides first.
    pub planned: u64,
    schedule: Schedule,
    shard: Shard,
    counted: GameSet,
    /// Each game whose twin is still to come, by its number.
    unpaired: HashMap<u64, HalfPair>,
    distinct: DistinctPairs,
    /// Those of the first engine's distinct pairs in which no game was forfeited.
    sound_pairs: PairCounts,
}

/// What a pair needs to know of one of its games.
struct HalfPair {
    white_score: GameScore,
    signature: Signature,
    is_forfeited: bool,
}

/// One engine's results against all that it met.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub name: String,
    pub tally: Tally,
    /// The number of games that it forfeited, by the name of the offence.
    pub forfeits: BTreeMap<String, u64>,
    /// The number of its games that neither side forfeited.
    sound_games: u64,
    moves: u64,
    microseconds: u64,
}

/// Two engines that meet, by their places in the standings.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub first: usize,
    pub second: usize,
    /// The results of `first` against `second`.
    pub tally: Tally,
}

/// What became of a game given to [`Results::add`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Added {
    New,
    AlreadyCounted,
    NotOfThisMatch,
}

impl Results {
    pub(crate) fn new(settings: Settings, shard: Shard, names: &[String]) -> Self {
        let schedule = Schedule::new(&settings);
        let mut standings = vec![Standing::default(); settings.engines.len()];
        for (standing, name) in standings.iter_mut().zip(names) {
            standing.name.clone_from(name);
        }
        let pairings = schedule
            .pairings
            .iter()
            .map(|&[first, second]| Pairing { first, second, tally: Tally::default() })
            .collect();
        Self {
            settings,
            standings,
            pairings,
            games: 0,
            planned: schedule.games_in(shard),
            schedule,
            shard,
            distinct: DistinctPairs::default(),
            sound_pairs: PairCounts::default(),
            counted: GameSet::default(),
            unpaired: HashMap::new(),
        }
    }

    /// The results of the first engine, which is the one that the SPRT tests.
    pub fn first_tally(&self) -> Tally {
        self.standings.first().map(|standing| standing.tally).unwrap_or_default()
    }

    /// The SPRT's log-likelihood ratio, if the match has an SPRT.
    pub fn llr(&self) -> Option<f64> {
        Some(self.settings.sprt?.llr(self.first_tally().pairs))
    }

    /// The SPRT's decision, if the match has an SPRT and it has decided. The pairs without a
    /// forfeit must by themselves get at least half way to the same bound.
    pub fn decision(&self) -> Option<Decision> {
        let sprt = self.settings.sprt?;
        let reached = self.bound_reached()?;
        let bound = match reached {
            Decision::H0 => sprt.lower_bound(),
            Decision::H1 => sprt.upper_bound(),
        };
        (sprt.llr(self.sound_pairs) / bound >= 0.5).then_some(reached)
    }

    fn bound_reached(&self) -> Option<Decision> {
        self.settings.sprt?.decision(self.first_tally().pairs)
    }

    /// Whether all the games have been played, or the SPRT has reached a bound.
    pub fn is_finished(&self) -> bool {
        self.games >= self.planned || self.bound_reached().is_some()
    }

    /// Why these results cannot be trusted, if forfeits have made them. `allow_forfeits` accepts
    /// any number of those, but still no SPRT's verdict that rests on them.
    pub fn unearned(&self, allow_forfeits: bool) -> Option<Unearned> {
        if !allow_forfeits
            && let Some(failing) = self.standings.iter().find_map(Standing::keeps_failing)
        {
            return Some(failing);
        }
        (self.bound_reached() != self.decision()).then_some(Unearned::SprtByForfeits)
    }

    /// The number of pairs that repeat an earlier one.
    pub fn repeats(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.tally.repeats).sum()
    }

    /// Whether the shard's next `pairs` pairs after its last new one have all been played.
    pub(crate) fn ends_in_repeats(&self, pairs: u64) -> bool {
        let Some(last_new) = self.distinct.last_new() else {
            return false;
        };
        // The furthest is the likeliest to be missing.
        (1..=pairs).rev().all(|steps| {
            let pair = last_new.saturating_add(steps.saturating_mul(self.shard.count));
            let first_game = pair.saturating_mul(2);
            self.has(first_game) && self.has(first_game | 1)
        })
    }

    pub(crate) fn has(&self, game: u64) -> bool {
        self.counted.contains(game)
    }

    /// Counts a game, unless it has been counted before.
    pub(crate) fn add(&mut self, entry: &Entry) -> Added {
        let Some(fixture) = self.schedule.fixture(entry.game) else {
            return Added::NotOfThisMatch;
        };
        let Some(white_score) = GameScore::from_half_points(entry.white_half_points) else {
            return Added::NotOfThisMatch;
        };
        if self.has(entry.game) {
            return Added::AlreadyCounted;
        }
        self.counted.insert(entry.game);
        self.games += 1;
        self.add_side(entry, &fixture, Color::White, white_score);
        self.add_side(entry, &fixture, Color::Black, white_score.opposite());
        let signature = Signature::of_game(entry, self.settings.variant);
        let game = HalfPair { white_score, signature, is_forfeited: entry.forfeit.is_some() };
        if let Some(twin) = self.unpaired.remove(&fixture.twin()) {
            self.complete_pair(&fixture, &game, &twin);
        } else {
            self.unpaired.insert(entry.game, game);
        }
        Added::New
    }

    fn add_side(&mut self, entry: &Entry, fixture: &Fixture, side: Color, score: GameScore) {
        self.update_tallies(fixture, side, |tally| tally.count_game(score));
        let standing = &mut self.standings[fixture.engine(side)];
        standing.sound_games += u64::from(entry.forfeit.is_none());
        standing.moves = standing.moves.saturating_add(entry.moves[side as usize]);
        standing.microseconds =
            standing.microseconds.saturating_add(entry.microseconds[side as usize]);
        if let Some(offence) = &entry.forfeit
            && score == GameScore::Loss
        {
            *standing.forfeits.entry(offence.clone()).or_default() += 1;
        }
    }

    /// `game` is that of `fixture`. In `twin` the colours were swapped.
    fn complete_pair(&mut self, fixture: &Fixture, game: &HalfPair, twin: &HalfPair) {
        let [first, second] =
            if fixture.number < fixture.twin() { [game, twin] } else { [twin, game] };
        let signature = Signature::of((fixture.pairing, first.signature, second.signature));
        let novelty = self.distinct.add(fixture.pair(), signature);
        let white = PairScore { as_white: game.white_score, as_black: twin.white_score.opposite() };
        let black = PairScore { as_white: twin.white_score, as_black: game.white_score.opposite() };
        self.update_tallies(fixture, Color::White, |tally| tally.count_pair(white, novelty));
        self.update_tallies(fixture, Color::Black, |tally| tally.count_pair(black, novelty));
        if novelty == Novelty::New && !game.is_forfeited && !twin.is_forfeited {
            for (engine, score) in [(fixture.white, white), (fixture.black, black)] {
                if engine == 0 {
                    self.sound_pairs[usize::from(score.half_points())] += 1;
                }
            }
        }
    }

    /// Updates each tally that is kept for the engine that plays `side`.
    fn update_tallies(&mut self, fixture: &Fixture, side: Color, update: impl Fn(&mut Tally)) {
        let engine = fixture.engine(side);
        update(&mut self.standings[engine].tally);
        let pairing = &mut self.pairings[fixture.pairing];
        if pairing.first == engine {
            update(&mut pairing.tally);
        }
    }
}

impl Standing {
    pub fn forfeited_games(&self) -> u64 {
        self.forfeits.values().sum()
    }

    fn keeps_failing(&self) -> Option<Unearned> {
        Some(Unearned::Failing {
            failures: Failures::among(
                self.tally.games(),
                self.forfeited_games(),
                self.sound_games,
            )?,
            engine: self.name.clone(),
            lost_on_time: self.forfeits.contains_key(Offence::Time.name()),
        })
    }

    pub fn mean_move_seconds(&self) -> f64 {
        self.microseconds as f64 / 1e6 / self.moves.max(1) as f64
    }
}

/// A set of game numbers, as a sparse bitmap: a match may have a hundred million games, and a
/// journal may name any of them.
#[derive(Default)]
struct GameSet {
    words: HashMap<u64, u64>,
}

impl GameSet {
    const WORD_BITS: u64 = u64::BITS as u64;

    fn contains(&self, game: u64) -> bool {
        self.words.get(&(game / Self::WORD_BITS)).is_some_and(|word| word & Self::bit(game) != 0)
    }

    fn insert(&mut self, game: u64) {
        *self.words.entry(game / Self::WORD_BITS).or_default() |= Self::bit(game);
    }

    fn bit(game: u64) -> u64 {
        1 << (game % Self::WORD_BITS)
    }
}
