//! The replies to one call, as lines of JSON: any `progress` or `warning`, and then its `answer` or its `error`.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use damka_api::{Refusal, to_json};
use damka_player::Signals;
use damka_words::{Error, Result};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

/// The way to the page. The limits on an engine's output and on a game's length also bound what can
/// wait here.
pub(crate) struct Replies {
    lines: UnboundedSender<String>,
    /// They are stopped when the page hangs up.
    pub(crate) signals: Arc<Signals>,
}

struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Replies {
    pub(crate) fn new() -> (Self, Body) {
        let (lines, receiver) = unbounded_channel();
        let signals = Arc::<Signals>::default();
        let hang_up = StopOnDrop(signals.clone());
        let stream = UnboundedReceiverStream::new(receiver).map(move |line| {
            // The stream owns it, and is dropped with the connection.
            let _ = &hang_up;
            Ok::<_, Infallible>(line)
        });
        (Self { lines, signals }, Body::from_stream(stream))
    }

    pub(crate) fn progress(&self, json: String) {
        self.send("progress", &json);
    }

    pub(crate) fn warn(&self, warning: Error) {
        self.send("warning", &to_json(&Refusal::from(warning)));
    }

    pub(crate) fn finish(self, answer: Result<String>) {
        match answer {
            Ok(json) => self.send("answer", &json),
            Err(error) => self.send("error", &to_json(&Refusal::from(error))),
        }
    }

    fn send(&self, kind: &str, json: &str) {
        // This fails only if the page has hung up.
        let _ = self.lines.send(format!("{{\"{kind}\":{json}}}\n"));
    }
}
