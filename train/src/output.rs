//! What the commands print and write.

use std::io::{ErrorKind, Write, stdout};

use damka_files::Provenance;
use damka_words::{Language, Result, ToField, error};

/// Prints a line of results. A reader such as `head` may have had all that it wants.
pub(crate) fn say(line: String) -> Result<()> {
    writeln!(stdout(), "{line}").map_err(|cause| match cause.kind() {
        ErrorKind::BrokenPipe => error!(ReaderGone),
        _ => cause.into(),
    })
}

/// Writes an error or a notice in the language of the locale.
pub(crate) fn tell(message: impl ToField) {
    let language = sys_locale::get_locale().and_then(|locale| Language::of_locale(&locale));
    // It may quote a file, whose control characters must not steer the terminal.
    eprintln!(
        "{}",
        message.to_field().say(language.unwrap_or_default()).replace(char::is_control, " ")
    );
}

/// That of the files of `command`. The user hears of each old file that is kept.
pub(crate) fn provenance(command: &str) -> Provenance {
    Provenance::new(command, tell)
}
