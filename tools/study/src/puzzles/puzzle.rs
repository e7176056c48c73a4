//! One exercise, as PDN and as JSON.

use damka_board::{Color, Game, Move, Position, Variant};
use damka_pdn::{Item, Record};
use serde_json::{Value, json};

use super::goal::Goal;
use crate::heading;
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
    /// Such as `17...`.
    move_number: String,
    played: Move,
}

impl Source {
    pub(super) fn new(record: &Record, ply: usize, played: Move) -> Self {
        let kept = |name: &str| Some((name.to_owned(), record.tag(name)?.to_owned()));
        let tags = KEPT_TAGS.into_iter().filter_map(kept).collect();
        Self { tags, ply, move_number: record.move_number(ply), played }
    }
}

impl Puzzle {
    pub(super) fn grade(&self) -> usize {
        1 + GRADE_STEPS.iter().filter(|&&least| self.solution.difficulty >= least).count()
    }

    /// Those in which the solver has to move.
    pub(super) fn solver_positions(&self) -> impl Iterator<Item = Position> {
        let positions = self.solution.moves.iter().scan(self.position, |position, &mv| {
            Some(std::mem::replace(position, position.after(mv)))
        });
        positions.step_by(2)
    }

    fn was_found(&self) -> bool {
        self.source.played == self.solution.moves[0]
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

    pub(super) fn fate_in_game(&self, language: Language) -> String {
        if self.was_found() {
            return language.say(Phrase::FoundInGame);
        }
        let played = self.position.move_text(self.variant, self.source.played);
        let played = format!("{} {played}", self.source.move_number);
        language.say_with(Phrase::MissedInGame, [("played", played.into())])
    }

    /// The players and the occasion, as far as they are known.
    pub(super) fn origin(&self) -> String {
        let record = self.bare_record();
        let sides: [Color; 2] = [record.first_mover(), !record.first_mover()];
        let names = sides.map(|side| heading::player(&record, side));
        let players = names
            .iter()
            .any(Option::is_some)
            .then(|| names.map(|it| it.unwrap_or("?")).join(" – "));
        players
            .as_deref()
            .into_iter()
            .chain(heading::occasion(&record))
            .collect::<Vec<_>>()
            .join(", ")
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
        let end = moves.iter().fold(self.position, |position, &mv| position.after(mv));
        let mut remark = standing.text(language);
        if !continuation.is_empty() {
            let rest = end.line_text(self.variant, continuation).join(" ");
            remark = format!("{} {rest} — {remark}", language.say(Phrase::Then));
        }
        record.items.push(Item::Comment(format!("{remark}. {}", self.fate_in_game(language))));
        record
    }

    /// `game` is the number of its game in `file`.
    pub fn json(&self, file: &str, game: usize) -> Value {
        let Solution { goal, moves, continuation, .. } = &self.solution;
        let texts = self.position.line_text(self.variant, &[&moves[..], continuation].concat());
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
