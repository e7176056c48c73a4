//! Steps through a file's lines, and keeps a copy of the current game's text for error reports.

use std::collections::VecDeque;
use std::{io, mem};

use damka_files::{Lines, is_invisible};

use crate::limits::{MAX_GAME_BYTES, MAX_TOKEN_BYTES};

pub(crate) struct Scanner<'a> {
    pub(crate) lines: Lines<'a>,
    /// The lines after the current one that have been looked at.
    lines_ahead: VecDeque<io::Result<String>>,
    line: String,
    /// The bytes of `line` that have been passed.
    offset: usize,
    /// From 1.
    pub(crate) line_number: usize,
    pub(crate) after_blank_line: bool,
    /// Why the input ended early.
    pub(crate) failure: Option<io::Error>,
    game_text: String,
    /// The bytes of `line` that belong to earlier games.
    game_offset: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            lines_ahead: VecDeque::new(),
            line: String::new(),
            offset: 0,
            line_number: 0,
            after_blank_line: false,
            failure: None,
            game_text: String::new(),
            game_offset: 0,
        }
    }

    pub(crate) fn rest(&self) -> &str {
        &self.line[self.offset..]
    }

    /// Whether only spaces have been passed on the current line.
    pub(crate) fn at_line_start(&self) -> bool {
        self.line[..self.offset].chars().all(is_blank)
    }

    pub(crate) fn advance(&mut self, bytes: usize) {
        self.offset += bytes;
    }

    pub(crate) fn skip_rest_of_line(&mut self) {
        self.offset = self.line.len();
    }

    /// Moves to the start of the next line. False at the end of the input.
    pub(crate) fn next_line(&mut self) -> bool {
        if !self.game_is_too_long() {
            self.game_text.push_str(&self.line[self.game_offset..]);
            self.game_text.push('\n');
        }
        self.after_blank_line = self.line.trim().is_empty();
        self.line.clear();
        self.offset = 0;
        self.game_offset = 0;
        match self.lines_ahead.pop_front().or_else(|| self.lines.next()) {
            Some(Ok(line)) => {
                self.line = line;
                self.line_number += 1;
                true
            }
            Some(Err(cause)) => {
                self.failure = Some(cause);
                false
            }
            None => false,
        }
    }

    /// Moves past spaces and line ends, and returns the character that comes next.
    pub(crate) fn peek(&mut self) -> Option<char> {
        loop {
            let mut rest = self.rest().trim_ascii_start();
            if !rest.starts_with(|first: char| first.is_ascii_graphic()) {
                rest = rest.trim_start_matches(is_blank);
            }
            self.offset = self.line.len() - rest.len();
            if let Some(next) = self.rest().chars().next() {
                return Some(next);
            }
            if !self.next_line() {
                return None;
            }
        }
    }

    /// What `find` gives for the first of the following lines that it accepts, without moving
    /// there. It looks only as far as a comment can reach.
    pub(crate) fn look_ahead<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let mut bytes = 0;
        let mut index = 0;
        while bytes <= MAX_TOKEN_BYTES {
            if index == self.lines_ahead.len() {
                self.lines_ahead.push_back(self.lines.next()?);
            }
            let line = self.lines_ahead[index].as_ref().ok()?;
            if let Some(found) = find(line) {
                return Some(found);
            }
            bytes += line.len() + 1;
            index += 1;
        }
        None
    }

    pub(crate) fn game_is_too_long(&self) -> bool {
        self.game_text.len() > MAX_GAME_BYTES
    }

    /// The text passed since the last call.
    pub(crate) fn take_game_text(&mut self) -> String {
        self.game_text.push_str(&self.line[self.game_offset..self.offset]);
        self.game_offset = self.offset;
        mem::take(&mut self.game_text)
    }
}

fn is_blank(letter: char) -> bool {
    !letter.is_ascii_graphic() && (letter.is_whitespace() || is_invisible(letter))
}
