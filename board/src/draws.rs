//! The move limits.

use std::fmt;

use crate::geometry::LONG_DIAGONAL;
use crate::variant::Rules;
use crate::{Move, Position, Variant};

/// The rule by which a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawReason {
    /// The same position with the same side to move, for the third time.
    Repetition,
    /// Only kings have moved, and nothing was captured, for this many moves.
    KingMoves(u8),
    /// Three or more kings have not caught a lone king in this many moves.
    LoneKingUncaught(u8),
    /// Both sides have a king, and there was no capture or crowning for this many moves.
    UnchangedMaterial(u8),
    /// A lone king has held the a1-h8 diagonal against three pieces for five moves.
    LongDiagonal,
}

impl fmt::Display for DrawReason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repetition => write!(out, "threefold repetition"),
            Self::KingMoves(moves) => write!(out, "only kings moved for {moves} moves"),
            Self::LoneKingUncaught(moves) => {
                write!(out, "three kings or more did not catch the lone king in {moves} moves")
            }
            Self::UnchangedMaterial(moves) => {
                write!(out, "no capture or crowning for {moves} moves with kings on both sides")
            }
            Self::LongDiagonal => write!(out, "the lone king held the long diagonal for 5 moves"),
        }
    }
}

/// The plies counted toward each limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counters {
    /// Since the last capture or man's move. No earlier position can recur.
    pub king_plies: u8,
    material_plies: u8,
    diagonal_plies: u8,
}

impl Counters {
    /// The counters after `mv` has led from `before` to `after`.
    #[inline(always)]
    pub fn after<R: Rules>(self, before: &Position, mv: Move, after: &Position) -> Self {
        // Without a king no limit runs, and the crowning that starts one clears the counts.
        if before.kings == 0 || mv.is_capture() || mv.crowns() {
            return Self::default();
        }
        let next = |runs: bool, plies: u8| if runs { plies.saturating_add(1) } else { 0 };
        let held = holds_long_diagonal::<R>(before) && holds_long_diagonal::<R>(after);
        Self {
            king_plies: next(before.kings >> mv.start_bit() & 1 != 0, self.king_plies),
            material_plies: next(R::FLYING, self.material_plies),
            diagonal_plies: next(held, self.diagonal_plies),
        }
    }

    /// The plies until the nearest running limit, or `u8::MAX` if none runs. Zero is a draw.
    #[inline(always)]
    pub fn plies_left<R: Rules>(self, position: &Position) -> u8 {
        if position.kings == 0 {
            return u8::MAX;
        }
        let mut left = R::KING_PLIES.saturating_sub(self.king_plies);
        if let Some(limit) = material_limit::<R>(position) {
            left = left.min(limit.saturating_sub(self.material_plies));
        }
        if holds_long_diagonal::<R>(position) {
            left = left.min(DIAGONAL_PLIES.saturating_sub(self.diagonal_plies));
        }
        left
    }

    pub(crate) fn draw<R: Rules>(self, position: &Position) -> Option<DrawReason> {
        let lone_king = position.kings == position.occupied()
            && against_lone_king(position).is_some_and(|(hunters, _)| hunters.count_ones() >= 3);
        let material = material_limit::<R>(position).filter(|&limit| self.material_plies >= limit);
        if self.diagonal_plies >= DIAGONAL_PLIES {
            Some(DrawReason::LongDiagonal)
        } else if self.king_plies >= R::KING_PLIES {
            let hunted = lone_king && R::FLYING;
            let reason = if hunted { DrawReason::LoneKingUncaught } else { DrawReason::KingMoves };
            Some(reason(R::KING_PLIES / 2))
        } else if R::VARIANT == Variant::Pool {
            material.map(|limit| DrawReason::LoneKingUncaught(limit / 2))
        } else {
            material.map(|limit| DrawReason::UnchangedMaterial(limit / 2))
        }
    }
}

const DIAGONAL_PLIES: u8 = 10;

/// The limit on plies without a capture or crowning, if this material has one.
#[inline(always)]
fn material_limit<R: Rules>(position: &Position) -> Option<u8> {
    if position.kings & position.own == 0 || position.kings & position.opponent == 0 {
        return None;
    }
    match (R::VARIANT, position.piece_count()) {
        (Variant::Russian | Variant::Brazilian, ..=3) => Some(10),
        (Variant::Russian | Variant::Brazilian, 4..=5) => Some(60),
        (Variant::Russian | Variant::Brazilian, 6..=7) => Some(120),
        (Variant::Pool, 4) if position.kings == position.occupied() => {
            against_lone_king(position).map(|_| 26)
        }
        _ => None,
    }
}

/// The pieces that face a lone king, and that king.
#[inline(always)]
fn against_lone_king(position: &Position) -> Option<(u64, u64)> {
    [(position.own, position.opponent), (position.opponent, position.own)]
        .into_iter()
        .find(|(_, lone)| lone.is_power_of_two() && lone & position.kings != 0)
}

#[inline(always)]
fn holds_long_diagonal<R: Rules>(position: &Position) -> bool {
    matches!(R::VARIANT, Variant::Russian | Variant::Brazilian)
        && position.piece_count() == 4
        && against_lone_king(position).is_some_and(|(hunters, lone)| {
            hunters & position.kings != 0 && position.occupied() & LONG_DIAGONAL == lone
        })
}
