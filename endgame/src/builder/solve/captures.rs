//! Lists the captures of many positions at once: those that differ only in the mover's kings.
//!
//! Those kings are left off the board. One of them may be the capturer, and the others are
//! bystanders, which matter only by being in the way. So each capture says which squares it needs
//! free of bystanders, and where one must stand for the capture to end there.

use damka_board::Color;
use damka_board::raw::{Bitboard, Direction, Rules};
use smallvec::SmallVec;

use crate::sides::Sides;

/// A sequence of jumps, with all the squares on which it can end.
pub(super) struct Capture {
    pub(super) route: Route,
    /// The squares behind the last victim.
    pub(super) landings: Bitboard,
    last_victim: Bitboard,
    /// For each jump that could follow, the squares that it needs. The capture is finished only if
    /// every one of these has a bystander on it.
    pub(super) onward_paths: SmallVec<[Bitboard; 2]>,
}

impl Capture {
    /// The squares that it needs from its first victim on, if it ends on `landing`.
    #[inline(always)]
    pub(super) fn path_to(&self, landing: Bitboard) -> Bitboard {
        self.route.path | self.landings & span(self.last_victim, landing)
    }
}

/// The jumps that a piece has made.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub(super) origin: Origin,
    pub(super) is_king: bool,
    pub(super) captured: Bitboard,
    /// The squares that it has used between its first victim and its last.
    path: Bitboard,
}

/// Who makes a capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Man(Bitboard),
    /// A king on any of `starts`, which lie in a line before `victim`.
    King {
        starts: Bitboard,
        victim: Bitboard,
    },
}

/// The squares that a king needs on its way from `start` to `victim`, its own included.
#[inline(always)]
pub(super) fn run_up(starts: Bitboard, start: Bitboard, victim: Bitboard) -> Bitboard {
    starts & span(start, victim)
}

/// All bits from one square to another. Of a diagonal through both, that leaves the part between.
#[inline(always)]
fn span(first: Bitboard, second: Bitboard) -> Bitboard {
    Bitboard::from_bits((first.max(second).bits() << 1) - first.min(second).bits())
}

/// Adds Black's captures to `captures`, with those of one origin side by side. `pieces` lacks
/// Black's `king_count` kings.
#[inline(always)]
pub(super) fn list<R: Rules>(
    pieces: Sides<Bitboard>,
    king_count: u32,
    captures: &mut Vec<Capture>,
) {
    let empty = Bitboard::BOARD - pieces.union();
    let victims = pieces.opponent;
    let mut tracer = Tracer { victims, empty, has_bystanders: king_count > 0, captures };
    let start_at = |origin, is_king| Route {
        origin,
        is_king,
        captured: Bitboard::EMPTY,
        path: Bitboard::EMPTY,
    };
    for &direction in directions::<R>(false) {
        let exposed = victims & empty.step_back(direction);
        for victim in (exposed & pieces.own.step(direction)).squares().map(Bitboard::of) {
            let man = victim.step_back(direction);
            tracer.empty = empty | man;
            tracer.jump::<R>(start_at(Origin::Man(man), false), victim, direction);
        }
    }
    if king_count == 0 {
        return;
    }
    tracer.empty = empty;
    tracer.has_bystanders = king_count > 1;
    for direction in Direction::ALL {
        let exposed = victims & empty.step_back(direction) & empty.step(direction);
        for victim in exposed.squares().map(Bitboard::of) {
            let starts = tracer.ray(victim, direction.opposite(), R::FLYING_KINGS);
            tracer.jump::<R>(start_at(Origin::King { starts, victim }, true), victim, direction);
        }
    }
}

#[inline(always)]
fn directions<R: Rules>(is_king: bool) -> &'static [Direction] {
    const FORWARD: [Direction; 2] = Direction::forward(Color::Black);
    if is_king || R::MEN_CAPTURE_BACKWARDS { &Direction::ALL } else { &FORWARD }
}

/// Follows captures. Taken pieces stay on the board until the move ends, so they still block.
struct Tracer<'a> {
    victims: Bitboard,
    /// The capturer's start counts as empty, since it may pass there again.
    empty: Bitboard,
    has_bystanders: bool,
    captures: &'a mut Vec<Capture>,
}

impl Tracer<'_> {
    /// The empty squares next to `square` in `direction`: all in a row, or only the first.
    #[inline(always)]
    fn ray(&self, square: Bitboard, direction: Direction, flies: bool) -> Bitboard {
        let next = square.step(direction) & self.empty;
        if flies { next.slide(direction, self.empty) } else { next }
    }

    /// Takes `victim`, behind which a square is empty, and goes on in every way.
    fn jump<R: Rules>(&mut self, mut route: Route, victim: Bitboard, direction: Direction) {
        let landings = self.ray(victim, direction, route.is_king && R::FLYING_KINGS);
        let is_on_last_rank = landings.intersects(Bitboard::crowning_rank(Color::Black));
        route.captured |= victim;
        route.is_king |= R::CROWNS_IN_PASSING && is_on_last_rank;

        let flies = route.is_king && R::FLYING_KINGS;
        let mut onward_paths = SmallVec::new();
        for &onward in directions::<R>(route.is_king) {
            let reach = if flies { landings.slide(onward, self.empty) } else { landings };
            let exposed = (self.victims - route.captured) & self.empty.step_back(onward);
            for next_victim in (exposed & reach.step(onward)).squares().map(Bitboard::of) {
                let approach = self.ray(next_victim, onward.opposite(), flies);
                // If it goes straight on, any landing gives the same path.
                let turn = (approach & landings).first_only();
                let path = landings & span(victim, turn) | approach & span(turn, next_victim);
                onward_paths.push(path | next_victim.step(onward));
                self.jump::<R>(Route { path: route.path | path, ..route }, next_victim, onward);
            }
        }
        if onward_paths.is_empty() || self.has_bystanders {
            route.is_king |= is_on_last_rank;
            self.captures.push(Capture { route, landings, last_victim: victim, onward_paths });
        }
    }
}
