//! Reports on long work.

use damka_words::Error;

use super::job::Job;

/// How far a build or a check has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The number of pieces in the table that is being worked on.
    pub pieces: u32,
    /// The work done.
    pub done: u64,
    /// All the work, in the same unit.
    pub total: u64,
}

/// Calls `work` with each job, and a way to say how many more of its positions are solved.
pub(super) fn run_jobs(
    jobs: &[Job],
    progress: &dyn Fn(Progress),
    work: impl Fn(&Job, &mut dyn FnMut(u64)) -> Result<(), Error>,
) -> Result<(), Error> {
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
