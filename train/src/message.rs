//! Tells the user of an error.

pub(crate) fn print_error(error: &anyhow::Error) {
    // An error may quote a file, whose control characters must not steer the terminal.
    let steers = |letter: char| letter.is_control() && letter != '\n';
    eprintln!("Error: {}", format!("{error:#}").replace(steers, " "));
}
