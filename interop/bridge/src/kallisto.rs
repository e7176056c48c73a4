//! The host's side of Kallisto's interface, in which the library keeps the game.

use std::ffi::{CString, c_char, c_int};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use damka_board::{Game, Move, Variant};
use damka_engine::Clock;
use damka_protocol::wire::{Answer, Info, Param, Request};
use damka_protocol::{Backend, Identity};
use damka_words::{Context, Result, bail, ensure, phrase};

use crate::abi::kallisto::{self as abi, SearchInfo, SearchInfoText};
use crate::abi::text_at;
use crate::callbacks;
use crate::library::{self, Library};
use crate::timing::Timing;
use crate::watch::Watch;

const HASH_MB: RangeInclusive<u64> = 1..=2048;
const DEFAULT_HASH_MB: u64 = 64;
/// A longer clock could overflow the library's sums.
const LONGEST_CLOCK_MS: u128 = 1 << 30;
const MS_PER_MINUTE: c_int = 60_000;

type Action = unsafe extern "system" fn();
type TakesText = unsafe extern "system" fn(*const c_char);
type GivesText = unsafe extern "system" fn() -> *const c_char;

struct Exports {
    initialize: unsafe extern "system" fn(report: SearchInfo, hash_mb: c_int),
    set_search_info_text: Option<unsafe extern "system" fn(report: SearchInfoText)>,
    new_game: Action,
    set_up_board: TakesText,
    make_move: TakesText,
    set_time_control: unsafe extern "system" fn(minutes: c_int, increment_ms: c_int),
    set_time: unsafe extern "system" fn(own_ms: c_int, other_ms: c_int),
    think: GivesText,
    stop: Action,
    on_exit: Option<Action>,
    get_name: Option<GivesText>,
}

impl Exports {
    fn of(library: &Library) -> Result<Self> {
        // SAFETY: these are the types that Kallisto's interface gives these names.
        unsafe {
            Ok(Self {
                initialize: library.function("EI_Initialization")?,
                set_search_info_text: library.function("EI_SetSearchInfoEx").ok(),
                new_game: library.function("EI_NewGame")?,
                set_up_board: library.function("EI_SetupBoard")?,
                make_move: library.function("EI_MakeMove")?,
                set_time_control: library.function("EI_SetTimeControl")?,
                set_time: library.function("EI_SetTime")?,
                think: library.function("EI_Think")?,
                stop: library.function("EI_Stop")?,
                on_exit: library.function("EI_OnExit").ok(),
                get_name: library.function("EI_GetName").ok(),
            })
        }
    }
}

struct Kallisto {
    exports: Exports,
    name: String,
    variant: Variant,
    own_time: bool,
    hash_mb: u64,
    is_initialized: bool,
    /// The game as the library has it, if that is known.
    library_game: Option<Game>,
}

/// Loads a Kallisto library. It cannot say what it plays, so that is Russian unless `variant` says.
pub fn load_kallisto(
    path: &Path,
    variant: Option<Variant>,
    own_time: bool,
) -> Result<Box<dyn Backend>> {
    let library = Library::load(&library::find(path)?)?;
    let exports = Exports::of(&library)?;
    // SAFETY: it takes nothing, and gives a string or null.
    let name = exports.get_name.map(|get_name| unsafe { text_at(get_name()) });
    Ok(Box::new(Kallisto {
        exports,
        name: name.unwrap_or(library.file_stem),
        variant: variant.unwrap_or(Variant::Russian),
        own_time,
        hash_mb: DEFAULT_HASH_MB,
        is_initialized: false,
        library_game: None,
    }))
}

impl Kallisto {
    /// Brings the library to the end of `game`. It does so by moves where it can, so that the
    /// library keeps its hash and sees repetitions.
    fn follow(&mut self, game: &Game) {
        let known = self
            .library_game
            .take()
            .filter(|known| game.positions().starts_with(known.positions()));
        let known_plies = known.map(|known| known.moves().len());
        let new_plies = known_plies.unwrap_or(0)..game.moves().len();
        // Of a capture's several routes the library may know only one, so such a move is not sent.
        let unsendable = new_plies.clone().rfind(|&ply| has_several_routes(game, ply));
        let first_ply = unsendable.map_or(new_plies.start, |ply| ply + 1);
        if known_plies != Some(first_ply) {
            let position = &game.positions()[first_ply];
            call_with_text(self.exports.set_up_board, abi::position_text(position));
        }
        for (position, &mv) in game.positions().iter().zip(game.moves()).skip(first_ply) {
            call_with_text(self.exports.make_move, abi::move_text(self.variant, position, mv));
        }
    }

