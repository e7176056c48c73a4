//! One line of Hub, read leniently and written strictly.

use std::fmt;

const BYTE_ORDER_MARK: char = '\u{feff}';
const LINE_SEPARATOR: char = '\u{2028}';
const PARAGRAPH_SEPARATOR: char = '\u{2029}';

/// One line: a command, and arguments that are flags or `name=value`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    command: String,
    arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Argument {
    name: String,
    /// `None` for a flag.
    value: Option<String>,
}

impl Message {
    /// A command without arguments.
    pub fn new(command: &str) -> Self {
        Self { command: command.to_owned(), arguments: Vec::new() }
    }

    /// Adds `name=value`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.arguments.push(Argument { name: name.to_owned(), value: Some(value.to_string()) });
        self
    }

    pub(super) fn with_some(self, name: &str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    pub(super) fn flag(mut self, name: &str) -> Self {
        self.arguments.push(Argument { name: name.to_owned(), value: None });
        self
    }

    /// Reads any text as well as it can. `None` for a blank line.
    pub fn parse(line: &str) -> Option<Self> {
        let (command, mut rest) = split_word(line.trim_start_matches(BYTE_ORDER_MARK).trim());
        if command.is_empty() {
            return None;
        }
        let command = command.to_ascii_lowercase();
        let mut arguments = Vec::new();
        while !rest.is_empty() {
            let (argument, after) = split_argument(&command, rest);
            arguments.push(argument);
            rest = after.trim_start();
        }
        Some(Self { command, arguments })
    }

    /// The first word.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The last value given for `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.arguments.iter().rfind(|argument| argument.name == name)?.value.as_deref()
    }

    /// Whether `name` is there, as a flag or with a value.
    pub fn has(&self, name: &str) -> bool {
        self.arguments.iter().any(|argument| argument.name == name)
    }

    /// The value of `name` as a finite number, with a decimal point or comma.
    pub fn number(&self, name: &str) -> Option<f64> {
        damka_api::value::number(self.get(name)?).filter(|number| number.is_finite())
    }

    /// `letter` as it may stand in a value. Hub has no escapes, so whatever would end the value or
    /// the line is replaced.
    fn harmless(&self, letter: char) -> char {
        match letter {
            '"' => '\'',
            // pydraughts splits these lines at every `=`.
            '=' if matches!(self.command(), "id" | "param" | "info") => ':',
            LINE_SEPARATOR | PARAGRAPH_SEPARATOR => ' ',
            _ if letter.is_control() => ' ',
            _ => letter,
        }
    }
}

/// Writes the line, without its line end. Characters that Hub cannot carry are replaced.
impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.command.replace(ends_a_word, "_"))?;
        for Argument { name, value } in &self.arguments {
            write!(out, " {}", name.replace(ends_a_word, "_"))?;
            let Some(value) = value else { continue };
            let value: String = value.chars().map(|letter| self.harmless(letter)).collect();
            let is_always_quoted = matches!(name.as_str(), "pv" | "message" | "values");
            if is_always_quoted || value.is_empty() || value.contains(ends_a_word) {
                write!(out, "=\"{value}\"")?;
            } else {
                write!(out, "={value}")?;
            }
        }
        Ok(())
    }
}

fn ends_a_word(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '=' | '"')
}

fn split_word(text: &str) -> (&str, &str) {
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim_start()),
        None => (text, ""),
    }
}

fn split_argument<'a>(command: &str, text: &'a str) -> (Argument, &'a str) {
    let ends_name = |letter: char| letter == '=' || letter.is_whitespace();
    let (name, rest) = text.split_at(text.find(ends_name).unwrap_or(text.len()));
    let name = name.to_ascii_lowercase();
    let Some(rest) = rest.trim_start().strip_prefix('=') else {
        return (Argument { name, value: None }, rest);
    };
    let (value, rest) = split_value(command, &name, rest);
    (Argument { name, value: Some(value.to_owned()) }, rest)
}

/// The value at the start of `text`, which follows `name=`, and the rest.
fn split_value<'a>(command: &str, name: &str, text: &'a str) -> (&'a str, &'a str) {
    if let Some(quoted) = text.trim_start().strip_prefix('"') {
        return quoted.split_once('"').unwrap_or((quoted, ""));
    }
    // Some clients leave a value with spaces unquoted. It then runs to the next known name.
    match (command, name) {
        ("set-param", "value") => split_before_any(text, &[" name="]),
        ("pos", "moves" | "fen") => split_before_any(text, &[" pos=", " fen=", " moves="]),
        _ => {
            let (word, rest) = split_word(text.trim_start());
            // In `inc= time=5`, the word after the space is the next argument.
            let is_missing = text.starts_with(char::is_whitespace) && word.contains('=');
            if is_missing { ("", text) } else { (word, rest) }
        }
    }
}

fn split_before_any<'a>(text: &'a str, markers: &[&str]) -> (&'a str, &'a str) {
    let first_marker = markers.iter().filter_map(|marker| text.find(marker)).min();
    let (value, rest) = text.split_at(first_marker.unwrap_or(text.len()));
    (value.trim(), rest)
}
