//! Holds a library to its limits while it thinks on the calling thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use damka_protocol::raw::{Info, Request, Update};

use crate::timing::Timing;

/// Stopped before its first iteration, a library may answer with a move of an earlier position.
const LEAST_TIME: Duration = Duration::from_millis(4);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// What another thread can do with a library while it thinks.
pub(crate) trait Thinker: Sync {
    /// What it has last reported.
    fn latest_info(&self) -> Info;
    /// Asks it to answer now.
    fn stop(&self);
}

/// Runs `think`, while a second thread passes on the library's reports and stops it at a limit.
pub(crate) fn supervise<T>(
    request: &Request,
    timing: &Timing,
    thinker: &impl Thinker,
    tell: &mut (dyn FnMut(Update) + Send),
    think: impl FnOnce() -> T,
) -> T {
    let watch = Watch { request, deadline: timing.deadline, started: Instant::now() };
    // Nothing is sent: the watch ends when the sender is dropped.
    let (still_thinking, end) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || watch.run(thinker, tell, &end));
        let result = think();
        drop(still_thinking);
        result
    })
}

struct Watch<'a> {
    request: &'a Request<'a>,
    deadline: Option<Duration>,
    started: Instant,
}

impl Watch<'_> {
    fn run(&self, thinker: &impl Thinker, tell: &mut dyn FnMut(Update), end: &Receiver<()>) {
        let mut told = Info::default();
        let mut has_ended = false;
        while !has_ended {
            has_ended = end.recv_timeout(self.next_wait()) != Err(RecvTimeoutError::Timeout);
            let info = thinker.latest_info();
            // The stop is repeated at every poll, since libraries clear their flag as they start.
            if !has_ended && self.must_stop(&info) {
                thinker.stop();
            }
            if info.depth != told.depth || info.score != told.score {
                tell(Update::Info(info.clone()));
                told = info;
            }
        }
    }

    /// `None` while no clock runs.
    fn time_left(&self) -> Option<Duration> {
        let spent = self.request.signals.own_time(self.started)?;
        Some(self.deadline?.saturating_sub(spent))
    }

    /// Until the next poll, or until the time is up if that comes first.
    fn next_wait(&self) -> Duration {
        match self.time_left() {
            Some(left) if !left.is_zero() => left.min(POLL_INTERVAL),
            _ => POLL_INTERVAL,
        }
    }

    fn must_stop(&self, info: &Info) -> bool {
        if self.started.elapsed() < LEAST_TIME {
            return false;
        }
        let limits = self.request.limits;
        self.request.signals.is_stopped()
            || self.time_left() == Some(Duration::ZERO)
            || (limits.depth.is_some() && info.depth >= limits.depth)
            || (limits.nodes.is_some() && info.nodes >= limits.nodes)
    }
}
