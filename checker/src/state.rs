//! Positions with their counts toward the move limits.

use crate::position::{Move, Position, Side};
use crate::variant::Variant;

/// A state as one number. Keys sort as a round sorts its states.
pub(crate) type Key = u128;

#[derive(Clone, Copy)]
pub(crate) struct State {
    pub(crate) position: Position,
    /// The plies of king moves, of unchanged material and of the long diagonal.
    pub(crate) counts: [u8; 3],
}

impl State {
    pub(crate) fn new(position: Position) -> State {
        State { position, counts: [0; 3] }
    }

    /// The state after a legal move. There must be plies left.
    pub(crate) fn after(self, played: Move, variant: &Variant) -> State {
        let position = self.position.after(played);
        if played.captured != 0 || played.crowns {
            return State::new(position);
        }
        let (before, after) = ((variant.limits)(self.position), (variant.limits)(position));
        let runs_on = |limit: usize| before[limit].is_some() && after[limit].is_some();
        let holds = [self.position.kings & played.from != 0, runs_on(1), runs_on(2)];
        let counts = [0, 1, 2].map(|limit| if holds[limit] { self.counts[limit] + 1 } else { 0 });
        State { position, counts }
    }

    /// The plies until a running limit draws the game, if no count is reset.
    pub(crate) fn plies_left(self, variant: &Variant) -> u8 {
        let limits = (variant.limits)(self.position).into_iter().zip(self.counts);
        let left = limits.filter_map(|(limit, count)| Some(limit?.saturating_sub(count)));
        left.min().unwrap_or(u8::MAX)
    }

    pub(crate) fn key(self) -> Key {
        let Position { mover, other, kings, side } = self.position;
        let rest = u32::from_be_bytes([side as u8, self.counts[0], self.counts[1], self.counts[2]]);
        [mover, other, kings, rest].into_iter().fold(0, |key, field| key << 32 | Key::from(field))
    }

    pub(crate) fn from_key(key: Key) -> State {
        let [mover, other, kings, rest] = [96, 64, 32, 0].map(|shift| (key >> shift) as u32);
        let [side, counts @ ..] = rest.to_be_bytes();
        let side = if side == 0 { Side::White } else { Side::Black };
        State { position: Position { mover, other, kings, side }, counts }
    }

    pub(crate) fn describe(self, variant: &Variant) -> String {
        let fen = variant.fen(self.position);
        if self.counts == [0; 3] { fen } else { format!("{fen} with the counts {:?}", self.counts) }
    }
}
