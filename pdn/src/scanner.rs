//! A cursor over a file's lines that remembers the text of the game in hand.

use damka_files::Lines;

use crate::syntax::MAX_GAME_BYTES;

pub(crate) struct Scanner<'a> {
    lines: Lines<'a>,
    line: String,
    at: usize,
    pub(crate) line_number: usize,
    /// The last line that had text did not come right before this one.
    pub(crate) after_blank: bool,
    /// Why the input ended early.
    pub(crate) failure: Option<std::io::Error>,
    kept: String,
    kept_to: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            line: String::new(),
            at: 0,
            line_number: 0,
            after_blank: false,
            failure: None,
            kept: String::new(),
            kept_to: 0,
        }
    }

    /// The rest of this line.
    pub(crate) fn rest(&self) -> &str {
        &self.line[self.at..]
    }

    pub(crate) fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    pub(crate) fn finish_line(&mut self) {
        self.at = self.line.len();
    }

    /// False at the end of the input.
    pub(crate) fn next_line(&mut self) -> bool {
        if !self.is_too_long() {
            self.kept.push_str(&self.line[self.kept_to..]);
            self.kept.push('\n');
        }
        self.after_blank = self.line.trim().is_empty();
        let line = self
            .lines
            .next()
            .and_then(|line| line.map_err(|cause| self.failure = Some(cause)).ok());
        let more = line.is_some();
        self.line_number += usize::from(more);
        (self.line, self.at, self.kept_to) = (line.unwrap_or_default(), 0, 0);
        more
    }

    /// Moves to the next character that is not a space, and gives it.
    pub(crate) fn peek(&mut self) -> Option<char> {
        loop {
            self.at = self.line.len() - self.rest().trim_start().len();
            match self.rest().chars().next() {
                None if self.next_line() => {}
                next => return next,
            }
        }
    }

    pub(crate) fn at_line_start(&self) -> bool {
        self.line[..self.at].trim_end().is_empty()
    }

    pub(crate) fn is_too_long(&self) -> bool {
        self.kept.len() > MAX_GAME_BYTES
    }

    /// The text passed since the last call.
    pub(crate) fn take_text(&mut self) -> String {
        self.kept.push_str(&self.line[self.kept_to..self.at]);
        self.kept_to = self.at;
        std::mem::take(&mut self.kept)
    }
}
