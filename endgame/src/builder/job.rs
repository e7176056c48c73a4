//! The making of one pair of tables: what it needs, what it costs, and doing it.

use std::path::{Path, PathBuf};

use damka_board::raw::Rules;
use damka_board::{Variant, with_rules};
use damka_words::{Error, Result, ensure, error};

use super::pair::Pair;
use super::solve::{Footprint, solve};
use super::store::{Draft, write_file};
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind};

const MEGABYTE: u64 = 1 << 20;
/// The program itself, and what the allocator keeps.
const BASE_MEGABYTES: u64 = 32;
/// For compressing a chapter.
const MEGABYTES_PER_THREAD: u64 = 8;
/// With no cap on memory the cache gets this much, or its least size times [`USUAL_CACHE_FACTOR`].
const USUAL_CACHE_MEGABYTES: u64 = 2048;
const USUAL_CACHE_FACTOR: u64 = 2;

/// A table and its mirror, which are built together.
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
    /// Those for every table of at most `pieces` pieces, with distances, each after all that it needs.
    pub(super) fn up_to(variant: Variant, pieces: u32) -> Vec<Self> {
        let job = |pair| Self { variant, pair, kind: Kind::Distances };
        Pair::up_to(pieces).into_iter().map(job).collect()
    }

    /// The name of its first table.
    pub fn name(&self) -> String {
        self.pair.leader.to_string()
    }

    /// The number of pieces in its tables.
    pub fn pieces(&self) -> u32 {
        self.pair.leader.pieces()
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
        match (self.kind, with_rules!(self.variant, R => R::FLYING_KINGS)) {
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
        self.file_ids().any(|id| FileId { kind: Kind::Distances, ..id }.path(folder).exists())
    }

    /// Whether the file at `path` is whole, and agrees on whether there are distances.
    fn is_sound(&self, path: PathBuf, id: FileId) -> bool {
        let Ok(file) = TableFile::open_at(path, id) else { return false };
        file.has_distances() == (self.kind == Kind::Distances) && file.check().is_ok()
    }

    /// The files to write. The sound ones are left alone, since an engine may have them open.
    pub(super) fn lacking(&self, folder: &Path) -> Vec<FileId> {
        self.file_ids().filter(|&id| !self.is_sound(id.path(folder), id)).collect()
    }

    /// Puts its files in place, if an earlier build has finished them all. Gives whether it had.
    pub(super) fn resume(&self, folder: &Path) -> Result<bool> {
        let lacking = self.lacking(folder);
        if !lacking.iter().all(|&id| self.is_sound(staged_path(&id.path(folder)), id)) {
            return Ok(false);
        }
        lacking.iter().try_for_each(|id| put_in_place(&id.path(folder)))?;
        Ok(true)
    }

    pub(super) fn run(&self, folder: &Path, megabytes: u64, report: Report) -> Result<()> {
        let drafts = self.draft(folder, &folder.join(self.variant.name()), megabytes, report)?;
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
    pub(super) fn draft(
        &self,
        folder: &Path,
        scratch_folder: &Path,
        megabytes: u64,
        report: Report,
    ) -> Result<Vec<Draft>> {
        let Self { variant, pair, kind } = *self;
        let Footprint { fixed, most_cache, .. } = self.footprint();
        let cache_bytes = (megabytes.saturating_mul(MEGABYTE) - fixed).min(most_cache);
        let draft = |material| Draft::new(material, scratch_folder);
        let mut drafts = pair.materials().into_iter().map(draft).collect::<Result<Vec<_>>>()?;
        solve(folder, variant, pair, kind, cache_bytes, &mut |level| {
            drafts.iter_mut().try_for_each(|draft| draft.add(level).map(&mut *report))
        })?;
        Ok(drafts)
    }
}

/// A finished file waits here, beside the file that `path` is or links to, until it has replaced the
/// old one. Windows refuses that while any program has the old one open, and the solving must not be
/// lost.
fn staged_path(path: &Path) -> PathBuf {
    let mut staged = path.canonicalize().unwrap_or_else(|_| path.to_owned()).into_os_string();
    staged.push(".new");
    staged.into()
}

fn put_in_place(path: &Path) -> Result<()> {
    let staged = staged_path(path);
    damka_files::put_in_place(&staged, path)
        .map_err(|cause| error!(TableInUse, cause = Error::from(cause), staged).within(path))
}

/// The megabytes that each job gets. It refuses a `cap`, or a machine, with which one cannot run.
pub(super) fn memory_budget(jobs: &[Job], cap: Option<u64>) -> Result<impl Fn(&Job) -> u64> {
    let free = damka_files::free_megabytes().map_or(u64::MAX, |free| free as u64);
    let available = cap.map_or(free, |cap| cap.min(free));
    if let Some(job) = jobs.iter().max_by_key(|job| job.least_megabytes()) {
        let table = job.name();
        let needed = job.least_megabytes();
        let threads = rayon::current_num_threads();
        ensure!(needed <= available, TooLittleMemory, table, needed, threads, available);
    }
    Ok(move |job: &Job| cap.unwrap_or_else(|| job.usual_megabytes()).min(free))
}

/// How far a build or a check has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The number of pieces in the table that is being worked on.
    pub pieces: u32,
    /// The work done.
    pub done: u64,
    /// All the work, in the same unit.
    pub total: u64,
}

/// Hears how many more of a job's positions are solved.
pub(super) type Report<'a> = &'a mut dyn FnMut(u64);

/// Calls `work` with each job, and turns what it reports into progress.
pub(super) fn run_jobs(
    jobs: &[Job],
    progress: &dyn Fn(Progress),
    work: impl Fn(&Job, Report) -> Result<()>,
) -> Result<()> {
    let total = jobs.iter().map(Job::positions).sum();
    let mut done = 0;
    for job in jobs {
        work(job, &mut |positions| {
            done += positions;
            progress(Progress { pieces: job.pieces(), done, total });
        })?;
    }
    Ok(())
}
