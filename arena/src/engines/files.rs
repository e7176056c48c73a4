//! Finds the files that an engine is made of, and notices when one changes.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use damka_client::{Client, Launch, library_behind};
use damka_words::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::python;
use crate::settings::EnginePaths;

/// Interpreters, launchers and filters. They only run or pass on what they are given, and the
/// machines of one match may have different builds of them. A version may follow the name, as in
/// `python3.12`.
const TOOLS: &str = "awk bash busybox cargo cat cmd coreutils dash docker dotnet env gawk grep \
    java lua mawk mono nc nice node nohup numactl perl py pypy python ruby sed sh sleep socat ssh \
    stdbuf tail taskset tee time timeout tr uv wine wine-preloader wine64-preloader wineserver zsh";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FileHash {
    /// For messages, and for `--writes` to find it by. It is not compared.
    pub(crate) name: String,
    pub(crate) sha256: String,
}

pub(crate) struct KnownFile {
    pub(crate) hash: FileHash,
    path: PathBuf,
    stamp: Option<Stamp>,
}

/// A plain file's size and time, which show that it is untouched without reading it.
type Stamp = (u64, Option<SystemTime>);

/// A word that may name a file, and how that file stood when the word was found.
struct Candidate {
    name: String,
    path: PathBuf,
    stamp: Option<Stamp>,
    is_program: bool,
}

/// What may be the files of an engine that is ready to play.
pub(super) struct Candidates {
    /// By its command and its parameters.
    named: Vec<Candidate>,
    /// By the commands of its processes, which a script that starts them would hide.
    running: Vec<Candidate>,
}

impl Candidates {
    pub(super) fn of(client: &Client, launch: &Launch, options: &[(String, String)]) -> Self {
        let mut named = in_command(launch);
        for (name, value) in options {
            named.extend(in_setting(launch, name, value));
        }
        for param in client.params() {
            if options.iter().all(|(name, _)| name != param.name()) {
                named.extend(in_setting(launch, param.name(), param.value()));
            }
        }
        let running = client.running().iter().flat_map(in_command).collect();
        Self { named, running }
    }

    /// The engine's files. `earlier` are of another start, which tells a file that each start writes
    /// from one that the first has only built, and needs no clock that agrees with the file system's.
    pub(super) fn read(self, earlier: &Self, paths: &EnginePaths) -> Result<Vec<KnownFile>> {
        let EnginePaths { reads, writes, .. } = paths;
        // Each file is read once, and none that the engine writes.
        let mut passed: HashSet<_> = writes.iter().flat_map(|path| path.canonicalize()).collect();
        let mut read_new = |candidates: Vec<Candidate>| -> Result<Vec<KnownFile>> {
            candidates
                .into_iter()
                .filter(|file| earlier.confirms(file))
                .filter(|file| file.path.canonicalize().is_ok_and(|path| passed.insert(path)))
                .map(Candidate::read)
                .collect()
        };
        let mut files = read_new(self.named)?;
        let mut running = read_new(self.running)?;
        // The system lists processes in no set order.
        running.sort_by(|one, other| one.hash.sha256.cmp(&other.hash.sha256));
        files.append(&mut running);
        for path in reads {
            if !writes.iter().any(|written| damka_files::same_file(written, path)) {
                files.push(Candidate::new(path.clone(), false).read()?);
            }
        }
        Ok(files)
    }

    /// Whether a later start has left a file as it was, so that it is no output. A program is none
    /// even if each start builds it anew.
    fn confirms(&self, later: &Candidate) -> bool {
        let is_same = |own: &Candidate| {
            own.name == later.name && (later.is_program || own.stamp == later.stamp)
        };
        later.stamp.is_some() && self.named.iter().chain(&self.running).any(is_same)
    }
}

impl Candidate {
    fn new(path: PathBuf, is_program: bool) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let path = library_behind(&path).unwrap_or(path);
        Self { name, stamp: stamp(&path), path, is_program }
    }

    fn read(self) -> Result<KnownFile> {
        let Self { name, path, stamp, .. } = self;
        let sha256 = sha256(&path).within(&path)?;
        Ok(KnownFile { hash: FileHash { name, sha256 }, path, stamp })
    }
}

impl KnownFile {
    pub(super) fn check(&self) -> Result<()> {
        let is_unchanged = stamp(&self.path) == self.stamp
            || sha256(&self.path).is_ok_and(|sha256| sha256 == self.hash.sha256);
        ensure!(is_unchanged, EngineFileChanged, path = self.path);
        Ok(())
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.len(), metadata.modified().ok()))
}

fn sha256(path: &Path) -> Result<String> {
    // Opening a pipe could wait for ever.
    ensure!(path.metadata()?.is_file(), NotAPlainFile);
    Ok(damka_files::sha256(BufReader::new(File::open(path)?))?)
}

/// The program, unless it is a tool, each argument, also after a `=`, and the modules that
/// a Python script imports.
fn in_command(launch: &Launch) -> Vec<Candidate> {
    let mut found = Vec::new();
    if !is_tool(&launch.program) {
        found.extend(launch.program_file().map(|path| Candidate::new(path, true)));
    }
    let mut flag = "";
    for argument in &launch.arguments {
        found.extend(in_setting(launch, flag, argument));
        if let Some((name, value)) = argument.split_once('=') {
            found.extend(in_setting(launch, name, value));
        }
        flag = if argument.starts_with('-') && !argument.contains('=') { argument } else { "" };
    }
    for module in python::own_modules(launch) {
        found.push(Candidate::new(module, false));
    }
    found
}

/// The value of a flag or a Hub parameter, unless either says that it is a log.
fn in_setting(launch: &Launch, name: &str, value: &str) -> Option<Candidate> {
    let file_name = Path::new(value).file_name()?.to_str()?;
    let is_log = names_a_log(name) || names_a_log(file_name);
    (!is_log).then(|| Candidate::new(launch.locate(value), false))
}

fn is_tool(program: &Path) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_of_version = |letter: char| letter.is_ascii_digit() || letter == '.';
    let name = name.trim_end_matches(".exe").trim_end_matches(is_of_version);
    TOOLS.split(' ').any(|tool| tool == name)
}

/// Such as `--log`, `log-file` or `engine.log`, but not `analog.net`.
fn names_a_log(name: &str) -> bool {
    let mut words = name.split(|letter: char| !letter.is_ascii_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("log") || word.eq_ignore_ascii_case("logfile"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_is_known_by_its_whole_name_with_any_version() {
        for program in ["sh", "/opt/bin/python3.12", "Python.EXE", "wine64"] {
            assert!(is_tool(Path::new(program)), "{program}");
        }
        for program in ["./shashki", "python/engine", "nice-engine", "engine.py", "/usr/bin/scan"] {
            assert!(!is_tool(Path::new(program)), "{program}");
        }
    }
}
