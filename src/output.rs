//! Results go to standard output, and progress and messages to standard error.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use damka_player::Signals;
use damka_words::{Code, Error, Phrase, Result, ToField, error, phrase};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::language;

/// For a command whose files are a result too, so that it goes on when nobody reads the rest.
pub(crate) fn even_if_unread(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if error.code() == Code::ReaderGone { Ok(()) } else { Err(error) })
}

/// A terminal is shielded from users' text. A file or a pipe gets the result as it is.
pub(crate) fn write_result(line: fmt::Arguments) -> Result<()> {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    let line = if *IS_TERMINAL { harmless(line) } else { line.to_string() };
    writeln!(io::stdout(), "{line}").map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => error!(ReaderGone),
        _ => Error::from(cause).within(phrase!(StandardOutput)),
    })
}

/// `text` with no control characters but line ends and tabs.
fn harmless(text: impl ToString) -> String {
    let steers = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    text.to_string().replace(steers, " ")
}

/// `println!` that gives an error instead of panicking.
macro_rules! say {
    ($($argument:tt)+) => { $crate::output::write_result(format_args!($($argument)+)) };
}

pub(crate) use say;

/// The JSON of one position of a batch.
#[derive(Serialize)]
pub(crate) struct InBatch<'a, T> {
    pub(crate) name: &'a str,
    pub(crate) variant: &'a str,
    #[serde(flatten)]
    pub(crate) answer: T,
}

pub(crate) fn say_json(answer: &impl Serialize) -> Result<()> {
    say!("{}", damka_api::to_json(answer))
}

/// Writes a phrase or an error to standard error, in the user's language. It cannot steer a
/// terminal, whatever it quotes.
pub(crate) fn tell(message: impl ToField) {
    let line = harmless(message.to_field().say(language::of_messages())) + "\n";
    // If standard error is closed there is nowhere to say so.
    let _ = io::stderr().write_all(line.as_bytes());
}

pub(crate) fn warn(warnings: impl IntoIterator<Item = Phrase>) {
    for cause in warnings {
        tell(phrase!(WarningLine, cause));
    }
}

/// Users' text without the characters that would steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Users' text as a cell between tabs, which a spreadsheet shows and does not run.
pub(crate) fn table_cell(text: &str) -> String {
    let text = printable(text);
    // It would take the quotes off a quoted formula.
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '"']);
    if is_formula { format!("'{text}") } else { text }
}

pub(crate) fn millions_a_second(count: u64, elapsed: Duration) -> f64 {
    count as f64 / elapsed.max(Duration::from_nanos(1)).as_secs_f64() / 1e6
}

/// A bar that shows only on a terminal, and clears itself.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {eta:>4} left  {wide_msg}")
        .expect("the template is well formed");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Signals for a search that Ctrl-C stops.
pub(crate) fn stopped_by_ctrl_c() -> Arc<Signals> {
    let signals = Arc::new(Signals::default());
    let stopper = signals.clone();
    damka_files::on_interrupt(move || stopper.stop());
    signals
}
