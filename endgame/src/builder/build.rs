//! Builds the tables that a folder lacks.

use std::path::{Path, PathBuf};

use damka_board::Variant;
use damka_files::{FolderLock, has_leftovers};
use damka_words::{Context, Result, bail, ensure, error};

use super::job::{Job, Progress, memory_budget, run_jobs};
use super::pair::Pair;
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind};
use crate::material::{MAX_PIECES, MIN_PIECES, Material};

/// Where tables are kept unless another folder is named: `endgames` in `DAMKA_HOME`, or else in
/// the user's data folder.
pub fn default_folder() -> PathBuf {
    damka_files::damka_home().join("endgames")
}

/// Builds the tables of up to `pieces` pieces that `folder` lacks, on the current rayon pool.
/// Sound files are kept, and damaged ones are made again. It does not start if memory or disk space
/// is short.
pub fn build(
    folder: &Path,
    variant: Variant,
    pieces: u32,
    progress: &dyn Fn(Progress),
) -> Result<()> {
    Build::new(folder, Selection::up_to(variant, pieces)?).run(None, progress)
}

/// The tables that are wanted.
pub struct Selection {
    variant: Variant,
    jobs: Vec<Job>,
    /// Other processes may be building other tables in the same folder.
    is_one_of_many: bool,
}

impl Selection {
    /// Every table of at most `pieces` pieces.
    pub fn up_to(variant: Variant, pieces: u32) -> Result<Self> {
        let allowed = MIN_PIECES..=MAX_PIECES;
        ensure!(allowed.contains(&pieces), TablePieces, pieces, most = MAX_PIECES);
        Ok(Self { variant, jobs: Job::up_to(variant, pieces), is_one_of_many: false })
    }

    /// One table and its mirror.
    pub fn only(variant: Variant, name: &str) -> Result<Self> {
        let material = Material::named(&name.trim().to_ascii_lowercase())
            .ok_or_else(|| error!(UnknownTable, name, most = MAX_PIECES))?;
        let job = Job { variant, pair: Pair { leader: material.leader() }, kind: Kind::Distances };
        Ok(Self { variant, jobs: vec![job], is_one_of_many: true })
    }

    /// The same tables with win, draw and loss alone.
    #[must_use]
    pub fn without_distances(mut self) -> Self {
        for job in &mut self.jobs {
            job.kind = Kind::Outcomes;
        }
        self
    }

    /// Each comes after all that it needs.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }
}

/// What a folder lacks of a selection.
pub struct Build {
    folder: PathBuf,
    undone: Selection,
}

impl Build {
    /// Reads all the selection's files, to see which are sound.
    pub fn new(folder: &Path, mut selection: Selection) -> Self {
        // Distances that are there are kept up, and so are those of all smaller sizes.
        let all = Job::up_to(selection.variant, MAX_PIECES);
        let largest = all.iter().rfind(|job| job.has_distances_in(folder)).map_or(0, Job::pieces);
        for job in &mut selection.jobs {
            if job.pieces() < largest || job.has_distances_in(folder) {
                job.kind = Kind::Distances;
            }
        }
        selection.jobs.retain(|job| !job.lacking(folder).is_empty());
        Self { folder: folder.to_owned(), undone: selection }
    }

    /// About how many bytes it will add.
    pub fn bytes(&self) -> u64 {
        self.undone.jobs.iter().map(Job::bytes).sum()
    }

    /// Builds on the current rayon pool, in at most `megabytes` of memory.
    pub fn run(&self, megabytes: Option<u64>, progress: &dyn Fn(Progress)) -> Result<()> {
        let jobs = &self.undone.jobs;
        let variant_folder = self.folder.join(self.undone.variant.name());
        if jobs.is_empty() {
            if has_leftovers(&variant_folder) {
                // Taking the lock clears them. If it is refused, they may be another build's.
                let _ = self.lock(&variant_folder);
            }
            return Ok(());
        }
        let megabytes_for = memory_budget(jobs, megabytes)?;
        if self.undone.is_one_of_many {
            jobs.iter().try_for_each(|job| self.check_needs(job))?;
        }
        let _lock = self.lock(&variant_folder)?;
        let mut unsolved = Vec::new();
        for job in jobs {
            if !job.resume(&self.folder)? {
                unsolved.push(*job);
            }
        }
        let free_bytes = fs4::available_space(&variant_folder).within(&variant_folder)?;
        self.check_disk_space(&unsolved, free_bytes)?;
        run_jobs(&unsolved, progress, |job, report| {
            job.run(&self.folder, megabytes_for(job), report)
        })
    }

    fn check_needs(&self, job: &Job) -> Result<()> {
        for material in job.pair.needs() {
            let id = FileId { variant: job.variant, material, kind: job.kind };
            if let Err(cause) = TableFile::open(&self.folder, id) {
                bail!(BuildFirst, cause, needed = material.leader().to_string(), name = job.name());
            }
        }
        Ok(())
    }

    fn lock(&self, folder: &Path) -> Result<FolderLock> {
        let take = if self.undone.is_one_of_many { FolderLock::share } else { FolderLock::claim };
        take(folder).within(folder)
    }

    fn check_disk_space(&self, jobs: &[Job], free_bytes: u64) -> Result<()> {
        let files: u64 = jobs.iter().map(Job::bytes).sum();
        let scratch = jobs.iter().map(Job::scratch_bytes).max().unwrap_or(0);
        if files + scratch <= free_bytes {
            return Ok(());
        }
        let [files, scratch] = [files, scratch].map(|bytes| bytes.div_ceil(1_000_000));
        let free = free_bytes / 1_000_000;
        Err(error!(TooLittleDisk, files, scratch, free).within(&self.folder))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_disk_must_have_room_for_the_files_and_the_scratch_space() {
        let folder = tempfile::tempdir().unwrap();
        let build = Build::new(folder.path(), Selection::up_to(Variant::Russian, 5).unwrap());
        let jobs = build.undone.jobs();
        let refusal = build.check_disk_space(jobs, build.bytes()).unwrap_err().to_string();
        assert!(refusal.contains("MB more while they are built"), "{refusal}");
        build.check_disk_space(jobs, 3 * build.bytes()).unwrap();
    }
}
