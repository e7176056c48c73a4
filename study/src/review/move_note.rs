//! What a review says of each move, for a program that shows it in its own way.

use std::collections::BTreeMap;

use damka_words::Language;
use serde::Serialize;

use super::judgement::SideLine;
use super::reviewed_game::Review;

/// The board stores it as it is, so docs/formats.md describes its fields.
#[derive(Serialize)]
pub struct MoveNote {
    before: f64,
    after: f64,
    mark: &'static str,
    remark: BTreeMap<&'static str, String>,
    better: Vec<String>,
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
