//! A game in which every move has been judged.

use damka_board::Color;
use damka_pdn::Record;
use damka_words::{Language, Phrase, phrase};

use super::judgement::Judgement;
use super::mark::Mark;
use crate::heading;

pub struct Review {
    pub(super) record: Record,
    /// Those of its main line.
    pub(super) judgements: Vec<Judgement>,
    /// What is wrong with the game, if `record` is only a part of it.
    pub fault: Option<damka_pdn::Error>,
}

impl Review {
    pub(super) fn fault_remark(&self) -> Option<Phrase> {
        let fault = self.fault.as_ref()?;
        Some(phrase!(RemarkFaultyGame, line = fault.line, cause = fault.cause))
    }

    /// The name in the tags, with nothing that could steer a terminal, or else the colour.
    pub fn player_name(&self, side: Color, language: Language) -> String {
        match heading::player(&self.record, side) {
            Some(name) => name.replace(char::is_control, " "),
            None => phrase!(SideName, side).say(language),
        }
    }

    pub fn summary(&self, side: Color) -> Phrase {
        let own = || self.judgements.iter().filter(|it| it.cursor.position.turn() == side);
        let marked = |mark| own().filter(|it| it.mark == Some(mark)).count();
        phrase!(
            ReviewSummary,
            moves = own().count(),
            inaccuracies = marked(Mark::Inaccuracy),
            mistakes = marked(Mark::Mistake),
            blunders = marked(Mark::Blunder),
            combinations = own().filter(|it| it.misses_combination).count(),
            // The `sum` of no moves would be -0.00.
            points = format!("{:.2}", own().fold(0.0, |points, it| points + it.loss)),
        )
    }
}
