//! Pieces on the board. A set of squares is a `u32`, whose bit n is square n + 1.

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Starts on 21 to 32.
    White,
    /// Starts on 1 to 12.
    Black,
}

impl Side {
    pub(crate) fn crowning_rank(self) -> u32 {
        if self == Side::White { 0x0000_000f } else { 0xf000_0000 }
    }
}

/// Its start and end are sets of one square. The derived order is that of a certificate's choices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) captured: u32,
    pub(crate) crowns: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) mover: u32,
    pub(crate) other: u32,
    pub(crate) kings: u32,
    pub(crate) side: Side,
}

impl Position {
    pub(crate) fn after(self, played: Move) -> Position {
        let is_king = played.crowns || self.kings & played.from != 0;
        let new_king = if is_king { played.to } else { 0 };
        Position {
            mover: self.other & !played.captured,
            other: self.mover & !played.from | played.to,
            kings: self.kings & !played.from & !played.captured | new_king,
            side: if self.side == Side::White { Side::Black } else { Side::White },
        }
    }

    pub(crate) fn pieces(self) -> u32 {
        (self.mover | self.other).count_ones()
    }

    pub(crate) fn empty(self) -> u32 {
        !(self.mover | self.other)
    }

    pub(crate) fn men_of(self, side: Side) -> u32 {
        !self.kings & if side == self.side { self.mover } else { self.other }
    }

    /// 3 for each piece, plus each man's ranks to its crowning. No move raises it.
    pub(crate) fn stage(self) -> usize {
        // A white man in row r from the top has r ranks to go, and a black one has 7 - r.
        let (white, black) = (self.men_of(Side::White), self.men_of(Side::Black));
        let bit = |rows: u32| (white & rows | black & !rows).count_ones();
        let ranks = bit(0xf0f0_f0f0) + 2 * bit(0xff00_ff00) + 4 * bit(0xffff_0000);
        (3 * self.pieces() + ranks) as usize
    }
}

/// The squares of a set in rising order, each as a set of one.
pub(crate) fn squares(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
