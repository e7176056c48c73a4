//! The ways in which talking to an engine can fail.

use damka_words::{Error, Phrase, error};

#[derive(Debug)]
pub enum Failure {
    /// It could not be started, or it ended.
    Crashed(Phrase),
    Silent(Phrase),
    Flooded(Phrase),
    Illegal(Phrase),
    /// It does not take a variant or a parameter.
    Refused(Phrase),
    Cancelled,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        use Failure::*;
        match failure {
            Crashed(cause) | Silent(cause) | Flooded(cause) | Illegal(cause) | Refused(cause) => {
                cause.into()
            }
            Cancelled => error!(Interrupted),
        }
    }
}
