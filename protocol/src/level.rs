use std::time::Duration;

use damka_board::raw::excerpt;
use damka_engine::{Clock, Limits};

use crate::Message;

/// What `level` lines have said. Times are seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    /// The last iteration.
    pub depth: Option<f64>,
    /// Positions to visit.
    pub nodes: Option<f64>,
    /// Time for this move.
    pub move_time: Option<f64>,
    /// Moves until the clock is filled again.
    pub moves: Option<f64>,
    /// The clock before the increment is added. Clients send negative ones too.
    pub time: Option<f64>,
    /// What is added before each move.
    pub inc: Option<f64>,
    /// No limit but `stop`.
    pub infinite: bool,
}

impl Level {
    fn fields(&mut self) -> [(&'static str, &mut Option<f64>); 6] {
        let Self { depth, nodes, move_time, moves, time, inc, .. } = self;
        [
            ("depth", depth),
            ("nodes", nodes),
            ("move-time", move_time),
            ("moves", moves),
            ("time", time),
            ("inc", inc),
        ]
    }

    /// Adds one line. Its good values count even if another is bad.
    pub fn add(&mut self, message: &Message) -> Result<(), String> {
        self.infinite |= message.has("infinite");
        let mut outcome = Ok(());
        for (name, field) in self.fields() {
            match (message.get(name), message.number(name)) {
                (Some(text), None) => {
                    outcome = Err(format!("level: {name} '{}' is not a number", excerpt(text)))
                }
                (_, number) => *field = number.or(*field),
            }
        }
        outcome
    }

    /// As a `level` line.
    pub fn message(mut self) -> Message {
        let message = self
            .fields()
            .into_iter()
            .fold(Message::new("level"), |it, (name, value)| it.with_some(name, *value));
        if self.infinite { message.flag("infinite") } else { message }
    }

    /// With no level at all, play takes a second and analysis goes on until it is stopped.
    pub fn limits(self, analysis: bool) -> Limits {
        let seconds = |seconds: f64| Duration::from_secs_f64(seconds.clamp(0.0, 1e9));
        let mut limits = Limits::default();
        limits.depth = self.depth.map(|depth| depth as u32);
        limits.nodes = self.nodes.map(|nodes| nodes as u64);
        limits.move_time = self.move_time.map(seconds);
        if self.time.is_some() || self.inc.is_some_and(|inc| inc > 0.0) {
            let inc = self.inc.unwrap_or(0.0);
            let mut clock = Clock::new(seconds(self.time.unwrap_or(0.0) + inc), seconds(inc));
            clock.moves = self.moves.map(|moves| moves as u32).filter(|&moves| moves > 0);
            limits.clock = Some(clock);
        }
        if limits == Limits::default() && !analysis && !self.infinite {
            limits.move_time = Some(Duration::from_secs(1));
        }
        limits.hurry_if_forced =
            !analysis && (limits.move_time.is_some() || limits.clock.is_some());
        limits
    }
}
