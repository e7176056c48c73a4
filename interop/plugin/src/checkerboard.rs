//! CheckerBoard's exports.
//!
//! The host's boards, moves and buffers are read and written through raw pointers. A reference
//! would claim that they are initialised and that nobody else touches them, and the interface
//! promises neither.

use std::ffi::{c_char, c_int};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use damka_api::value;
use damka_board::Square;
use damka_bridge::abi::checkerboard::{self as abi, Board, BoardMove, TEXT_BYTES, TimeFlags};
use damka_bridge::abi::text_at;
use damka_player::{Analysis, Game, Limits, Position, Score, Status};
use damka_words::{Error, error};

use crate::guard::guarded;
use crate::search::{self, Host, Task};
use crate::state::state;
use crate::{clicks, commands, player};

// What `getmove` expects of the game, for the side that it plays.
const DRAW: c_int = 0;
const WIN: c_int = 1;
const LOSS: c_int = 2;
const UNKNOWN: c_int = 3;

// The compiler checks that these have the types which the bridge calls.
const _: (abi::GetMove, abi::EngineCommand) = (getmove, enginecommand);

/// Searches, plays the move on `board` and describes it in `played`.
///
/// # Safety
/// Each pointer must be null or as CheckerBoard's interface describes it.
#[unsafe(no_mangle)]
unsafe extern "system" fn getmove(
    board: *mut Board,
    color: c_int,
    seconds: f64,
    status: *mut c_char,
    play_now: *mut c_int,
    info: c_int,
    more_info: c_int,
    played: *mut BoardMove,
) -> c_int {
    guarded(UNKNOWN, || {
        // SAFETY: the caller's promise, and the window does not outlive this call.
        let mut window = unsafe { Window::new(status, play_now) };
        // SAFETY: the caller's promise.
        let Some(squares) = (unsafe { read_board(board) }) else { return UNKNOWN };
        let position = match abi::from_board(&squares, color) {
            Ok(position) => position,
            Err(cause) => {
                window.warn(cause);
                return UNKNOWN;
            }
        };
        let game = game_ending_in(position);
        if info & abi::NEW_GAME != 0 {
            player::new_game();
        }
        let task = Task::Play(limits(seconds, info, more_info));
        let Some(best) = search::best_move(&game, task, &mut window) else {
            window.warn(error!(NoMoveToSearch));
            // The side to move has won if its opponent has no pieces.
            return if game.status() == Status::Won(position.turn()) { WIN } else { LOSS };
        };
        // SAFETY: the caller's promise.
        unsafe {
            write(board, abi::to_board(&position.after(best)));
            write(played, BoardMove::new(game.variant(), &position, best));
        }
        expected_result(&game, window.score)
    })
}

/// Answers a text command, and says whether it was carried out.
///
/// # Safety
/// Each pointer must be null or as CheckerBoard's interface describes it.
#[unsafe(no_mangle)]
unsafe extern "system" fn enginecommand(command: *const c_char, reply: *mut c_char) -> c_int {
    guarded(0, || {
        // SAFETY: the caller's promise.
        let command = unsafe { text_at(command) };
        let outcome = commands::reply(&command);
        let is_done = outcome.is_ok();
        let text = outcome.unwrap_or_else(|refusal| refusal.to_string());
        // SAFETY: the caller's promise.
        unsafe { write_text(reply, &text) };
        is_done.into()
    })
}

/// Says whether clicks on two numbered squares make a legal move, and describes it in `found`.
///
/// # Safety
/// Each pointer must be null or as CheckerBoard's interface describes it.
#[unsafe(no_mangle)]
unsafe extern "system" fn islegal(
    board: *const Board,
    color: c_int,
    from: c_int,
    to: c_int,
    found: *mut BoardMove,
) -> c_int {
    let numbered = |number: c_int| Square::from_number(number.try_into().ok()?);
    let describe = || {
        // SAFETY: the caller's promise.
        let squares = unsafe { read_board(board) }?;
        let position = abi::from_board(&squares, color).ok()?;
        let variant = state().game.variant();
        let mv = clicks::move_for(variant, &position, numbered(from)?, numbered(to)?)?;
        // SAFETY: the caller's promise.
        unsafe { write(found, BoardMove::new(variant, &position, mv)) };
        Some(())
    };
    guarded(None, describe).is_some().into()
}

/// The game that the host has told, if it leads to `position`. Otherwise one with no history.
fn game_ending_in(position: Position) -> Game {
    let told = &state().game;
    if *told.position() == position {
        told.clone()
    } else {
        Game::from_position(told.variant(), position)
    }
}

fn limits(seconds: f64, info: c_int, more_info: c_int) -> Limits {
    match (TimeFlags { info, more_info }).clock() {
        Some(clock) => Limits::clock(clock),
        // `max` also turns NaN into zero.
        None => Limits::move_time(value::duration(seconds.max(0.0))),
    }
}

fn expected_result(game: &Game, score: Score) -> c_int {
    // The host may end the game on this, and a move limit may still draw a mere table win.
    if let Some(plies) = score.plies_to_win() {
        if plies > 0 { WIN } else { LOSS }
    } else if matches!(game.status(), Status::Drawn(_)) {
        DRAW
    } else {
        UNKNOWN
    }
}

struct Window {
    status: *mut c_char,
    play_now: *mut c_int,
    score: Score,
}

impl Window {
    /// # Safety
    /// While the window lives, `status` must be null or have room for [`TEXT_BYTES`], and
    /// `play_now` must be null or lead to an initialised flag.
    unsafe fn new(status: *mut c_char, play_now: *mut c_int) -> Self {
        Self { status, play_now, score: Score::default() }
    }

