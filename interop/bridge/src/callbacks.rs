//! Takes the reports that a Kallisto library makes while it thinks.

use std::ffi::{c_char, c_int};
use std::sync::{Mutex, MutexGuard, PoisonError};

use damka_board::Game;
use damka_protocol::Notation;
use damka_protocol::raw::Info;

use crate::abi::kallisto::WIN;
use crate::abi::text_at;
use crate::score;

/// A score within this many plies of [`WIN`] is a forced result.
const LONGEST_WIN: f64 = 1000.0;

#[derive(Clone)]
struct Report {
    score: Option<c_int>,
    depth: Option<c_int>,
    line: String,
}

/// The callbacks carry no context, so the last report is kept in a global.
fn latest_report() -> MutexGuard<'static, Option<Report>> {
    static LATEST: Mutex<Option<Report>> = Mutex::new(None);
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A report with no line leaves the best move as it was.
fn keep(mut report: Report) {
    let mut latest = latest_report();
    if report.line.trim().is_empty()
        && let Some(earlier) = latest.take()
    {
        report.line = earlier.line;
    }
    *latest = Some(report);
}

pub(crate) fn forget_reports() {
    *latest_report() = None;
}

/// The last report, whose moves are from the current position of `game`.
pub(crate) fn latest_info(game: &Game) -> Info {
    let Some(report) = latest_report().clone() else { return Info::default() };
    Info {
        depth: report.depth.and_then(|depth| depth.try_into().ok()),
        score: report.score.map(in_men),
        pv: Notation::Algebraic.parse_line(game.variant(), game.position(), &report.line),
        ..Info::default()
    }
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
    let line = unsafe { text_at(line) };
    keep(Report { score: Some(score), depth: Some(depth), line });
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
    let score = unsafe { text_at(score) };
    // SAFETY: the caller's promise.
    let depth = unsafe { text_at(depth) };
    // SAFETY: the caller's promise. The first line is the best one.
    let line = if lines.is_null() { String::new() } else { unsafe { text_at(*lines) } };
    // A forced result may be written with letters, and its line counts all the same.
    keep(Report { score: leading_number(&score), depth: leading_number(&depth), line });
}

fn leading_number(text: &str) -> Option<c_int> {
    let ends_number = |letter: char| !matches!(letter, '0'..='9' | '+' | '-');
    text.trim().split(ends_number).next()?.parse().ok()
}

fn in_men(score: c_int) -> f64 {
    let score = f64::from(score);
    let plies = f64::from(WIN) - score.abs();
    if (0.0..LONGEST_WIN).contains(&plies) {
        score::win_in(plies).copysign(score)
    } else {
        score::evaluation(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_forced_result_gets_the_score_of_one() {
        assert_eq!(in_men(-25), -0.25);
        assert_eq!(in_men(20_000), 79.0);
        assert_eq!(in_men(WIN - 25), 99.75);
        assert_eq!(in_men(50 - WIN), -99.5);
    }
}
