//! A player's options, as they are set and shown by name.

use std::collections::BTreeMap;

use damka_player::{BookChoice, MAX_PIECES, Options};

/// What the [named options](crate::OPTIONS) have been set to. Unlike [`Options`], it remembers a
/// book or a folder of tables while that is turned off.
#[derive(Clone, Debug)]
pub struct Settings {
    /// They lack the effect of the switches below, which [`Settings::for_player`] adds.
    pub options: Options,
    pub(crate) uses_book: bool,
    pub(crate) uses_tables: bool,
    pub(crate) table_pieces: u32,
    /// The values of the options that name files, as they were given.
    pub(crate) paths: BTreeMap<&'static str, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: Options::default(),
            uses_book: true,
            uses_tables: true,
            table_pieces: MAX_PIECES,
            paths: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// What to give a player. Its tables stay open from one call to the next.
    pub fn for_player(&self) -> Options {
        let mut options = self.options.clone();
        if !self.uses_book {
            options.book = BookChoice::Off;
        }
        if !self.uses_tables {
            options.tables = None;
        }
        options
    }

    /// Lets go of the open tables, so that the next player finds any that were built meanwhile.
    pub fn reopen_tables(&mut self) {
        self.options.tables = self.options.tables.take().map(|it| it.up_to(self.table_pieces));
    }
}
