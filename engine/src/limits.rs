//! When a search ends.

use std::time::Duration;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;

/// The engine's own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// All the time that may be spent now, this move's increment included.
    pub left: Duration,
    /// What each later move adds.
    pub increment: Duration,
    /// The moves until the clock is filled again, if it ever is.
    pub moves: Option<u32>,
}

impl Clock {
    /// A clock that has to last the whole game.
    pub fn new(left: Duration, increment: Duration) -> Self {
        Self { left, increment, moves: None }
    }
}

/// When a search ends: at the first limit that it meets. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The last iteration.
    pub depth: Option<u32>,
    /// Positions visited, over all threads.
    pub nodes: Option<u64>,
    /// Time for this search.
    pub move_time: Option<Duration>,
    /// A clock, of which the engine takes a share.
    pub clock: Option<Clock>,
    /// Start no iteration after this many nodes.
    pub soft_nodes: Option<u64>,
}

impl Limits {
    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Self {
        Self::default().with_depth(depth)
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit on time alone.
    pub fn move_time(time: Duration) -> Self {
        Self::default().with_move_time(time)
    }

    /// A clock alone.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// These limits, and one on depth.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// These limits, and one on time.
    #[must_use]
    pub fn with_move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// The same depth, with `fraction` of the time and of the nodes.
    pub(crate) fn share(self, fraction: f64) -> Self {
        let of_nodes = |nodes: u64| (nodes as f64 * fraction) as u64;
        let of_time = |time: Duration| time.mul_f64(fraction);
        let of_clock = |clock: Clock| Clock {
            left: of_time(clock.left),
            increment: of_time(clock.increment),
            ..clock
        };
        Self {
            nodes: self.nodes.map(of_nodes),
            soft_nodes: self.soft_nodes.map(of_nodes),
            move_time: self.move_time.map(of_time),
            clock: self.clock.map(of_clock),
            ..self
        }
    }
}
