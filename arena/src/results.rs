//! Adds up a match's finished games, and keeps forfeits from passing for a measure of strength.

use std::collections::{BTreeMap, HashMap, HashSet};

use damka_words::{Error, Phrase, Result, ensure, error, phrase};

use crate::ending::Forfeit;
use crate::game_record::GameRecord;
use crate::pentanomial::PairCounts;
use crate::repeats::{DistinctPairs, hash, signature};
use crate::schedule::Schedule;
use crate::settings::{Settings, Shard};
use crate::sprt::Decision;
use crate::stats::Stats;

/// An engine is broken if it has forfeited at least this many games, and that is over one game in
/// [`GAMES_PER_FORFEIT`].
const MANY_FORFEITS: u64 = 5;
const GAMES_PER_FORFEIT: u64 = 10;

/// The results of a match, or of one shard, so far.
pub struct Results {
    pub settings: Settings,
    /// In the order of the engines. The first is the one that the SPRT tests.
    pub standings: Vec<Standing>,
    pub pairings: Vec<Pairing>,
    pub games: u64,
    pub(crate) schedule: Schedule,
    finished: HashSet<u64>,
    /// Each game whose twin is still to come, by the number of its pair.
    unpaired: HashMap<u64, HalfPair>,
    distinct: DistinctPairs,
    /// Those of the first engine's distinct pairs in which no game was forfeited.
    sound_pairs: PairCounts,
}

pub struct Pairing {
    /// Their places in the standings.
    pub engines: [usize; 2],
    pub stats: Stats,
}

struct HalfPair {
    /// Those of the pairing's first engine.
    half_points: u8,
    /// It covers the colours too, so a pair is known by its two in any order.
    signature: u64,
    is_sound: bool,
}

/// One engine's results against all that it met.
#[derive(Clone, Default)]
pub struct Standing {
    pub name: String,
    pub stats: Stats,
    pub forfeits: BTreeMap<String, u64>,
    /// Which game it forfeited last in this run, and how.
    pub(crate) last_forfeit: Option<Phrase>,
    /// The number of its games that neither side forfeited.
    sound_games: u64,
    moves: u64,
    microseconds: u64,
}

impl Results {
    pub(crate) fn new(settings: Settings, shard: Shard, names: &[String]) -> Self {
        let schedule = Schedule::new(&settings, shard);
        let mut standings = vec![Standing::default(); settings.engines.len().max(1)];
        for (standing, name) in standings.iter_mut().zip(names) {
            standing.name.clone_from(name);
        }
        let pairing = |&engines| Pairing { engines, stats: Stats::default() };
        Self {
            settings,
            standings,
            pairings: schedule.pairings.iter().map(pairing).collect(),
            games: 0,
            schedule,
            finished: HashSet::new(),
            unpaired: HashMap::new(),
            distinct: DistinctPairs::default(),
            sound_pairs: PairCounts::default(),
        }
    }

    pub fn planned(&self) -> u64 {
        self.schedule.len()
    }

    pub fn llr(&self) -> Option<f64> {
        Some(self.settings.sprt?.llr(self.standings[0].stats.pairs))
    }

    /// The bound that the SPRT has reached, even if forfeits took it there.
    pub fn bound_reached(&self) -> Option<Decision> {
        self.settings.sprt?.decision(self.standings[0].stats.pairs)
    }

    /// That bound, if the pairs without a forfeit get at least half way to it by themselves.
    pub fn decision(&self) -> Option<Decision> {
        let sprt = self.settings.sprt?;
        self.bound_reached().filter(|&it| sprt.llr(self.sound_pairs) / sprt.bound(it) >= 0.5)
    }

    pub fn is_finished(&self) -> bool {
        self.games >= self.planned() || self.bound_reached().is_some()
    }