    /// The text of the library's move, which it has also played. It may be empty after a stop.
    fn think(&self, clock: Clock) -> String {
        let clock_ms = milliseconds(clock.left).max(1);
        let increment_ms = milliseconds(clock.increment);
        // SAFETY: they take plain numbers, and the move comes back as a string or null.
        unsafe {
            (self.exports.set_time_control)(clock_ms / MS_PER_MINUTE + 1, increment_ms);
            (self.exports.set_time)(clock_ms, clock_ms);
            text_at((self.exports.think)())
        }
    }
}

impl Backend for Kallisto {
    fn identity(&self) -> Identity {
        Identity { name: self.name.clone(), version: "(Kallisto)", variants: vec![self.variant] }
    }

    fn params(&self) -> Vec<Param> {
        vec![Param::whole("hash", self.hash_mb, HASH_MB)]
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<()> {
        if name == "hash" {
            ensure!(!self.is_initialized, LibraryHashAfterInit);
            self.hash_mb = Param::read_whole(value, HASH_MB)?;
        }
        Ok(())
    }

    fn prepare(&mut self, _: Variant) -> Result<()> {
        if self.is_initialized {
            return Ok(());
        }
        // SAFETY: the callbacks have the interface's types and live for ever.
        unsafe {
            (self.exports.initialize)(callbacks::on_search_info, self.hash_mb as c_int);
            if let Some(set_search_info_text) = self.exports.set_search_info_text {
                set_search_info_text(callbacks::on_search_info_text);
            }
        }
        self.is_initialized = true;
        self.new_game();
        Ok(())
    }

    fn new_game(&mut self) {
        // SAFETY: it takes nothing, and the library is initialised.
        unsafe { (self.exports.new_game)() };
        self.library_game = Some(Game::new(self.variant));
    }

    fn search(&mut self, request: &Request, tell: &mut (dyn FnMut(Info) + Send)) -> Result<Answer> {
        let game = request.game;
        self.follow(game);
        callbacks::forget_reports();
        let timing = Timing::new(request, self.own_time);
        let watch = Watch {
            request,
            deadline: timing.deadline,
            latest_info: &|| callbacks::latest_info(game),
            // SAFETY: the interface has `EI_Stop` called from another thread.
            stop: &|| unsafe { (self.exports.stop)() },
        };
        let text = watch.during(tell, || self.think(timing.as_clock()));
        if text.is_empty() {
            // It may or may not have played a move. Its game stays unknown, to be set up afresh.
            return Ok(Answer { best: reported_move(game)?, ponder: None });
        }
        let best = abi::read_move(game, &text).within(phrase!(LibraryMove))?;
        self.library_game.insert(game.clone()).push(best);
        Ok(Answer { best, ponder: None })
    }
}

impl Drop for Kallisto {
    fn drop(&mut self) {
        if self.is_initialized
            && let Some(on_exit) = self.exports.on_exit
        {
            // SAFETY: it takes nothing, and no call follows it.
            unsafe { on_exit() };
        }
    }
}

/// The move of a library that has returned none: the last best move that it reported.
fn reported_move(game: &Game) -> Result<Move> {
    match (&callbacks::latest_info(game).pv[..], &game.legal_moves()[..]) {
        ([best, ..], _) | (_, [best]) => Ok(*best),
        _ => bail!(LibraryGaveNoMove),
    }
}

fn milliseconds(time: Duration) -> c_int {
    time.as_millis().min(LONGEST_CLOCK_MS) as c_int
}

fn call_with_text(function: TakesText, text: String) {
    let text = CString::new(text).unwrap_or_default();
    // SAFETY: the string outlives the call.
    unsafe { function(text.as_ptr()) };
}

fn has_several_routes(game: &Game, ply: usize) -> bool {
    game.positions()[ply].paths(game.variant(), game.moves()[ply]).len() > 1
}
