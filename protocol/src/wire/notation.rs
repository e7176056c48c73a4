//! The ways in which clients name the squares, and moves in each of them.

use std::fmt;
use std::str::FromStr;

use damka_board::raw::{WrittenMove, excerpt};
use damka_board::{Game, Move, Position, Square, Variant};
use damka_words::{Error, Field, Result, ensure, error};
use itertools::Itertools;

const SQUARES_PER_RANK: u8 = 4;

/// How a client numbers the squares. Nothing in the handshake tells which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// 1 is b8 and 32 is g1.
    #[default]
    Standard,
    /// What pydraughts 0.6 sends. In Russian and Brazilian its moves count the squares from a1 to
    /// h8. In Pool and English it turns positions round instead, with the colours swapped.
    Pydraughts,
    /// Squares by name, as in `c3-d4`.
    Algebraic,
}

impl Notation {
    /// Every notation, the default first.
    pub const ALL: &[Self] = &[Self::Standard, Self::Pydraughts, Self::Algebraic];

    /// The start, the end, and then the captured squares.
    pub fn move_text(self, variant: Variant, mv: Move) -> String {
        let name = |square: Square| match self {
            Self::Algebraic => square.to_string(),
            _ => self.renumbered(variant, square).number().to_string(),
        };
        let squares = [mv.from(), mv.to()].into_iter().chain(mv.captured());
        squares.map(name).join(if mv.is_capture() { "x" } else { "-" })
    }

    pub(super) fn line_text(self, variant: Variant, line: &[Move]) -> Option<String> {
        (!line.is_empty()).then(|| self.move_texts(variant, line).join(" "))
    }

    /// The legal move that `text` names. Squares by name are read in every notation.
    ///
    /// ```
    /// use damka_board::{Position, Variant};
    /// use damka_protocol::Notation;
    ///
    /// let start = Position::start(Variant::Russian);
    /// let mv = Notation::Standard.read_move(Variant::Russian, &start, "22-18")?;
    /// assert_eq!(Notation::Algebraic.move_text(Variant::Russian, mv), "c3-d4");
    /// assert!(Notation::Standard.read_move(Variant::Russian, &start, "22-15").is_err());
    /// # Ok::<(), damka_words::Error>(())
    /// ```
    pub fn read_move(self, variant: Variant, position: &Position, text: &str) -> Result<Move> {
        let mut written = WrittenMove::parse(text)?;
        if text.starts_with(|letter: char| letter.is_ascii_digit()) {
            for square in &mut written.squares {
                *square = self.renumbered(variant, *square);
            }
        }
        let mut fitting = written.candidates(position, variant);
        // Two routes of which only one crowns have the same text in Hub. It means the crowning one.
        fitting.sort_by_key(|mv| !mv.crowns());
        let Some(&first) = fitting.first() else {
            let legal = self.move_texts(variant, &position.legal_moves(variant));
            ensure!(!legal.is_empty(), MoveAfterEnd, text = excerpt(text));
            return Err(error!(IllegalMove, text = excerpt(text), legal = legal.join(", ")));
        };
        let squares = |mv: Move| (mv.from(), mv.to(), mv.captured_bits());
        if fitting.iter().any(|&other| squares(other) != squares(first)) {
            let candidates = Field::either(self.move_texts(variant, &fitting));
            return Err(error!(AmbiguousMove, text = excerpt(text), candidates));
        }
        Ok(first)
    }

    /// The moves in `text` from the game's position, up to the first that is not legal.
    pub fn read_pv(self, game: &Game, text: &str) -> Vec<Move> {
        let mut position = *game.position();
        let play = |word| {
            let mv = self.read_move(game.variant(), &position, word).ok()?;
            position = position.after(mv);
            Some(mv)
        };
        text.split_whitespace().map_while(play).collect()
    }

    fn move_texts(self, variant: Variant, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.move_text(variant, mv)).collect()
    }

    /// The square whose standard number is this notation's number for `square`. It is its own
    /// inverse, so it serves both for writing and for reading.
    fn renumbered(self, variant: Variant, square: Square) -> Square {
        if self != Self::Pydraughts || pydraughts_turns(variant) {
            return square;
        }
        let number = square.rank() * SQUARES_PER_RANK + square.file() / 2 + 1;
        Square::from_number(number).expect("every dark square has a number")
    }

    /// The position as this notation sends it. This too is its own inverse.
    pub(super) fn oriented(self, variant: Variant, position: &Position) -> Position {
        let is_turned = self == Self::Pydraughts && pydraughts_turns(variant);
        if is_turned { position.turned() } else { *position }
    }
}

fn pydraughts_turns(variant: Variant) -> bool {
    match variant {
        Variant::Russian | Variant::Brazilian => false,
        Variant::Pool | Variant::English => true,
    }
}

/// The value of the `notation` parameter.
impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// In any letter case.
impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |notation: &Self| notation.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| {
            error!(UnknownNotation, name = excerpt(name), choices = Field::either(Self::ALL))
        })
    }
}
