//! The making of one pair of tables: what it needs, what it costs, and doing it.

use std::path::{Path, PathBuf};

use damka_board::Variant;
use damka_words::{Error, bail};

use super::pair::Pair;
use super::solve::{Footprint, Task, solve};
use super::store::{Draft, Scratch, put_in_place, staged_path, write_file};
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind};
use crate::format::summary::LongestWin;

const MEGABYTE: u64 = 1 << 20;
/// The program itself, and what the allocator keeps.
const BASE_MEGABYTES: u64 = 32;
/// For compressing a chapter.
const MEGABYTES_PER_THREAD: u64 = 8;
/// With no cap on memory the cache gets this much, or its least size times [`USUAL_CACHE_FACTOR`].
const USUAL_CACHE_MEGABYTES: u64 = 2048;
const USUAL_CACHE_FACTOR: u64 = 2;

/// A table and its mirror, which are built together. Not part of the stable interface.
#[derive(Clone, Copy)]
pub struct Job {
    pub(super) variant: Variant,
    pub(super) pair: Pair,
    pub(super) kind: Kind,
}

/// Bytes for each thousand indices, rounded up from tables of six and seven pieces.
struct Density {
    files: u64,
    scratch: u64,
}

impl Job {
    /// The name of its first table.
    pub fn name(&self) -> String {
        self.pair.leader.to_string()
    }

    /// The number of pieces in its tables.
    pub fn pieces(&self) -> u32 {
        self.pair.pieces()
    }

    /// The number of positions in its tables.
    pub fn positions(&self) -> u64 {
        self.pair.materials().iter().map(|material| material.position_count()).sum()
    }

    /// The jobs whose files it reads.
    pub fn needs(&self) -> Vec<Self> {
        let mut leaders: Vec<_> = self.pair.needs().iter().map(|it| it.leader()).collect();
        leaders.dedup();
        leaders.into_iter().map(|leader| Self { pair: Pair { leader }, ..*self }).collect()
    }

    /// The files that it writes into `folder`.
    pub fn files(&self, folder: &Path) -> Vec<PathBuf> {
        self.file_ids().map(|id| id.path(folder)).collect()
    }

    fn file_ids(&self) -> impl Iterator<Item = FileId> {
        let Self { variant, pair, kind } = *self;
        pair.materials().into_iter().flat_map(move |material| {
            kind.with_lesser().iter().map(move |&kind| FileId { variant, material, kind })
        })
    }

    /// About how large its files are.
    pub fn bytes(&self) -> u64 {
        self.pair.index_count() * self.density().files / 1000
    }

    /// About how much more disk space it takes while it runs.
    pub fn scratch_bytes(&self) -> u64 {
        self.pair.index_count() * self.density().scratch / 1000
    }

    fn density(&self) -> Density {
        // Flying kings mean more captures and more draws, and both compress well.
        let kings_fly = match self.variant {
            Variant::Russian | Variant::Brazilian | Variant::Pool => true,
            Variant::English => false,
        };
        match (self.kind, kings_fly) {
            (Kind::Distances, true) => Density { files: 175, scratch: 1200 },
            (Kind::Distances, false) => Density { files: 350, scratch: 2400 },
            (Kind::Outcomes, _) => Density { files: 30, scratch: 400 },
        }
    }

    /// The least memory with which it runs on the current rayon pool.
    pub fn least_megabytes(&self) -> u64 {
        let footprint = self.footprint();
        (footprint.fixed + footprint.least_cache).div_ceil(MEGABYTE)
    }

    /// The most memory that it takes on the current rayon pool if it has no cap.
    pub fn usual_megabytes(&self) -> u64 {
        let Footprint { fixed, least_cache, most_cache } = self.footprint();
        let cache = (USUAL_CACHE_MEGABYTES * MEGABYTE).max(USUAL_CACHE_FACTOR * least_cache);
        (fixed + cache.min(most_cache).max(least_cache)).div_ceil(MEGABYTE)
    }

    fn footprint(&self) -> Footprint {
        let threads = rayon::current_num_threads();
        let mut footprint = Footprint::of(self.pair, threads);
        let mapped_indices: usize = self.pair.needs().iter().map(|it| it.index_count()).sum();
        footprint.fixed += mapped_indices as u64 * self.density().files / 1000;
        footprint.fixed += (BASE_MEGABYTES + threads as u64 * MEGABYTES_PER_THREAD) * MEGABYTE;
        footprint
    }

