//! A labelled training position.

use bytemuck::{Pod, Zeroable};
use damka_board::raw::Bitboard;
use damka_board::{Color, Position};

/// A position, turned if need be so that Black is to move. Bit n of each set is square n + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Board {
    /// The pieces of the side to move.
    pub(crate) own: u32,
    pub(crate) opponent: u32,
    pub(crate) kings: u32,
}

impl Board {
    pub(crate) fn of(position: &Position) -> Self {
        let turned = position.as_black();
        Self {
            own: turned.own().dense(),
            opponent: turned.opponent().dense(),
            kings: turned.kings().dense(),
        }
    }

    #[inline(always)]
    pub(crate) fn position(self) -> Position {
        let white = Bitboard::from_dense(self.opponent);
        let black = Bitboard::from_dense(self.own);
        Position::from_bitboards(white, black, Bitboard::from_dense(self.kings), Color::Black)
    }
}

/// A position with no capture due, and its labels. All are for the side to move. A shard holds
/// it byte for byte.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    pub(crate) board: Board,
    /// The expected result by the scores later in the game, the nearer ones counting more.
    pub(crate) outlook: f32,
    /// In hundredths of a man.
    pub(crate) score: i16,
    /// How the game ended: 1 for a win, 0 for a draw, -1 for a loss, or [`NO_RESULT`].
    pub(crate) result: i16,
}

/// A random move came before the game's end, or the label is from the tables.
pub(crate) const NO_RESULT: i16 = 2;
