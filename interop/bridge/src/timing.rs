//! How long a library may think, what it is told about that, and who ends its search.

use std::time::Duration;

use damka_engine::{Clock, Limits};
use damka_protocol::wire::Request;

/// For a limit on depth or nodes, which a library may never report.
const UNREPORTED_LIMIT_TIME: Duration = Duration::from_secs(10);
/// What a library is told when it is to think until it is stopped.
const ENDLESS: Duration = Duration::from_secs(10 * 60 * 60);
/// A clock is shared among this many moves, unless it is filled again sooner.
const MOVES_PER_CLOCK: u32 = 20;

pub(crate) struct Timing {
    /// The time for this move, as the library is told it.
    pub(crate) move_time: Duration,
    /// The library may take more or less than that, as it sees fit.
    pub(crate) is_an_average: bool,
    /// The game's clock, if the library is to share it out itself.
    pub(crate) clock: Option<Clock>,
    /// After how much of its own time the bridge stops it, if at all.
    pub(crate) deadline: Option<Duration>,
}

impl Timing {
    /// With `own_time` the library is told the real clock, and is not stopped for time.
    pub(crate) fn new(request: &Request, own_time: bool) -> Self {
        let limits = request.limits;
        let deadline = allowance(limits);
        // A library cannot be told of the ponder hit, so the bridge has to stop it.
        let is_pondering = request.signals.is_pondering();
        let move_time = deadline.filter(|_| !is_pondering).unwrap_or(ENDLESS);
        let is_timed = limits.clock.is_some() || limits.move_time.is_some();
        if !own_time || is_pondering || !is_timed {
            return Self { move_time, is_an_average: false, clock: None, deadline };
        }
        let clock = limits.clock.filter(|_| limits.move_time.is_none());
        Self { move_time, is_an_average: true, clock, deadline: None }
    }

    /// For an interface that has only a clock: the game's, or else one whose share is the move's
    /// time.
    pub(crate) fn as_clock(&self) -> Clock {
        self.clock.unwrap_or(Clock::new(self.move_time * MOVES_PER_CLOCK, Duration::ZERO))
    }
}

/// The time for this move. `None` means until it is stopped.
fn allowance(limits: Limits) -> Option<Duration> {
    let share_of_clock = limits.clock.map(|clock| {
        let moves = clock.moves.unwrap_or(MOVES_PER_CLOCK).clamp(1, MOVES_PER_CLOCK);
        let even_share = (clock.left + clock.increment * (moves - 1)) / moves;
        even_share.min(clock.left / 2)
    });
    let shortest = [share_of_clock, limits.move_time].into_iter().flatten().min();
    if shortest.is_none() && (limits.depth.is_some() || limits.nodes.is_some()) {
        return Some(UNREPORTED_LIMIT_TIME);
    }
    shortest
}
