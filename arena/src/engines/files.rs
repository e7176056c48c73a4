//! Finds the files that an engine is made of, and notices when one changes.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use damka_client::{Client, Launch, library_behind};

use super::{EnginePaths, python};
use crate::digest::FileDigest;
use crate::error::Error;

/// Interpreters, launchers and filters. They only run or pass on what they are given, and the
/// machines of one match may have different builds of them. A version may follow the name, as in
/// `python3.12`.
const TOOLS: &str = "awk bash busybox cargo cat cmd coreutils dash docker dotnet env gawk grep \
    java lua mawk mono nc nice node nohup numactl perl py pypy python ruby sed sh sleep socat ssh \
    stdbuf tail taskset tee time timeout tr uv wine wine-preloader wine64-preloader wineserver zsh";

/// The files of one engine, as they were when the run began.
pub(crate) struct EngineFiles(Vec<KnownFile>);

struct KnownFile {
    mention: Mention,
    sha256: String,
}

/// A word that may name a file, and how that file stood when the word was found.
struct Mention {
    name: String,
    path: PathBuf,
    stamp: Option<Stamp>,
    is_program: bool,
}

/// Shows that a file is untouched, without reading it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

/// What may be the files of an engine that is ready to play.
pub(super) struct Survey {
    /// By its command and its parameters.
    named: Vec<Mention>,
    /// By the commands of its processes, which a script that starts them would hide.
    running: Vec<Mention>,
}

impl Survey {
    pub(super) fn of(client: &Client, launch: &Launch, options: &[(String, String)]) -> Self {
        let mut named = in_command(launch);
        named.extend(options.iter().filter_map(|(name, value)| in_setting(launch, name, value)));
        let is_left_as_it_is = |name: &str| options.iter().all(|(set, _)| set != name);
        let defaults = client.defaults().filter(|(name, _)| is_left_as_it_is(name));
        named.extend(defaults.filter_map(|(name, value)| in_setting(launch, name, value)));
        Self { named, running: client.running().iter().flat_map(in_command).collect() }
    }

    /// Whether a later start has left a file as it was, so that it is no output. A program is none
    /// even if each start builds it anew.
    fn confirms(&self, later: &Mention) -> bool {
        let mut mentions = self.named.iter().chain(&self.running);
        later.stamp.is_some()
            && mentions
                .any(|own| own.name == later.name && (later.is_program || own.stamp == later.stamp))
    }
}

impl EngineFiles {
    /// Takes the surveys of two starts. Those tell a file that each start writes from one that the
    /// first has only built, and need no clock that agrees with the file system's.
    pub(super) fn read(first: &Survey, second: Survey, paths: &EnginePaths) -> Result<Self, Error> {
        // Each file is read once, and none that the engine writes.
        let mut passed: HashSet<_> =
            paths.writes.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut read_new = |mentions: Vec<Mention>| -> Result<Vec<KnownFile>, Error> {
            let files = mentions.into_iter().filter(|mention| first.confirms(mention));
            files
                .filter(|file| file.path.canonicalize().is_ok_and(|path| passed.insert(path)))
                .map(KnownFile::read)
                .collect()
        };
        let mut files = read_new(second.named)?;
        let mut running = read_new(second.running)?;
        // The system lists processes in no set order.
        running.sort_by(|one, other| one.sha256.cmp(&other.sha256));
        files.append(&mut running);
        for path in &paths.reads {
            if !paths.writes.iter().any(|written| damka_files::same_file(written, path)) {
                files.push(KnownFile::read(Mention::new(path.clone()))?);
            }
        }
        Ok(Self(files))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn digests(&self) -> Vec<FileDigest> {
        let digest = |file: &KnownFile| FileDigest {
            name: file.mention.name.clone(),
            sha256: file.sha256.clone(),
        };
        self.0.iter().map(digest).collect()
    }

    /// A file that has changed or gone since the run began.
    pub(super) fn changed(&self) -> Option<&Path> {
        let changed = self.0.iter().find(|file| !file.is_unchanged())?;
        Some(&changed.mention.path)
    }
}

impl KnownFile {
    fn read(mention: Mention) -> Result<Self, Error> {
        let sha256 = digest_of(&mention.path).map_err(|cause| Error::file(&mention.path, cause))?;
        Ok(Self { mention, sha256 })
    }

    fn is_unchanged(&self) -> bool {
        Stamp::of(&self.mention.path) == self.mention.stamp
            || digest_of(&self.mention.path).is_ok_and(|sha256| sha256 == self.sha256)
    }
}

impl Mention {
    fn new(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let path = library_behind(&path).unwrap_or(path);
        Self { name, stamp: Stamp::of(&path), path, is_program: false }
    }

    fn of_program(path: PathBuf) -> Self {
        Self { is_program: true, ..Self::new(path) }
    }
}

impl Stamp {
    /// `None` for anything but a plain file.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some(Self { bytes: metadata.len(), modified: metadata.modified().ok() })
    }
}

fn digest_of(path: &Path) -> io::Result<String> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    damka_files::sha256(BufReader::new(File::open(path)?))
}

/// The program, unless it is a tool, each argument, also after a `=`, and the modules that
/// a Python script imports.
fn in_command(launch: &Launch) -> Vec<Mention> {
    let mut mentions = Vec::new();
    if !is_tool(&launch.program) {
        mentions.extend(launch.program_file().map(Mention::of_program));
    }
    let mut flag = "";
    for argument in &launch.arguments {
        mentions.extend(in_setting(launch, flag, argument));
        if let Some((name, value)) = argument.split_once('=') {
            mentions.extend(in_setting(launch, name, value));
        }
        flag = if argument.starts_with('-') && !argument.contains('=') { argument } else { "" };
    }
    mentions.extend(python::own_modules(launch).into_iter().map(Mention::new));
    mentions
}

/// The value of a flag or a Hub parameter, unless either says that it is a log.
fn in_setting(launch: &Launch, name: &str, value: &str) -> Option<Mention> {
    let file_name = Path::new(value).file_name()?.to_str()?;
    let is_log = speaks_of_log(name) || speaks_of_log(file_name);
    (!is_log).then(|| Mention::new(launch.locate(value)))
}

fn is_tool(program: &Path) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_of_version = |letter: char| letter.is_ascii_digit() || letter == '.';
    let name = name.trim_end_matches(".exe").trim_end_matches(is_of_version);
    TOOLS.split(' ').any(|tool| tool == name)
}

/// Such as `--log`, `log-file` or `engine.log`, but not `analog.net`.
fn speaks_of_log(name: &str) -> bool {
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
