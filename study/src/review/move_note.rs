//! What a review says of each move, for a program that shows it in its own way.

use super::notes::remark;
use super::reviewed_game::Review;
use crate::words::Language;

pub struct MoveNote {
    /// White's expected result before the move, where a win is 1 and a draw a half.
    pub before: f64,
    /// The same after it.
    pub after: f64,
    /// Such as `?!`.
    pub mark: Option<&'static str>,
    /// What there is to say about the move, if anything, with each language's code.
    pub remarks: Vec<(&'static str, String)>,
    /// What should have been played, if the move is a bad one.
    pub better: Vec<String>,
    /// The move and best play after it, if it is a mistake or a blunder.
    pub refutation: Vec<String>,
}

impl Review {
    /// One for each move of the main line.
    pub fn move_notes(&self) -> impl Iterator<Item = MoveNote> {
        self.judgements.iter().map(|judgement| {
            let remark_in =
                |language: Language| Some((language.code(), remark(judgement, language)?));
            let texts = |line| judgement.position.line_text(judgement.variant, line);
            MoveNote {
                before: judgement.for_white(judgement.before),
                after: judgement.for_white(judgement.after),
                mark: judgement.mark.map(|mark| mark.symbol()),
                remarks: Language::all().filter_map(remark_in).collect(),
                better: texts(&judgement.better),
                refutation: texts(&judgement.refutation),
            }
        })
    }
}
