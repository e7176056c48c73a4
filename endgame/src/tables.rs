//! Opens one variant's tables and probes them.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use damka_board::raw::{MoveList, Rules, generate, has_capture, with_best_cpu};
use damka_board::{Move, Position, Variant, with_rules};
use damka_words::Error;

use crate::format::block_cache::BlockCache;
use crate::format::contents::expect_random_reads;
use crate::format::file::{Files, TableFile};
use crate::format::id::{FileId, Kind};
use crate::material::{MAX_PIECES, Material};
use crate::value::Value;
use crate::verdict::{Outcome, Verdict};

/// One variant's tables. Probes take no lock. They answer `None` for a position with too many
/// pieces, or if a file that they need is missing or damaged.
pub struct Tables {
    variant: Variant,
    pieces: u32,
    pub(crate) pieces_with_distances: u32,
    pub(crate) files: Files,
    are_all_open: bool,
    /// Why files could not be opened, until [`Tables::take_problems`] is called.
    problems: Mutex<Vec<Error>>,
}

/// A move, and its value for the side that plays it.
#[derive(Clone, Copy)]
pub(crate) struct ValuedMove {
    pub(crate) mv: Move,
    pub(crate) value: Value,
}

impl Tables {
    /// Opens what `folder` holds for `variant`, which may be nothing. Files that cannot be used
    /// are left out; see [`Tables::take_problems`].
    pub fn open(folder: &Path, variant: Variant) -> Self {
        Self::open_up_to(folder, variant, MAX_PIECES)
    }

    /// [`Tables::open`] for tables of at most `pieces` pieces.
    pub fn open_up_to(folder: &Path, variant: Variant, pieces: u32) -> Self {
        let tables = Self::open_for_reading_whole(folder, variant, pieces);
        tables.files.iter().for_each(|file| expect_random_reads(&file.contents));
        tables
    }

    pub(crate) fn open_for_reading_whole(folder: &Path, variant: Variant, most: u32) -> Self {
        let id = |kind, material| FileId { variant, material, kind };
        let exists = |kind, material| id(kind, material).path(folder).exists();
        let largest = Material::up_to(MAX_PIECES)
            .into_iter()
            .rfind(|&it| exists(Kind::Outcomes, it) || exists(Kind::Distances, it));
        let pieces = largest.map_or(0, Material::pieces).min(most);

        let mut pieces_with_distances = pieces;
        let mut files = Files::new();
        let mut problems = Vec::new();
        for material in Material::up_to(pieces) {
            let mut add = |kind| {
                let opened = TableFile::open(folder, id(kind, material));
                let file = opened.map_err(|problem| problems.push(problem)).ok()?;
                let has_distances = file.has_distances();
                files.insert(file);
                Some(has_distances)
            };
            let has_distances = add(Kind::Outcomes);
            if has_distances == Some(true) || exists(Kind::Distances, material) {
                add(Kind::Distances);
            } else if has_distances == Some(false) {
                pieces_with_distances = pieces_with_distances.min(material.pieces() - 1);
            }
        }
        let are_all_open = problems.is_empty();
        Self {
            variant,
            pieces,
            pieces_with_distances,
            files,
            are_all_open,
            problems: problems.into(),
        }
    }

    /// Their variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The most pieces that any table has, or 0 if there is none.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The most pieces up to which no table was built without distances.
    pub fn pieces_with_distances(&self) -> u32 {
        self.pieces_with_distances
    }

    /// The files found missing, damaged or wrongly named since the last call. Damage to a file's
    /// data is found only when a probe reads that part.
    pub fn take_problems(&self) -> Vec<Error> {
        let mut problems = std::mem::take(&mut *self.problems());
        problems.extend(self.files.iter().filter_map(TableFile::take_damage));
        problems
    }

    /// Whether no file has been found missing or damaged so far.
    pub fn are_whole(&self) -> bool {
        self.are_all_open && !self.files.iter().any(TableFile::is_damaged)
    }

    pub(crate) fn problems(&self) -> MutexGuard<'_, Vec<Error>> {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Win, draw or loss, with no move limits.
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.value(Kind::Outcomes, position).map(Value::outcome)
    }

    /// The outcome with its distance, with no move limits.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        self.value(Kind::Distances, position).map(Value::verdict)
    }

    /// [`Tables::outcome`] for a position in which both sides have a piece and no capture is due.
    #[inline(always)]
    pub fn quiet_outcome(&self, position: &Position) -> Option<Outcome> {
        Some(self.stored_value(Kind::Outcomes, position)?.outcome())
    }

    /// The same through a cache, for a thread that asks about many similar positions.
    #[inline(always)]
    pub fn cached_outcome(&self, position: &Position, cache: &mut BlockCache) -> Option<Outcome> {
        let (file, index) = self.place_of(Kind::Outcomes, position)?;
        Some(file.cached_value(index, cache)?.outcome())
    }

    /// [`Tables::verdict`] through a cache.
    pub fn cached_verdict(&self, position: &Position, cache: &mut BlockCache) -> Option<Verdict> {
        let stored = &mut |quiet: &Position| {
            with_best_cpu(
                #[inline(always)]
                || {
                    let (file, index) = self.place_of(Kind::Distances, quiet)?;
                    file.cached_value(index, cache)
                },
            )
        };
        with_rules!(self.variant, R => self.probe::<R>(position, stored)).map(Value::verdict)
    }

    /// The legal moves, best first.
    pub(crate) fn valued_moves(&self, position: &Position) -> Option<Vec<ValuedMove>> {
        let mut moves = Vec::new();
        for mv in position.legal_moves(self.variant) {
            let value = self.value(Kind::Distances, &position.after(mv))?.backed_up();
            moves.push(ValuedMove { mv, value });
        }
        moves.sort_by_key(|valued| Reverse(valued.value.preference()));
        Some(moves)
    }

    pub(crate) fn value(&self, kind: Kind, position: &Position) -> Option<Value> {
        let stored = &mut |quiet: &Position| self.stored_value(kind, quiet);
        with_rules!(self.variant, R => self.probe::<R>(position, stored))
    }

    /// The files hold only quiet positions, so captures are played out first.
    fn probe<R: Rules>(
        &self,
        position: &Position,
        stored: &mut impl FnMut(&Position) -> Option<Value>,
    ) -> Option<Value> {
        if position.piece_count() > self.pieces || position.opponent().is_empty() {
            return None;
        }
        if position.own().is_empty() {
            return Some(Value::NO_MOVE);
        }
        if !has_capture::<R>(position) {
            return stored(position);
        }
        let mut captures = MoveList::new();
        generate::<R>(position, &mut captures);
        captures.iter().try_fold(Value::NO_MOVE, |best, &capture| {
            Some(best.better(self.probe::<R>(&position.after(capture), stored)?.backed_up()))
        })
    }

    #[inline(always)]
    fn stored_value(&self, kind: Kind, position: &Position) -> Option<Value> {
        let (file, index) = self.place_of(kind, position)?;
        file.value(index)
    }

    #[inline(always)]
    fn place_of(&self, kind: Kind, position: &Position) -> Option<(&TableFile, usize)> {
        let position = position.as_black();
        let material = Material::of(&position);
        Some((self.files.get(kind, material)?, material.index_of(&position)))
    }
}
