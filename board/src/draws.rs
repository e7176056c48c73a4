//! The move limits: the rules that draw a game after so many plies without progress.

use std::fmt;

use damka_words::{Phrase, phrase};

use crate::bitboard::Bitboard;
use crate::moves::Move;
use crate::position::Position;
use crate::rules::{MaterialLimit, Rules};

const LONG_DIAGONAL_PLIES: u8 = 10;
const THREE_KINGS_PLIES: u8 = 26;
const UP_TO_THREE_PIECES_PLIES: u8 = 10;
const UP_TO_FIVE_PIECES_PLIES: u8 = 60;
const UP_TO_SEVEN_PIECES_PLIES: u8 = 120;

/// The rule by which a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl DrawReason {
    /// It in words.
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Repetition => phrase!(DrawByRepetition),
            Self::KingMoves(moves) => phrase!(DrawByKingMoves, moves),
            Self::LoneKingUncaught(moves) => phrase!(DrawByLoneKing, moves),
            Self::UnchangedMaterial(moves) => phrase!(DrawByUnchangedMaterial, moves),
            Self::LongDiagonal => phrase!(DrawByLongDiagonal, moves = LONG_DIAGONAL_PLIES / 2),
        }
    }
}

impl fmt::Display for DrawReason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(out)
    }
}

/// The plies counted toward each limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counters {
    /// Since the last capture or man's move. No earlier position can recur.
    pub king_plies: u8,
    /// Since the last capture or crowning.
    material_plies: u8,
    /// Since a lone king began to hold the long diagonal.
    diagonal_plies: u8,
}

/// How many limits can run at once: on king moves, on unchanged material and on the long diagonal.
pub const LIMIT_COUNT: usize = 3;
/// The place of the long diagonal's limit in [`Counters::limits`].
pub const DIAGONAL_LIMIT: usize = 2;

/// One limit as it stands in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningLimit {
    /// The plies counted so far.
    pub counted: u8,
    /// The count that draws the game.
    pub length: u8,
}

impl RunningLimit {
    /// Stands for a limit that does not apply to the position.
    const IDLE: Self = Self { counted: 0, length: u8::MAX };

    /// The plies until it draws the game.
    #[inline(always)]
    pub fn left(self) -> u8 {
        self.length.saturating_sub(self.counted)
    }
}

/// No limit that has yet to begin can spoil a win of this many plies, played the quickest way.
///
/// The limits of ten plies are left out, since they are long enough for every ending that they
/// apply to. `damka-check --tables` confirms that.
#[inline(always)]
pub fn sure_plies<R: Rules>() -> u8 {
    let by_material = match R::MATERIAL_LIMIT {
        MaterialLimit::None => u8::MAX,
        MaterialLimit::ByPieceCount => UP_TO_FIVE_PIECES_PLIES,
        MaterialLimit::ThreeKingsAgainstOne => THREE_KINGS_PLIES,
    };
    R::KING_MOVE_PLIES.min(by_material)
}

impl Counters {
    /// The counters after `mv` has led from `before` to `after`.
    #[inline(always)]
    pub fn after<R: Rules>(self, before: &Position, mv: Move, after: &Position) -> Self {
        // Without a king no limit runs, and the crowning that starts one clears the counts.
        if before.kings.is_empty() || mv.is_capture() || mv.crowns() {
            return Self::default();
        }
        let count_if = |runs: bool, plies: u8| if runs { plies.saturating_add(1) } else { 0 };
        let is_king_move = before.kings.contains(mv.from());
        let has_material_limit = !matches!(R::MATERIAL_LIMIT, MaterialLimit::None);
        let is_diagonal_held = holds_long_diagonal::<R>(before) && holds_long_diagonal::<R>(after);
        Self {
            king_plies: count_if(is_king_move, self.king_plies),
            material_plies: count_if(has_material_limit, self.material_plies),
            diagonal_plies: count_if(is_diagonal_held, self.diagonal_plies),
        }
    }

    /// The plies until the nearest running limit, or `u8::MAX` if none runs. Zero is a draw.
    #[inline(always)]
    pub fn plies_left<R: Rules>(self, position: &Position) -> u8 {
        if position.kings.is_empty() {
            return u8::MAX;
        }
        let [kings, material, diagonal] = self.limits::<R>(position);
        kings.left().min(material.left()).min(diagonal.left())
    }

