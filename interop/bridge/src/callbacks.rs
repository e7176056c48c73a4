//! Takes the reports that a Kallisto library makes while it thinks.

use std::ffi::{c_char, c_int};
use std::sync::{Mutex, MutexGuard, PoisonError};

use damka_board::Game;
use damka_protocol::wire::{Info, Notation};

use crate::abi::text_at;
use crate::reports::{kallisto_score, split_number};

/// The last figures, and the text of the last line. The callbacks carry no context, so these are
/// kept in a global.
fn latest_report() -> MutexGuard<'static, Option<(Info, String)>> {
    static LATEST: Mutex<Option<(Info, String)>> = Mutex::new(None);
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A report with no line leaves the best move as it was.
fn keep(score: Option<c_int>, depth: Option<c_int>, line: String) {
    let mut latest = latest_report();
    let (info, best_line) = latest.get_or_insert_default();
    info.score = score.map(kallisto_score);
    info.depth = depth.and_then(|depth| depth.try_into().ok());
    if !line.trim().is_empty() {
        *best_line = line;
    }
}

pub(crate) fn forget_reports() {
    *latest_report() = None;
}

/// The last report, whose moves are from the current position of `game`.
pub(crate) fn latest_info(game: &Game) -> Info {
    let (info, line) = latest_report().clone().unwrap_or_default();
    Info { pv: Notation::Algebraic.read_pv(game, &line), ..info }
}

/// # Safety
/// `line` must be a string or null.
pub(crate) unsafe extern "system" fn on_search_info(
    score: c_int,
    depth: c_int,
    _speed: c_int,
    line: *const c_char,
    _current_move: *const c_char,
) {
    // SAFETY: the caller's promise.
    keep(Some(score), Some(depth), unsafe { text_at(line) });
}

/// # Safety
/// `score` and `depth` must be strings or null, and `lines` must be null or lead to one.
pub(crate) unsafe extern "system" fn on_search_info_text(
    score: *const c_char,
    depth: *const c_char,
    _speed: *const c_char,
    lines: *const *const c_char,
    _current_move: *const c_char,
) {
    // SAFETY: the caller's promise.
    let (score, depth) = unsafe { (text_at(score), text_at(depth)) };
    // SAFETY: the caller's promise. The first line is the best one.
    let line = if lines.is_null() { String::new() } else { unsafe { text_at(*lines) } };
    // A forced result may be written with letters, and its line counts all the same.
    let number = |text: &str| split_number(text.trim()).map(|(number, _)| number as c_int);
    keep(number(&score), number(&depth), line);
}
