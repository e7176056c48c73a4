//! The flags that the `endgame` commands share, and the progress of the long ones.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use damka_board::Variant;
use damka_endgame::{Progress, Tables};
use damka_words::{Result, ensure, phrase};
use indicatif::FormattedDuration;

use crate::arguments::{report_problems, thread_count};
use crate::output::{progress_bar, tell};

/// With no terminal to show a bar, progress is written this often.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(crate) struct CommonArgs {
    /// The tables' folder [default: endgames in DAMKA_HOME, or in the user's data folder]
    #[arg(long, alias = "endgame-dir")]
    dir: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl CommonArgs {
    pub(super) fn folder(&self) -> PathBuf {
        self.dir.clone().unwrap_or_else(damka_endgame::default_folder)
    }

    /// Opens the tables, of which there must be some.
    pub(super) fn open(&self, variant: Variant) -> Result<Tables> {
        let folder = self.folder();
        let tables = Tables::open(&folder, variant);
        ensure!(tables.pieces() > 0, TablesNotBuilt, folder, variant);
        report_problems(&tables);
        Ok(tables)
    }
}

#[derive(clap::Args)]
pub(crate) struct WorkArgs {
    /// russian, brazilian, pool or english
    #[arg(long, default_value_t)]
    pub(super) variant: Variant,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    pub(super) threads: Option<usize>,
    #[command(flatten)]
    pub(super) common: CommonArgs,
}

/// Runs `job` with a progress bar, which is gone when it returns.
pub(super) fn with_progress<T>(job: impl FnOnce(&dyn Fn(Progress)) -> T) -> T {
    let bar = progress_bar(1);
    let started = Instant::now();
    let last_logged = Cell::new(started);
    job(&|Progress { pieces, done, total }| {
        bar.set_length(total);
        bar.set_position(done);
        bar.set_message(format!("{pieces} pieces"));
        if bar.is_hidden() && done > 0 && last_logged.get().elapsed() >= LOG_INTERVAL {
            last_logged.set(Instant::now());
            let left = started.elapsed().mul_f64((total - done) as f64 / done as f64);
            let left = FormattedDuration(left).to_string();
            tell(phrase!(TableProgress, pieces, percent = 100 * done / total, left));
        }
    })
}
