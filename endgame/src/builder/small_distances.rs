//! Solves the smallest endings afresh, for tables that were built without distances.
//!
//! Three kings need a long and exact hunt to catch one within the move limit, and most wins can end
//! so. A search often misses it, while the tables that show it take under a second to build.

use std::fs;
use std::path::Path;
use std::time::Duration;

use damka_board::Variant;
use damka_words::{Context, Result, error};

use super::build::build;
use crate::format::contents;
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind};
use crate::material::Material;
use crate::tables::Tables;

const PIECES: u32 = 4;
const FOLDER_PREFIX: &str = "damka-small-tables-";
/// A folder is in use for about a second, so one of this age is that of a process that was killed.
const ABANDONED_AGE: Duration = Duration::from_secs(3600);

impl Tables {
    /// The same tables, with distances in memory for the smallest endings if those have none. A
    /// failure shows in [`Tables::take_problems`].
    #[must_use]
    pub fn with_small_distances(mut self) -> Self {
        let pieces = self.pieces().min(PIECES);
        if self.pieces_with_distances() < pieces {
            match solve(self.variant(), pieces) {
                Ok(files) => {
                    files.into_iter().for_each(|file| self.files.insert(file));
                    self.pieces_with_distances = pieces;
                }
                Err(problem) => self.problems().push(problem),
            }
        }
        self
    }
}

/// The files of distances, copied into memory so that their folder can be deleted.
fn solve(variant: Variant, pieces: u32) -> Result<Vec<TableFile>> {
    let temporary = std::env::temp_dir();
    remove_abandoned_folders(&temporary);
    let folder = tempfile::TempDir::with_prefix(FOLDER_PREFIX).within(&temporary)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let pool = pool.map_err(|_| error!(ThreadsRefused, threads = 1))?;
    // A caller on a rayon thread would take on other work while it waits, and may hold a lock.
    let built = std::thread::scope(|scope| {
        scope.spawn(|| pool.install(|| build(folder.path(), variant, pieces, &|_| {}))).join()
    });
    built.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    let in_memory = |material| {
        let id = FileId { variant, material, kind: Kind::Distances };
        let mut file = TableFile::open(folder.path(), id)?;
        file.contents = contents::copy(&file.contents).within(&file.path)?;
        Ok(file)
    };
    Material::up_to(pieces).into_iter().map(in_memory).collect()
}

fn remove_abandoned_folders(temporary: &Path) {
    for entry in fs::read_dir(temporary).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_ours = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX);
        if is_ours && age() > Some(ABANDONED_AGE) {
            // It may be another user's.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_its_own_old_folders_are_removed() {
        let temporary = tempfile::tempdir().unwrap();
        let made = |name: &str, age| {
            let path = temporary.path().join(name);
            fs::create_dir_all(path.join("russian")).unwrap();
            fs::File::open(&path).unwrap().set_modified(SystemTime::now() - age).unwrap();
            path
        };
        let folders = [
            made("damka-small-tables-old", 2 * ABANDONED_AGE),
            made("damka-small-tables-in-use", Duration::ZERO),
            made("other", 2 * ABANDONED_AGE),
        ];
        remove_abandoned_folders(temporary.path());
        assert_eq!(folders.map(|folder| folder.exists()), [false, true, true]);
    }
}
