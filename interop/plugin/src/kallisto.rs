//! Kallisto's exports. In this interface the library keeps the game.

use std::ffi::{CString, c_char, c_int};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use damka_bridge::abi::kallisto::{self as abi, SearchInfo};
use damka_bridge::abi::text_at;
use damka_player::{Analysis, Clock, Game, Limits, Score};

use crate::guard::{guarded, locked};
use crate::search::{self, Host, Task};
use crate::state::state;
use crate::{commands, player};

const NAME_WITH_NUL: &str = concat!("Damka ", env!("CARGO_PKG_VERSION"), "\0");
const MINUTE: Duration = Duration::from_secs(60);

struct Kept {
    report: Option<SearchInfo>,
    time_left: Duration,
    increment: Duration,
    /// The last move given, which the host reads after the call has returned.
    answer: Option<CString>,
}

static KEPT: Mutex<Kept> =
    Mutex::new(Kept { report: None, time_left: MINUTE, increment: Duration::ZERO, answer: None });
/// Counts the stops. Unlike a flag it needs no clearing, which could lose a stop.
static STOPS: AtomicU64 = AtomicU64::new(0);

#[unsafe(no_mangle)]
extern "system" fn EI_Initialization(report: Option<SearchInfo>, hash_mb: c_int) {
    locked(&KEPT).report = report;
    // The interface cannot report a refusal. The player then keeps the size that it has.
    guarded((), || drop(commands::set("hash", &hash_mb.to_string())));
}

#[unsafe(no_mangle)]
extern "system" fn EI_GetName() -> *const c_char {
    NAME_WITH_NUL.as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "system" fn EI_NewGame() {
    change_game(|game| *game = Game::new(game.variant()));
    guarded((), player::new_game);
}

#[unsafe(no_mangle)]
extern "system" fn EI_OnExit() {
    EI_Stop();
    guarded((), player::shut_down);
}

/// # Safety
/// `text` must be a string or null.
#[unsafe(no_mangle)]
unsafe extern "system" fn EI_SetupBoard(text: *const c_char) {
    change_game(|game| {
        // SAFETY: the caller's promise.
        let text = unsafe { text_at(text) };
        if let Some(position) = abi::read_position(&text) {
            *game = Game::from_position(game.variant(), position);
        }
    });
}

/// # Safety
/// `text` must be a string or null.
#[unsafe(no_mangle)]
unsafe extern "system" fn EI_MakeMove(text: *const c_char) {
    change_game(|game| {
        // SAFETY: the caller's promise.
        let text = unsafe { text_at(text) };
        if let Ok(mv) = abi::read_move(game, &text) {
            game.push(mv);
        }
    });
}

#[unsafe(no_mangle)]
extern "system" fn EI_SetTimeControl(minutes: c_int, increment_ms: c_int) {
    let mut kept = locked(&KEPT);
    kept.time_left = MINUTE * minutes.try_into().unwrap_or(0);
    kept.increment = milliseconds(increment_ms);
}

#[unsafe(no_mangle)]
extern "system" fn EI_SetTime(own_ms: c_int, _other_ms: c_int) {
    locked(&KEPT).time_left = milliseconds(own_ms);
}

#[unsafe(no_mangle)]
extern "system" fn EI_Stop() {
    STOPS.fetch_add(1, Relaxed);
}

/// Plays a move and names it. The text is empty if there is no legal move.
#[unsafe(no_mangle)]
extern "system" fn EI_Think() -> *const c_char {
    let text = guarded(None, play_move).unwrap_or_default();
    let answer = CString::new(text).unwrap_or_default();
    locked(&KEPT).answer.insert(answer).as_ptr()
}

/// The interface lets an engine decline to ponder by returning at once.
#[unsafe(no_mangle)]
extern "system" fn EI_Ponder() {}

/// # Safety
/// `text` must be a string or null.
#[unsafe(no_mangle)]
unsafe extern "system" fn EI_PonderHit(text: *const c_char) -> *const c_char {
    // SAFETY: the caller's promise.
    unsafe { EI_MakeMove(text) };
    EI_Think()
}

/// Searches until another thread stops it or changes the game.
#[unsafe(no_mangle)]
extern "system" fn EI_Analyse() {
    guarded((), || {
        let mut window = Window::new();
        let game = state().game.clone();
        search::best_move(&game, Task::Analyze, &mut window);
    });
}

fn milliseconds(count: c_int) -> Duration {
    Duration::from_millis(count.try_into().unwrap_or(0))
}

/// Ends any analysis, and changes the game.
fn change_game(change: impl FnOnce(&mut Game)) {
    EI_Stop();
    guarded((), || change(&mut state().game));
}

fn clock() -> Clock {
    let kept = locked(&KEPT);
    Clock::new(kept.time_left, kept.increment)
}

fn play_move() -> Option<String> {
    let mut window = Window::new();
    let mut game = state().game.clone();
    let best = search::best_move(&game, Task::Play(Limits::clock(clock())), &mut window)?;
    let text = abi::move_text(game.variant(), game.position(), best);
    game.push(best);
    state().game = game;
    Some(text)
}

struct Window {
    report: Option<SearchInfo>,
    stops_at_start: u64,
}

impl Window {
    fn new() -> Self {
        Self { report: locked(&KEPT).report, stops_at_start: STOPS.load(Relaxed) }
    }
}

impl Host for Window {
    fn wants_to_stop(&self) -> bool {
        STOPS.load(Relaxed) != self.stops_at_start
    }

    fn show(&mut self, analysis: &Analysis) {
        let Some(report) = self.report else { return };
        let score = host_score(analysis.lines[0].score);
        let depth = analysis.depth as c_int;
        let nodes_per_ms = u128::from(analysis.nodes) / analysis.elapsed.as_millis().max(1);
        let line = CString::new(line_text(analysis)).unwrap_or_default();
        // SAFETY: the host gave this callback, and the strings outlive the call.
        unsafe { report(score, depth, nodes_per_ms as c_int, line.as_ptr(), c"".as_ptr()) };
    }
}

fn host_score(score: Score) -> c_int {
    match score.plies_to_win() {
        Some(plies) => plies.signum() * (abi::WIN - plies.abs()),
        None => score.hundredths(),
    }
}

fn line_text(analysis: &Analysis) -> String {
    let mut position = analysis.position;
    let mut moves = Vec::new();
    for &mv in search::shown_line(analysis) {
        moves.push(abi::move_text(analysis.variant, &position, mv));
        position = position.after(mv);
    }
    moves.join(" ")
}
