//! An answer that comes bit by bit, as lines of JSON.

use axum::body::Body;
use damka_views::Update;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

/// The way to the page, which closes when the page hangs up. The limits on an engine's output and on
/// a game's length also bound what can wait here.
pub(crate) type Updates = UnboundedSender<Update>;

pub(crate) fn stream() -> (Updates, Body) {
    let (sender, receiver) = unbounded_channel();
    (sender, Body::from_stream(UnboundedReceiverStream::new(receiver).map(json_line)))
}

fn json_line(update: Update) -> serde_json::Result<String> {
    Ok(serde_json::to_string(&update)? + "\n")
}