    /// Whether `folder` has a file of distances for one of its tables, sound or not.
    pub(super) fn has_distances_in(&self, folder: &Path) -> bool {
        let with_distances = Self { kind: Kind::Distances, ..*self };
        with_distances.file_ids().any(|id| id.kind == Kind::Distances && id.path(folder).exists())
    }

    /// Whether all its files are in `folder`, are sound, and agree on whether there are distances.
    pub(super) fn is_done(&self, folder: &Path) -> bool {
        self.file_ids().all(|id| self.is_sound(id.path(folder), id))
    }

    fn is_sound(&self, path: PathBuf, id: FileId) -> bool {
        let is_as_wanted = |file: TableFile| file.has_distances() == (self.kind == Kind::Distances);
        TableFile::check_at(path, id).is_ok_and(is_as_wanted)
    }

    /// The files to write. The sound ones are left alone, since an engine may have them open.
    fn lacking(&self, folder: &Path) -> Vec<FileId> {
        self.file_ids().filter(|&id| !self.is_sound(id.path(folder), id)).collect()
    }

    /// Puts its files in place, if an earlier build has finished them all. Gives whether it had.
    pub(super) fn resume(&self, folder: &Path) -> Result<bool, Error> {
        let lacking = self.lacking(folder);
        if !lacking.iter().all(|&id| self.is_sound(staged_path(&id.path(folder)), id)) {
            return Ok(false);
        }
        lacking.iter().try_for_each(|id| put_in_place(&id.path(folder)))?;
        Ok(true)
    }

    /// Solves and saves its tables. `report` hears of the positions that each step has solved.
    pub(super) fn run(
        &self,
        folder: &Path,
        megabytes: u64,
        report: &mut dyn FnMut(u64),
    ) -> Result<(), Error> {
        let scratch = Scratch::new(&folder.join(self.variant.name()))?;
        let drafts = self.draft(folder, &scratch, megabytes, report)?;
        let lacking = self.lacking(folder);
        for draft in drafts {
            for &id in lacking.iter().filter(|id| id.material == draft.material) {
                let path = staged_path(&id.path(folder));
                write_file(&path, id, &draft, self.kind == Kind::Distances)?;
            }
        }
        lacking.iter().try_for_each(|id| put_in_place(&id.path(folder)))
    }

    /// Solves its tables. `megabytes` is at least [`Job::least_megabytes`].
    pub(super) fn draft<'a>(
        &self,
        folder: &Path,
        scratch: &'a Scratch,
        megabytes: u64,
        report: &mut dyn FnMut(u64),
    ) -> Result<Vec<Draft<'a>>, Error> {
        let Self { variant, pair, kind } = *self;
        let Footprint { fixed, most_cache, .. } = self.footprint();
        let cache_bytes = (megabytes.saturating_mul(MEGABYTE) - fixed).min(most_cache);
        let mut drafts: Vec<Draft> =
            pair.materials().into_iter().map(|material| Draft::new(material, scratch)).collect();
        solve(Task { folder, variant, pair, kind, cache_bytes }, &mut |level| {
            for draft in &mut drafts {
                report(draft.add(level)?);
            }
            Ok(())
        })?;
        if kind == Kind::Outcomes {
            for draft in &mut drafts {
                draft.summary.longest_win = LongestWin::default();
            }
        }
        Ok(drafts)
    }
}

/// How much memory each job gets.
#[derive(Clone, Copy)]
pub(super) struct MemoryBudget {
    /// The user's, in megabytes.
    cap: Option<u64>,
    free: u64,
}

impl MemoryBudget {
    /// Refuses a cap, or a machine, with which one of `jobs` cannot run.
    pub(super) fn new(jobs: &[Job], cap: Option<u64>) -> Result<Self, Error> {
        let free = damka_files::free_megabytes().map_or(u64::MAX, |free| free as u64);
        let available = cap.map_or(free, |cap| cap.min(free));
        match jobs.iter().max_by_key(|job| job.least_megabytes()) {
            Some(job) if job.least_megabytes() > available => {
                let (needed, threads) = (job.least_megabytes(), rayon::current_num_threads());
                bail!(TooLittleMemory, table = job.name(), needed, threads, available)
            }
            _ => Ok(Self { cap, free }),
        }
    }

    pub(super) fn megabytes_for(self, job: &Job) -> u64 {
        self.cap.unwrap_or_else(|| job.usual_megabytes()).min(self.free)
    }
}
