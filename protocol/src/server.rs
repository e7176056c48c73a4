//! The engine's side. This thread reads and answers what cannot wait; another does the rest in order.

use std::io::{BufRead, Write};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, Thread};
use std::time::Duration;

use damka_board::Variant;
use damka_engine::{Limits, Signals};

use crate::backend::Backend;
use crate::input::{Input, read_line};
use crate::level::Level;
use crate::session::{Job, Session};
use crate::{MAX_LINE_BYTES, Message, Notation};

/// How long a stopped backend gets to answer once the input has ended.
const GRACE: Duration = Duration::from_millis(500);
const WAITING_JOBS: usize = 256;

/// What holds until the client sets it.
#[derive(Clone, Copy, Default)]
pub struct Defaults {
    /// The `notation` parameter.
    pub notation: Notation,
    /// The `variant` parameter, if not the backend's first.
    pub variant: Option<Variant>,
}

#[derive(Clone)]
pub(crate) struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub(crate) fn send(&self, message: &Message) {
        // A client that has gone also ends the input, which is what ends the server.
        if let Ok(mut output) = self.0.lock() {
            let _ =
                output.write_all(format!("{message}\n").as_bytes()).and_then(|()| output.flush());
        }
    }

    pub(crate) fn error(&self, text: &str) {
        self.send(&Message::new("error").with("message", text));
    }
}

/// Speaks Hub for `backend` until `quit` or the end of `input`.
pub fn serve(
    backend: impl Backend,
    mut input: impl BufRead,
    output: impl Write + Send + 'static,
    defaults: Defaults,
) {
    let output = Output(Arc::new(Mutex::new(output)));
    let (jobs, waiting) = mpsc::sync_channel(WAITING_JOBS);
    let (alive, ended) = mpsc::channel::<()>();
    let mut session = Session::new(backend, output.clone(), defaults);
    let work = move || {
        waiting.into_iter().for_each(|job| session.run(job));
        drop((session, alive));
    };
    let worker = match thread::Builder::new().stack_size(16 << 20).spawn(work) {
        Ok(worker) => worker.thread().clone(),
        Err(cause) => return output.error(&format!("cannot start a thread: {cause}")),
    };
    let mut reader = Reader {
        output,
        jobs,
        worker,
        searches: Vec::new(),
        level: Level::default(),
        level_used: false,
    };
    loop {
        match read_line(&mut input) {
            Input::Line(line) => match Message::parse(&line) {
                Some(message) if message.command() == "quit" => break,
                Some(message) => reader.handle(message),
                None => {}
            },
            Input::TooLong(start) => {
                let _ = input.skip_until(b'\n');
                reader.refuse_long_line(&start);
            }
            Input::End => break,
        }
    }
    reader.stop(|_| true);
    drop(reader);
    let _ = ended.recv_timeout(GRACE);
}

struct Search {
    /// Gone once the search has been answered.
    signals: Weak<Signals>,
    unlimited: bool,
}

struct Reader {
    output: Output,
    jobs: SyncSender<Job>,
    worker: Thread,
    searches: Vec<Search>,
    level: Level,
    /// A `go` has come since the last `level`, so the next one starts afresh.
    level_used: bool,
}

impl Reader {
    fn handle(&mut self, message: Message) {
        self.searches.retain(|search| search.signals.strong_count() > 0);
        match message.command() {
            "stop" => self.stop(|_| true),
            "ponder-hit" => {
                self.searches
                    .iter()
                    .filter_map(|it| it.signals.upgrade())
                    .for_each(|it| it.ponder_hit());
                self.worker.unpark();
            }
            "ping" if !self.searches.is_empty() => self.output.send(&Message::new("pong")),
            "level" => {
                if std::mem::take(&mut self.level_used) {
                    self.level = Level::default();
                }
                if let Err(cause) = self.level.add(&message) {
                    self.queue(Job::Error(cause));
                }
            }
            "go" => self.go(&message),
            "hub" | "init" | "ping" | "set-param" | "new-game" | "pos" => {
                self.queue(Job::Command(message))
            }
            _ => {}
        }
    }

    fn refuse_long_line(&mut self, start: &str) {
        let cause = format!("a line is longer than {MAX_LINE_BYTES} bytes");
        match start.split_whitespace().next() {
            Some("pos") => self.queue(Job::BadPosition(cause)),
            Some("go") => self.queue(Job::BadGo(cause)),
            _ => self.queue(Job::Error(cause)),
        }
    }

    fn go(&mut self, message: &Message) {
        self.stop_endless();
        let analysis = message.has("analyze");
        let signals =
            Arc::new(if message.has("ponder") { Signals::pondering() } else { Signals::default() });
        let limits = self.level.limits(analysis);
        self.level_used = true;
        let search =
            Search { signals: Arc::downgrade(&signals), unlimited: limits == Limits::default() };
        self.queue(Job::Go { limits, analysis, signals });
        self.searches.push(search);
    }

    fn queue(&mut self, job: Job) {
        if let Err(TrySendError::Full(job)) = self.jobs.try_send(job) {
            self.stop_endless();
            let _ = self.jobs.send(job);
        }
    }

    /// Stops the searches that would otherwise hold up later work for ever.
    fn stop_endless(&self) {
        self.stop(|search| {
            search.unlimited || search.signals.upgrade().is_some_and(|it| it.is_pondering())
        });
    }

    fn stop(&self, chosen: impl Fn(&Search) -> bool) {
        self.searches
            .iter()
            .filter(|it| chosen(it))
            .filter_map(|it| it.signals.upgrade())
            .for_each(|it| it.stop());
        self.worker.unpark();
    }
}
