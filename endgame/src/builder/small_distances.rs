//! Solves the smallest endings afresh, for tables that were built without distances.
//!
//! Three kings need a long and exact hunt to catch one within the move limit, and most wins can end
//! so. A search often misses it, while the tables that show it take under a second to build.

use damka_board::Variant;

use super::build::build;
use crate::error::Error;
use crate::tables::Tables;

const PIECES: u32 = 4;

impl Tables {
    /// The same tables, with distances in memory for the smallest endings if those have none. A
    /// failure shows in [`Tables::take_problems`]. Not part of the stable interface.
    #[doc(hidden)]
    #[must_use]
    pub fn with_small_distances(mut self) -> Self {
        let pieces = self.pieces().min(PIECES);
        if self.pieces_with_distances() < pieces {
            self.take_distances_from(solve(self.variant(), pieces));
        }
        self
    }
}

fn solve(variant: Variant, pieces: u32) -> Result<Tables, Error> {
    let temporary = std::env::temp_dir();
    let folder = tempfile::tempdir().map_err(Error::io(&temporary))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let pool = pool.map_err(|cause| Error::file(&temporary, cause))?;
    // A caller on a rayon thread would take on other work while it waits, and may hold a lock.
    let built = std::thread::scope(|scope| {
        scope.spawn(|| pool.install(|| build(folder.path(), variant, pieces, &|_| {}))).join()
    });
    built.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Tables::open(folder.path(), variant).detached()
}
