//! One exercise, as PDN and as JSON.

use damka_board::{Game, Move, Position};
use damka_pdn::{Cursor, Item, Record};
use damka_words::{Language, Phrase, phrase};
use serde_json::{Value, json};

use super::goal::Goal;
use crate::assessment::Assessment;

/// The least difficulty of each grade from 2 on.
const GRADE_STEPS: [u32; 4] = [6, 9, 12, 16];
pub(super) const HIGHEST_GRADE: usize = GRADE_STEPS.len() + 1;
/// The tags that a puzzle keeps of its game.
const KEPT_TAGS: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "GameType"];

/// A position from a game, with its solution.
pub struct Puzzle {
    /// Its position and tags, with no moves.
    pub(super) bare: Record,
    pub(super) solution: Solution,
    /// Its place in its game.
    ply: usize,
    /// The game's moves from there on.
    played: Vec<Move>,
}

pub(super) struct Solution {
    pub(super) goal: Goal,
    /// Both sides' moves, as far as it takes to see the point.
    pub(super) line: Vec<Move>,
    /// The plies of `line` that are asked for. Each of the solver's is the only move, and the
    /// solver has the last.
    pub(super) plies: usize,
    pub(super) assessment: Assessment,
    /// The depth that a search needs for the first move, and two for each choice to be made.
    pub(super) difficulty: u32,
}

impl Puzzle {
    /// `at` is a place in `record`, and `played` the moves from there on.
    pub(super) fn new(record: &Record, at: Cursor, played: &[Move], solution: Solution) -> Self {
        let kept = |name: &str| Some((name.to_owned(), record.tag(name)?.to_owned()));
        let mut bare = Record::new(&Game::from_position(at.variant, at.position));
        bare.tags = KEPT_TAGS.into_iter().filter_map(kept).collect();
        Self { bare, solution, ply: at.ply, played: played.to_vec() }
    }

    pub(super) fn grade(&self) -> usize {
        1 + GRADE_STEPS.iter().filter(|&&least| self.solution.difficulty >= least).count()
    }

    fn cursor_after(&self, plies: usize) -> Cursor {
        let mut cursor = self.bare.cursor();
        self.solution.line[..plies].iter().for_each(|&mv| cursor.play(mv));
        cursor
    }

    /// Its own position, and all that its line passes through.
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
        (0..=self.solution.line.len()).map(|plies| self.cursor_after(plies).position)
    }

    /// The ply of the solution at which the player chose another move, unless the opponent had left
    /// it before.
    fn missed_at(&self) -> Option<usize> {
        let mut pairs = self.played.iter().zip(&self.solution.line[..self.solution.plies]);
        pairs.position(|(played, right)| played != right).filter(|ply| ply % 2 == 0)
    }

    fn was_found(&self) -> bool {
        !self.played.is_empty() && self.missed_at().is_none()
    }

    pub(super) fn task(&self) -> Phrase {
        let side = self.bare.start.turn();
        match self.solution.goal {
            Goal::Win => phrase!(TaskToWin, side),
            Goal::Save => phrase!(TaskToSave, side),
        }
    }

    pub(super) fn grade_phrase(&self) -> Phrase {
        phrase!(PuzzleGrade, grade = self.grade(), most = HIGHEST_GRADE)
    }

    /// `None` if the game ended in the puzzle's position.
    pub(super) fn outcome_in_game(&self) -> Option<Phrase> {
        let Some(ply) = self.missed_at() else {
            return self.was_found().then(|| phrase!(FoundInGame));
        };
        let played = self.cursor_after(ply).numbered(&[self.played[ply]]).concat();
        Some(phrase!(MissedInGame, played))
    }

    /// The main line is just the solution, since a trainer would ask for each of its moves.
    pub fn record(&self, language: Language) -> Record {
        let Solution { line, plies, assessment, .. } = &self.solution;
        let (asked, continuation) = line.split_at(*plies);
        let ending = match self.cursor_after(*plies).numbered(continuation).join(" ") {
            moves if moves.is_empty() => phrase!(PuzzleSolved, assessment),
            moves => phrase!(PuzzleGoesOn, moves, assessment),
        };
        let [task, grade] = [self.task(), self.grade_phrase()].map(|it| it.say(language));
        let ending = [ending].into_iter().chain(self.outcome_in_game()).map(|it| it.say(language));

        let mut record = self.bare.clone();
        record.set_tag("Result", "*");
        record.items.push(Item::Comment(format!("{task}. {grade}.")));
        record.items.extend(asked.iter().copied().map(Item::Move));
        record.items.push(Item::Comment(Vec::from_iter(ending).join(" ")));
        record
    }

    /// `game` is the number of its game in `file`.
    pub fn json(&self, file: &str, game: usize) -> Value {
        let Record { variant, start, .. } = self.bare;
        let texts = start.line_text(variant, &self.solution.line);
        let (solution, continuation) = texts.split_at(self.solution.plies);
        json!({
            "fen": start.fen(variant),
            "variant": variant.name(),
            "goal": self.solution.goal,
            "solution": solution,
            "continuation": continuation,
            "grade": self.grade(),
            "found": self.was_found(),
            "file": file,
            "game": game,
            "ply": self.ply,
        })
    }
}
