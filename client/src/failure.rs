//! The ways in which talking to an engine can fail.

/// Why an engine did not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It could not be started, or it ended.
    #[error("{0}")]
    Crashed(String),
    /// An awaited line did not come in time.
    #[error("{0}")]
    Silent(String),
    /// It wrote far too much.
    #[error("{0}")]
    Flooded(String),
    /// Its move was not legal.
    #[error("{0}")]
    Illegal(String),
    /// It does not take a variant or a parameter.
    #[error("{0}")]
    Refused(String),
    /// The client stopped waiting.
    #[error("the wait was cancelled")]
    Cancelled,
}
