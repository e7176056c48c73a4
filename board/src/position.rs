//! Where the pieces stand. Other files add a position's moves, its FEN and its key.

use damka_words::{Error, bail, ensure};

use crate::bitboard::Bitboard;
use crate::moves::Move;
use crate::piece::{Color, Piece};
use crate::square::Square;
use crate::variant::Variant;

const MEN_PER_SIDE: u32 = 12;

/// The pieces and the side to move. It is valid in every variant, and knows no history.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub(crate) own: Bitboard,
    pub(crate) opponent: Bitboard,
    /// The kings of both sides.
    pub(crate) kings: Bitboard,
    pub(crate) turn: Color,
}

impl Position {
    /// The position in which a game of `variant` starts.
    pub fn start(variant: Variant) -> Self {
        let black = Bitboard::from_dense((1 << MEN_PER_SIDE) - 1);
        Self::from_bitboards(black.turned(), black, Bitboard::EMPTY, variant.first_mover())
    }

    /// Checks a set-up and makes a position of it.
    pub fn new(
        turn: Color,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, Error> {
        let mut white = Bitboard::EMPTY;
        let mut black = Bitboard::EMPTY;
        let mut kings = Bitboard::EMPTY;
        for (square, piece) in pieces {
            let number = square.number();
            ensure!(!(white | black).contains(square), SquareUsedTwice, square, number);
            match piece.color {
                Color::White => white |= Bitboard::of(square),
                Color::Black => black |= Bitboard::of(square),
            }
            if piece.king {
                kings |= Bitboard::of(square);
            } else if Bitboard::crowning_rank(piece.color).contains(square) {
                bail!(UncrownedMan, side = piece.color, square, number);
            }
        }
        for (side, pieces) in [(Color::White, white.count()), (Color::Black, black.count())] {
            ensure!(pieces <= MEN_PER_SIDE, TooManyPieces, side, pieces);
        }
        ensure!(!(white | black).is_empty(), EmptyBoard);
        Ok(Self::from_bitboards(white, black, kings, turn))
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.own.contains(square) { self.turn } else { !self.turn };
        let king = self.kings.contains(square);
        self.occupied().contains(square).then_some(Piece { color, king })
    }

    /// Every piece with its square, by number.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The number of pieces of both sides.
    #[inline(always)]
    pub fn piece_count(&self) -> u32 {
        self.occupied().count()
    }

    /// The position after `mv`, which must be one of the legal moves: any other gives nonsense.
    /// [`Position::try_after`] checks.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let from = Bitboard::of(mv.from());
        let to = Bitboard::of(mv.to());
        let captured = mv.captured_bits();
        let ends_as_king = self.kings.intersects(from) | mv.crowns();
        let new_king = Bitboard::from_bits(u64::from(ends_as_king) << mv.to().bit());
        Self {
            own: self.opponent - captured,
            opponent: (self.own - from) | to,
            kings: (self.kings - (from | captured)) | new_king,
            turn: !self.turn,
        }
    }

    /// The same position for the other colour: the board turned round and the sides swapped.
    #[inline(always)]
    #[must_use]
    pub fn turned(&self) -> Self {
        Self {
            own: self.own.turned(),
            opponent: self.opponent.turned(),
            kings: self.kings.turned(),
            turn: !self.turn,
        }
    }

    /// Unlike [`Position::new`], it checks nothing.
    #[inline(always)]
    pub fn from_bitboards(white: Bitboard, black: Bitboard, kings: Bitboard, turn: Color) -> Self {
        match turn {
            Color::White => Self { own: white, opponent: black, kings, turn },
            Color::Black => Self { own: black, opponent: white, kings, turn },
        }
    }

    /// The pieces of the side to move.
    #[inline(always)]
    pub fn own(&self) -> Bitboard {
        self.own
    }

    /// The pieces of the other side.
    #[inline(always)]
    pub fn opponent(&self) -> Bitboard {
        self.opponent
    }

    /// The kings of both sides.
    #[inline(always)]
    pub fn kings(&self) -> Bitboard {
        self.kings
    }

    /// The squares with a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.own | self.opponent
    }

    /// The squares with none.
    #[inline(always)]
    pub fn empty(&self) -> Bitboard {
        Bitboard::BOARD - self.occupied()
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { own: self.opponent, opponent: self.own, kings: self.kings, turn: !self.turn }
    }

    /// The one of this position and its turned twin in which Black is to move.
    #[inline(always)]
    pub fn as_black(&self) -> Self {
        if self.turn == Color::Black { *self } else { self.turned() }
    }
}
