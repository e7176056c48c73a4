//! The lines that go to the client. Both of the server's threads write them.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::wire::Message;

#[derive(Clone)]
pub(super) struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub(super) fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(writer)))
    }

    pub(super) fn send(&self, message: &Message) {
        let mut writer = self.0.lock();
        // Errors are ignored: a client that has gone also ends the input, which ends the server.
        if writer.write_all(format!("{message}\n").as_bytes()).is_ok() {
            let _ = writer.flush();
        }
    }

    pub(super) fn error(&self, cause: impl Display) {
        self.send(&Message::new("error").with("message", cause));
    }
}
