//! The long form of the `GameType` tag, such as `23,W,8,8,A0,0`, which says who moves first and
//! how the squares are named.

use damka_board::raw::WrittenMove;
use damka_board::{Color, Square, Variant};

const SQUARES_PER_ROW: u8 = 4;
/// Files are numbered from 0 for a.
const LAST_FILE: u8 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    Numeric,
    Algebraic,
}

impl Notation {
    fn of(variant: Variant) -> Self {
        if variant.is_numeric() { Self::Numeric } else { Self::Algebraic }
    }
}

/// How a game's squares lie on Damka's board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    turned: bool,
    /// The numbers run the other way along each row.
    rows_reversed: bool,
}

impl Layout {
    pub(crate) const PLAIN: Self = Self { turned: false, rows_reversed: false };
    pub(crate) const TURNED: Self = Self { turned: true, rows_reversed: false };

    /// The square that the game means by `written`.
    pub(crate) fn square(self, written: Square) -> Square {
        let square = if self.turned { written.turned() } else { written };
        if !self.rows_reversed {
            return square;
        }
        let place_in_row = (square.number() - 1) % SQUARES_PER_ROW;
        let last_of_row = square.number() - place_in_row + SQUARES_PER_ROW - 1;
        Square::from_number(last_of_row - place_in_row).expect("it is in the same row")
    }

    pub(crate) fn apply(self, written: &mut WrittenMove) {
        if self.turned {
            written.from_file = written.from_file.map(|file| LAST_FILE - file);
        }
        for square in &mut written.squares {
            *square = self.square(*square);
        }
    }
}

/// The fields after the variant's number.
#[derive(Clone, Copy)]
pub(crate) struct LongForm {
    pub(crate) first_mover: Color,
    pub(crate) is_8x8: bool,
    pub(crate) notation: Notation,
    /// `None` if a1 is no playing square.
    pub(crate) layout: Option<Layout>,
}

impl LongForm {
    /// `None` unless the tag's `value` has the long form.
    pub(crate) fn parse(value: &str) -> Option<Self> {
        let after_number = value.split_once(',')?.1.to_ascii_uppercase();
        let mut fields = after_number.split(',').map(str::trim);
        let first_mover = match fields.next()? {
            "W" => Color::White,
            "B" => Color::Black,
            _ => return None,
        };
        let width: u32 = fields.next()?.parse().ok()?;
        let height: u32 = fields.next()?.parse().ok()?;
        let (letter, digit) = fields.next()?.split_at_checked(1)?;
        let notation = match letter {
            "N" => Notation::Numeric,
            "A" | "S" => Notation::Algebraic,
            _ => return None,
        };
        // The corner of square 1 or a1, as the first mover sees it.
        let (is_near, is_left) = match digit {
            "0" => (true, true),
            "1" => (true, false),
            "2" => (false, true),
            "3" => (false, false),
            _ => return None,
        };
        // A board with no playing square in the near left corner is a mirror image of Damka's.
        let is_left = is_left != (fields.next() == Some("1"));
        let is_on_whites_side = is_near == (first_mover == Color::White);
        let is_on_long_diagonal = is_near == is_left;
        let layout = match notation {
            Notation::Numeric => {
                Some(Layout { turned: is_on_whites_side, rows_reversed: is_on_long_diagonal })
            }
            Notation::Algebraic if !is_on_long_diagonal => None,
            Notation::Algebraic => {
                Some(Layout { turned: !is_on_whites_side, rows_reversed: false })
            }
        };
        let is_8x8 = width == 8 && height == 8;
        Some(Self { first_mover, is_8x8, notation, layout })
    }
}

/// Whether the tag's `value` is true of a game of `variant` as Damka writes it.
pub(crate) fn describes_output(value: &str, variant: Variant) -> bool {
    let number = variant.game_type().to_string();
    if value.split(',').next() != Some(&number) {
        return false;
    }
    LongForm::parse(value).is_none_or(|long_form| {
        long_form.is_8x8
            && long_form.notation == Notation::of(variant)
            && long_form.layout == Some(Layout::PLAIN)
    })
}

/// The tag's value for a game as Damka writes it.
pub(crate) fn value(variant: Variant, first_mover: Color) -> String {
    let number = variant.game_type();
    if first_mover == variant.first_mover() {
        return number.to_string();
    }
    let fields = match (first_mover, Notation::of(variant)) {
        (Color::White, Notation::Numeric) => "W,8,8,N2,0",
        (Color::White, Notation::Algebraic) => "W,8,8,A0,0",
        (Color::Black, Notation::Numeric) => "B,8,8,N1,0",
        (Color::Black, Notation::Algebraic) => "B,8,8,A3,0",
    };
    format!("{number},{fields}")
}
