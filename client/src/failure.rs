//! The ways in which talking to an engine can fail.

use std::fmt;

use damka_words::{Error, Phrase, error};

/// Why an engine did not do what was asked. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It could not be started, or it ended.
    Crashed(Phrase),
    /// An awaited line did not come in time.
    Silent(Phrase),
    /// It wrote far too much.
    Flooded(Phrase),
    /// Its move was not legal.
    Illegal(Phrase),
    /// It does not take a variant or a parameter.
    Refused(Phrase),
    /// The client stopped waiting.
    Cancelled,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        use Failure::*;
        match failure {
            Crashed(cause) | Silent(cause) | Flooded(cause) | Illegal(cause) | Refused(cause) => {
                cause.into()
            }
            Cancelled => error!(EngineWaitCancelled),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(self.clone()).fmt(out)
    }
}