    /// Each limit by itself. Unlike [`Counters::plies_left`], it takes the limit on king moves to
    /// run even before there is a king.
    #[inline(always)]
    pub fn limits<R: Rules>(self, position: &Position) -> [RunningLimit; LIMIT_COUNT] {
        let kings = RunningLimit { counted: self.king_plies, length: R::KING_MOVE_PLIES };
        let material = match material_limit::<R>(position) {
            Some(length) => RunningLimit { counted: self.material_plies, length },
            None => RunningLimit::IDLE,
        };
        let diagonal = if holds_long_diagonal::<R>(position) {
            RunningLimit { counted: self.diagonal_plies, length: LONG_DIAGONAL_PLIES }
        } else {
            RunningLimit::IDLE
        };
        [kings, material, diagonal]
    }

    /// All the counts in one number, for a hash key.
    #[inline(always)]
    pub fn packed(self) -> u32 {
        u32::from_le_bytes([self.king_plies, self.material_plies, self.diagonal_plies, 0])
    }

    /// The inverse of [`Counters::packed`].
    #[inline(always)]
    pub fn from_packed(packed: u32) -> Self {
        let [king_plies, material_plies, diagonal_plies, _] = packed.to_le_bytes();
        Self { king_plies, material_plies, diagonal_plies }
    }

    /// The same, with 0 for a limit that does not apply to `position`. Only a capture or a crowning
    /// can start it, and that resets the count.
    #[inline(always)]
    #[must_use]
    pub fn running<R: Rules>(self, position: &Position) -> Self {
        let runs = self.material_plies > 0 && material_limit::<R>(position).is_some();
        Self { material_plies: if runs { self.material_plies } else { 0 }, ..self }
    }

    /// The limit that has been reached, if any.
    #[inline(always)]
    pub(crate) fn draw<R: Rules>(self, position: &Position) -> Option<DrawReason> {
        if self.plies_left::<R>(position) > 0 {
            return None;
        }
        let [kings, material, diagonal] = self.limits::<R>(position);
        Some(if diagonal.left() == 0 {
            DrawReason::LongDiagonal
        } else if kings.left() == 0 && R::FLYING_KINGS && is_king_hunt(position) {
            // Only a flying king is hard enough to catch for this ending to have its own name.
            DrawReason::LoneKingUncaught(kings.length / 2)
        } else if kings.left() == 0 {
            DrawReason::KingMoves(kings.length / 2)
        } else if R::MATERIAL_LIMIT == MaterialLimit::ThreeKingsAgainstOne {
            DrawReason::LoneKingUncaught(material.length / 2)
        } else {
            DrawReason::UnchangedMaterial(material.length / 2)
        })
    }
}

/// The limit on plies without a capture or crowning, if this material has one.
#[inline(always)]
fn material_limit<R: Rules>(position: &Position) -> Option<u8> {
    if !position.kings.intersects(position.own) || !position.kings.intersects(position.opponent) {
        return None;
    }
    match R::MATERIAL_LIMIT {
        MaterialLimit::None => None,
        MaterialLimit::ByPieceCount => match position.piece_count() {
            ..=3 => Some(UP_TO_THREE_PIECES_PLIES),
            4..=5 => Some(UP_TO_FIVE_PIECES_PLIES),
            6..=7 => Some(UP_TO_SEVEN_PIECES_PLIES),
            8.. => None,
        },
        MaterialLimit::ThreeKingsAgainstOne => {
            (position.piece_count() == 4 && is_king_hunt(position)).then_some(THREE_KINGS_PLIES)
        }
    }
}

/// If one side has only a king: that king, and the other side's pieces.
#[inline(always)]
fn lone_king(position: &Position) -> Option<(Bitboard, Bitboard)> {
    let is_lone_king = |side: Bitboard| side.is_single() && side.intersects(position.kings);
    if is_lone_king(position.opponent) {
        Some((position.opponent, position.own))
    } else {
        is_lone_king(position.own).then_some((position.own, position.opponent))
    }
}

/// Whether three or more kings, and no man, face a lone king.
#[inline(always)]
fn is_king_hunt(position: &Position) -> bool {
    position.kings == position.occupied()
        && lone_king(position).is_some_and(|(_, hunters)| hunters.count() >= 3)
}

/// Whether a lone king is the only piece on the long diagonal, against three pieces with a king
/// among them.
#[inline(always)]
fn holds_long_diagonal<R: Rules>(position: &Position) -> bool {
    R::LONG_DIAGONAL_DRAW
        && position.piece_count() == 4
        && lone_king(position).is_some_and(|(king, hunters)| {
            hunters.intersects(position.kings)
                && position.occupied() & Bitboard::LONG_DIAGONAL == king
        })
}
