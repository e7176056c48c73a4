//! A sheet to print, which templates/sheet.html shows.

use askama::Template;
use damka_words::{Language, ToField, phrase};

use super::puzzle::{HIGHEST_GRADE, Puzzle};
use crate::diagram::{Diagram, Style};
use crate::head::page_head;
use crate::heading;

#[derive(Template)]
#[template(path = "sheet.html")]
struct Sheet<'a> {
    puzzles: Vec<&'a Puzzle>,
    language: Language,
}

/// A whole page, with the easiest puzzle first and the answers at the end.
pub fn puzzle_sheet(puzzles: &[Puzzle], language: Language) -> String {
    let mut puzzles = Vec::from_iter(puzzles);
    puzzles.sort_by_key(|puzzle| puzzle.grade());
    let head = page_head(&phrase!(ExercisesHeading).say(language), language);
    format!("{head}{}\n", Sheet { puzzles, language })
}

impl Sheet<'_> {
    fn say(&self, words: impl ToField) -> String {
        words.to_field().say(self.language)
    }

    fn facts(&self, puzzle: &Puzzle) -> Vec<String> {
        let mut facts = Vec::from_iter(heading::players(&puzzle.bare));
        facts.extend(heading::occasion(&puzzle.bare).map(str::to_owned));
        facts.extend(puzzle.outcome_in_game().map(|it| self.say(it)));
        facts
    }
}

impl Puzzle {
    fn diagram(&self) -> Diagram {
        Diagram::new(self.bare.variant, self.bare.start, Style::BlackAndWhite)
    }

    fn stars(&self) -> String {
        "★".repeat(self.grade()) + &"☆".repeat(HIGHEST_GRADE - self.grade())
    }
}
