//! The player's options by name. Each is declared here once, and every interface offers it.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use damka_board::raw::excerpt;
use damka_player::{
    Book, BookChoice, MAX_HASH_MB, MAX_PIECES, MAX_SKILL, MAX_THREADS, Network, Options,
    TableFolder,
};
use damka_words::{Code, Result, error};

use crate::settings::Settings;
use crate::value;

/// The value of a text option that stands for the built-in choice.
const DEFAULT: &str = "default";
/// More than any position has moves.
const MOST_LINES: u64 = 1000;

pub const OPTIONS: &[NamedOption] = &[
    NamedOption {
        name: "threads",
        about: Code::OptionThreads,
        is_for_play: false,
        reach: Reach::Native,
        kind: Kind::Number {
            range: 1..=MAX_THREADS as u64,
            get: |it| it.options.threads as u64,
            set: |it, threads| it.options.threads = threads as usize,
        },
    },
    NamedOption {
        name: "hash",
        about: Code::OptionHash,
        is_for_play: false,
        reach: Reach::Programs,
        kind: Kind::Number {
            range: 1..=MAX_HASH_MB as u64,
            get: |it| it.options.hash_mb as u64,
            set: |it, megabytes| it.options.hash_mb = megabytes as usize,
        },
    },
    NamedOption {
        name: "lines",
        about: Code::OptionLines,
        is_for_play: false,
        reach: Reach::Page,
        kind: Kind::Number {
            range: 1..=MOST_LINES,
            get: |it| it.options.lines as u64,
            set: |it, lines| it.options.lines = lines as usize,
        },
    },
    NamedOption {
        name: "move-overhead",
        about: Code::OptionMoveOverhead,
        is_for_play: true,
        reach: Reach::Programs,
        kind: Kind::Number {
            range: 0..=10_000,
            get: |it| it.options.move_overhead.as_millis() as u64,
            set: |it, millis| it.options.move_overhead = Duration::from_millis(millis),
        },
    },
    NamedOption {
        name: "book",
        about: Code::OptionBook,
        is_for_play: true,
        reach: Reach::Page,
        kind: Kind::Switch { get: |it| it.uses_book, set: |it, on| it.uses_book = on },
    },
    NamedOption {
        name: "book-ply",
        about: Code::OptionBookPly,
        is_for_play: true,
        reach: Reach::Programs,
        kind: Kind::Number {
            range: 0..=1000,
            get: |it| it.options.book_plies as u64,
            set: |it, plies| it.options.book_plies = plies as usize,
        },
    },
    NamedOption {
        name: "book-file",
        about: Code::OptionBookFile,
        is_for_play: true,
        reach: Reach::Native,
        kind: Kind::Path(|it, path| {
            it.options.book =
                path.map(Book::open).transpose()?.map_or(BookChoice::BuiltIn, Into::into);
            Ok(())
        }),
    },
    NamedOption {
        name: "tables",
        about: Code::OptionTables,
        is_for_play: false,
        reach: Reach::Native,
        kind: Kind::Switch { get: |it| it.uses_tables, set: |it, on| it.uses_tables = on },
    },
    NamedOption {
        name: "endgame-dir",
        about: Code::OptionEndgameDir,
        is_for_play: false,
        reach: Reach::Native,
        kind: Kind::Path(|it, path| {
            it.options.tables =
                path.map(TableFolder::new).transpose()?.or(Options::default().tables);
            it.reopen_tables();
            Ok(())
        }),
    },
    NamedOption {
        name: "bb-size",
        about: Code::OptionBbSize,
        is_for_play: false,
        reach: Reach::Native,
        kind: Kind::Number {
            range: 0..=MAX_PIECES as u64,
            get: |it| it.table_pieces.into(),
            set: |it, pieces| {
                it.table_pieces = pieces as u32;
                it.reopen_tables();
            },
        },
    },
    #[cfg(feature = "os")]
    NamedOption {
        name: "certificate",
        about: Code::OptionCertificate,
        is_for_play: false,
        reach: Reach::Native,
        kind: Kind::Path(|it, path| {
            let certificate = path.map(damka_player::Certificate::open).transpose()?;
            it.options.certificate = certificate.map(Into::into);
            Ok(())
        }),
    },
    NamedOption {
        name: "skill",
        about: Code::OptionSkill,
        is_for_play: false,
        reach: Reach::Page,
        kind: Kind::Number {
            range: 0..=MAX_SKILL as u64,
            get: |it| it.options.skill.into(),
            set: |it, skill| it.options.skill = skill as u8,
        },
    },
    NamedOption {
        name: "seed",
        about: Code::OptionSeed,
        is_for_play: false,
        reach: Reach::Page,
        kind: Kind::Number {
            range: 0..=u64::MAX,
            get: |it| it.options.seed.unwrap_or_default(),
            set: |it, seed| it.options.seed = Some(seed),
        },
    },
    NamedOption {
        name: "network",
        about: Code::OptionNetwork,
        is_for_play: false,
        reach: Reach::Native,
        kind: Kind::Path(|it, path| {
            it.options.network = path.map(Network::open).transpose()?;
            Ok(())
        }),
    },
    NamedOption {
        name: "ambitious",
        about: Code::OptionAmbitious,
        is_for_play: true,
        reach: Reach::Page,
        kind: Kind::Switch {
            get: |it| it.options.ambitious,
            set: |it, on| it.options.ambitious = on,
        },
    },
    NamedOption {
        name: "search-params",
        about: Code::OptionSearchParams,
        is_for_play: false,
        reach: Reach::Programs,
        kind: Kind::Text {
            get: |it| it.options.params.to_string(),
            set: |it, changes| changes.parse().map(|params| it.options.params = params),
        },
    },
];

