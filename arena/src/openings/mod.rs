//! Chooses and checks a match's openings, and gives each round its own.

mod packed;
mod random;

use std::path::Path;

use damka_board::Variant;
use damka_openings::{Opening, Suite};
use damka_words::{Result, bail, ensure};
use itertools::Itertools;
use parking_lot::Mutex;

use self::packed::PackedOpening;
use self::random::RandomOpenings;
use crate::schedule::random;

/// Stands for the random openings in a journal. Another series would need another number.
const RANDOM_CHECKSUM: u32 = 1;
/// A pipe may never end.
const MAX_LISTED: usize = 10_000_000;

/// The openings of a match. There is at least one, and all can be played on.
pub struct Openings {
    pub variant: Variant,
    /// It stands for the openings in a journal, wherever their file is kept.
    pub checksum: u32,
    source: Source,
}

enum Source {
    Listed(Vec<PackedOpening>),
    Random(Mutex<RandomOpenings>),
}

#[derive(Default)]
pub struct OpeningList {
    openings: Vec<PackedOpening>,
    checksum: crc32fast::Hasher,
}

impl OpeningList {
    pub fn push(&mut self, opening: &Opening) -> Result<()> {
        let number = self.openings.len() + 1;
        ensure!(number <= MAX_LISTED, TooManyOpenings, most = MAX_LISTED);
        if let Some(ending) = opening.game.status().ending() {
            bail!(OpeningIsOver, number, ending);
        }
        for position in opening.game.positions() {
            self.checksum.update(&position.key().to_le_bytes());
        }
        self.openings.push(PackedOpening::new(&opening.name, &opening.game));
        Ok(())
    }

    /// The list must not be empty.
    pub fn shuffled(self, seed: u64) -> Openings {
        let list = (0..)
            .zip(self.openings)
            .sorted_by_key(|&(place, _)| random(seed, place))
            .map(|(_, opening)| opening)
            .collect_vec();
        Openings {
            variant: list[0].variant,
            checksum: self.checksum.finalize(),
            source: Source::Listed(list),
        }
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
            "random" => {
                let source = Source::Random(RandomOpenings::new(variant, seed).into());
                return Some(Self { variant, checksum: RANDOM_CHECKSUM, source });
            }
            _ => return None,
        };
        let mut list = OpeningList::default();
        for opening in suite.openings(variant) {
            list.push(&opening).expect("the tests play every suite");
        }
        Some(list.shuffled(seed))
    }

    /// `None` if they never run out.
    pub(crate) fn count(&self) -> Option<u64> {
        match &self.source {
            Source::Listed(list) => Some(list.len() as u64),
            Source::Random(_) => None,
        }
    }

    /// A list starts again once it has run out.
    pub(crate) fn of_round(&self, round: u64) -> PackedOpening {
        match &self.source {
            Source::Listed(list) => list[round as usize % list.len()].clone(),
            Source::Random(series) => series.lock().get(round as usize),
        }
    }
}
