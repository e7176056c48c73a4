//! Each variant's rules as constants, so that generic code is specialised at compile time. No rule
//! has a default: a new variant has to state every one.

use crate::bitboard::Bitboard;
use crate::variant::Variant;

/// The rules in which the variants differ. docs/rules.md has them all in words.
pub trait Rules: Copy + Send + Sync + 'static {
    /// The same variant as a value.
    const VARIANT: Variant;
    /// Kings move and capture at any distance along a diagonal.
    const FLYING_KINGS: bool;
    /// Men capture backwards as well as forwards.
    const MEN_CAPTURE_BACKWARDS: bool;
    /// Which of several captures may be chosen.
    const PRECEDENCE: Precedence;
    /// A man that reaches the last rank in a capture goes on as a king. Otherwise it goes on as a
    /// man if it can, and is crowned only if it ends there.
    const CROWNS_IN_PASSING: bool;
    /// This many plies of king moves without a capture draw the game.
    const KING_MOVE_PLIES: u8;
    /// The limit on plies without a capture or a crowning.
    const MATERIAL_LIMIT: MaterialLimit;
    /// A lone king draws against three pieces by holding the long diagonal for five moves.
    const LONG_DIAGONAL_DRAW: bool;
}

/// What ranks one capture above another. Only those of the highest rank are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precedence {
    /// Nothing, so the choice is free.
    None,
    /// Taking more pieces.
    MostPieces,
}

impl Precedence {
    /// The rank of a move that takes `captured`.
    #[inline(always)]
    pub fn rank(self, captured: Bitboard) -> u32 {
        match self {
            Self::None => 0,
            Self::MostPieces => captured.count(),
        }
    }
}

/// How long an ending may go on with the same material, once both sides have a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialLimit {
    /// For ever.
    None,
    /// 10 plies with up to three pieces on the board, 60 with up to five, and 120 with up to seven.
    ByPieceCount,
    /// 26 plies for three kings against one, and otherwise for ever.
    ThreeKingsAgainstOne,
}

/// Russian rules. The limits are from FMJD-64 article 7.2.
#[derive(Clone, Copy)]
pub struct Russian;

impl Rules for Russian {
    const VARIANT: Variant = Variant::Russian;
    const FLYING_KINGS: bool = true;
    const MEN_CAPTURE_BACKWARDS: bool = true;
    const PRECEDENCE: Precedence = Precedence::None;
    const CROWNS_IN_PASSING: bool = true;
    const KING_MOVE_PLIES: u8 = 30;
    const MATERIAL_LIMIT: MaterialLimit = MaterialLimit::ByPieceCount;
    const LONG_DIAGONAL_DRAW: bool = true;
}

/// Brazilian rules. The limits are from FMJD-64 article 7.2.
#[derive(Clone, Copy)]
pub struct Brazilian;

impl Rules for Brazilian {
    const VARIANT: Variant = Variant::Brazilian;
    const FLYING_KINGS: bool = true;
    const MEN_CAPTURE_BACKWARDS: bool = true;
    const PRECEDENCE: Precedence = Precedence::MostPieces;
    const CROWNS_IN_PASSING: bool = false;
    const KING_MOVE_PLIES: u8 = 30;
    const MATERIAL_LIMIT: MaterialLimit = MaterialLimit::ByPieceCount;
    const LONG_DIAGONAL_DRAW: bool = true;
}

/// Pool rules. The limit on king moves is this project's reading of the APCA's 30-move rule.
#[derive(Clone, Copy)]
pub struct Pool;

impl Rules for Pool {
    const VARIANT: Variant = Variant::Pool;
    const FLYING_KINGS: bool = true;
    const MEN_CAPTURE_BACKWARDS: bool = true;
    const PRECEDENCE: Precedence = Precedence::None;
    const CROWNS_IN_PASSING: bool = false;
    const KING_MOVE_PLIES: u8 = 60;
    const MATERIAL_LIMIT: MaterialLimit = MaterialLimit::ThreeKingsAgainstOne;
    const LONG_DIAGONAL_DRAW: bool = false;
}

/// English rules, with the 40-move rule.
#[derive(Clone, Copy)]
pub struct English;

impl Rules for English {
    const VARIANT: Variant = Variant::English;
    const FLYING_KINGS: bool = false;
    const MEN_CAPTURE_BACKWARDS: bool = false;
    const PRECEDENCE: Precedence = Precedence::None;
    const CROWNS_IN_PASSING: bool = false;
    const KING_MOVE_PLIES: u8 = 80;
    const MATERIAL_LIMIT: MaterialLimit = MaterialLimit::None;
    const LONG_DIAGONAL_DRAW: bool = false;
}

/// Evaluates `$body` with `$rules` naming the rules type of a run-time variant.
#[macro_export]
macro_rules! with_rules {
    ($variant:expr, $rules:ident => $body:expr) => {
        match $variant {
            $crate::Variant::Russian => {
                type $rules = $crate::raw::Russian;
                $body
            }
            $crate::Variant::Brazilian => {
                type $rules = $crate::raw::Brazilian;
                $body
            }
            $crate::Variant::Pool => {
                type $rules = $crate::raw::Pool;
                $body
            }
            $crate::Variant::English => {
                type $rules = $crate::raw::English;
                $body
            }
        }
    };
}
pub(crate) use with_rules;
