//! Chooses and checks a match's openings, and gives each round its own.

mod list;
mod random;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use damka_board::Variant;
use damka_board::raw::describe_ending;
use damka_openings::Suite;

pub(crate) use self::list::Opening;
use self::list::OpeningList;
use self::random::RandomOpenings;
use crate::schedule::opening_order;

/// Stands for the random openings in a journal. Another series would need another number.
const RANDOM_FINGERPRINT: u32 = 1;
/// A pipe may never end.
const MAX_LISTED: usize = 10_000_000;

/// The openings of a match. There is at least one, and all can be played on.
pub struct Openings {
    variant: Variant,
    supply: Supply,
    fingerprint: u32,
}

enum Supply {
    Listed { list: OpeningList, order: Vec<usize> },
    Random(Mutex<RandomOpenings>),
}

/// Openings on their way into a match.
#[derive(Default)]
pub struct OpeningsBuilder {
    list: OpeningList,
    checksum: crc32fast::Hasher,
}

/// An opening that a match cannot take.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnfitOpening(String);

impl OpeningsBuilder {
    /// All must be of one variant.
    pub fn push(&mut self, opening: &damka_openings::Opening) -> Result<(), UnfitOpening> {
        if self.list.len() == MAX_LISTED {
            return Err(UnfitOpening(format!("it has over {MAX_LISTED} openings")));
        }
        if let Some(ending) = describe_ending(opening.game.status()) {
            let number = self.list.len() + 1;
            return Err(UnfitOpening(format!("opening {number} cannot be played. {ending}")));
        }
        for position in opening.game.positions() {
            self.checksum.update(&position.key().to_le_bytes());
        }
        self.list.push(&opening.name, &opening.game);
        Ok(())
    }

    /// `None` if there is no opening.
    pub fn shuffled(self, seed: u64) -> Option<Openings> {
        let Self { list, checksum } = self;
        let variant = (list.len() > 0).then(|| list.get(0).game.variant())?;
        let order = opening_order(list.len(), seed);
        let supply = Supply::Listed { list, order };
        Some(Openings { variant, supply, fingerprint: checksum.finalize() })
    }
}

impl Openings {
    /// `None` unless `name` is `balanced`, `unbalanced`, `sharp` or `random`.
    pub fn built_in(name: &Path, variant: Variant, seed: u64) -> Option<Self> {
        let suite = match name.to_str()? {
            "balanced" => Suite::Balanced,
            "unbalanced" => Suite::Unbalanced,
            // A match that was started from a file of one of the other names must go on with it.
            _ if name.is_file() => return None,
            "sharp" => Suite::Sharp,
            "random" => return Some(Self::random(variant, seed)),
            _ => return None,
        };
        let mut builder = OpeningsBuilder::default();
        for opening in suite.openings(variant) {
            builder.push(&opening).expect("the tests play every suite");
        }
        builder.shuffled(seed)
    }

    fn random(variant: Variant, seed: u64) -> Self {
        let series = Mutex::new(RandomOpenings::new(variant, seed));
        Self { variant, supply: Supply::Random(series), fingerprint: RANDOM_FINGERPRINT }
    }

    /// The rules of the match.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// A checksum that stands for the openings in a journal, wherever their file is kept.
    pub fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// `None` if they never run out.
    pub(crate) fn count(&self) -> Option<u64> {
        match &self.supply {
            Supply::Listed { list, .. } => Some(list.len() as u64),
            Supply::Random(_) => None,
        }
    }

    /// A list starts again once it has run out.
    pub(crate) fn of_round(&self, round: u64) -> Opening {
        match &self.supply {
            Supply::Listed { list, order } => {
                list.get(order[(round % order.len() as u64) as usize])
            }
            Supply::Random(series) => {
                series.lock().unwrap_or_else(PoisonError::into_inner).get(round as usize)
            }
        }
    }
}
