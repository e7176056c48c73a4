//! The material of a position: how many men and kings each side has. Each material has a table.

use std::fmt;

use damka_board::Position;

use crate::sides::Sides;

/// The most pieces that the file format and the index allow.
pub const MAX_PIECES: u32 = 8;
/// One for each side.
pub(crate) const MIN_PIECES: u32 = 2;

/// Both sides have a piece, so no count is above seven.
const COUNT_BITS: u32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Material {
    pub(crate) men: Sides<u32>,
    pub(crate) kings: Sides<u32>,
}

impl Material {
    /// Every [`Material::key`] is lower.
    pub(crate) const KEYS: u32 = 1 << (4 * COUNT_BITS);

    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        Self { men: Sides::men_of(position).counts(), kings: Sides::kings_of(position).counts() }
    }

    /// Every material of at most `pieces` pieces in which both sides have one. Each comes after all
    /// that a capture or a crowning can turn it into, and next to its mirror.
    pub(crate) fn up_to(pieces: u32) -> Vec<Self> {
        let mut all: Vec<Self> = (0..Self::KEYS).map(Self::from_key).collect();
        all.retain(|material| material.weaker_side_pieces() > 0 && material.pieces() <= pieces);
        all.sort_by_key(|material| material.building_order());
        all
    }

    pub(crate) fn building_order(self) -> impl Ord {
        let size = (self.pieces(), self.weaker_side_pieces());
        (size, self.men.total(), self.leader().key(), self.key())
    }

    /// The four counts as the digits of one number.
    pub(crate) fn key(self) -> usize {
        let own = self.men.own << COUNT_BITS | self.kings.own;
        let opponent = self.men.opponent << COUNT_BITS | self.kings.opponent;
        (own << (2 * COUNT_BITS) | opponent) as usize
    }

    fn from_key(key: u32) -> Self {
        let digit = |place: u32| (key >> (place * COUNT_BITS)) % (1 << COUNT_BITS);
        Self {
            men: Sides { own: digit(3), opponent: digit(1) },
            kings: Sides { own: digit(2), opponent: digit(0) },
        }
    }

    pub(crate) fn pieces(self) -> u32 {
        self.men.total() + self.kings.total()
    }

    pub(crate) fn weaker_side_pieces(self) -> u32 {
        let own = self.men.own + self.kings.own;
        let opponent = self.men.opponent + self.kings.opponent;
        own.min(opponent)
    }

    /// The material whose name is `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::up_to(MAX_PIECES).into_iter().find(|material| material.to_string() == name)
    }

    /// The same pieces with the other side to move.
    pub(crate) fn mirror(self) -> Self {
        Self { men: self.men.swapped(), kings: self.kings.swapped() }
    }

    /// Of this material and its mirror, the one that stands for both.
    pub(crate) fn leader(self) -> Self {
        if self.key() >= self.mirror().key() { self } else { self.mirror() }
    }
}

/// As in a file's name: `1m2k-0m1k` is one man and two kings to move against one king.
impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { men, kings } = self;
        write!(out, "{}m{}k-{}m{}k", men.own, kings.own, men.opponent, kings.opponent)
    }
}
