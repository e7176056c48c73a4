//! Limits as `level` lines.

use std::collections::BTreeMap;
use std::time::Duration;

use damka_api::value::duration;
use damka_board::raw::excerpt;
use damka_engine::{Clock, Limits};
use damka_words::{Context, Result, error};

use super::message::Message;

const NUMBERS: [&str; 6] = ["depth", "nodes", "move-time", "moves", "time", "inc"];

/// The `level` lines before one `go`, which add up.
#[derive(Default)]
pub struct Level {
    numbers: BTreeMap<&'static str, f64>,
    is_infinite: bool,
}

impl Level {
    /// Adds one line. Its good values count even if another is bad.
    pub fn add(&mut self, message: &Message) -> Result<()> {
        self.is_infinite |= message.has("infinite");
        let mut outcome = Ok(());
        for name in NUMBERS {
            if let Some(number) = message.number(name) {
                self.numbers.insert(name, number);
            } else if let Some(text) = message.get(name) {
                outcome = Err(error!(LevelNotANumber, name, text = excerpt(text)));
            }
        }
        outcome.within("level")
    }

    /// `None` if the lines neither give a limit nor say `infinite`.
    pub fn limits(&self) -> Option<Limits> {
        let number = |name| self.numbers.get(name).copied();
        let increment = number("inc").unwrap_or(0.0);
        let clock = Clock {
            // The increment is added before the move, so `time` may be negative.
            left: duration(number("time").unwrap_or(0.0) + increment),
            increment: duration(increment),
            moves: number("moves").map(|moves| moves as u32).filter(|&moves| moves > 0),
        };
        let limits = Limits {
            depth: number("depth").map(|depth| depth as u32),
            nodes: number("nodes").map(|nodes| nodes as u64),
            move_time: number("move-time").map(duration),
            clock: (number("time").is_some() || increment > 0.0).then_some(clock),
            ..Limits::default()
        };
        (self.is_infinite || limits != Limits::default()).then_some(limits)
    }

    /// The line for `limits`. The clock is rounded down to whole milliseconds.
    pub(super) fn message(limits: Limits) -> Message {
        let nanos = |time: Duration| time.as_nanos() as f64;
        let seconds = |time| nanos(time) / 1e9;
        let message = Message::new("level")
            .with_some("depth", limits.depth)
            .with_some("nodes", limits.nodes)
            .with_some("move-time", limits.move_time.map(seconds));
        match limits.clock {
            Some(Clock { left, increment, moves }) => message
                .with_some("moves", moves)
                .with("time", ((nanos(left) - nanos(increment)) / 1e6).floor() / 1e3)
                .with("inc", seconds(increment)),
            None if limits == Limits::default() => message.flag("infinite"),
            None => message,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits_of(arguments: &str) -> Option<Limits> {
        let mut level = Level::default();
        level.add(&Message::parse(&format!("level {arguments}")).unwrap()).unwrap();
        level.limits()
    }

    #[test]
    fn the_increment_is_added_before_the_move_and_no_time_is_negative() {
        let clock = |left_ms, increment_ms| {
            Some(Clock::new(Duration::from_millis(left_ms), Duration::from_millis(increment_ms)))
        };
        assert_eq!(limits_of("time=-1.5 inc=2").unwrap().clock, clock(500, 2000));
        assert_eq!(limits_of("time=1 inc=-0.25").unwrap().clock, clock(750, 0));
        assert_eq!(limits_of("time=-3 inc=2").unwrap().clock, clock(0, 2000));
        assert_eq!(limits_of("time=0,500 moves=0").unwrap().clock, clock(500, 0));
        assert_eq!(limits_of("inc=0"), None);
        assert_eq!(limits_of("infinite"), Some(Limits::default()));
    }

    #[test]
    fn limits_survive_their_line() {
        for arguments in [
            "infinite",
            "depth=7 nodes=1000 move-time=1.14",
            "time=0.2 inc=0.1",
            "moves=40 time=-1.5 inc=2",
            "time=0 inc=0.015625",
        ] {
            let line = Level::message(limits_of(arguments).unwrap()).to_string();
            assert_eq!(line, format!("level {arguments}"));
        }
        let line = Level::message(limits_of("time=0.0129").unwrap()).to_string();
        assert_eq!(line, "level time=0.012 inc=0");
    }
}
