//! Pairs of things: one for the side to move, and one for its opponent.

use damka_board::Position;
use damka_board::raw::Bitboard;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides<T> {
    pub(crate) own: T,
    pub(crate) opponent: T,
}

impl Sides<u32> {
    pub(crate) fn swapped(self) -> Self {
        Self { own: self.opponent, opponent: self.own }
    }

    pub(crate) fn total(self) -> u32 {
        self.own + self.opponent
    }
}

impl Sides<Bitboard> {
    pub(crate) fn men_of(position: &Position) -> Self {
        let kings = position.kings();
        Self { own: position.own() - kings, opponent: position.opponent() - kings }
    }

    pub(crate) fn kings_of(position: &Position) -> Self {
        let kings = position.kings();
        Self { own: position.own() & kings, opponent: position.opponent() & kings }
    }

    pub(crate) fn union(self) -> Bitboard {
        self.own | self.opponent
    }

    pub(crate) fn overlap(self) -> bool {
        self.own.intersects(self.opponent)
    }

    pub(crate) fn counts(self) -> Sides<u32> {
        Sides { own: self.own.count(), opponent: self.opponent.count() }
    }

    /// The same pieces with the other side to move, and the board turned round for it.
    pub(crate) fn mirror(self) -> Self {
        Self { own: self.opponent.turned(), opponent: self.own.turned() }
    }
}
