//! How one side did in a game.

use super::judgement::Judgement;
use super::mark::Mark;
use crate::words::{Language, Phrase};

#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    moves: usize,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    missed_combinations: usize,
    points_given_away: f64,
}

impl Summary {
    pub(super) fn add(&mut self, judgement: &Judgement) {
        self.moves += 1;
        self.points_given_away += judgement.loss;
        if judgement.misses_combination() {
            self.missed_combinations += 1;
        }
        match judgement.mark {
            Some(Mark::Inaccuracy) => self.inaccuracies += 1,
            Some(Mark::Mistake) => self.mistakes += 1,
            Some(Mark::Blunder) => self.blunders += 1,
            Some(Mark::OnlyMove) | None => {}
        }
    }

    pub fn text(&self, language: Language) -> String {
        let counts = [
            ("moves", self.moves.into()),
            ("inaccuracies", self.inaccuracies.into()),
            ("mistakes", self.mistakes.into()),
            ("blunders", self.blunders.into()),
            ("combinations", self.missed_combinations.into()),
            ("points", format!("{:.2}", self.points_given_away).into()),
        ];
        language.say_with(Phrase::Summary, counts)
    }
}
