//! Keeps the failures of an engine from passing for a measure of its strength.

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
    #[error("{engine} keeps failing: it forfeited {STREAK} games in a row, which are not counted")]
    Streak { engine: String },
    #[error("{engine} keeps failing: it has forfeited {forfeits} of its {games} games")]
    ManyForfeits { engine: String, forfeits: u64, games: u64 },
    #[error("the SPRT has no verdict, since it was the forfeits that took it to a bound")]
    SprtByForfeits,
}

impl Unearned {
    /// The name of the engine that keeps failing.
    pub fn engine(&self) -> Option<&str> {
        match self {
            Self::Streak { engine } | Self::ManyForfeits { engine, .. } => Some(engine),
            Self::SprtByForfeits => None,
        }
    }
}

pub(crate) fn are_too_many(forfeits: u64, games: u64) -> bool {
    forfeits >= MANY && forfeits * GAMES_PER_FORFEIT > games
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

    /// Gives the games, which now count.
    pub(crate) fn end(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.0)
    }
}
