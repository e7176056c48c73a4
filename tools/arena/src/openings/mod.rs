//! Chooses and checks a match's openings, and gives each round its own.

mod list;
mod random;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use damka_board::Variant;
use damka_board::raw::describe_ending;
use damka_openings::{BadOpening, Encoding, OpeningReader, Suite};

pub(crate) use self::list::Opening;
use self::list::OpeningList;
use self::random::RandomOpenings;
use crate::error::Error;
use crate::schedule::opening_order;

/// Stands for the random openings in a journal. Another series would need another number.
const RANDOM_FINGERPRINT: u32 = 1;
/// A pipe may never end.
const MAX_LISTED: usize = 10_000_000;

/// The openings of a match. There is at least one, and all can be played on.
pub struct Openings {
    supply: Supply,
    fingerprint: u32,
}

enum Supply {
    Listed { list: OpeningList, order: Vec<usize> },
    Random(Mutex<RandomOpenings>),
}

impl Openings {
    /// `source` is `balanced`, `unbalanced`, `sharp`, `random` or a file. `after_reading` gets a
    /// file's reader, which knows what it has skipped or doubted.
    pub fn load(
        source: &Path,
        variant: Variant,
        encoding: Option<Encoding>,
        seed: u64,
        after_reading: impl FnOnce(&OpeningReader),
    ) -> Result<Self, Error> {
        let built_in = |suite: Suite| suite.openings(variant).into_iter().map(Ok);
        match source.to_str() {
            Some("balanced") => Self::listed(source, built_in(Suite::Balanced), seed),
            Some("unbalanced") => Self::listed(source, built_in(Suite::Unbalanced), seed),
            // A match that was started from a file of one of these names must go on with it.
            Some("sharp") if !source.is_file() => {
                Self::listed(source, built_in(Suite::Sharp), seed)
            }
            Some("random") if !source.is_file() => Ok(Self::random(variant, seed)),
            _ => {
                let mut reader = OpeningReader::open(source, variant, encoding)?;
                let openings = Self::listed(source, &mut reader, seed);
                after_reading(&reader);
                openings
            }
        }
    }

    fn random(variant: Variant, seed: u64) -> Self {
        let series = Mutex::new(RandomOpenings::new(variant, seed));
        Self { supply: Supply::Random(series), fingerprint: RANDOM_FINGERPRINT }
    }

    fn listed(
        source: &Path,
        openings: impl Iterator<Item = Result<damka_openings::Opening, BadOpening>>,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut list = OpeningList::default();
        let mut checksum = crc32fast::Hasher::new();
        for opening in openings {
            let opening = opening.map_err(|cause| Error::file(source, cause))?;
            if list.len() == MAX_LISTED {
                return Err(Error::file(source, format!("it has over {MAX_LISTED} openings")));
            }
            if let Some(ending) = describe_ending(opening.game.status()) {
                let cause = format!("opening {} cannot be played. {ending}", list.len() + 1);
                return Err(Error::file(source, cause));
            }
            for position in opening.game.positions() {
                checksum.update(&position.key().to_le_bytes());
            }
            list.push(&opening.name, &opening.game);
        }
        if list.len() == 0 {
            return Err(Error::file(source, "it holds no positions"));
        }
        let order = opening_order(list.len(), seed);
        Ok(Self { supply: Supply::Listed { list, order }, fingerprint: checksum.finalize() })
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
