//! Follows capture sequences jump by jump.

use crate::geometry::{DIRECTIONS, bits, crowning_rank, forward, slide};
use crate::moves::MoveList;
use crate::variant::Rules;
use crate::{Move, Position, Square};

/// Receives the sequences as they are followed.
pub(crate) trait Sink {
    /// The piece has taken `_victim` and stands on `_landing`, having taken `_captured` in all.
    #[inline(always)]
    fn jump(&mut self, _victim: u64, _landing: u64, _captured: u64) {}
    fn finish<R: Rules>(&mut self, mv: Move);
}

impl Sink for MoveList {
    #[inline(always)]
    fn finish<R: Rules>(&mut self, mv: Move) {
        if let (true, Some(first)) = (R::MAJORITY, self.first()) {
            let most = first.captured_bits().count_ones();
            match mv.captured_bits().count_ones().cmp(&most) {
                std::cmp::Ordering::Less => return,
                std::cmp::Ordering::Greater => self.clear(),
                std::cmp::Ordering::Equal => {}
            }
        }
        if !self.contains(&mv) {
            self.push(mv);
        }
    }
}

/// One jump of a capture.
#[derive(Clone, Copy)]
pub(crate) struct Jump {
    pub(crate) victim: Square,
    pub(crate) landing: Square,
}

/// Collects every route by which one move can be made.
struct Routes {
    wanted: Move,
    current: Vec<Jump>,
    found: Vec<Vec<Jump>>,
}

impl Sink for Routes {
    fn jump(&mut self, victim: u64, landing: u64, captured: u64) {
        let square = |set: u64| Square(set.trailing_zeros() as u8);
        self.current.truncate(captured.count_ones() as usize - 1);
        self.current.push(Jump { victim: square(victim), landing: square(landing) });
    }

    fn finish<R: Rules>(&mut self, mv: Move) {
        if mv == self.wanted {
            self.found.push(self.current.clone());
        }
    }
}

/// Every route of the capture `mv`.
pub(crate) fn routes<R: Rules>(position: &Position, mv: Move) -> Vec<Vec<Jump>> {
    let mut routes = Routes { wanted: mv, current: Vec::new(), found: Vec::new() };
    follow::<R>(position, mv.start_bit() as u32, &mut routes);
    routes.found
}

/// Sends `sink` every finished capture by the piece on bit `start`.
#[inline(always)]
pub(crate) fn follow<R: Rules>(position: &Position, start: u32, sink: &mut impl Sink) {
    let from = 1 << start;
    let king = position.kings & from != 0;
    let [left, right] = forward(position.turn);
    let walk = Walk {
        start,
        victims: position.opponent,
        empty: position.empty() | from,
        crowning: if king { 0 } else { crowning_rank(position.turn) },
        headings: [left, right, 64 - left, 64 - right],
    };
    if king && R::FLYING {
        walk.fly_on::<R>(from, 0, sink);
    } else {
        let ways = if king || R::FLYING { 4 } else { 2 };
        walk.hop::<R>(from, 0, ways, walk.open_hops(from, 0, ways), sink);
    }
}

/// What stays the same during one piece's captures. Taken pieces block until the move ends.
#[derive(Clone, Copy)]
struct Walk {
    start: u32,
    victims: u64,
    empty: u64,
    /// No squares if the piece began as a king.
    crowning: u64,
    /// The forward directions first.
    headings: [u32; 4],
}

impl Walk {
    /// A bit for each of the first `ways` headings in which a short jump from `at` is open.
    #[inline(always)]
    fn open_hops(&self, at: u64, captured: u64, ways: u32) -> u64 {
        let mut open = 0;
        for (index, direction) in self.headings.into_iter().enumerate() {
            let victim = at.rotate_left(direction) & self.victims & !captured;
            open |= u64::from(victim.rotate_left(direction) & self.empty != 0) << index;
        }
        open & ((1 << ways) - 1)
    }

    #[inline(always)]
    fn hop<R: Rules>(&self, at: u64, captured: u64, ways: u32, open: u64, sink: &mut impl Sink) {
        for heading in bits(open) {
            let direction = self.headings[heading as usize & 3];
            let victim = at.rotate_left(direction);
            let (landing, captured) = (victim.rotate_left(direction), captured | victim);
            let crowns = landing & self.crowning != 0;
            sink.jump(victim, landing, captured);
            if R::CROWNS_IN_PASSING && crowns {
                if !self.fly_on::<R>(landing, captured, sink) {
                    sink.finish::<R>(self.ending(landing, captured, true));
                }
                continue;
            }
            let onward = self.open_hops(landing, captured, ways);
            if onward == 0 {
                sink.finish::<R>(self.ending(landing, captured, crowns));
            } else {
                self.hop_on::<R>(landing, captured, ways, onward, sink);
            }
        }
    }

    #[inline(never)]
    fn hop_on<R: Rules>(self, at: u64, captured: u64, ways: u32, open: u64, sink: &mut impl Sink) {
        self.hop::<R>(at, captured, ways, open, sink);
    }

    /// This and `hop_on` take a copy, so that the common single jump keeps its walk in registers.
    #[inline(never)]
    fn fly_on<R: Rules>(self, at: u64, captured: u64, sink: &mut impl Sink) -> bool {
        self.fly::<R>(at, captured, sink)
    }

    /// Follows a flying king's captures from `at`, and says whether it has any.
    fn fly<R: Rules>(&self, at: u64, captured: u64, sink: &mut impl Sink) -> bool {
        let mut any = false;
        for direction in DIRECTIONS {
            let reach = slide(at, self.empty, direction).rotate_left(direction);
            let victim = reach & self.victims & !captured;
            let behind = victim.rotate_left(direction) & self.empty;
            if behind == 0 {
                continue;
            }
            any = true;
            let (landings, captured) = (slide(behind, self.empty, direction), captured | victim);
            let mut goes_on = false;
            for bit in bits(landings) {
                sink.jump(victim, 1 << bit, captured);
                goes_on |= self.fly::<R>(1 << bit, captured, sink);
            }
            // The king may stop only if no square behind the victim lets it capture on.
            for bit in bits(if goes_on { 0 } else { landings }) {
                sink.jump(victim, 1 << bit, captured);
                sink.finish::<R>(self.ending(1 << bit, captured, self.crowning != 0));
            }
        }
        any
    }

    #[inline(always)]
    fn ending(&self, landing: u64, captured: u64, crowns: bool) -> Move {
        Move::new(self.start, landing.trailing_zeros(), captured, crowns)
    }
}
