//! Writes moves, and gives the routes of captures.

use crate::bitboard::Bitboard;
use crate::captures::{Jump, Sink, follow_captures};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::{Rules, with_rules};
use crate::square::Square;
use crate::variant::Variant;

impl Position {
    /// The legal move `mv` in the variant's notation: from-to, or its whole path if from-to fits
    /// two moves.
    pub fn move_text(&self, variant: Variant, mv: Move) -> String {
        let has_same_ends =
            |other: &Move| *other != mv && other.from() == mv.from() && other.to() == mv.to();
        let is_ambiguous = mv.is_capture() && self.legal_moves(variant).iter().any(has_same_ends);
        let squares = if is_ambiguous { self.path(variant, mv) } else { vec![mv.from(), mv.to()] };
        let names: Vec<String> =
            squares.into_iter().map(|square| variant.square_text(square)).collect();
        names.join(if mv.is_capture() { variant.capture_sign() } else { "-" })
    }

    /// [`Position::move_text`] for each move of a legal sequence.
    pub fn line_text(&self, variant: Variant, line: &[Move]) -> Vec<String> {
        let mut position = *self;
        let mut texts = Vec::with_capacity(line.len());
        for &mv in line {
            texts.push(position.move_text(variant, mv));
            position = position.after(mv);
        }
        texts
    }

    /// The squares on which the piece stands during `mv`, from start to end, by each of its routes.
    pub fn paths(&self, variant: Variant, mv: Move) -> Vec<Vec<Square>> {
        if !mv.is_capture() {
            return vec![vec![mv.from(), mv.to()]];
        }
        let path = |route: &Vec<Jump>| {
            route.iter().map(|jump| jump.from.first()).chain([mv.to()]).collect()
        };
        self.routes(variant, mv).iter().map(path).collect()
    }

    /// The first of [`Position::paths`]. On a straight run it has the square just behind each
    /// victim.
    pub fn path(&self, variant: Variant, mv: Move) -> Vec<Square> {
        self.paths(variant, mv).into_iter().next().unwrap_or_else(|| vec![mv.from(), mv.to()])
    }

    /// The squares of the pieces that `mv` takes, in the order of [`Position::path`].
    pub fn victims(&self, variant: Variant, mv: Move) -> Vec<Square> {
        let first_route = self.routes(variant, mv).into_iter().next().unwrap_or_default();
        first_route.into_iter().map(|jump| jump.victim.first()).collect()
    }

    fn routes(&self, variant: Variant, mv: Move) -> Vec<Vec<Jump>> {
        let mut routes = Routes { wanted: mv, current: Vec::new(), found: Vec::new() };
        with_rules!(variant, R => follow_captures::<R, _>(self, mv.from(), &mut routes));
        routes.found.sort_by_key(|route| route.windows(2).any(|pair| overshoots(pair[0], pair[1])));
        routes.found
    }
}

/// Whether a king that captures on in a straight line lands further than just behind its victim.
fn overshoots(jump: Jump, next: Jump) -> bool {
    jump.direction == next.direction && next.from != jump.victim.step(jump.direction)
}

/// Collects every route by which one move can be made.
struct Routes {
    wanted: Move,
    current: Vec<Jump>,
    found: Vec<Vec<Jump>>,
}

impl Sink for Routes {
    /// The number of jumps.
    type Trail = usize;
    const WANTS_EVERY_ROUTE: bool = true;

    fn start(&mut self, _: Bitboard) -> usize {
        0
    }

    fn jump(&mut self, earlier_jumps: usize, jump: Jump) -> usize {
        self.current.truncate(earlier_jumps);
        self.current.push(jump);
        self.current.len()
    }

    fn finish<R: Rules>(&mut self, _: usize, last: Jump, to: Square) {
        if Move::new(self.wanted.from(), to, last.captured, last.crowns) == self.wanted {
            self.found.push(self.current.clone());
        }
    }
}
