//! The answer to a request that cannot be met.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tokio::task::JoinError;

/// The page shows its message to the user.
pub(crate) struct Refusal {
    status: StatusCode,
    message: String,
}

impl Refusal {
    pub(crate) fn bad_request(cause: impl ToString) -> Self {
        Self { status: StatusCode::BAD_REQUEST, message: cause.to_string() }
    }

    pub(crate) fn unavailable(cause: impl ToString) -> Self {
        Self { status: StatusCode::SERVICE_UNAVAILABLE, message: cause.to_string() }
    }
}

/// A bad FEN or move.
impl From<damka_board::Error> for Refusal {
    fn from(cause: damka_board::Error) -> Self {
        Self::bad_request(cause)
    }
}

/// Any other bad input.
impl From<anyhow::Error> for Refusal {
    fn from(cause: anyhow::Error) -> Self {
        Self::bad_request(format!("{cause:#}"))
    }
}

/// Work on another thread has panicked.
impl From<JoinError> for Refusal {
    fn from(cause: JoinError) -> Self {
        Self { status: StatusCode::INTERNAL_SERVER_ERROR, message: cause.to_string() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.message).into_response()
    }
}
