//! The command lines that start engines.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use damka_words::{Result, ensure, error};

static OWN_SCRIPT: OnceLock<PathBuf> = OnceLock::new();

#[derive(Clone, Debug)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// Its working directory, from which a relative `program` starts too. `None` for our own.
    pub dir: Option<PathBuf>,
}

impl Launch {
    /// Splits `command` as a shell would, but with nothing expanded. The path of a file is one word
    /// even if it has spaces.
    pub fn of_command(command: &str, dir: Option<&Path>) -> Result<Self> {
        let whole =
            Self { program: command.into(), arguments: Vec::new(), dir: dir.map(Path::to_owned) };
        if whole.locate(command).is_file() {
            return Ok(whole);
        }
        // The backslashes of a Windows path would be read as escapes.
        let text = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let mut words =
            shell_words::split(&text).map_err(|_| error!(UnclosedQuoteInCommand, command))?;
        ensure!(!words.is_empty(), EmptyEngineCommand);
        Ok(Self { program: words.remove(0).into(), arguments: words, ..whole })
    }

    pub fn own(dir: Option<&Path>) -> Result<Self> {
        let program = OWN_SCRIPT.get().cloned().map_or_else(std::env::current_exe, Ok)?;
        Ok(Self { program, arguments: vec!["hub".to_owned()], dir: dir.map(Path::to_owned) })
    }

    /// Where a path that the program is given leads.
    pub fn locate(&self, path: impl AsRef<Path>) -> PathBuf {
        self.dir.as_deref().unwrap_or(Path::new("")).join(path)
    }

    /// The file that it runs, if there is one. A bare name is looked for in `dir`, and then where
    /// the system looks.
    pub fn program_file(&self) -> Option<PathBuf> {
        let beside_ours = || {
            let ours = std::env::current_exe().ok().filter(|_| cfg!(windows))?;
            which::which(ours.with_file_name(&self.program)).ok()
        };
        which::which(self.program_in_dir()).ok().or_else(beside_ours)
    }

    pub(crate) fn command(&self) -> Result<Command> {
        let mut command = Command::new(self.program_in_dir());
        command.args(&self.arguments);
        if let Some(dir) = &self.dir {
            ensure!(dir.is_dir(), NoWorkingFolder, dir);
            command.current_dir(dir);
        }
        Ok(command)
    }

    /// Systems differ in whether a relative program starts from the old directory or the new one.
    fn program_in_dir(&self) -> PathBuf {
        if self.dir.is_some()
            && let Ok(in_dir) = std::path::absolute(self.locate(&self.program))
            && (self.program.components().count() > 1 || which::which(&in_dir).is_ok())
        {
            return in_dir;
        }
        self.program.clone()
    }
}

/// Names the running program where it is a script, and the executable is its interpreter.
pub fn set_own_program(script: PathBuf) {
    OWN_SCRIPT.get_or_init(|| script);
}

/// If `file` is the script that started us, the library that it loaded, which holds Damka's code.
pub fn library_behind(file: &Path) -> Option<PathBuf> {
    let is_own_script = damka_files::same_file(file, OWN_SCRIPT.get()?);
    is_own_script.then(process_path::get_dylib_path).flatten()
}
