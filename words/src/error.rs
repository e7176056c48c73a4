//! Errors, and the places that they name.

use std::str::FromStr;
use std::{fmt, io};

use crate::code::Code;
use crate::language::Language;
use crate::phrase;
use crate::phrase::{Field, Phrase, ToField};

/// Makes an [`Error`] as [`phrase!`] makes a phrase.
#[macro_export]
macro_rules! error {
    ($($phrase:tt)+) => { $crate::Error::from($crate::phrase!($($phrase)+)) };
}

/// Returns an [`error!`].
#[macro_export]
macro_rules! bail {
    ($($phrase:tt)+) => { return Err($crate::error!($($phrase)+).into()) };
}

/// Returns an [`error!`] unless a condition holds.
#[macro_export]
macro_rules! ensure {
    ($holds:expr, $($phrase:tt)+) => {
        if !$holds {
            $crate::bail!($($phrase)+);
        }
    };
}

/// A value, or an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused or has failed, and where. It displays in English.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    cause: Phrase,
    /// The innermost first.
    places: Vec<Field>,
}

impl Error {
    /// That of its cause.
    pub fn code(&self) -> Code {
        self.cause.code()
    }

    /// What is wrong, without the places.
    pub fn cause(&self) -> &Phrase {
        &self.cause
    }

    /// The same error in a file, an option, a line or the like.
    #[must_use]
    pub fn within(mut self, place: impl ToField) -> Self {
        self.places.push(place.to_field());
        self
    }

    /// Its words, after those of its places.
    pub fn say(&self, language: Language) -> String {
        self.to_field().say(language)
    }
}

impl ToField for Error {
    fn to_field(&self) -> Field {
        let placed = |cause, place| phrase!(Within, place, cause);
        Field::Phrase(self.places.iter().fold(self.cause.clone(), placed))
    }
}

impl From<Phrase> for Error {
    fn from(cause: Phrase) -> Self {
        Self { cause, places: Vec::new() }
    }
}

/// A reader or a writer can carry an [`Error`] inside its own.
impl From<io::Error> for Error {
    fn from(failure: io::Error) -> Self {
        failure.downcast().unwrap_or_else(|failure: io::Error| {
            let kind = format!("{:?}", failure.kind());
            phrase!(System, kind, message = failure.to_string()).into()
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.say(Language::default()))
    }
}

/// A `main` that returns an error prints this.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self} ({:?})", self.code())
    }
}

impl std::error::Error for Error {}

/// Adds a place to a result's error.
pub trait Context<T> {
    /// See [`Error::within`].
    fn within(self, place: impl ToField) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn within(self, place: impl ToField) -> Result<T> {
        self.map_err(|error| error.into().within(place))
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let choices = Field::either(Self::all().map(Self::tag));
        Self::of_locale(text).ok_or_else(|| phrase!(Expected, choices).into())
    }
}