    /// Fails if forfeits have made these results. `allow_forfeits` accepts any number of those, but
    /// still no SPRT's verdict that rests on them. `is_final` says that no more games will come.
    pub fn check_forfeits(&self, allow_forfeits: bool, is_final: bool) -> Result<()> {
        for standing in self.standings.iter().filter(|_| !allow_forfeits) {
            let forfeits = standing.forfeited_games();
            let games = standing.stats.games();
            let lost_on_time = standing.forfeits.contains_key(Forfeit::Time.name());
            let cause = if forfeits >= MANY_FORFEITS && forfeits * GAMES_PER_FORFEIT > games {
                phrase!(ManyForfeits, forfeits, games)
            } else if is_final && forfeits > 0 && standing.sound_games == 0 {
                phrase!(OnlyForfeits, forfeits, games)
            } else {
                continue;
            };
            return Err(standing.failure(cause, lost_on_time));
        }
        ensure!(self.bound_reached() == self.decision(), SprtByForfeits);
        Ok(())
    }

    /// Whether the shard's next `pairs` pairs after its last new one have all been played.
    pub(crate) fn ends_in_repeats(&self, pairs: u64) -> bool {
        let Some(last_new) = self.distinct.last_new() else { return false };
        // The furthest is the likeliest to be missing.
        (1..=pairs).rev().all(|steps| {
            let pair = last_new.saturating_add(steps.saturating_mul(self.schedule.shard.count));
            let first_game = pair.saturating_mul(2);
            self.has(first_game) && self.has(first_game | 1)
        })
    }

    pub(crate) fn has(&self, game: u64) -> bool {
        self.finished.contains(&game)
    }

    /// Says whether it counts, which a game does only once and only if it is in the schedule.
    pub(crate) fn add(&mut self, record: &GameRecord) -> bool {
        let Some(game) = self.schedule.game(record.game) else {
            return false;
        };
        if !self.finished.insert(game.number) {
            return false;
        }

        self.games += 1;
        let half_points = [record.white_half_points, 2 - record.white_half_points];
        for (side, engine) in game.engines.into_iter().enumerate() {
            self.standings[engine].add_game(record, side, half_points[side]);
        }

        let this = HalfPair {
            half_points: half_points[game.number as usize % 2],
            signature: hash((game.engines, signature(record, self.settings.variant))),
            is_sound: record.forfeit.is_none(),
        };
        self.pairings[game.pairing].stats.add_game(this.half_points);
        let pair = game.number / 2;
        match self.unpaired.remove(&pair) {
            Some(twin) => self.add_pair(pair, game.pairing, &this, &twin),
            None => _ = self.unpaired.insert(pair, this),
        }
        true
    }

    fn add_pair(&mut self, pair: u64, pairing: usize, one: &HalfPair, other: &HalfPair) {
        let is_new = self.distinct.insert(pair, one.signature ^ other.signature);
        let half_points = one.half_points + other.half_points;
        let Pairing { engines: [first, second], ref mut stats } = self.pairings[pairing];
        stats.add_pair(half_points, is_new);
        self.standings[first].stats.add_pair(half_points, is_new);
        self.standings[second].stats.add_pair(4 - half_points, is_new);
        if first == 0 && is_new && one.is_sound && other.is_sound {
            self.sound_pairs[usize::from(half_points)] += 1;
        }
    }
}

impl Standing {
    pub fn forfeited_games(&self) -> u64 {
        self.forfeits.values().sum()
    }

    pub fn mean_move_seconds(&self) -> f64 {
        self.microseconds as f64 / 1e6 / self.moves.max(1) as f64
    }

    pub(crate) fn failure(&self, mut cause: Phrase, lost_on_time: bool) -> Error {
        let lines = [
            self.last_forfeit.as_ref().map(|game| phrase!(LastForfeitWas, game)),
            lost_on_time.then(|| phrase!(AdviseMargin)),
            Some(phrase!(AdviseAllowForfeits)),
        ];
        for next in lines.into_iter().flatten() {
            cause = phrase!(WithIndentedLine, first = cause, next);
        }
        error!(EngineKeepsFailing, engine = self.name, cause)
    }

    fn add_game(&mut self, record: &GameRecord, side: usize, half_points: u8) {
        self.stats.add_game(half_points);
        self.moves = self.moves.saturating_add(record.moves[side]);
        self.microseconds = self.microseconds.saturating_add(record.microseconds[side]);
        match &record.forfeit {
            None => self.sound_games += 1,
            Some(kind) if half_points == 0 => *self.forfeits.entry(kind.clone()).or_default() += 1,
            Some(_) => {}
        }
    }
}
