//! The rules of capturing. The move generator, the paths of a move and the builder of endgame
//! tables all follow captures through this file, each with a [`Sink`] of its own.

use crate::bitboard::{Bitboard, Direction, bits};
use crate::position::Position;
use crate::rules::Rules;
use crate::square::Square;

/// One jump of a capture.
#[derive(Clone, Copy)]
pub struct Jump {
    /// The square on which it starts.
    pub from: Bitboard,
    /// That square, and all those between it and the victim.
    pub approach: Bitboard,
    /// The way that it goes.
    pub direction: Direction,
    /// The piece that it takes.
    pub victim: Bitboard,
    /// The squares on which it can land: one, unless a king flies.
    pub landings: Bitboard,
    /// All that the move has taken, this victim included.
    pub captured: Bitboard,
    /// Whether the move crowns a man if it ends here.
    pub crowns: bool,
}

/// Receives captures as they are followed, depth first.
pub trait Sink {
    /// What it must know of a capture so far. It gets that back with each jump that follows.
    type Trail: Copy;
    /// Whether a flying king that captures straight on is followed from each of its landings. They
    /// all give the same moves.
    const WANTS_EVERY_ROUTE: bool = false;

    /// A piece sets out from any one of `starts`.
    fn start(&mut self, starts: Bitboard) -> Self::Trail;
    /// It makes one more jump.
    fn jump(&mut self, trail: Self::Trail, jump: Jump) -> Self::Trail;
    /// Nothing can follow the jump `last`, so the move ends on `to`.
    fn finish<R: Rules>(&mut self, trail: Self::Trail, last: Jump, to: Square);
}

/// The pieces of the side to move that can capture.
#[inline(always)]
pub fn capturers<R: Rules>(position: &Position) -> Bitboard {
    let (man, king) = (Capturer::new::<R>(position, false), Capturer::new::<R>(position, true));
    let kings = position.own & position.kings;
    // A king can take whatever a man can, so the men need not be picked out.
    let jumpers = |way| position.own & man.jump_starts(way) | kings & king.jump_starts(way);
    let mut found = Bitboard::EMPTY;
    if R::MEN_CAPTURE_BACKWARDS {
        // Directions that are known at compile time are quicker.
        for direction in Direction::ALL {
            found |= jumpers(direction);
        }
    } else {
        for forward in Direction::forward(position.turn) {
            found |= jumpers(forward) | kings & king.jump_starts(forward.opposite());
        }
    }
    if R::FLYING_KINGS && !kings.is_empty() {
        // From each empty square where a short jump could start, look back for a king.
        for direction in Direction::ALL {
            let starts = king.jump_starts(direction) & king.empty;
            found |= kings & starts.slide(direction.opposite(), king.empty).step_back(direction);
        }
    }
    found
}

/// Sends `sink` every capture by the piece on `start`.
#[inline(always)]
pub fn follow_captures<R: Rules, S: Sink>(position: &Position, start: Square, sink: &mut S) {
    let at = Bitboard::of(start);
    let is_king = position.kings.intersects(at);
    let mut capturer = Capturer::new::<R>(position, is_king);
    // It may pass over its own start.
    capturer.empty |= at;
    let state = State { at, captured: Bitboard::EMPTY, trail: sink.start(at) };
    if is_king && R::FLYING_KINGS {
        capturer.fly::<R, S>(state, sink);
    } else {
        capturer.hop::<R, S>(state, capturer.open_ways::<R>(at, Bitboard::EMPTY), sink);
    }
}

/// Sends `sink` every capture that one more king could make, from whichever empty square.
#[inline(always)]
pub fn follow_unplaced_king<R: Rules, S: Sink>(position: &Position, sink: &mut S) {
    let king = Capturer::new::<R>(position, true);
    for (way, direction) in king.directions.into_iter().enumerate() {
        for at in (king.jump_starts(direction) & king.empty).singles() {
            let starts =
                if R::FLYING_KINGS { at.slide(direction.opposite(), king.empty) } else { at };
            let state = State { at, captured: Bitboard::EMPTY, trail: sink.start(starts) };
            if R::FLYING_KINGS {
                king.leap::<R, S>(state, direction, sink);
            } else {
                king.hop::<R, S>(state, 1 << way, sink);
            }
        }
    }
}

/// A capture that is under way.
struct State<S: Sink> {
    /// The piece's square. For a flying king, all those on which it may have landed.
    at: Bitboard,
    captured: Bitboard,
    trail: S::Trail,
}

/// How a man or a king of the side to move captures. Taken pieces stay on the board until the move
/// ends, so they still block, and nothing here changes during a move.
#[derive(Clone, Copy)]
pub(crate) struct Capturer {
    /// The pieces that it may take.
    prey: Bitboard,
    empty: Bitboard,
    /// No squares for a king.
    crowning_rank: Bitboard,
    /// The forward ones first.
    pub(crate) directions: [Direction; 4],
    /// At the start of the move.
    is_king: bool,
}

