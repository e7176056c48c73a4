//! `damka endgame build` and `plan`: making tables, and listing the work for other machines.

use std::path::Path;
use std::time::Instant;

use damka_board::Variant;
use damka_endgame::{Build, Job, MAX_PIECES, Selection};
use damka_words::{Result, phrase};
use indicatif::DecimalBytes;
use serde_json::{Value, json};

use super::common::{WorkArgs, with_progress};
use super::stats::stats;
use crate::arguments::whole;
use crate::output::{say, tell};

#[derive(clap::Args)]
pub(crate) struct SelectionArgs {
    /// The most pieces on the board
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = whole::<u32>(2..=MAX_PIECES.into()))]
    pieces: u32,
    /// Just this table and its mirror, such as 2m1k-1m1k
    #[arg(long, value_name = "NAME", conflicts_with = "pieces")]
    only: Option<String>,
    /// Win, draw and loss alone, which is quicker and far smaller
    #[arg(long)]
    no_distances: bool,
}

impl SelectionArgs {
    fn selection(&self, variant: Variant) -> Result<Selection> {
        let selection = match &self.only {
            Some(name) => Selection::only(variant, name)?,
            None => Selection::up_to(variant, self.pieces)?,
        };
        Ok(if self.no_distances { selection.without_distances() } else { selection })
    }
}

pub(super) fn build(wanted: &SelectionArgs, megabytes: Option<u64>, work: &WorkArgs) -> Result<()> {
    let folder = work.common.folder();
    let variant = work.variant;
    let started = Instant::now();
    let build = Build::new(&folder, wanted.selection(variant)?);
    let space = DecimalBytes(build.bytes()).to_string();
    tell(match &wanted.only {
        Some(name) => phrase!(SpaceForTable, variant, name, space, folder),
        None => phrase!(SpaceForTables, variant, pieces = wanted.pieces, space, folder),
    });
    with_progress(|show| build.run(megabytes, show))?;
    tell(phrase!(TablesBuilt, seconds = format!("{:.1}", started.elapsed().as_secs_f64())));
    // The other tables of that size are not there yet, so there is nothing to add up.
    if wanted.only.is_some() { plan(wanted, work) } else { stats(variant, &work.common) }
}

/// The memory is that for the current rayon pool.
pub(super) fn plan(wanted: &SelectionArgs, work: &WorkArgs) -> Result<()> {
    let selection = wanted.selection(work.variant)?;
    let jobs = selection.jobs();
    if work.common.json {
        let folder = work.common.folder();
        return say!("{}", jobs.iter().map(|job| job_json(job, &folder)).collect::<Value>());
    }
    say!("table         positions       files     scratch  least memory  usual memory")?;
    for job in jobs {
        say!("{}", costs_row(&job.name(), &[*job]))?;
    }
    if jobs.len() > 1 {
        say!("{}", costs_row("all", jobs))?;
    }
    Ok(())
}

/// What `jobs` take if they run one after another.
fn costs_row(name: &str, jobs: &[Job]) -> String {
    let most = |cost: fn(&Job) -> u64| jobs.iter().map(cost).max().unwrap_or(0);
    let positions: u64 = jobs.iter().map(Job::positions).sum();
    // `DecimalBytes` ignores a width, so these become strings first.
    let files = DecimalBytes(jobs.iter().map(Job::bytes).sum()).to_string();
    let scratch = DecimalBytes(most(Job::scratch_bytes)).to_string();
    let (least, usual) = (most(Job::least_megabytes), most(Job::usual_megabytes));
    format!("{name:<9} {positions:>13} {files:>11} {scratch:>11} {least:>10} MB {usual:>10} MB")
}

fn job_json(job: &Job, folder: &Path) -> Value {
    let needs: Vec<String> = job.needs().iter().map(Job::name).collect();
    let files: Vec<String> = job.files(folder).iter().map(|it| it.display().to_string()).collect();
    json!({
        "name": job.name(),
        "pieces": job.pieces(),
        "positions": job.positions(),
        "needs": needs,
        "files": files,
        "bytes": job.bytes(),
        "scratch_bytes": job.scratch_bytes(),
        "least_memory_mb": job.least_megabytes(),
        "memory_mb": job.usual_megabytes(),
    })
}
