//! A sheet to print. This gathers what templates/sheet.html shows.

use askama::Template;

use super::puzzle::{HIGHEST_GRADE, Puzzle};
use crate::diagram::{Diagram, Style};
use crate::heading;
use crate::numbering::numbered;
use crate::words::{Language, Phrase};

#[derive(Template)]
#[template(path = "sheet.html")]
pub(super) struct Sheet {
    language: Language,
    /// The easiest come first.
    exercises: Vec<Exercise>,
}

struct Exercise {
    diagram: Diagram,
    task: String,
    stars: String,
    grade: String,
    // The rest is for the page of answers.
    solution: Vec<String>,
    continuation: Vec<String>,
    standing: String,
    /// Of the game that it comes from.
    facts: Vec<String>,
}

impl Sheet {
    pub(super) fn new(puzzles: &[Puzzle], language: Language) -> Self {
        let mut puzzles: Vec<&Puzzle> = puzzles.iter().collect();
        puzzles.sort_by_key(|puzzle| puzzle.grade());
        let exercises = puzzles.into_iter().map(|puzzle| Exercise::new(puzzle, language));
        Self { language, exercises: exercises.collect() }
    }
}

impl Exercise {
    fn new(puzzle: &Puzzle, language: Language) -> Self {
        let Puzzle { variant, position, solution: answer, .. } = puzzle;
        let record = puzzle.bare_record();
        let mut solution = numbered(&record, 0, position, &puzzle.line());
        let mut facts = Vec::from_iter(heading::players(&record));
        facts.extend(heading::occasion(&record).map(str::to_owned));
        facts.extend(puzzle.fate_in_game(language));
        Self {
            diagram: Diagram::new(*variant, *position, Style::BlackAndWhite),
            task: puzzle.task(language),
            stars: "★".repeat(puzzle.grade()) + &"☆".repeat(HIGHEST_GRADE - puzzle.grade()),
            grade: puzzle.grade_text(language),
            continuation: solution.split_off(answer.moves.len()),
            solution,
            standing: answer.standing.text(language),
            facts,
        }
    }
}
