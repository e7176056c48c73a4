//! Results go to standard output, and progress and messages to standard error.

use std::fmt;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// Whoever read standard output has had enough, as `head` does. That is no failure.
#[derive(Debug)]
pub(crate) struct ReaderGone;

impl fmt::Display for ReaderGone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("standard output was closed")
    }
}

impl std::error::Error for ReaderGone {}

pub(crate) fn write_line(line: fmt::Arguments) -> anyhow::Result<()> {
    writeln!(io::stdout(), "{line}").map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => ReaderGone.into(),
        _ => anyhow::Error::new(cause).context("standard output"),
    })
}

/// `println!` that gives an error instead of panicking.
macro_rules! say {
    ($($argument:tt)+) => { $crate::output::write_line(format_args!($($argument)+)) };
}

/// `eprintln!` that cannot panic.
macro_rules! note {
    ($($argument:tt)+) => {
        drop(std::io::Write::write_all(&mut std::io::stderr(), (format!($($argument)+) + "\n").as_bytes()))
    };
}

pub(crate) use {note, say};

/// Users' text without the characters that would steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A bar that shows only on a terminal, and clears itself.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {eta:>4} left  {wide_msg}");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Calls `stop` on Ctrl-C. A second one ends the process.
pub(crate) fn on_interrupt(stop: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    let mut seen = None::<std::time::Instant>;
    Ok(ctrlc::set_handler(move || {
        // One key press can arrive twice, from the terminal and from a parent such as `timeout`.
        if seen.get_or_insert_with(std::time::Instant::now).elapsed().as_millis() > 200 {
            std::process::exit(1);
        }
        stop();
    })?)
}
