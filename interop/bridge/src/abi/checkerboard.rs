//! CheckerBoard's boards, pieces and moves.

use std::ffi::{c_char, c_int};
use std::time::Duration;

use damka_board::{Color, Move, Piece, Position, Square, Variant};
use damka_engine::Clock;
use damka_words::Result;

pub type GetMove = unsafe extern "system" fn(
    board: *mut Board,
    color: c_int,
    seconds: f64,
    status: *mut c_char,
    play_now: *mut c_int,
    info: c_int,
    more_info: c_int,
    played: *mut BoardMove,
) -> c_int;
pub type EngineCommand =
    unsafe extern "system" fn(command: *const c_char, reply: *mut c_char) -> c_int;

/// The size of the status and reply buffers.
pub const TEXT_BYTES: usize = 1024;
/// A bit of `getmove`'s `info`: this is the first search of a game.
pub const NEW_GAME: c_int = 1;
/// A bit of `getmove`'s `info`: the time is a limit and not an average.
pub(crate) const EXACT_TIME: c_int = 2;
/// Where `info` has the two bits that give the unit of the clock. They are 0 if there is no clock.
const UNIT_SHIFT: u32 = 2;
const UNIT_MASK: c_int = 0b11;
/// The units that those bits stand for, in milliseconds, from 1 on.
const UNITS_MS: [u32; 3] = [1, 10, 100];

// A piece is one colour bit and one kind bit.
const EMPTY: c_int = 0;
const WHITE: c_int = 1;
const BLACK: c_int = 2;
const MAN: c_int = 4;
const KING: c_int = 8;

const MOST_JUMPS: usize = 12;

/// The code of the piece on each square, at that square's [`indices`].
pub type Board = [[c_int; 8]; 8];

/// A square's [`indices`], as a move holds them.
type Coordinates = [c_int; 2];

/// A move as `getmove` and `islegal` describe it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct BoardMove {
    pub jumps: c_int,
    pub new_piece: c_int,
    pub old_piece: c_int,
    pub from: Coordinates,
    pub to: Coordinates,
    /// The start, then each landing.
    pub path: [Coordinates; MOST_JUMPS],
    pub captured: [Coordinates; MOST_JUMPS],
    pub captured_pieces: [c_int; MOST_JUMPS],
}

impl BoardMove {
    /// `mv` must be legal in `position`.
    pub fn new(variant: Variant, position: &Position, mv: Move) -> Self {
        let victims = position.victims(variant, mv);
        let mut described = Self {
            jumps: victims.len() as c_int,
            new_piece: piece_code(position.after(mv).piece_at(mv.to())),
            old_piece: piece_code(position.piece_at(mv.from())),
            from: coordinates(mv.from()),
            to: coordinates(mv.to()),
            ..Self::default()
        };
        for (slot, square) in described.path.iter_mut().zip(position.path(variant, mv)) {
            *slot = coordinates(square);
        }
        for (jump, victim) in victims.into_iter().enumerate() {
            described.captured[jump] = coordinates(victim);
            described.captured_pieces[jump] = piece_code(position.piece_at(victim));
        }
        described
    }
}

/// The arguments of `getmove` that say how to spend time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeFlags {
    /// Single bits, and the unit of the clock.
    pub info: c_int,
    /// With a clock, the time left in the high half and the increment in the low half.
    pub more_info: c_int,
}

impl TimeFlags {
    pub(crate) fn without_clock(info: c_int) -> Self {
        Self { info, more_info: 0 }
    }

    /// In the finest unit that fits. A clock that fits none is shortened.
    pub(crate) fn with_clock(Clock { left, increment, .. }: Clock) -> Self {
        let most = u128::from(u16::MAX);
        let longest_ms = left.max(increment).as_millis();
        let fitting = UNITS_MS.iter().position(|&unit| longest_ms / u128::from(unit) <= most);
        let index = fitting.unwrap_or(UNITS_MS.len() - 1);
        let count = |time: Duration| (time / UNITS_MS[index]).as_millis().min(most) as c_int;
        Self {
            info: (index as c_int + 1) << UNIT_SHIFT,
            more_info: (count(left) << u16::BITS) | count(increment),
        }
    }

    pub fn clock(self) -> Option<Clock> {
        let unit_code = ((self.info >> UNIT_SHIFT) & UNIT_MASK) as usize;
        let unit = Duration::from_millis(UNITS_MS[unit_code.checked_sub(1)?].into());
        let left = (self.more_info >> u16::BITS) as u16;
        let increment = self.more_info as u16;
        Some(Clock::new(unit * left.into(), unit * increment.into()))
    }
}

/// Where a square is in a [`Board`], which counts from h8.
pub fn indices(square: Square) -> [usize; 2] {
    [7 - usize::from(square.file()), 7 - usize::from(square.rank())]
}

fn coordinates(square: Square) -> Coordinates {
    indices(square).map(|index| index as c_int)
}

pub fn color_code(color: Color) -> c_int {
    match color {
        Color::White => WHITE,
        Color::Black => BLACK,
    }
}

pub fn piece_code(piece: Option<Piece>) -> c_int {
    let Some(piece) = piece else { return EMPTY };
    color_code(piece.color) | if piece.king { KING } else { MAN }
}

fn color_of(code: c_int) -> Color {
    if code & WHITE != 0 { Color::White } else { Color::Black }
}

pub fn to_board(position: &Position) -> Board {
    let mut board = Board::default();
    for (square, piece) in position.pieces() {
        let [x, y] = indices(square);
        board[x][y] = piece_code(Some(piece));
    }
    board
}

/// `turn` is the code of the side to move.
pub fn from_board(board: &Board, turn: c_int) -> Result<Position> {
    let mut pieces = Vec::new();
    for square in Square::all() {
        let [x, y] = indices(square);
        let code = board[x][y];
        if code & (WHITE | BLACK) != 0 {
            pieces.push((square, Piece { color: color_of(code), king: code & KING != 0 }));
        }
    }
    Position::new(color_of(turn), pieces)
}
