//! What a review says of each move, for a program that shows it in its own way.

use std::collections::BTreeMap;

use damka_words::Language;
use serde::Serialize;

use super::judgement::SideLine;
use super::reviewed_game::Review;

/// The board stores it as it is, so docs/formats.md describes it.
#[derive(Serialize)]
pub struct MoveNote {
    /// White's expected result before the move, where a win is 1 and a draw a half.
    before: f64,
    /// The same after it.
    after: f64,
    /// Such as `?!`, or else empty.
    mark: &'static str,
    /// What there is to say about the move, if anything, with each language's code.
    remark: BTreeMap<&'static str, String>,
    /// What should have been played, if the move is a bad one.
    better: Vec<String>,
    /// The move and best play after it, if it is a mistake or a blunder.
    refutation: Vec<String>,
}

impl Review {
    /// One for each move of the main line.
    pub fn move_notes(&self) -> impl Iterator<Item = MoveNote> {
        self.judgements.iter().map(|judgement| {
            let remark_in =
                |language: Language| Some((language.tag(), judgement.remark(language)?));
            let texts = |line: &SideLine| {
                judgement.cursor.position.line_text(self.record.variant, &line.moves)
            };
            let [before, after] = judgement.for_white;
            MoveNote {
                before,
                after,
                mark: judgement.mark.map_or("", |mark| mark.symbol()),
                remark: Language::all().filter_map(remark_in).collect(),
                better: judgement.better.iter().flat_map(texts).collect(),
                refutation: judgement.refutation.iter().flat_map(texts).collect(),
            }
        })
    }
}
