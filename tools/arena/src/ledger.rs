//! Decides which finished games count, records them, and says when a run is to stop.

use crate::entry::Entry;
use crate::error::Error;
use crate::forfeits::{Streak, Unearned};
use crate::journal::Journal;
use crate::openings::Openings;
use crate::results::Results;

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

/// A game that has just ended. Engines are known by their places in the settings.
pub(crate) struct Finished {
    pub(crate) entry: Entry,
    pub(crate) engines: [usize; 2],
    pub(crate) forfeit: Option<Forfeit>,
}

pub(crate) struct Forfeit {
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
    streaks: Vec<Streak>,
    openings: &'a Openings,
    allow_forfeits: bool,
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(
        journal: Journal,
        results: Results,
        openings: &'a Openings,
        allow_forfeits: bool,
    ) -> Self {
        let last_forfeits = vec![None; results.standings.len()];
        let streaks = results.standings.iter().map(|_| Streak::default()).collect();
        Self { journal, results, last_forfeits, streaks, openings, allow_forfeits }
    }

    pub(crate) fn add(
        &mut self,
        Finished { entry, engines, forfeit }: Finished,
    ) -> Result<(), Error> {
        let Some(Forfeit { engine, account }) = forfeit else {
            self.end_streaks(engines)?;
            return self.count(&entry);
        };
        self.last_forfeits[engine] = Some(account);
        if self.allow_forfeits {
            return self.count(&entry);
        }
        self.streaks[engine].add(entry);
        Ok(())
    }

    /// Counts the forfeits that these engines have in hand.
    pub(crate) fn end_streaks(
        &mut self,
        engines: impl IntoIterator<Item = usize>,
    ) -> Result<(), Error> {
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
            let engine = self.results.standings[place].name.clone();
            return Some(Stop::Unearned(Unearned::Streak { engine }));
        }
        if let Some(unearned) = self.results.unearned(self.allow_forfeits) {
            return Some(Stop::Unearned(unearned));
        }
        if self.results.is_finished() {
            return Some(Stop::Finished);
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
