//! What kind of player to make.

use std::sync::Arc;
use std::time::Duration;

use damka_board::Variant;
use damka_engine::raw::Params;
use damka_engine::{MAX_SKILL, Network};
use damka_openings::Book;
#[cfg(feature = "os")]
use damka_solver::Certificate;
use damka_words::{Result, ensure};

use crate::tables::TableFolder;

/// The opening book that [`Player::play`](crate::Player::play) takes its first moves from.
#[derive(Clone, Debug, Default)]
pub enum BookChoice {
    /// None: every move is searched.
    Off,
    /// The one that ships for the game's variant.
    #[default]
    BuiltIn,
    /// This one in games of its variant, and the built-in one in others.
    Own(Arc<Book>),
}

impl From<Book> for BookChoice {
    fn from(book: Book) -> Self {
        Self::Own(Arc::new(book))
    }
}

/// A player's settings. Start from the default, which is full strength on one thread.
#[derive(Clone, Debug)]
pub struct Options {
    /// The variant to get ready for, so that the first move does not wait for its endgame tables to
    /// open. A player always follows the rules of the game that it is given. Default: Russian.
    pub variant: Variant,
    /// With one thread, a search by depth or nodes is exactly repeatable. Default: 1.
    pub threads: usize,
    /// The size of the transposition table, in megabytes. Default: 64.
    pub hash_mb: usize,
    /// Default: the built-in book.
    pub book: BookChoice,
    /// The book is used for this many plies of a game. Default: 60.
    pub book_plies: usize,
    /// Where the endgame tables are. Default: their usual folder, or `None` without the feature
    /// `os`.
    pub tables: Option<TableFolder>,
    /// A proof, which analyses show and full-strength play keeps to. Default: `None`.
    #[cfg(feature = "os")]
    pub certificate: Option<Arc<Certificate>>,
    /// From 0 to [`MAX_SKILL`], the default. Lower levels look less far ahead, misjudge positions,
    /// use no endgame tables and leave the book early.
    pub skill: u8,
    /// Decides the choice among book moves, and which positions a weak level misjudges. Default:
    /// `None`, which takes a new random seed for each game.
    pub seed: Option<u64>,
    /// The evaluation, for every variant. Default: `None`, which is each variant's built-in
    /// network.
    pub network: Option<Network>,
    /// How many of the best moves get a line of their own. Default: 1.
    pub lines: usize,
    /// What is kept back from a clock, for the time that a move takes to arrive. Default: 20 ms.
    pub move_overhead: Duration,
    /// Of moves with the same score, [`Player::play`](crate::Player::play) prefers one that keeps
    /// the pieces on the board, so that a weaker opponent has more chances to go wrong. Weak levels
    /// and a search for several lines ignore this. Default: `true`.
    pub ambitious: bool,
    /// The numbers of the search, for tuning.
    pub params: Params,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            threads: 1,
            hash_mb: 64,
            book: BookChoice::default(),
            book_plies: 60,
            #[cfg(feature = "os")]
            tables: Some(TableFolder::usual()),
            #[cfg(not(feature = "os"))]
            tables: None,
            #[cfg(feature = "os")]
            certificate: None,
            skill: MAX_SKILL,
            seed: None,
            network: None,
            lines: 1,
            move_overhead: Duration::from_millis(20),
            ambitious: true,
            params: Params::default(),
        }
    }
}

impl Options {
    /// Sets [`Options::variant`].
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Sets [`Options::threads`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets [`Options::hash_mb`].
    #[must_use]
    pub fn with_hash_mb(self, hash_mb: usize) -> Self {
        Self { hash_mb, ..self }
    }

    /// Sets [`Options::book`], to a [`BookChoice`] or a [`Book`].
    #[must_use]
    pub fn with_book(self, book: impl Into<BookChoice>) -> Self {
        Self { book: book.into(), ..self }
    }

    /// Sets [`Options::tables`], to a [`TableFolder`] or `None`.
    #[must_use]
    pub fn with_tables(self, tables: impl Into<Option<TableFolder>>) -> Self {
        Self { tables: tables.into(), ..self }
    }

    /// Sets [`Options::certificate`], to a [`Certificate`] or `None`.
    #[cfg(feature = "os")]
    #[must_use]
    pub fn with_certificate(self, certificate: impl Into<Option<Certificate>>) -> Self {
        Self { certificate: certificate.into().map(Arc::new), ..self }
    }

    #[cfg(feature = "os")]
    pub(crate) fn has_certificate_of(&self, other: &Self) -> bool {
        self.certificate.as_ref().map(Arc::as_ptr) == other.certificate.as_ref().map(Arc::as_ptr)
    }

    /// Sets [`Options::skill`].
    #[must_use]
    pub fn with_skill(self, skill: u8) -> Self {
        Self { skill, ..self }
    }

    /// Sets [`Options::seed`], to a number or `None`.
    #[must_use]
    pub fn with_seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Sets [`Options::network`], to a [`Network`] or `None`.
    #[must_use]
    pub fn with_network(self, network: impl Into<Option<Network>>) -> Self {
        Self { network: network.into(), ..self }
    }

    /// Sets [`Options::lines`].
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Sets [`Options::ambitious`].
    #[must_use]
    pub fn with_ambitious(self, ambitious: bool) -> Self {
        Self { ambitious, ..self }
    }

    /// The book for games of `variant`, unless it is off.
    pub fn book_for(&self, variant: Variant) -> Option<&Book> {
        match &self.book {
            BookChoice::Off => None,
            BookChoice::Own(book) if book.variant() == variant => Some(book),
            BookChoice::Own(_) | BookChoice::BuiltIn => Some(Book::built_in(variant)),
        }
    }

    /// The network for games of `variant`.
    pub fn network_for(&self, variant: Variant) -> &Network {
        self.network.as_ref().unwrap_or_else(|| Network::built_in(variant))
    }

    /// Checks what the engine does not.
    pub(crate) fn check(&self) -> Result<()> {
        ensure!(self.skill <= MAX_SKILL, NoSuchSkill, skill = self.skill, most = MAX_SKILL);
        ensure!(self.lines > 0, NoLines);
        Ok(())
    }
}
