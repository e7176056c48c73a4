//! A game as the parser gives it, before its moves have met the rules.

use damka_board::raw::{WrittenMove, excerpt};
use damka_words::phrase;

use crate::error::Error;
use crate::record::Item;
use crate::tag;

#[derive(Default)]
pub(crate) struct RawGame {
    pub(crate) line: usize,
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) result: Option<&'static str>,
    /// The first syntax error among the moves.
    pub(crate) fault: Option<Error>,
    /// A fault has kept the rest of its text out of the tokens.
    pub(crate) is_cut_short: bool,
}

pub(crate) enum Token {
    Move(RawMove),
    Setup {
        fen: String,
        line: usize,
    },
    Variation(Vec<Token>),
    /// Whatever needs no rules to be understood.
    Note(Item),
    /// A passed turn in a ballot, and anywhere else a remark.
    Dashes(String),
    /// A word that is no part of PDN. Its line of play cannot go on.
    Unreadable {
        text: String,
        line: usize,
    },
}

impl Token {
    pub(crate) fn comment(text: &str) -> Self {
        Self::Note(Item::Comment(text.trim().to_owned()))
    }
}

pub(crate) struct RawMove {
    /// The move number before it. Only variations keep it.
    pub(crate) number: Option<Box<str>>,
    pub(crate) text: String,
    /// An error if it names a square that the board does not have.
    pub(crate) squares: Result<WrittenMove, damka_board::Error>,
    pub(crate) line: usize,
}

impl RawGame {
    /// An empty value counts as missing.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        tag::find(&self.tags, name).filter(|value| !value.is_empty())
    }

    /// The moves of the main line.
    pub(crate) fn moves(&self) -> impl Iterator<Item = &RawMove> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Move(raw) => Some(raw),
            _ => None,
        })
    }
}

/// The text of `tokens`, without braces so that it can stand in a comment.
pub(crate) fn as_comment(tokens: &[Token]) -> String {
    let mut words = Vec::new();
    for token in tokens {
        words.push(match token {
            Token::Move(RawMove { number: Some(number), text, .. }) => format!("{number} {text}"),
            Token::Move(RawMove { text, .. })
            | Token::Unreadable { text, .. }
            | Token::Dashes(text)
            | Token::Note(Item::Strength(text) | Item::Comment(text) | Item::LineComment(text)) => {
                text.clone()
            }
            Token::Setup { fen, .. } => format!("/{fen}/"),
            Token::Variation(inner) => format!("({})", as_comment(inner)),
            Token::Note(Item::Nag(number)) => format!("${number}"),
            Token::Note(_) => continue,
        });
    }
    words.join(" ")
}

pub(crate) fn not_a_move(text: &str, line: usize) -> Error {
    Error::syntax(line, phrase!(NotAMove, text = excerpt(text)))
}
