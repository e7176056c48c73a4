//! The jobs that wait for the session. Adding one never blocks, so the reader always gets to the
//! next `stop`. The memory is bounded all the same: a job that does not fit is only counted.

use std::collections::VecDeque;
use std::sync::Arc;

use damka_engine::{Limits, Signals};
use damka_words::Error;
use parking_lot::{Condvar, Mutex};

use crate::wire::Mode;

/// About what a job's error or signals take.
const EXTRA_BYTES: usize = 256;

/// Errors are jobs too, so that they keep their place in the output.
pub(super) enum Job {
    /// A whole line, which takes far less memory than its parsed form can.
    Command(String),
    Go(Go),
    Refused(Error, Skipped),
    /// A run of jobs that found the queue full.
    Dropped(Skipped),
}

pub(super) struct Go {
    pub(super) limits: Limits,
    pub(super) mode: Mode,
    pub(super) signals: Arc<Signals>,
}

/// Commands that are not carried out. It keeps only what the client must still be told.
#[derive(Default)]
pub(super) struct Skipped {
    pub(super) count: u64,
    pub(super) has_position: bool,
    pub(super) handshakes: u64,
    pub(super) inits: u64,
    pub(super) searches: u64,
}

impl Job {
    fn bytes(&self) -> usize {
        let contents = match self {
            Self::Command(line) => line.capacity(),
            _ => EXTRA_BYTES,
        };
        size_of::<Self>() + contents
    }
}

impl Skipped {
    pub(super) fn of(command: &str) -> Self {
        let mut skipped = Self::default();
        skipped.add(command);
        skipped
    }

    fn add(&mut self, command: &str) {
        self.count += 1;
        match command {
            "pos" => self.has_position = true,
            "hub" => self.handshakes += 1,
            "init" => self.inits += 1,
            "go" => self.searches += 1,
            _ => {}
        }
    }
}

pub(super) struct Queue {
    most_bytes: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    jobs: VecDeque<Job>,
    bytes: usize,
    is_closed: bool,
}

impl Queue {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { most_bytes, state: Mutex::default(), changed: Condvar::new() }
    }

    pub(super) fn is_full(&self) -> bool {
        self.state.lock().bytes >= self.most_bytes
    }

    pub(super) fn push(&self, command: &str, mut job: Job) {
        let mut state = self.state.lock();
        if state.bytes >= self.most_bytes {
            if let Some(Job::Dropped(skipped)) = state.jobs.back_mut() {
                return skipped.add(command);
            }
            job = Job::Dropped(Skipped::of(command));
        }
        state.bytes += job.bytes();
        state.jobs.push_back(job);
        self.changed.notify_one();
    }

    pub(super) fn close(&self) {
        self.state.lock().is_closed = true;
        self.changed.notify_one();
    }

    /// Waits for the next job. `None` once the queue is closed and empty.
    pub(super) fn pop(&self) -> Option<Job> {
        let mut state = self.state.lock();
        while state.jobs.is_empty() && !state.is_closed {
            self.changed.wait(&mut state);
        }
        let job = state.jobs.pop_front()?;
        state.bytes -= job.bytes();
        Some(job)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is larger than the job that counts the dropped ones.
    fn position() -> Job {
        Job::Command(format!("pos start{}", " ".repeat(EXTRA_BYTES)))
    }

    #[test]
    fn a_full_queue_only_counts_and_takes_jobs_again_once_it_has_room() {
        let queue = Queue::new(3 * position().bytes());
        for _ in 0..1000 {
            queue.push("pos", position());
        }
        assert_eq!(queue.state.lock().jobs.len(), 4);
        for _ in 0..3 {
            assert!(matches!(queue.pop(), Some(Job::Command(_))));
        }
        queue.push("pos", position());
        queue.close();
        assert!(matches!(queue.pop(), Some(Job::Dropped(Skipped { count: 997, .. }))));
        assert!(matches!(queue.pop(), Some(Job::Command(_))));
        assert!(queue.pop().is_none());
    }
}