impl Capturer {
    #[inline(always)]
    pub(crate) fn new<R: Rules>(position: &Position, is_king: bool) -> Self {
        const {
            assert!(
                !R::CROWNS_IN_PASSING || (R::FLYING_KINGS && R::MEN_CAPTURE_BACKWARDS),
                "crowning in passing is written only for flying kings and men that capture backwards"
            );
        }
        let last_rank = Bitboard::crowning_rank(position.turn);
        Self {
            prey: position.opponent,
            empty: position.empty(),
            crowning_rank: if is_king { Bitboard::EMPTY } else { last_rank },
            directions: Direction::forward_first(position.turn),
            is_king,
        }
    }

    /// Whether it may capture in the direction with this place in `directions`.
    #[inline(always)]
    pub(crate) fn may_go<R: Rules>(&self, way: usize) -> bool {
        way < 2 || self.is_king || R::MEN_CAPTURE_BACKWARDS
    }

    /// The squares on which it turns into a king in the middle of a move.
    #[inline(always)]
    pub(crate) fn crowned_in_passing<R: Rules>(&self) -> Bitboard {
        if R::CROWNS_IN_PASSING { self.crowning_rank } else { Bitboard::EMPTY }
    }

    /// The pieces that can be taken in `direction`, since the square behind them is empty.
    #[inline(always)]
    fn exposed(&self, direction: Direction) -> Bitboard {
        self.prey & self.empty.step_back(direction)
    }

    /// The squares from which a short jump in `direction` is open.
    #[inline(always)]
    pub(crate) fn jump_starts(&self, direction: Direction) -> Bitboard {
        self.exposed(direction).step_back(direction)
    }

    /// The ways in which it can make a short jump, a bit for each.
    #[inline(always)]
    fn open_ways<R: Rules>(&self, at: Bitboard, captured: Bitboard) -> u64 {
        let mut open = 0;
        for (way, direction) in self.directions.into_iter().enumerate() {
            if !self.may_go::<R>(way) {
                break;
            }
            let victim = (at.step(direction) & self.prey) - captured;
            open |= u64::from(victim.step(direction).intersects(self.empty)) << way;
        }
        open
    }

    /// Follows the short jumps of a man, or of a king that does not fly, in each `open` way.
    #[inline(always)]
    fn hop<R: Rules, S: Sink>(&self, state: State<S>, open: u64, sink: &mut S) {
        for way in bits(open) {
            // The remainder changes nothing, but it spares a bounds check.
            let direction = self.directions[way as usize % 4];
            let (from, victim) = (state.at, state.at.step(direction));
            let landings = victim.step(direction);
            let captured = state.captured | victim;
            let crowns = landings.intersects(self.crowning_rank);
            let jump = Jump { from, approach: from, direction, victim, landings, captured, crowns };
            let trail = sink.jump(state.trail, jump);
            if landings.intersects(self.crowned_in_passing::<R>()) {
                if self.fly::<R, S>(State { at: landings, captured, trail }, sink) {
                    continue;
                }
            } else if let onward @ 1.. = self.open_ways::<R>(landings, captured) {
                self.hop_again::<R, S>(State { at: landings, captured, trail }, onward, sink);
                continue;
            }
            sink.finish::<R>(trail, jump, landings.first());
        }
    }

    // The next two are calls that take a copy of `self`. The common case, a man's single jump, then
    // needs no call and keeps `self` in registers.

    #[inline(never)]
    fn hop_again<R: Rules, S: Sink>(self, state: State<S>, open: u64, sink: &mut S) {
        self.hop::<R, S>(state, open, sink);
    }

    /// Follows a flying king's captures, and says whether it has any.
    #[inline(never)]
    fn fly<R: Rules, S: Sink>(self, state: State<S>, sink: &mut S) -> bool {
        let reach = |from: Bitboard, direction| from.slide(direction, self.empty).step(direction);
        let mut victims = [Bitboard::EMPTY; 4];
        for (direction, victims) in Direction::ALL.into_iter().zip(&mut victims) {
            *victims = (reach(state.at, direction) & self.exposed(direction)) - state.captured;
        }
        if victims == [Bitboard::EMPTY; 4] {
            return false;
        }
        for at in state.at.singles() {
            for (direction, victims) in Direction::ALL.into_iter().zip(&mut victims) {
                if !victims.is_empty() && victims.intersects(reach(at, direction)) {
                    self.leap::<R, S>(State { at, ..state }, direction, sink);
                    if !S::WANTS_EVERY_ROUTE {
                        *victims = *victims - reach(at, direction);
                    }
                }
            }
        }
        true
    }

    /// Makes a flying king's jump from one square, and follows what comes after it. It must be open.
    #[inline(always)]
    fn leap<R: Rules, S: Sink>(&self, state: State<S>, direction: Direction, sink: &mut S) {
        let approach = state.at.slide(direction, self.empty);
        let victim = approach.step(direction) & self.prey;
        let landings = victim.step(direction).slide(direction, self.empty);
        let captured = state.captured | victim;
        // A man flies only once it has been crowned in passing.
        let crowns = !self.is_king;
        let jump = Jump { from: state.at, approach, direction, victim, landings, captured, crowns };
        let trail = sink.jump(state.trail, jump);
        // The king may stop only if no square behind the victim lets it capture on.
        if !self.fly::<R, S>(State { at: landings, captured, trail }, sink) {
            landings.squares().for_each(|to| sink.finish::<R>(trail, jump, to));
        }
    }
}
