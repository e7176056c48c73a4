//! Tags, such as `[White "Sokov"]`: their syntax, and lists of them.

use std::fmt;
use std::str::Chars;

const QUOTES: [(char, char); 3] = [('"', '"'), ('“', '”'), ('«', '»')];

pub(crate) struct Tag<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: String,
    /// The bytes that the whole tag takes in the text.
    pub(crate) length: usize,
}

/// The name, the quote that will close the value, and the text from the value on.
pub(crate) fn opening(text: &str) -> Option<(&str, char, Chars<'_>)> {
    let inner = text.strip_prefix('[')?.trim_start();
    let (name, after_name) = inner.split_at(inner.find(|letter| !is_name_letter(letter))?);
    if name.is_empty() {
        return None;
    }
    let mut letters = after_name.trim_start().chars();
    let first = letters.next()?;
    let (_, closer) = QUOTES.into_iter().find(|&(opener, _)| opener == first)?;
    Some((name, closer, letters))
}

/// The tag that starts `text`.
pub(crate) fn parse(text: &str) -> Option<Tag<'_>> {
    let (name, closer, mut letters) = opening(text)?;
    let mut value = String::new();
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        // Real files leave quotes inside a value unescaped, so only one before `]` closes it.
        if letter == closer
            && let Some(after_tag) = after_bracket(rest)
        {
            let length = text.len() - after_tag.len();
            return Some(Tag { name, value: value.trim().to_owned(), length });
        }
        if letter == '\\' && starts_with_escaped(rest) {
            value.push(letters.next()?);
        } else {
            value.push(letter);
        }
    }
    None
}

/// Whether `line` is meant as a tag, even a faulty one.
pub(crate) fn looks_like_tag(line: &str) -> bool {
    line.starts_with('[') && line.contains(QUOTES.map(|(opener, _)| opener))
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '-'
}

/// What follows the `]` that starts `text`.
fn after_bracket(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix(']')
}

/// Whether a backslash before `text` is an escape.
fn starts_with_escaped(text: &str) -> bool {
    match text.strip_prefix('"') {
        // Before the line's last quote, a backslash is the end of a Windows path.
        Some(after_quote) => after_bracket(after_quote) != Some(""),
        None => text.starts_with('\\'),
    }
}

/// Writes a tag on a line of its own. Nothing in the name or the value can end it early.
pub(crate) fn write(out: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|letter| !is_name_letter(letter), "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
    writeln!(out, "[{name} \"{value}\"]")
}

/// The value of the first tag called `wanted`, in any letter case.
pub(crate) fn find<'a>(tags: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    let (_, value) = tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    Some(value)
}

/// Changes the first tag called `wanted`, or adds one at the end.
pub(crate) fn set(tags: &mut Vec<(String, String)>, wanted: &str, new_value: impl Into<String>) {
    match tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(wanted)) {
        Some((_, value)) => *value = new_value.into(),
        None => tags.push((wanted.to_owned(), new_value.into())),
    }
}
