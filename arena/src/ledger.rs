//! Decides which finished games count, records them, and says when a run is to stop.

use std::collections::HashMap;
use std::iter::Peekable;

use crate::entry::Entry;
use crate::error::Error;
use crate::forfeits::{Failures, Streak, Unearned};
use crate::journal::Journal;
use crate::openings::Openings;
use crate::results::Results;
use crate::schedule::Fixtures;

/// A match stops only after at least this many rounds of repeats, so a short one never does.
const MIN_REPEATED_ROUNDS: u64 = 50;
/// The same where the clock or chance has a say, since a new game may then come at any time.
const MIN_REPEATED_ROUNDS_BY_CHANCE: u64 = 1000;

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// All the games have been played, or the SPRT has decided.
    Finished,
    /// Every opening has been played again, and gave no new pair.
    OnlyRepeats,
    Unearned(Unearned),
    Interrupted,
}

/// A game that has just ended.
pub(crate) struct Finished {
    pub(crate) entry: Entry,
    pub(crate) forfeit: Option<Forfeit>,
}

pub(crate) struct Forfeit {
    /// The place of the loser in the settings.
    pub(crate) engine: usize,
    /// Says in which game and how.
    pub(crate) account: String,
}

/// The games that are finished.
pub(crate) struct Ledger<'a> {
    journal: Journal,
    pub(crate) results: Results,
    /// The account of each engine's latest forfeit in this run.
    pub(crate) last_forfeits: Vec<Option<String>>,
    /// The schedule, from the first game that is not finished.
    unfinished: Peekable<Fixtures<'a>>,
    /// The forfeits after that game, by number. Crashes end sooner than sound games, so they have
    /// to wait for their turn, or they would seem to come in streaks and in great numbers.
    waiting: HashMap<u64, (Entry, Forfeit)>,
    streaks: Vec<Streak>,
    openings: &'a Openings,
    allow_forfeits: bool,
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(
        journal: Journal,
        results: Results,
        fixtures: Fixtures<'a>,
        openings: &'a Openings,
        allow_forfeits: bool,
    ) -> Self {
        let last_forfeits = vec![None; results.standings.len()];
        let streaks = results.standings.iter().map(|_| Streak::default()).collect();
        Self {
            journal,
            results,
            last_forfeits,
            unfinished: fixtures.peekable(),
            waiting: HashMap::new(),
            streaks,
            openings,
            allow_forfeits,
        }
    }

    pub(crate) fn add(&mut self, Finished { entry, forfeit }: Finished) -> Result<(), Error> {
        match forfeit {
            Some(forfeit) => _ = self.waiting.insert(entry.game, (entry, forfeit)),
            None => self.count(&entry)?,
        }
        self.follow_schedule()
    }

    /// Goes through the finished games in the schedule's order, and counts the forfeits that turn
    /// out to be no part of a long streak.
    fn follow_schedule(&mut self) -> Result<(), Error> {
        while let Some(&fixture) = self.unfinished.peek() {
            if let Some((entry, Forfeit { engine, account })) = self.waiting.remove(&fixture.number)
            {
                self.last_forfeits[engine] = Some(account);
                self.streaks[engine].add(entry);
                if self.allow_forfeits {
                    self.end_streaks([engine])?;
                } else if self.streaks[engine].is_too_long() {
                    return Ok(());
                }
            } else if self.results.has(fixture.number) {
                self.end_streaks([fixture.white, fixture.black])?;
            } else {
                return Ok(());
            }
            self.unfinished.next();
        }
        self.end_streaks(0..self.streaks.len())
    }

    /// Counts the forfeits that these engines have in hand.
    fn end_streaks(&mut self, engines: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        for engine in engines {
            for entry in self.streaks[engine].end() {
                self.count(&entry)?;
            }
        }
        Ok(())
    }

    fn count(&mut self, entry: &Entry) -> Result<(), Error> {
        // A game that ends after the SPRT's decision could undo it.
        if !self.results.is_finished() {
            self.journal.append(entry)?;
            self.results.add(entry);
        }
        Ok(())
    }

    pub(crate) fn reason_to_stop(&self) -> Option<Stop> {
        if let Some(place) = self.streaks.iter().position(Streak::is_too_long) {
            return Some(Stop::Unearned(Unearned::Failing {
                engine: self.results.standings[place].name.clone(),
                failures: Failures::Streak,
                lost_on_time: self.streaks[place].has_loss_on_time(),
            }));
        }
        let is_finished = self.results.is_finished();
        match self.results.unearned(self.allow_forfeits) {
            Some(Unearned::Failing { failures: Failures::NoSoundGame { .. }, .. })
                if !is_finished => {}
            Some(unearned) => return Some(Stop::Unearned(unearned)),
            None if is_finished => return Some(Stop::Finished),
            None => {}
        }
        // Settings cannot prove that an engine will repeat itself, so the games have to show it.
        let min_rounds = if self.results.settings.play_may_vary() {
            MIN_REPEATED_ROUNDS_BY_CHANCE
        } else {
            MIN_REPEATED_ROUNDS
        };
        let pairs = self.openings.count()?.max(min_rounds) * self.results.pairings.len() as u64;
        self.results.ends_in_repeats(pairs).then_some(Stop::OnlyRepeats)
    }
}
