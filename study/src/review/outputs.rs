//! The files that an annotation writes: their names, and what goes into them.

use std::path::Path;

use damka_files::Author;
use damka_pdn::Record;

use super::notes::annotated;
use super::page::GameSection;
use super::reviewed_game::Review;
use crate::error::Error;
use crate::growing_file::{Destination, GrowingFile};
use crate::head::Head;
use crate::words::Language;

const LABEL: &str = "annotated";

/// The annotated PDN, and the page if one is wanted. Nothing is written before the first game.
pub struct Outputs {
    pdn: GrowingFile,
    page: Option<GrowingFile>,
    /// What goes before the page's first game.
    page_head: String,
    games: usize,
    language: Language,
}

impl Outputs {
    /// Claims the files. `input` is the file of games, or `-` for standard input.
    pub fn new(
        input: &Path,
        pdn: Destination,
        page: Option<Destination>,
        language: Language,
    ) -> Result<Self, Error> {
        let pdn = pdn.claim(input, LABEL, "pdn")?;
        let page = page.map(|page| page.claim_page(input, LABEL, Some(&pdn))).transpose()?;
        let title = input.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self {
            pdn,
            page,
            page_head: format!("{}\n", Head { title: &title, language }),
            games: 0,
            language,
        })
    }

    /// The files that hold the games so far, or else those that are going to.
    pub fn paths(&self) -> Vec<&Path> {
        std::iter::once(&self.pdn).chain(&self.page).map(GrowingFile::path).collect()
    }

    /// The old files that stay as they are until [`Outputs::finish`].
    pub fn unreplaced(&self) -> Vec<&Path> {
        std::iter::once(&self.pdn).chain(&self.page).filter_map(GrowingFile::unreplaced).collect()
    }

    /// The number of games written so far.
    pub fn games(&self) -> usize {
        self.games
    }

    /// `game_number` is the game's place in the input.
    pub fn add_review(
        &mut self,
        review: &Review,
        game_number: usize,
        to_pdn: impl Fn(&Record) -> String,
    ) -> Result<(), Error> {
        let section =
            self.page.as_ref().map(|_| GameSection::new(review, game_number, self.language));
        let section = section.map(|section| format!("{section}\n")).unwrap_or_default();
        self.add(&format!("{}\n", to_pdn(&annotated(review, self.language))), &section)
    }

    /// Copies the text of a game that could not be read into the PDN, so that it is not lost.
    pub fn add_faulty(&mut self, text: &str) -> Result<(), Error> {
        // The page does not show the game, but it must exist even if every game is faulty.
        self.add(&format!("{text}\n\n"), "")
    }

    /// Replaces the old files, now that every game is in the new ones.
    pub fn finish(&mut self, author: &Author) -> Result<(), Error> {
        self.pdn.finish(author)?;
        if let Some(page) = &mut self.page {
            page.finish(author)?;
        }
        Ok(())
    }

    fn add(&mut self, game: &str, section: &str) -> Result<(), Error> {
        self.pdn.add(game)?;
        if let Some(page) = &mut self.page {
            page.add(&(std::mem::take(&mut self.page_head) + section))?;
        }
        self.games += 1;
        Ok(())
    }
}
