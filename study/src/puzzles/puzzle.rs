//! One exercise, as PDN and as JSON.

use damka_board::{Move, Position};
use damka_pdn::{Cursor, Item, Record};
use damka_words::{Language, Phrase, phrase};
use serde::Serialize;
use serde_json::{Value, json};

use crate::assessment::Assessment;

/// The least difficulty of each grade from 2 on.
const GRADE_STEPS: [u32; 4] = [6, 9, 12, 16];
pub(super) const HIGHEST_GRADE: usize = GRADE_STEPS.len() + 1;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Goal {
    Win,
    Save,
}

pub struct Puzzle {
    /// Its position and tags, with no moves.
    pub(super) bare: Record,
    /// Its place in its game.
    pub(super) ply: usize,
    /// The game's moves from there on.
    pub(super) played: Vec<Move>,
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
    pub(super) fn grade(&self) -> usize {
        1 + GRADE_STEPS.iter().filter(|&&least| self.difficulty >= least).count()
    }

    fn cursor_after(&self, plies: usize) -> Cursor {
        let mut cursor = self.bare.cursor();
        self.line[..plies].iter().for_each(|&mv| cursor.play(mv));
        cursor
    }

    /// Its own position, and all that its line passes through.
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
        (0..=self.line.len()).map(|plies| self.cursor_after(plies).position)
    }

    /// The ply of the solution at which the player chose another move, unless the opponent had left
    /// it before.
    fn missed_at(&self) -> Option<usize> {
        let mut pairs = self.played.iter().zip(&self.line[..self.plies]);
        pairs.position(|(played, right)| played != right).filter(|ply| ply % 2 == 0)
    }

    fn was_found(&self) -> bool {
        !self.played.is_empty() && self.missed_at().is_none()
    }

    pub(super) fn task(&self) -> Phrase {
        let side = self.bare.start.turn();
        match self.goal {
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
        let Self { plies, assessment, .. } = *self;
        let (asked, continuation) = self.line.split_at(plies);
        let ending = match self.cursor_after(plies).numbered(continuation).join(" ") {
            moves if moves.is_empty() => phrase!(PuzzleSolved, assessment),
            moves => phrase!(PuzzleGoesOn, moves, assessment),
        };
        let [task, grade] = [self.task(), self.grade_phrase()].map(|it| it.say(language));
        let mut ending = ending.say(language);
        if let Some(outcome) = self.outcome_in_game() {
            ending += &format!(" {}", outcome.say(language));
        }

        let mut record = self.bare.clone();
        record.set_tag("Result", "*");
        record.items.push(Item::Comment(format!("{task}. {grade}.")));
        record.items.extend(asked.iter().copied().map(Item::Move));
        record.items.push(Item::Comment(ending));
        record
    }

    /// `game` is the number of its game in `file`.
    pub fn json(&self, file: &str, game: usize) -> Value {
        let Record { variant, start, .. } = self.bare;
        let texts = start.line_text(variant, &self.line);
        let (solution, continuation) = texts.split_at(self.plies);
        json!({
            "fen": start.fen(variant),
            "variant": variant.name(),
            "goal": self.goal,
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
