//! A game in which every move has been judged.

use damka_board::Color;
use damka_pdn::{Fault, Record};

use super::judgement::Judgement;
use super::summary::Summary;
use crate::heading;
use crate::words::{Language, Phrase};

pub struct Review {
    pub(super) record: Record,
    /// One for each move of the main line, in order.
    pub(super) judgements: Vec<Judgement>,
    /// What is wrong with the game, if `record` is only a part of it.
    pub(super) fault: Option<damka_pdn::Error>,
}

impl Review {
    pub(super) fn new(record: Record, judgements: Vec<Judgement>) -> Self {
        Self { record, judgements, fault: None }
    }

    /// Marks this as the review of the usable part of a faulty game.
    pub fn with_fault(self, fault: damka_pdn::Error) -> Self {
        Self { fault: Some(fault), ..self }
    }

    /// What a reader has to know if the game is faulty.
    pub(super) fn fault_remark(&self, language: Language) -> Option<String> {
        let error = self.fault.as_ref()?;
        let cause = match error.fault {
            // The reader's own account says more, but it is in English.
            _ if language.is_english() => error.cause.to_string(),
            Fault::Syntax => language.say(Phrase::NotPdn),
            Fault::Rules => language.say(Phrase::AgainstRules),
            Fault::Unsupported => language.say(Phrase::OtherGame),
            _ => language.say(Phrase::Unreadable),
        };
        let values = [("line", error.line.into()), ("cause", cause.into())];
        Some(language.say_with(Phrase::FaultyGame, values))
    }

    /// The name in the tags, with nothing that could steer a terminal, or else the colour.
    pub fn player_name(&self, color: Color, language: Language) -> String {
        match heading::player(&self.record, color) {
            Some(name) => name.replace(char::is_control, " "),
            None => language.say_of(Phrase::Side, color),
        }
    }

    pub fn summary(&self, color: Color) -> Summary {
        let mut summary = Summary::default();
        for judgement in self.judgements.iter().filter(|judgement| judgement.mover() == color) {
            summary.add(judgement);
        }
        summary
    }
}