    fn set_status(&mut self, text: &str) {
        // SAFETY: the promise made to `new`.
        unsafe { write_text(self.status, text) };
    }
}

impl Host for Window {
    fn wants_to_stop(&self) -> bool {
        if self.play_now.is_null() {
            return false;
        }
        // SAFETY: the promise made to `new`. It is read as an atomic because the host sets it from
        // another thread.
        unsafe { AtomicI32::from_ptr(self.play_now) }.load(Relaxed) != 0
    }

    fn show(&mut self, analysis: &Analysis) {
        self.score = analysis.lines[0].score;
        self.set_status(&status_line(analysis));
    }

    fn warn(&mut self, cause: Error) {
        self.set_status(&cause.to_string());
    }
}

fn status_line(analysis: &Analysis) -> String {
    let Analysis { depth, nodes, position, variant, .. } = analysis;
    let score = analysis.lines[0].score;
    let remark = if score.is_decisive() {
        format!(" ({score})")
    } else if analysis.from_book {
        " (book)".to_owned()
    } else {
        String::new()
    };
    let line = position.line_text(*variant, search::shown_line(analysis)).join(" ");
    format!("depth {depth}  value={}{remark}  nodes {nodes}  pv {line}", score.hundredths())
}

/// A copy of the dark squares. A host need not have initialised the light ones.
///
/// # Safety
/// `board` must be null, or lead to a board whose dark squares are initialised.
unsafe fn read_board(board: *const Board) -> Option<Board> {
    if board.is_null() {
        return None;
    }
    let mut copy = Board::default();
    for square in Square::all() {
        let [x, y] = abi::indices(square);
        // SAFETY: the caller's promise. Indexing an array in place makes no reference to it.
        copy[x][y] = unsafe { (*board)[x][y] };
    }
    Some(copy)
}

/// # Safety
/// `target` must be null or have room for a `T`. It need not be initialised.
unsafe fn write<T>(target: *mut T, value: T) {
    if !target.is_null() {
        // SAFETY: the caller's promise.
        unsafe { target.write(value) };
    }
}

/// # Safety
/// `buffer` must be null or have room for [`TEXT_BYTES`]. It need not be initialised.
unsafe fn write_text(buffer: *mut c_char, text: &str) {
    let bytes: Vec<u8> = text.bytes().take(TEXT_BYTES - 1).chain([0]).collect();
    if !buffer.is_null() {
        // SAFETY: the caller's promise, and `bytes` is no longer than that.
        unsafe { buffer.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len()) };
    }
}

#[cfg(test)]
mod tests {
    use std::mem::MaybeUninit;
    use std::ptr::null_mut;
    use std::time::Duration;

    use damka_player::{Clock, Variant};

    use super::*;
    use crate::state::turn_to_test;

    #[test]
    fn only_a_forced_result_is_claimed() {
        let game = Game::new(Variant::Russian);
        let claim = |men| expected_result(&game, Score::from_men(men));
        assert_eq!(
            [99.5, -99.5, 69.5, -69.5, 5.0].map(claim),
            [WIN, LOSS, UNKNOWN, UNKNOWN, UNKNOWN]
        );
    }

    fn position(fen: &str) -> Position {
        Position::from_fen(Variant::Russian, fen).unwrap()
    }

    /// What `getmove` returns, and the board that it leaves.
    fn ask_for_move(fen: &str, played: &mut MaybeUninit<BoardMove>) -> (c_int, Board) {
        let position = position(fen);
        let mut board = abi::to_board(&position);
        let color = abi::color_code(position.turn());
        let played = played.as_mut_ptr();
        // SAFETY: each pointer is null or has the room that the interface states.
        let result =
            unsafe { getmove(&raw mut board, color, 0.0, null_mut(), null_mut(), 0, 0, played) };
        (result, board)
    }

    #[test]
    fn a_move_is_played_on_the_board_and_written_to_uninitialised_memory() {
        let _turn = turn_to_test();
        let mut played = MaybeUninit::uninit();
        let (result, board) = ask_for_move("W:Wb6:Bc7,g5", &mut played);
        assert_eq!(result, WIN);
        assert_eq!(board, abi::to_board(&position("B:WKh4:B")));
        // SAFETY: `getmove` has played a move, so it has described it.
        let played = unsafe { played.assume_init() };
        assert_eq!(played.jumps, 2);
        assert_eq!(played.path[..3], [[6, 2], [4, 0], [0, 4]]);
    }

    #[test]
    fn with_no_legal_move_the_side_to_move_has_lost_unless_it_has_no_opponent() {
        let _turn = turn_to_test();
        for (fen, expected) in [("B:Wh4:B", LOSS), ("W:Wa1:Bb2,c3", LOSS), ("W:Wh4:B", WIN)] {
            let (result, board) = ask_for_move(fen, &mut MaybeUninit::uninit());
            assert_eq!(result, expected, "{fen}");
            assert_eq!(board, abi::to_board(&position(fen)));
        }
    }

    #[test]
    fn the_clock_is_unpacked_in_its_unit() {
        let clock = Clock::new(Duration::from_secs(400), Duration::from_millis(50));
        assert_eq!(limits(1.0, 2 << 2, (40_000 << 16) | 5), Limits::clock(clock));
        assert_eq!(limits(-1.0, 0, 0), Limits::move_time(Duration::ZERO));
    }
}
