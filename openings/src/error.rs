//! What can be wrong with an opening in a file.

use damka_pdn::Fault;
use damka_words::{Error, phrase};

use crate::opening::Opening;

/// An opening that cannot be read. Those after it still can, unless the input itself has failed.
#[derive(Clone, Debug)]
pub struct BadOpening {
    /// The line of the fault, from 1.
    pub line: usize,
    /// The opening all the same, if it is a game that has faults only in its variations or result.
    pub main_line: Option<Box<Opening>>,
    /// It is a game that Damka does not play, or not of the variant that is wanted.
    pub has_other_rules: bool,
    /// The place and the cause.
    pub error: Error,
}

impl BadOpening {
    pub(crate) fn on_line(line: usize, cause: Error) -> Self {
        Self {
            line,
            main_line: None,
            has_other_rules: false,
            error: cause.within(phrase!(AtLine, line)),
        }
    }
}

impl From<damka_pdn::Error> for BadOpening {
    fn from(error: damka_pdn::Error) -> Self {
        let placed = Error::from(&error);
        let main_line = match error.partial {
            Some(record) if error.main_line_is_sound => Some(Box::new(Opening::of_game(*record))),
            _ => None,
        };
        let has_other_rules = error.fault == Fault::Unsupported && main_line.is_none();
        Self { line: error.line, main_line, has_other_rules, error: placed }
    }
}
