//! Holds a library to its limits while it thinks on the calling thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use damka_protocol::wire::{Info, Request};

/// Stopped before its first iteration, a library may answer with a move of an earlier position.
const LEAST_TIME: Duration = Duration::from_millis(4);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// What a second thread needs to pass on a library's reports, and to stop it at a limit.
pub(crate) struct Watch<'a> {
    pub(crate) request: &'a Request<'a>,
    /// After how much of its own time the library is stopped, if at all.
    pub(crate) deadline: Option<Duration>,
    pub(crate) latest_info: &'a (dyn Fn() -> Info + Sync),
    pub(crate) stop: &'a (dyn Fn() + Sync),
}

impl Watch<'_> {
    /// Runs `think` on this thread, and the watch on another.
    pub(crate) fn during<T>(
        &self,
        tell: &mut (dyn FnMut(Info) + Send),
        think: impl FnOnce() -> T,
    ) -> T {
        let started = Instant::now();
        thread::scope(|scope| {
            // Nothing is sent: the watch ends when the sender is dropped.
            let (_still_thinking, end) = mpsc::channel();
            scope.spawn(move || self.run(started, tell, &end));
            think()
        })
    }

    fn run(&self, started: Instant, tell: &mut dyn FnMut(Info), end: &Receiver<()>) {
        let mut told = Info::default();
        let mut has_ended = false;
        while !has_ended {
            let time_left = self.time_left(started).filter(|left| !left.is_zero());
            let wait = time_left.map_or(POLL_INTERVAL, |left| left.min(POLL_INTERVAL));
            has_ended = end.recv_timeout(wait) != Err(RecvTimeoutError::Timeout);
            let info = (self.latest_info)();
            // The stop is repeated at every poll, since libraries clear their flag as they start.
            if !has_ended && started.elapsed() >= LEAST_TIME && self.must_stop(started, &info) {
                (self.stop)();
            }
            if info.depth != told.depth || info.score != told.score {
                tell(info.clone());
                told = info;
            }
        }
    }

    /// `None` while no clock runs.
    fn time_left(&self, started: Instant) -> Option<Duration> {
        Some(self.deadline?.saturating_sub(self.request.signals.own_time(started)?))
    }

    fn must_stop(&self, started: Instant, info: &Info) -> bool {
        let limits = self.request.limits;
        self.request.signals.is_stopped()
            || self.time_left(started) == Some(Duration::ZERO)
            || (limits.depth.is_some() && info.depth >= limits.depth)
            || (limits.nodes.is_some() && info.nodes >= limits.nodes)
    }
}
