//! Checks finished tables by solving each again, from the files of those that it needs.

use std::path::Path;

use damka_board::Variant;
use damka_words::{Error, Result, error};
use rayon::prelude::*;

use super::job::{Job, Progress, Report, memory_budget, run_jobs};
use super::sample::{check_sample, stored_position};
use super::store::Draft;
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind};
use crate::format::runs::BLOCK_LENGTH;
use crate::material::MAX_PIECES;
use crate::tables::Tables;

/// The builder would repeat a mistake of its own, so this many positions are also checked by the
/// move generator that the engine plays with.
const SAMPLE_SIZE: u64 = 100_000;

/// Which values [`verify`] checks.
#[derive(Clone, Copy, Debug)]
pub enum Check {
    /// This many random positions, against their successors.
    Sample(u64),
    /// All of them, by solving each table again. That takes the time and the scratch space of a
    /// build, and at most this many megabytes of memory.
    Whole(Option<u64>),
}

/// Checks every file's checksums, and then the values. Gives the number of pieces that the tables
/// reach, or what is wrong with them.
pub fn verify(
    folder: &Path,
    variant: Variant,
    check: Check,
    progress: &dyn Fn(Progress),
) -> Result<u32, Vec<Error>> {
    let tables = Tables::open_for_reading_whole(folder, variant, MAX_PIECES);
    let pieces = tables.pieces();
    if pieces == 0 {
        return Err(vec![error!(NoTablesInFolder).within(folder.join(variant.name()))]);
    }
    let mut faults = tables.take_problems();
    faults.extend(tables.files.iter().filter_map(|file| file.check().err()));
    if !faults.is_empty() {
        return Err(faults);
    }
    // The pages that were read would count toward the memory that the solving may take.
    drop(tables);
    let checked = match check {
        Check::Sample(size) => check_sample(folder, variant, size, progress),
        Check::Whole(cap) => check_jobs(folder, Job::up_to(variant, pieces), cap, progress)
            .and_then(|()| check_sample(folder, variant, SAMPLE_SIZE, &|_| {})),
    };
    checked.map(|()| pieces).map_err(|fault| vec![fault])
}

/// It stops at the first fault, since the tables after it depend on it.
fn check_jobs(
    folder: &Path,
    mut jobs: Vec<Job>,
    cap: Option<u64>,
    progress: &dyn Fn(Progress),
) -> Result<()> {
    for job in jobs.iter_mut().filter(|job| !job.has_distances_in(folder)) {
        job.kind = Kind::Outcomes;
    }
    let megabytes_for = memory_budget(&jobs, cap)?;
    run_jobs(&jobs, progress, |job, report| check_job(folder, job, megabytes_for(job), report))
}

fn check_job(folder: &Path, job: &Job, megabytes: u64, report: Report) -> Result<()> {
    let beside_tables = folder.join(job.variant.name());
    let is_writable = tempfile::tempfile_in(&beside_tables).is_ok();
    let scratch_folder = if is_writable { beside_tables } else { std::env::temp_dir() };
    for draft in job.draft(folder, &scratch_folder, megabytes, report)? {
        for &kind in job.kind.with_lesser() {
            let id = FileId { variant: job.variant, material: draft.material, kind };
            let file = TableFile::open(folder, id)?;
            draft.chapters().try_for_each(|chapter| check_chapter(&draft, chapter, &file))?;
            if file.header.summary != draft.summary.as_stored(file.has_distances()) {
                return Err(error!(WrongTotals).within(file.path));
            }
        }
    }
    Ok(())
}

fn check_chapter(draft: &Draft, chapter: usize, file: &TableFile) -> Result<()> {
    let FileId { variant, material, kind } = file.id;
    draft.for_each_block(chapter, |block, stretches| {
        let Some(last) = stretches.last() else { return Ok(()) };
        let first_index = block * BLOCK_LENGTH;
        let stored = file.decode(first_index..first_index + last.last() + 1, |value| value)?;
        for stretch in stretches {
            let expected = kind.stores(stretch.value());
            for offset in (stretch.first()..=stretch.last()).filter(|&it| stored[it] != expected) {
                if let Some(position) = stored_position(variant, material, first_index + offset) {
                    return Err(file.disagreement(&position));
                }
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builder::store::write_file;
    use crate::builder::{Selection, build};

    /// Replaces one Russian file by a sound one with the English values and Russian totals.
    fn falsify(folder: &Path, kind: Kind) {
        build(folder, Variant::English, 3, &|_| {}).unwrap();
        let job = Selection::only(Variant::English, "0m2k-0m1k").unwrap().jobs()[0];
        let mut drafts = job.draft(folder, folder, job.least_megabytes(), &mut |_| {}).unwrap();
        let id = FileId { variant: Variant::Russian, material: drafts[0].material, kind };
        drafts[0].summary = TableFile::open(folder, id).unwrap().header.summary;
        write_file(&id.path(folder), id, &drafts[0], true).unwrap();
    }

    #[test]
    fn wrong_values_under_good_checksums_are_found_by_both_checks() {
        for kind in [Kind::Distances, Kind::Outcomes] {
            let folder = tempfile::tempdir().unwrap();
            let folder = folder.path();
            build(folder, Variant::Russian, 3, &|_| {}).unwrap();
            falsify(folder, kind);
            let job = Selection::only(Variant::Russian, "0m2k-0m1k").unwrap().jobs()[0];
            let by_solving = check_job(folder, &job, job.least_megabytes(), &mut |_| {});
            let by_sample = verify(folder, Variant::Russian, Check::Sample(1000), &|_| {});
            let by_all = verify(folder, Variant::Russian, Check::Whole(None), &|_| {});
            let faults =
                [&by_solving.unwrap_err(), &by_sample.unwrap_err()[0], &by_all.unwrap_err()[0]];
            for fault in faults.map(Error::to_string) {
                assert!(fault.contains("disagrees with its successors"), "{fault}");
            }
        }
    }
}