pub struct NamedOption {
    /// As the command line and Hub write it. Python and JavaScript write `_` for `-`.
    pub name: &'static str,
    /// Its help, which is also its label on the board.
    pub about: Code,
    /// It matters only in the choice of a move to play, and not in analysis.
    pub is_for_play: bool,
    pub reach: Reach,
    pub kind: Kind,
}

/// Who may set an option. Each may also set those of the ones before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// One search, and so the board's page, which must not name a file or take the machine's memory.
    Page,
    /// A program in WebAssembly.
    Programs,
    /// A program with threads and files.
    Native,
}

/// An option's type, and how it is read and written in [`Settings`].
pub enum Kind {
    Switch {
        get: fn(&Settings) -> bool,
        set: fn(&mut Settings, bool),
    },
    Number {
        range: RangeInclusive<u64>,
        get: fn(&Settings) -> u64,
        set: fn(&mut Settings, u64),
    },
    /// Text that the option reads for itself.
    Text {
        get: fn(&Settings) -> String,
        set: fn(&mut Settings, &str) -> Result<()>,
    },
    /// A file or a folder. `default` and nothing at all are `None`, the built-in choice.
    Path(fn(&mut Settings, Option<&Path>) -> Result<()>),
}

impl NamedOption {
    pub fn find(name: &str, reach: Reach) -> Result<&'static Self> {
        let wanted = name.replace('_', "-");
        let option = OPTIONS.iter().find(|option| option.name == wanted && option.reach <= reach);
        option.ok_or_else(|| error!(UnknownOption, name = excerpt(name)))
    }

    /// Its value in `settings`, as [`NamedOption::set`] reads it.
    pub fn get(&self, settings: &Settings) -> String {
        match self.kind {
            Kind::Switch { get, .. } => get(settings).to_string(),
            Kind::Number { get, .. } => get(settings).to_string(),
            Kind::Text { get, .. } => get(settings),
            Kind::Path(_) => settings.paths.get(self.name).map_or(DEFAULT, String::as_str).into(),
        }
    }

    /// Sets it in `settings`, or after an error changes nothing.
    pub fn set(&self, settings: &mut Settings, given: impl AsRef<OsStr>) -> Result<()> {
        let text = &*given.as_ref().to_string_lossy();
        match &self.kind {
            Kind::Switch { set, .. } => set(settings, value::switch(text)?),
            Kind::Number { range, set, .. } => set(settings, value::whole(text, range.clone())?),
            Kind::Text { set, .. } => set(settings, text)?,
            Kind::Path(set) => {
                let text = if text.is_empty() { DEFAULT } else { text };
                set(settings, (text != DEFAULT).then_some(Path::new(&given)))?;
                settings.paths.insert(self.name, text.to_owned());
            }
        }
        Ok(())
    }
}
