//! Reads the client's commands. It handles `stop`, `ponder-hit` and `ping` at once, even during a
//! search, and queues the rest for the session. It never waits for the session.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Weak};
use std::time::Duration;

use damka_engine::{Limits, Signals};
use damka_words::{Error, error};

use super::output::Output;
use super::queue::{Go, Job, Queue, Skipped};
use crate::wire::{Level, MAX_LINE_BYTES, Message, Mode, read_line};

/// What `go think` takes when the client has set no level.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// Why the server has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The client sent `quit`, or its input ended with no search left to stop.
    Orderly,
    /// The end of the input stopped a search that the client had not stopped.
    SearchCutShort,
}

pub(super) struct Reader<'a> {
    output: Output,
    queue: &'a Queue,
    searches: Searches,
    level: Level,
    /// A `go` has come since the last `level`, so the next `level` starts afresh.
    level_is_used: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(output: Output, queue: &'a Queue, wake: SyncSender<()>) -> Self {
        let searches =
            Searches { wake, unstopped: VecDeque::new(), newest: Weak::new(), is_endless: false };
        Self { output, queue, searches, level: Level::default(), level_is_used: false }
    }

    /// Reads until `quit` or the end of `input`, and then stops every search.
    pub(super) fn run(mut self, mut input: impl BufRead) -> Ending {
        let is_cut_short = loop {
            let Some(line) = read_line(&mut input) else {
                break self.searches.unstopped.iter().any(is_unanswered);
            };
            let message = Message::parse(&line.text).unwrap_or_else(|| Message::new(""));
            match message.command() {
                command if line.is_cut => {
                    // If this fails, so will the next read.
                    let _ = input.skip_until(b'\n');
                    self.refuse(command, error!(LineTooLong, bytes = MAX_LINE_BYTES));
                }
                "quit" => break false,
                "stop" => self.searches.stop_all(),
                "ponder-hit" => self.searches.signal(&self.searches.newest, Signals::ponder_hit),
                "ping" if is_unanswered(&self.searches.newest) || self.queue.is_full() => {
                    self.output.send(&Message::new("pong"));
                }
                "level" => self.add_level(&message),
                "go" => self.go(&message),
                command @ ("hub" | "init" | "ping" | "set-param" | "new-game" | "pos") => {
                    self.queue.push(command, Job::Command(line.text));
                }
                _ => {}
            }
        };
        self.searches.stop_all();
        if is_cut_short { Ending::SearchCutShort } else { Ending::Orderly }
    }

    fn refuse(&self, command: &str, cause: Error) {
        self.queue.push(command, Job::Refused(cause, Skipped::of(command)));
    }

    fn add_level(&mut self, message: &Message) {
        if std::mem::take(&mut self.level_is_used) {
            self.level = Level::default();
        }
        if let Err(cause) = self.level.add(message) {
            self.refuse("level", cause);
        }
    }

    fn go(&mut self, message: &Message) {
        self.searches.stop_if_endless();
        let mode = if message.has("analyze") { Mode::Analyze } else { Mode::Think };
        let limits = self.level.limits().unwrap_or(match mode {
            Mode::Think => Limits::move_time(DEFAULT_MOVE_TIME),
            Mode::Analyze => Limits::default(),
        });
        self.level_is_used = true;

        let signals = if message.has("ponder") { Signals::pondering() } else { Signals::default() };
        let signals = Arc::new(signals);
        let search = Arc::downgrade(&signals);
        self.queue.push("go", Job::Go(Go { limits, mode, signals }));
        // A full queue has dropped it.
        if is_unanswered(&search) {
            self.searches.add(search, limits);
        }
    }
}

/// The searches that were queued. The session drops the signals of each as it answers it.
struct Searches {
    /// Wakes the session, in case it is holding back an answer.
    wake: SyncSender<()>,
    /// Those since the last `stop`, oldest first.
    unstopped: VecDeque<Weak<Signals>>,
    newest: Weak<Signals>,
    /// The newest has no limit. Any earlier one that had none has been stopped.
    is_endless: bool,
}

impl Searches {
    fn add(&mut self, search: Weak<Signals>, limits: Limits) {
        while self.unstopped.front().is_some_and(|oldest| !is_unanswered(oldest)) {
            self.unstopped.pop_front();
        }
        self.unstopped.push_back(search.clone());
        self.newest = search;
        self.is_endless = limits == Limits::default();
    }

    fn stop_all(&mut self) {
        for search in std::mem::take(&mut self.unstopped) {
            self.signal(&search, Signals::stop);
        }
    }

    /// Stops the newest search if it would otherwise hold up the next one for ever.
    fn stop_if_endless(&self) {
        if self.is_endless || self.newest.upgrade().is_some_and(|signals| signals.is_pondering()) {
            self.signal(&self.newest, Signals::stop);
        }
    }

    fn signal(&self, search: &Weak<Signals>, give: fn(&Signals)) {
        if let Some(signals) = search.upgrade() {
            give(&signals);
            // If this fails, a wake-up is already waiting.
            let _ = self.wake.try_send(());
        }
    }
}

fn is_unanswered(search: &Weak<Signals>) -> bool {
    search.strong_count() > 0
}
