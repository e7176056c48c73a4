//! An engine's process, with a thread for each of its pipes so that it can never block its parent.

use std::io::{self, BufReader, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use damka_protocol::wire::{Line, Message, read_line};
use damka_words::{Phrase, Result, phrase};
use itertools::Itertools;

use crate::group::ProcessGroup;
use crate::last_words::LastWords;
use crate::launch::Launch;
use crate::running;

/// An engine that is this many lines ahead of its client has to wait.
const QUEUED_LINES: usize = 256;
const TIME_TO_QUIT: Duration = Duration::from_millis(100);
/// How long an engine's exit may lag behind the end of its output.
const TIME_TO_DIE: Duration = Duration::from_millis(30);
/// How long to wait for the end of a dead engine's standard error, which a process outside its
/// group may hold open.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Input,
    Output,
    Error,
}

/// Hears each line of an engine's streams, on the threads that serve them.
pub type Listener = Arc<dyn Fn(Stream, &str) + Send + Sync>;

pub(crate) struct Output {
    pub(crate) line: Line,
    /// When it was read, which may be well before the client looks at it.
    pub(crate) arrived: Instant,
}

/// Dropping it asks the engine to quit, and then kills it with all its descendants.
pub(crate) struct Process {
    group: ProcessGroup,
    input: mpsc::Sender<String>,
    /// It is disconnected once the output has ended.
    pub(crate) output: Receiver<Output>,
    pub(crate) last_words: LastWords,
    /// Carries nothing, and is disconnected once all its standard error has been read.
    end_of_errors: Receiver<()>,
}

impl Process {
    pub(crate) fn spawn(launch: &Launch, listener: &Listener) -> Result<Self> {
        let (group, pipes) = ProcessGroup::spawn(launch.command()?)?;

        let (input, unwritten) = mpsc::channel();
        let hear = Arc::clone(listener);
        thread::Builder::new().spawn(move || write_input(unwritten, pipes.stdin, &hear))?;

        let (output_sender, output) = mpsc::sync_channel(QUEUED_LINES);
        let hear = Arc::clone(listener);
        thread::Builder::new().spawn(move || read_output(pipes.stdout, output_sender, &hear))?;

        let (still_reading, end_of_errors) = mpsc::channel();
        let last_words = LastWords::default();
        let shared_words = last_words.clone();
        let hear = Arc::clone(listener);
        thread::Builder::new().spawn(move || {
            read_errors(pipes.stderr, &shared_words, &hear);
            drop(still_reading);
        })?;

        Ok(Self { group, input, output, last_words, end_of_errors })
    }

    pub(crate) fn running(&self) -> Vec<Launch> {
        self.group.id().map(running::in_group).unwrap_or_default()
    }

    /// Sends the messages in one write, without ever waiting for the engine.
    pub(crate) fn send(&self, messages: &[Message]) {
        // An engine that has gone is noticed by the end of its output, not here.
        let _ = self.input.send(messages.iter().join("\n") + "\n");
    }

    /// Kills what is left of an engine whose output has ended, and says what became of it.
    pub(crate) fn clean_up_crash(&mut self) -> Phrase {
        thread::sleep(TIME_TO_DIE);
        let ending = match self.kill() {
            Some(status) => phrase!(EngineEnded, status = status.to_string()),
            None => phrase!(EngineClosedOutput),
        };
        self.last_words.after(ending)
    }

    /// [`ProcessGroup::kill`], with no line of standard error left unread.
    fn kill(&mut self) -> Option<ExitStatus> {
        let status = self.group.kill();
        let _ = self.end_of_errors.recv_timeout(TIME_TO_DRAIN);
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(&[Message::new("quit")]);
        let deadline = Instant::now() + TIME_TO_QUIT;
        while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
            if self.output.recv_timeout(time_left).is_err() {
                break;
            }
        }
        self.kill();
    }
}

fn write_input(input: Receiver<String>, mut stdin: ChildStdin, hear: &Listener) -> io::Result<()> {
    for text in input {
        for line in text.lines() {
            hear(Stream::Input, line);
        }
        stdin.write_all(text.as_bytes())?;
    }
    Ok(())
}

fn read_output(stdout: ChildStdout, output: SyncSender<Output>, hear: &Listener) {
    let mut stdout = BufReader::new(stdout);
    while let Some(line) = read_line(&mut stdout) {
        let arrived = Instant::now();
        hear(Stream::Output, line.text.trim_end());
        if output.send(Output { line, arrived }).is_err() {
            break;
        }
    }
}

fn read_errors(stderr: ChildStderr, last_words: &LastWords, hear: &Listener) {
    let mut stderr = BufReader::new(stderr);
    while let Some(line) = read_line(&mut stderr) {
        last_words.add(&line.text);
        hear(Stream::Error, line.text.trim_end());
    }
}
