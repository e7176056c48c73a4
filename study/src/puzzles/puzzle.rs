//! One exercise, as PDN and as JSON.

use damka_board::{Game, Move, Position, Variant};
use damka_pdn::{Item, Record};
use serde_json::{Value, json};

use super::goal::Goal;
use crate::numbering::numbered;
use crate::words::{Language, Phrase, Standing};

/// The least difficulty of each grade from 2 on.
const GRADE_STEPS: [u32; 4] = [6, 9, 12, 16];
pub(super) const HIGHEST_GRADE: usize = GRADE_STEPS.len() + 1;
/// The tags that a puzzle keeps of its game.
const KEPT_TAGS: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "GameType"];

pub struct Puzzle {
    pub(super) variant: Variant,
    pub(super) position: Position,
    pub(super) solution: Solution,
    pub(super) source: Source,
}

pub(super) struct Solution {
    pub(super) goal: Goal,
    /// Both sides' moves. Each of the solver's is the only one, and the solver has the last.
    pub(super) moves: Vec<Move>,
    /// The play after that, as far as it takes to see the point.
    pub(super) continuation: Vec<Move>,
    pub(super) standing: Standing,
    /// The depth that a search needs for the first move, and two for each choice to be made.
    pub(super) difficulty: u32,
}

/// Where a puzzle comes from.
pub(super) struct Source {
    tags: Vec<(String, String)>,
    ply: usize,
    /// The game's moves from there on.
    played: Vec<Move>,
}

impl Source {
    pub(super) fn new(record: &Record, ply: usize, played: &[Move]) -> Self {
        let kept = |name: &str| Some((name.to_owned(), record.tag(name)?.to_owned()));
        let tags = KEPT_TAGS.into_iter().filter_map(kept).collect();
        Self { tags, ply, played: played.to_vec() }
    }
}

impl Puzzle {
    pub(super) fn grade(&self) -> usize {
        1 + GRADE_STEPS.iter().filter(|&&least| self.solution.difficulty >= least).count()
    }

    /// The solution and the play after it.
    pub(super) fn line(&self) -> Vec<Move> {
        [&self.solution.moves[..], &self.solution.continuation].concat()
    }

    /// Its own position, and all that its line passes through.
    pub(super) fn positions(&self) -> Vec<Position> {
        let mut game = Game::from_position(self.variant, self.position);
        self.line().into_iter().for_each(|mv| game.push(mv));
        game.positions().to_vec()
    }

    /// The ply of the solution at which the player chose another move, unless the opponent had left
    /// it before.
    fn missed_at(&self) -> Option<usize> {
        let mut pairs = self.source.played.iter().zip(&self.solution.moves);
        pairs.position(|(played, right)| played != right).filter(|ply| ply % 2 == 0)
    }

    fn was_found(&self) -> bool {
        !self.source.played.is_empty() && self.missed_at().is_none()
    }

    pub(super) fn task(&self, language: Language) -> String {
        language.say_of(self.solution.goal.phrase(), self.position.turn())
    }

    pub(super) fn grade_text(&self, language: Language) -> String {
        language.say_with(
            Phrase::Grade,
            [("grade", self.grade().into()), ("most", HIGHEST_GRADE.into())],
        )
    }

    /// `None` if the game ended in the puzzle's position.
    pub(super) fn fate_in_game(&self, language: Language) -> Option<String> {
        let Some(ply) = self.missed_at() else {
            return self.was_found().then(|| language.say(Phrase::FoundInGame));
        };
        let played = &self.source.played[ply..=ply];
        let played = numbered(&self.bare_record(), ply, &self.positions()[ply], played).concat();
        Some(language.say_with(Phrase::MissedInGame, [("played", played.into())]))
    }

    /// Its position and tags, with no moves.
    pub(super) fn bare_record(&self) -> Record {
        let mut record = Record::new(&Game::from_position(self.variant, self.position));
        record.tags = self.source.tags.clone();
        record
    }

    pub fn record(&self, language: Language) -> Record {
        let Solution { moves, continuation, standing, .. } = &self.solution;
        let mut record = self.bare_record();
        record.set_tag("Result", "*");
        let task = format!("{}. {}.", self.task(language), self.grade_text(language));
        record.items = vec![Item::Comment(task)];
        record.items.extend(moves.iter().copied().map(Item::Move));
        // The main line is just the solution, since a trainer would ask for each of its moves.
        let standing = ("standing", standing.text(language).into());
        let outcome = if continuation.is_empty() {
            language.say_with(Phrase::Solved, [standing])
        } else {
            let rest = numbered(&record, moves.len(), &self.positions()[moves.len()], continuation);
            language.say_with(Phrase::Then, [("moves", rest.join(" ").into()), standing])
        };
        let sentences = Vec::from_iter([outcome].into_iter().chain(self.fate_in_game(language)));
        record.items.push(Item::Comment(sentences.join(" ")));
        record
    }

    /// `game` is the number of its game in `file`.
    pub fn json(&self, file: &str, game: usize) -> Value {
        let Solution { goal, moves, .. } = &self.solution;
        let texts = self.position.line_text(self.variant, &self.line());
        let (solution, continuation) = texts.split_at(moves.len());
        json!({
            "fen": self.position.fen(self.variant),
            "variant": self.variant.name(),
            "goal": goal.name(),
            "solution": solution,
            "continuation": continuation,
            "grade": self.grade(),
            "found": self.was_found(),
            "file": file,
            "game": game,
            "ply": self.source.ply,
        })
    }
}
