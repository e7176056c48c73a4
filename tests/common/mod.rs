//! Runs the `damka` binary in a folder of its own.

#![allow(dead_code, reason = "each test file uses only some of this")]

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

pub(crate) const DAMKA: &str = env!("CARGO_BIN_EXE_damka");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A temporary folder that is both the working folder and `DAMKA_HOME`. Its methods take a command
/// `line` without the program's name, and split it as a shell would.
pub(crate) struct Home(tempfile::TempDir);

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Empty if the file is not there yet.
    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The result that `damka-check` finds in a certificate.
    pub(crate) fn checked(&self, name: &str) -> String {
        let bytes = std::fs::read(self.path(name)).unwrap();
        damka_checker::check(&mut &bytes[..], &self.path("endgames"), 1 << 30, &|_| {})
            .unwrap()
            .result
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        self.with_arguments(Command::new(DAMKA), line)
    }

    /// [`Home::command`] under a limit that the shell's `ulimit` takes, such as `-v 1000`.
    pub(crate) fn limited(&self, limit: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#), DAMKA]);
        self.with_arguments(shell, line)
    }

    fn with_arguments(&self, mut command: Command, line: &str) -> Command {
        command
            .args(shell_words::split(line).unwrap())
            .current_dir(self.0.path())
            .env("LANGUAGE", "en")
            .env("DAMKA_HOME", self.0.path());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The output of a command that must succeed.
    pub(crate) fn text(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.status, 0, "{line}: {}", outcome.stderr);
        outcome.stdout
    }

    /// [`Home::text`] with `--json`.
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Asserts that the command ends with `status`, and that its message names `cause`.
    pub(crate) fn refuses(&self, line: &str, status: i32, cause: &str) {
        let outcome = self.run(line);
        assert_eq!(outcome.status, status, "{line}: {}", outcome.stderr);
        assert!(outcome.stderr.contains(cause), "{line}: {}", outcome.stderr);
    }

    pub(crate) fn start(&self, line: &str) -> Running {
        Running::start(self.command(line))
    }
}

/// A command that is still running. It is killed when this is dropped.
pub(crate) struct Running {
    pub(crate) child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub(crate) fn start(mut command: Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    pub(crate) fn send(&mut self, lines: impl AsRef<[u8]>) {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The output up to and including the first line that starts with `start`.
    pub(crate) fn until(&self, start: &str) -> String {
        let mut text = String::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            text = text + &line + "\n";
            if line.starts_with(start) {
                return text;
            }
        }
        panic!("no '{start}' after:\n{text}");
    }

    /// Presses Ctrl-C.
    pub(crate) fn interrupt(&self) {
        let kill = format!("kill -INT {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Closes its input, and gives the exit status and the rest of its output.
    pub(crate) fn finish(mut self) -> (i32, String) {
        drop(self.child.stdin.take());
        wait_until(|| self.child.try_wait().unwrap().is_some());
        let status = self.child.wait().unwrap().code().unwrap();
        let rest = self.lines.iter().map(|line| line + "\n").collect();
        (status, rest)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
