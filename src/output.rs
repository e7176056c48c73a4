//! Results go to standard output, and progress and messages to standard error.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use damka_study::Namesakes;
use damka_board::Variant;
use damka_pdn::Doubts;
use damka_player::{Signals, Warning};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Whoever read standard output has had enough, as `head` does. That is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub(crate) struct ReaderGone;

/// For a command whose files are a result too, so that it goes on when nobody reads the rest.
pub(crate) fn even_if_unread(printed: anyhow::Result<()>) -> anyhow::Result<()> {
    printed.or_else(|error| if error.is::<ReaderGone>() { Ok(()) } else { Err(error) })
}

/// A terminal is shielded from users' text. A file or a pipe gets the result as it is.
pub(crate) fn write_result(line: fmt::Arguments) -> anyhow::Result<()> {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    let line = if *IS_TERMINAL { harmless(line) } else { line.to_string() };
    writeln!(io::stdout(), "{line}").map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => ReaderGone.into(),
        _ => anyhow::Error::new(cause).context("standard output"),
    })
}

/// Every message passes through here, so none can steer a terminal, whatever it quotes.
pub(crate) fn write_message(line: fmt::Arguments) {
    // If standard error is closed there is nowhere to say so.
    let _ = io::stderr().write_all((harmless(line) + "\n").as_bytes());
}

/// `text` with no control characters but line ends and tabs.
fn harmless(text: fmt::Arguments) -> String {
    let steers = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    text.to_string().replace(steers, " ")
}

/// `println!` that gives an error instead of panicking.
macro_rules! say {
    ($($argument:tt)+) => { $crate::output::write_result(format_args!($($argument)+)) };
}

/// `eprintln!` that cannot panic.
macro_rules! note {
    ($($argument:tt)+) => { $crate::output::write_message(format_args!($($argument)+)) };
}

pub(crate) use {note, say};

pub(crate) fn warn(warnings: impl IntoIterator<Item = Warning>) {
    for warning in warnings {
        note!("warning: {warning}");
    }
}

/// `skipped` is the first line of `file` that was passed over, and the number of such lines.
pub(crate) fn note_skipped_text(file: &Path, skipped: Option<(usize, usize)>) {
    if let Some((line, count)) = skipped {
        let name = file.display();
        note!("{name}: line {line}: text outside any game was passed over (lines in all: {count})");
    }
}

pub(crate) fn note_inferred_variant(file: &Path, game: usize, variant: Variant) {
    let name = file.display();
    note!(
        "{name}: game {game} has no GameType tag, and is read as {variant}; --variant overrides that"
    );
}

/// Tells the user if `--player` has put the games of several players together.
pub(crate) fn note_namesakes(namesakes: &Namesakes) {
    const SHOWN: usize = 10;
    let players = namesakes.players();
    if players.len() > 1 {
        let shown = players.iter().take(SHOWN).map(|(name, games)| format!("{name} ({games})"));
        let shown = printable(&shown.collect::<Vec<_>>().join("; "));
        let more = if players.len() > SHOWN { "; ..." } else { "" };
        note!("--player fits {} names, whose games are put together: {shown}{more}", players.len());
    }
}

/// Tells the user if the encoding of `file` was a guess, or its text may be garbled.
pub(crate) fn note_doubts(file: &Path, doubts: &Doubts) {
    let name = file.display();
    if let Some(encoding) = doubts.encoding {
        note!("{name}: it is not UTF-8, and is read as {encoding}; --encoding overrides that");
    }
    if let Some(line) = doubts.garbled_line {
        note!(
            "{name}: line {line}: some text could not be decoded; give --encoding, or split the \
             file if it mixes encodings"
        );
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
pub(crate) fn stopped_by_ctrl_c() -> anyhow::Result<Arc<Signals>> {
    let signals = Arc::new(Signals::default());
    let stopper = signals.clone();
    damka_files::on_interrupt(move || stopper.stop());
    Ok(signals)
}
