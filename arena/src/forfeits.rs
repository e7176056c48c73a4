//! Keeps the failures of an engine from passing for a measure of its strength.

use crate::contestant::Offence;
use crate::entry::Entry;

/// An engine that forfeits this many games in a row is broken.
const STREAK: usize = 3;
/// So is one that has forfeited at least this many games, if that is over one game in
/// [`GAMES_PER_FORFEIT`].
const MANY: u64 = 5;
const GAMES_PER_FORFEIT: u64 = 10;

/// Why the results of a match say nothing of the engines' strength.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unearned {
    /// `lost_on_time` if some of its forfeits were for time.
    #[error("{engine} keeps failing: {failures}")]
    Failing { engine: String, failures: Failures, lost_on_time: bool },
    #[error("the SPRT has no verdict, since it was the forfeits that took it to a bound")]
    SprtByForfeits,
}

/// What shows that an engine keeps failing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failures {
    #[error("it forfeited {STREAK} games in a row, which are not counted")]
    Streak,
    #[error("it has forfeited {forfeits} of its {games} games")]
    Many { forfeits: u64, games: u64 },
    /// Further games can mend this, so it does not stop a match.
    #[error("it has forfeited {forfeits} of its {games} games, and played none to the end")]
    NoSoundGame { forfeits: u64, games: u64 },
}

impl Failures {
    /// `sound_games` are those of the engine's `games` that neither side forfeited.
    pub(crate) fn among(games: u64, forfeits: u64, sound_games: u64) -> Option<Self> {
        if forfeits >= MANY && forfeits * GAMES_PER_FORFEIT > games {
            return Some(Self::Many { forfeits, games });
        }
        (forfeits > 0 && sound_games == 0).then_some(Self::NoSoundGame { forfeits, games })
    }
}

/// The games that an engine has forfeited since its last sound one. They are kept out of the
/// journal until it has played another, so that they are played again if it turns out to be broken.
#[derive(Default)]
pub(crate) struct Streak(Vec<Entry>);

impl Streak {
    pub(crate) fn add(&mut self, forfeited: Entry) {
        self.0.push(forfeited);
    }

    pub(crate) fn is_too_long(&self) -> bool {
        self.0.len() >= STREAK
    }

    pub(crate) fn has_loss_on_time(&self) -> bool {
        self.0.iter().any(|entry| entry.forfeit.as_deref() == Some(Offence::Time.name()))
    }

    /// Gives the games, which now count.
    pub(crate) fn end(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.0)
    }
}
