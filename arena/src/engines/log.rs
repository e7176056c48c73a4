//! Writes down an engine's standard error, and on request all its traffic.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use damka_client::{Listener, Stream};
use damka_words::{Context, Result, error};
use parking_lot::Mutex;

use crate::file_names::{GAMES_FILE, JOURNAL_FILE};
use crate::settings::EnginePaths;

/// The most that a run adds to a log for which nobody has asked, so that it cannot fill the disk.
const UNASKED_BYTES: u64 = 100_000_000;
const FULL: &str = "This run adds no more here; --stderr FILE has no limit.\n";

pub(crate) struct EngineLog {
    /// The engine's, from 1.
    number: usize,
    /// Unless the user has named it, it waits for the match's folder.
    stderr: OnceLock<Option<Mutex<LogFile>>>,
    traffic: Option<Mutex<LogFile>>,
}

impl EngineLog {
    pub(super) fn open(number: usize, paths: &EnginePaths) -> Result<Self> {
        let stderr = match &paths.stderr {
            Some(_) if paths.stderr == paths.log => None.into(),
            Some(path) => Some(LogFile::asked_for(path)?).into(),
            None => OnceLock::new(),
        };
        let traffic = paths.log.as_deref().map(LogFile::asked_for).transpose()?;
        Ok(Self { number, stderr, traffic })
    }

    pub(crate) fn set_folder(&self, folder: &Path) {
        let path = folder.join(format!("stderr-{}.log", self.number));
        self.stderr.get_or_init(|| Some(LogFile::new(path, UNASKED_BYTES).into()));
    }

    fn stderr(&self) -> Option<&Mutex<LogFile>> {
        self.stderr.get()?.as_ref()
    }

    pub(super) fn listener(self: &Arc<Self>, round: Arc<AtomicU64>) -> Listener {
        let log = Arc::clone(self);
        Arc::new(move |stream, text| {
            let sign = match stream {
                Stream::Input => '>',
                Stream::Output => '<',
                Stream::Error => '!',
            };
            let stderr = log.stderr().filter(|_| stream == Stream::Error);
            for file in log.traffic.iter().chain(stderr) {
                let time = jiff::Timestamp::now();
                let round = round.load(Relaxed);
                let engine = log.number;
                file.lock().add(&format!("{time:.3} game {round} engine {engine} {sign} {text}\n"));
            }
        })
    }

    pub(crate) fn used_stderr(&self) -> Option<PathBuf> {
        let file = self.stderr()?.lock();
        (file.written > 0).then(|| file.path.clone())
    }

    pub(crate) fn check(&self) -> Result<()> {
        for file in self.traffic.iter().chain(self.stderr()) {
            file.lock().status.clone()?;
        }
        Ok(())
    }
}

/// A file that only grows. Each line is one write, so that several engines can share the file.
struct LogFile {
    path: PathBuf,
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
    fn asked_for(path: &Path) -> Result<Mutex<Self>> {
        if path.ends_with(JOURNAL_FILE) || path.ends_with(GAMES_FILE) {
            return Err(error!(LogNameTaken).within(path));
        }
        let mut log = Self::new(path.to_owned(), u64::MAX);
        log.opened().within(path)?;
        Ok(log.into())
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
