//! Writes down an engine's standard error, and on request all its traffic.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use damka_client::{Listener, Stream};
use damka_words::{Context, Result, error};

use crate::file_names::{GAMES_FILE, JOURNAL_FILE};

/// The most that a run adds to a log for which nobody has asked, so that it cannot fill the disk.
const UNASKED_BYTES: u64 = 100_000_000;
const FULL: &str = "This run adds no more here; --stderr FILE has no limit.\n";

/// The logs of all the processes of one engine.
pub(crate) struct EngineLog {
    /// The engine's, from 1.
    number: usize,
    stderr: Option<Mutex<LogFile>>,
    traffic: Option<Mutex<LogFile>>,
}

impl EngineLog {
    pub(super) fn open(
        number: usize,
        traffic: Option<&Path>,
        stderr: Option<&Path>,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let in_folder = |folder: &Path| folder.join(format!("stderr-{number}.log"));
        let stderr = match stderr {
            Some(path) if traffic == Some(path) => None,
            Some(path) => Some(LogFile::asked_for(path)?),
            None => folder.map(|folder| LogFile::new(in_folder(folder), UNASKED_BYTES)),
        };
        let traffic = traffic.map(LogFile::asked_for).transpose()?;
        Ok(Self { number, stderr: stderr.map(Mutex::new), traffic: traffic.map(Mutex::new) })
    }

    /// For one process, which is playing the game that has the `Round` tag `round`.
    pub(super) fn listener(self: &Arc<Self>, round: Arc<AtomicU64>) -> Listener {
        let log = Arc::clone(self);
        Arc::new(move |stream, text| {
            let sign = match stream {
                Stream::Input => '>',
                Stream::Output => '<',
                Stream::Error => '!',
            };
            for file in
                log.traffic.iter().chain(log.stderr.iter().filter(|_| stream == Stream::Error))
            {
                let time = jiff::Timestamp::now();
                let round = round.load(Relaxed);
                let engine = log.number;
                lock(file).add(&format!("{time:.3} game {round} engine {engine} {sign} {text}\n"));
            }
        })
    }

    /// The file that has taken some of the engine's standard error in this run.
    pub(crate) fn used_stderr(&self) -> Option<PathBuf> {
        let file = lock(self.stderr.as_ref()?);
        (file.written > 0).then(|| file.path.clone())
    }

    /// Fails if a line could not be written.
    pub(crate) fn check(&self) -> Result<()> {
        self.stderr.iter().chain(&self.traffic).try_for_each(|file| lock(file).status.clone())
    }
}

/// A file that only grows. Each line is one write, so that several engines can share the file.
struct LogFile {
    path: PathBuf,
    /// `None` until it is needed.
    file: Option<File>,
    written: u64,
    most_bytes: u64,
    status: Result<()>,
}

impl LogFile {
    fn new(path: PathBuf, most_bytes: u64) -> Self {
        Self { path, file: None, written: 0, most_bytes, status: Ok(()) }
    }

    /// Opens it at once, so that a bad path is refused before any game.
    fn asked_for(path: &Path) -> Result<Self> {
        if path.ends_with(JOURNAL_FILE) || path.ends_with(GAMES_FILE) {
            return Err(error!(LogNameTaken).within(path));
        }
        let mut log = Self::new(path.to_owned(), u64::MAX);
        log.opened().within(path)?;
        Ok(log)
    }

    fn add(&mut self, line: &str) {
        if self.written >= self.most_bytes || self.status.is_err() {
            return;
        }
        self.written += line.len() as u64;
        let text = if self.written < self.most_bytes { line } else { FULL };
        let written = self.opened().and_then(|file| file.write_all(text.as_bytes()));
        self.status = written.within(&self.path);
    }

    fn opened(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => {
                fs::create_dir_all(self.path.parent().unwrap_or(Path::new("")))?;
                File::options().append(true).create(true).open(&self.path)?
            }
        };
        Ok(self.file.insert(file))
    }
}

fn lock(file: &Mutex<LogFile>) -> MutexGuard<'_, LogFile> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_says_so_once() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = LogFile::new(folder.path().join("log"), 10);
        for _ in 0..5 {
            log.add("one\n");
        }
        assert_eq!(fs::read_to_string(&log.path).unwrap(), format!("one\none\n{FULL}"));
    }
}
