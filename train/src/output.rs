//! What the commands print and write.

use std::io::{ErrorKind, Write, stdout};

use damka_files::Provenance;
use damka_words::{Error, Result, error};

/// Prints a line of results. A reader such as `head` may have had all that it wants.
pub(crate) fn say(line: String) -> Result<()> {
    writeln!(stdout(), "{line}").map_err(|cause| match cause.kind() {
        ErrorKind::BrokenPipe => error!(ReaderGone),
        _ => cause.into(),
    })
}

pub(crate) fn print_error(error: &Error) {
    // An error may quote a file, whose control characters must not steer the terminal.
    eprintln!("Error: {}", error.to_string().replace(char::is_control, " "));
}

/// That of the files of `command`. The user hears of each old file that is kept.
pub(crate) fn provenance(command: &str) -> Provenance {
    Provenance::new(command, |kept| eprintln!("{kept}"))
}
