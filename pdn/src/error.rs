//! What can be wrong with a game in a file.

use std::fmt;
use std::ops::RangeInclusive;

use damka_words::{Code, Field, Phrase, ToField, error, phrase};

use crate::record::Record;

/// The square numbers that only larger boards have.
const LARGER_BOARD_SQUARES: RangeInclusive<u32> = 33..=144;

/// The kind of thing that is wrong with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The file cannot be read any further.
    Input,
    /// The text is not PDN, or is past a limit.
    Syntax,
    /// It is a game that Damka does not play, such as 10x10, or not of the expected variant.
    Unsupported,
    /// A set-up is impossible, a move is illegal or ambiguous, or the game has two results.
    Rules,
}

/// A game that could not be read. The games after it still can, unless the fault is
/// [`Fault::Input`].
#[derive(Clone, Debug)]
pub struct Error {
    /// The game's place in the file, from 1. It is 0 for a line of a list of openings.
    pub game: usize,
    /// The line of the fault, from 1.
    pub line: usize,
    /// Its kind.
    pub fault: Fault,
    /// What is wrong, and at which move.
    pub cause: damka_words::Error,
    /// The game as the file has it.
    pub text: String,
    /// All of the game that can be used, with its tags, if its start is known. The main line goes
    /// as far as its first fault. In a faulty variation, the rest of the text becomes a comment.
    pub partial: Option<Box<Record>>,
    /// Only variations or the result have faults, so [`Error::partial`] has the whole main line.
    pub main_line_is_sound: bool,
}

impl Error {
    /// One that is in no game yet, and has nothing that can be used.
    pub fn new(fault: Fault, line: usize, cause: impl Into<damka_words::Error>) -> Self {
        Self {
            game: 0,
            line,
            fault,
            cause: cause.into(),
            text: String::new(),
            partial: None,
            main_line_is_sound: false,
        }
    }

    pub(crate) fn syntax(line: usize, cause: Phrase) -> Self {
        Self::new(Fault::Syntax, line, cause)
    }

    /// The board's refusal of what the file has at `place`, such as "move 12".
    pub(crate) fn from_board(cause: &damka_words::Error, line: usize, place: impl ToField) -> Self {
        if cause.code() == Code::NoSquare
            && let Some(Field::Text(square)) = cause.cause().field("text")
            && let Ok(number) = square.parse()
            && LARGER_BOARD_SQUARES.contains(&number)
        {
            return Self::new(Fault::Unsupported, line, error!(LargerBoard, square).within(place));
        }
        Self::new(Fault::Rules, line, cause.clone().within(place))
    }
}

impl From<&Error> for damka_words::Error {
    fn from(error: &Error) -> Self {
        let Error { game, line, .. } = *error;
        let place = if game == 0 { phrase!(AtLine, line) } else { phrase!(InGame, line, game) };
        error.cause.clone().within(place)
    }
}

impl From<Error> for damka_words::Error {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        damka_words::Error::from(self).fmt(out)
    }
}

impl std::error::Error for Error {}
