//! Ctrl-C, for Damka's programs. However it ends one, no hidden file is left.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use damka_words::{Result, error};
use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

use super::hidden::{claimed, remove_hidden_files};

/// One Ctrl-C can arrive twice within this time: from the terminal, and from a parent such as
/// `timeout`.
const SAME_KEY_PRESS: Duration = Duration::from_millis(200);

static STOP: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

/// A program calls it once, before it claims a file.
pub fn watch_for_interrupt() -> Result<()> {
    let mut first_press = None;
    ctrlc::set_handler(move || {
        let is_first = first_press.get_or_insert_with(Instant::now).elapsed() <= SAME_KEY_PRESS;
        match &*STOP.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(stop) if is_first => return stop(),
            Some(_) => abandon_claims(),
            None => {
                abandon_claims();
                // A shell ends its loop only if the signal has ended the program.
                let _ = emulate_default_handler(SIGINT);
            }
        }
        std::process::exit(1);
    })
    .map_err(|cause| error!(Foreign, message = cause.to_string()))
}

/// For a process that is about to end. It can claim and replace nothing afterwards.
fn abandon_claims() {
    let claimed = claimed();
    claimed.iter().for_each(|path| remove_hidden_files(path));
    std::mem::forget(claimed);
}

/// Makes the first Ctrl-C call `stop`, and only a second one end the process.
pub fn on_interrupt(stop: impl Fn() + Send + 'static) {
    *STOP.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(stop));
}
