//! Checks finished tables by solving each again, from the files of those that it needs.

use std::path::Path;

use damka_board::Variant;
use damka_words::{Error, error, phrase};
use rayon::prelude::*;

use super::job::{Job, MemoryBudget};
use super::pair::Pair;
use super::progress::{Progress, run_jobs};
use super::sample::check_sample;
use super::store::{Draft, Scratch};
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind, most_pieces_in};
use crate::format::runs::BLOCK_LENGTH;
use crate::format::summary::{LongestWin, Summary};
use crate::material::Material;

/// The builder would repeat a mistake of its own, so this many positions are also checked by the
/// move generator that the engine plays with.
const SAMPLE_SIZE: u64 = 100_000;

/// Checks every file's checksums, and then solves each table again and compares every value. That
/// takes the time and the scratch space of a build. Gives the number of pieces that the tables
/// reach, or what is wrong with them.
pub fn verify(
    folder: &Path,
    variant: Variant,
    progress: &dyn Fn(Progress),
) -> Result<u32, Vec<Error>> {
    verify_within(folder, variant, None, progress)
}

/// [`verify`] in at most `megabytes` of memory. Not part of the stable interface.
pub fn verify_within(
    folder: &Path,
    variant: Variant,
    megabytes: Option<u64>,
    progress: &dyn Fn(Progress),
) -> Result<u32, Vec<Error>> {
    let pieces = check_files(folder, variant)?;
    let check_values = || {
        let jobs: Vec<Job> =
            Pair::up_to(pieces).into_iter().map(|pair| job_of(folder, variant, pair)).collect();
        let budget = MemoryBudget::new(&jobs, megabytes)?;
        // It stops at the first fault, since the tables after it depend on it.
        run_jobs(&jobs, progress, |job, report| {
            check_job(folder, job, budget.megabytes_for(job), report)
        })?;
        check_sample(folder, variant, SAMPLE_SIZE, &|_| {})
    };
    check_values().map(|()| pieces).map_err(|fault| vec![fault])
}

/// Checks that all files are there and match their checksums. Gives the pieces that they reach.
pub(super) fn check_files(folder: &Path, variant: Variant) -> Result<u32, Vec<Error>> {
    let Some(pieces) = most_pieces_in(folder, variant) else {
        return Err(vec![error!(NoTablesInFolder).within(folder.join(variant.name()))]);
    };
    let mut faults = Vec::new();
    for material in Material::up_to(pieces) {
        let [outcomes, distances] = FileId::both(variant, material);
        let outcomes = TableFile::check(folder, outcomes);
        let needs_distances = outcomes.as_ref().is_ok_and(TableFile::has_distances);
        faults.extend(outcomes.err());
        if needs_distances || distances.path(folder).exists() {
            faults.extend(TableFile::check(folder, distances).err());
        }
    }
    if faults.is_empty() { Ok(pieces) } else { Err(faults) }
}

/// The job that has made the files of `pair`.
fn job_of(folder: &Path, variant: Variant, pair: Pair) -> Job {
    let job = Job { variant, pair, kind: Kind::Distances };
    if job.has_distances_in(folder) { job } else { Job { kind: Kind::Outcomes, ..job } }
}

fn check_job(
    folder: &Path,
    job: &Job,
    megabytes: u64,
    report: &mut dyn FnMut(u64),
) -> Result<(), Error> {
    // The tables' own folder may be read-only.
    let scratch = Scratch::new(&folder.join(job.variant.name()))
        .or_else(|_| Scratch::new(&std::env::temp_dir()))?;
    for draft in job.draft(folder, &scratch, megabytes, report)? {
        for &kind in job.kind.with_lesser() {
            let id = FileId { variant: job.variant, material: draft.material, kind };
            let file = TableFile::open(folder, id)?;
            draft.chapters().try_for_each(|chapter| check_chapter(&draft, chapter, &file, id))?;
            let mut expected = draft.summary;
            if !file.has_distances() {
                expected = Summary { longest_win: LongestWin::default(), ..expected };
            }
            if file.summary() != expected {
                return Err(file.error(phrase!(WrongTotals)));
            }
        }
    }
    Ok(())
}

fn check_chapter(draft: &Draft, chapter: usize, file: &TableFile, id: FileId) -> Result<(), Error> {
    draft.for_each_block(chapter, |block, stretches| {
        let Some(last) = stretches.last() else { return Ok(()) };
        let first_index = block * BLOCK_LENGTH;
        let stored = file.decode(first_index..first_index + last.last() + 1, |value| value)?;
        for stretch in stretches {
            let expected = id.kind.stores(stretch.value());
            for offset in (stretch.first()..=stretch.last()).filter(|&it| stored[it] != expected) {
                // A hole or a capture may hold anything.
                if let Some(position) = id.material.position_at(first_index + offset)
                    && !position.legal_moves(id.variant).iter().any(|mv| mv.is_capture())
                {
                    return Err(file.disagreement(&position.fen(id.variant)));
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
    use crate::builder::{Selection, build, verify_sample};

    /// Replaces one Russian file by a sound one with the English values and Russian totals.
    fn falsify(folder: &Path, kind: Kind) {
        build(folder, Variant::English, 3, &|_| {}).unwrap();
        let scratch = Scratch::new(folder).unwrap();
        let job = Selection::only(Variant::English, "0m2k-0m1k").unwrap().jobs()[0];
        let mut drafts = job.draft(folder, &scratch, job.least_megabytes(), &mut |_| {}).unwrap();
        let id = FileId { variant: Variant::Russian, material: drafts[0].material, kind };
        drafts[0].summary = TableFile::open(folder, id).unwrap().summary();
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
            let by_sample = verify_sample(folder, Variant::Russian, 1000, &|_| {});
            let by_all = verify(folder, Variant::Russian, &|_| {});
            let faults =
                [&by_solving.unwrap_err(), &by_sample.unwrap_err()[0], &by_all.unwrap_err()[0]];
            for fault in faults.map(Error::to_string) {
                assert!(fault.contains("disagrees with its successors"), "{fault}");
            }
        }
    }
}
