//! What a review says of each move, for a program that shows it in its own way.

use std::collections::BTreeMap;

use damka_words::Language;
use serde::{Serialize, Serializer};

use super::judgement::SideLine;
use super::reviewed_game::Review;

/// The board stores it as it is, so docs/formats.md describes it.
#[derive(Serialize)]
pub struct MoveNote {
    /// White's expected result before the move, where a win is 1 and a draw a half.
    pub before: f64,
    /// The same after it.
    pub after: f64,
    /// Such as `?!`.
    #[serde(serialize_with = "empty_for_none")]
    pub mark: Option<&'static str>,
    /// What there is to say about the move, if anything, with each language's code.
    #[serde(rename = "remark")]
    pub remarks: BTreeMap<&'static str, String>,
    /// What should have been played, if the move is a bad one.
    pub better: Vec<String>,
    /// The move and best play after it, if it is a mistake or a blunder.
    pub refutation: Vec<String>,
}

// SHIM: use a `mark` of `&str`, and call `remarks` `remark`, once tools/views is gone.
fn empty_for_none<S: Serializer>(mark: &Option<&str>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(mark.unwrap_or_default())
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
                mark: judgement.mark.map(|mark| mark.symbol()),
                remarks: Language::all().filter_map(remark_in).collect(),
                better: judgement.better.iter().flat_map(texts).collect(),
                refutation: judgement.refutation.iter().flat_map(texts).collect(),
            }
        })
    }
}
