//! What the host has set. It has a lock apart from the player's, because the host may ask about it
//! or change it during a search.

use std::sync::{LazyLock, Mutex, MutexGuard};

use damka_player::{BookChoice, Game, Options, Variant};

use crate::guard::{locked, locked_if_free};

/// CheckerBoard's levels run from 0, which is no book, to 3. Damka's book has only off and on.
const DEFAULT_BOOK_LEVEL: u64 = 2;

pub(crate) struct Settings {
    /// The game as the host last told it. Its variant is the one that the library plays.
    pub(crate) game: Game,
    /// The hash size and the threads in them are those that the player has accepted.
    pub(crate) options: Options,
    pub(crate) book_level: u64,
    /// What the host has asked for and the player has not yet accepted or refused.
    pub(crate) waiting: Vec<Resource>,
}

/// A setting that the player may refuse.
#[derive(Clone, Copy)]
pub(crate) enum Resource {
    HashMb(usize),
    Threads(usize),
}

impl Resource {
    pub(crate) fn set_in(self, options: &mut Options) {
        match self {
            Self::HashMb(megabytes) => options.hash_mb = megabytes,
            Self::Threads(threads) => options.threads = threads,
        }
    }
}

impl Settings {
    pub(crate) fn variant(&self) -> Variant {
        self.game.variant()
    }

    pub(crate) fn player_options(&self) -> Options {
        let book = if self.book_level > 0 { BookChoice::BuiltIn } else { BookChoice::Off };
        self.options.clone().with_variant(self.variant()).with_book(book)
    }
}

static SETTINGS: LazyLock<Mutex<Settings>> = LazyLock::new(|| {
    Mutex::new(Settings {
        game: Game::new(variant_in_file_name().unwrap_or(Variant::Russian)),
        options: Options::default(),
        book_level: DEFAULT_BOOK_LEVEL,
        waiting: Vec::new(),
    })
});

pub(crate) fn settings() -> MutexGuard<'static, Settings> {
    locked(&SETTINGS)
}

pub(crate) fn settings_if_free() -> Option<MutexGuard<'static, Settings>> {
    locked_if_free(&SETTINGS)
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
    settings().options.tables = None;
    turn
}
