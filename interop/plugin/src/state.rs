//! What the host has set. It has a lock apart from the player's, because the host may ask about it
//! or change it during a search.

use std::sync::{LazyLock, Mutex, MutexGuard};

use damka_api::{NamedOption, Settings};
use damka_player::{Game, Variant};

use crate::guard::{locked, locked_if_free};

/// CheckerBoard's levels run from 0, which is no book, to 3. Damka's book has only off and on.
const DEFAULT_BOOK_LEVEL: u64 = 2;

pub(crate) struct State {
    /// The game as the host last told it. Its variant is the one that the library plays.
    pub(crate) game: Game,
    /// The hash size and the threads in them are those that the player has accepted.
    pub(crate) settings: Settings,
    pub(crate) book_level: u64,
    /// What the host has asked for and the player has not yet accepted or refused.
    pub(crate) waiting: Vec<(&'static NamedOption, String)>,
}

static STATE: LazyLock<Mutex<State>> = LazyLock::new(|| {
    Mutex::new(State {
        game: Game::new(variant_in_file_name().unwrap_or(Variant::Russian)),
        settings: Settings::default(),
        book_level: DEFAULT_BOOK_LEVEL,
        waiting: Vec::new(),
    })
});

pub(crate) fn state() -> MutexGuard<'static, State> {
    locked(&STATE)
}

pub(crate) fn state_if_free() -> Option<MutexGuard<'static, State>> {
    locked_if_free(&STATE)
}

/// CheckerBoard asks what a library plays and never tells it, so the file's name decides.
fn variant_in_file_name() -> Option<Variant> {
    let path = process_path::get_dylib_path()?;
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    Variant::ALL.iter().copied().find(|variant| name.contains(variant.name()))
}

/// The tests share the globals, so each holds this while it runs.
#[cfg(test)]
pub(crate) fn turn_to_test() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = locked(&TURN);
    state().settings.options.tables = None;
    turn
}
