//! The files that puzzles are written to.

use std::path::{Path, PathBuf};

use damka_files::Author;
use damka_pdn::Record;

use super::puzzle::Puzzle;
use super::sheet::Sheet;
use crate::error::Error;
use crate::growing_file::{Destination, GrowingFile};
use crate::head::Head;
use crate::words::{Language, Phrase};

/// The PDN and the sheet, as far as they are wanted. Nothing is written if there is no puzzle.
pub struct PuzzleFiles {
    pdn: Option<GrowingFile>,
    sheet: Option<GrowingFile>,
    puzzles: Vec<Puzzle>,
    language: Language,
}

impl PuzzleFiles {
    /// Claims the files. A sheet with no name of its own is named after `input`.
    pub fn new(
        input: &Path,
        pdn: Option<PathBuf>,
        sheet: Option<Destination>,
        language: Language,
    ) -> Result<Self, Error> {
        let pdn = pdn.map(GrowingFile::named).transpose()?;
        let sheet = sheet.map(|it| it.claim_page(input, "puzzles", pdn.as_ref())).transpose()?;
        Ok(Self { pdn, sheet, puzzles: Vec::new(), language })
    }

    /// The files that hold the puzzles so far, or else those that are going to.
    pub fn paths(&self) -> Vec<&Path> {
        self.pdn.iter().chain(&self.sheet).map(GrowingFile::path).collect()
    }

    /// The old files that stay as they are until [`PuzzleFiles::finish`].
    pub fn unreplaced(&self) -> Vec<&Path> {
        self.pdn.iter().chain(&self.sheet).filter_map(GrowingFile::unreplaced).collect()
    }

    pub fn count(&self) -> usize {
        self.puzzles.len()
    }

    pub fn add(&mut self, puzzle: Puzzle, to_pdn: impl Fn(&Record) -> String) -> Result<(), Error> {
        if let Some(pdn) = &mut self.pdn {
            pdn.add(&format!("{}\n", to_pdn(&puzzle.record(self.language))))?;
        }
        self.puzzles.push(puzzle);
        Ok(())
    }

    /// Writes the sheet. Old files are replaced only if the run `is_complete`.
    pub fn finish(&mut self, is_complete: bool, author: &Author) -> Result<(), Error> {
        if let Some(sheet) = self.sheet.as_mut().filter(|_| !self.puzzles.is_empty()) {
            let language = self.language;
            let head = Head { title: &language.say(Phrase::Exercises), language };
            sheet.add(&format!("{head}\n{}\n", Sheet::new(&self.puzzles, language)))?;
        }
        let mut files = self.pdn.iter_mut().chain(&mut self.sheet);
        if is_complete { files.try_for_each(|file| file.finish(author)) } else { Ok(()) }
    }
}
