//! Finding the endgame tables, and saying which of them cannot be used.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use damka_board::Variant;
use damka_endgame::{MAX_PIECES, Tables};
use damka_words::{Phrase, Result, ensure, phrase};

/// One missing size of tables is hundreds of files, so only this many are named at once.
const FILES_NAMED: usize = 5;

/// A folder of endgame tables, as `damka endgame build` makes it. Each variant's tables are opened
/// once, when they are first needed, and clones share them. To see tables that were built since
/// then, make a new one.
#[derive(Clone)]
pub struct TableFolder {
    path: PathBuf,
    most_pieces: u32,
    opened: Arc<Mutex<HashMap<Variant, Arc<Tables>>>>,
}

impl TableFolder {
    /// Where `damka endgame build` puts the tables by default. It need not exist.
    #[cfg(feature = "os")]
    pub fn usual() -> Self {
        Self::unopened(damka_endgame::default_folder(), MAX_PIECES)
    }

    /// Another folder, which must exist.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        ensure!(path.is_dir(), NotAFolder, path);
        Ok(Self::unopened(path, MAX_PIECES))
    }

    /// The same folder, of which only the tables of at most `pieces` pieces are used.
    #[must_use]
    pub fn up_to(self, pieces: u32) -> Self {
        Self::unopened(self.path, pieces)
    }

    fn unopened(path: PathBuf, most_pieces: u32) -> Self {
        Self { path, most_pieces, opened: Arc::default() }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same folder with nothing open. Its tables are closed once nobody else has them.
    pub fn afresh(&self) -> Self {
        Self::unopened(self.path.clone(), self.most_pieces)
    }

    /// What the folder holds for `variant`, which may be nothing.
    pub fn open(&self, variant: Variant) -> Arc<Tables> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let open = || {
            let tables = Tables::open_up_to(&self.path, variant, self.most_pieces);
            #[cfg(feature = "os")]
            let tables = tables.with_small_distances();
            Arc::new(tables)
        };
        opened.entry(variant).or_insert_with(open).clone()
    }
}

impl fmt::Debug for TableFolder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TableFolder")
            .field("path", &self.path)
            .field("most_pieces", &self.most_pieces)
            .finish_non_exhaustive()
    }
}

/// A warning for each file that `tables` have found unusable since they were last asked. Its
/// positions are searched instead.
pub fn table_warnings(tables: &Tables) -> Vec<Phrase> {
    let problems = tables.take_problems();
    let named = problems.iter().take(FILES_NAMED);
    let mut warnings = Vec::from_iter(named.map(|cause| phrase!(UnusableTable, cause)));
    if problems.len() > FILES_NAMED {
        warnings.push(phrase!(MoreUnusableTables, count = problems.len() - FILES_NAMED));
    }
    warnings
}
