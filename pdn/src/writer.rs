//! Writes a record as PDN, within the narrow grammar of lidraughts. With `{:#}` it also keeps to
//! what pydraughts can read.

mod arrange;

use std::fmt;

use damka_board::Position;

use self::arrange::arranged;
use crate::cursor::Cursor;
use crate::record::{Item, Record};
use crate::{game_type, tag};

const LINE_WIDTH: usize = 80;
/// A result that lidraughts takes only in the tag.
const DOUBLE_FORFEIT: &str = "0-0";

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &tags_to_write(self) {
            tag::write(out, name, value)?;
        }
        let mut paragraph = Paragraph::default();
        write_line(&mut paragraph, &self.items, self.cursor(), out.alternate());
        paragraph.word(closing_result(&self.result));
        writeln!(out, "\n{}", paragraph.text)
    }
}

/// The record's tags, with `GameType` and `FEN` made to agree with its variant and its start.
fn tags_to_write(record: &Record) -> Vec<(String, String)> {
    let mut tags = record.tags.clone();
    if !record.tag("GameType").is_some_and(|tag| game_type::describes_output(tag, record.variant)) {
        tag::set(&mut tags, "GameType", game_type::value(record.variant, record.first_mover()));
    }
    let has_usual_start = record.start == Position::start(record.variant)
        && record.first_mover() == record.variant.first_mover();
    if !has_usual_start || record.tag("FEN").is_some() {
        tag::set(&mut tags, "FEN", record.start.fen(record.variant));
    }
    if record.result == DOUBLE_FORFEIT && record.tag("Result").is_none() {
        tag::set(&mut tags, "Result", DOUBLE_FORFEIT);
    }
    // lidraughts passes over all the tags after one that it cannot read.
    tags.sort_by_key(|(name, _)| {
        let has_bracket = record.tag(name).is_some_and(|value| value.contains(']'));
        has_bracket || !name.starts_with(|letter: char| letter.is_ascii_alphabetic())
    });
    tags
}

fn closing_result(result: &str) -> &str {
    match result {
        "1/2" => "1/2-1/2",
        DOUBLE_FORFEIT => "*",
        _ => result,
    }
}

fn write_line(out: &mut Paragraph, items: &[Item], mut cursor: Cursor, for_pydraughts: bool) {
    for item in &arranged(items) {
        match item {
            Item::Move(mv) if for_pydraughts => out.word(&cursor.write(*mv).replace(':', "x")),
            Item::Move(mv) => out.word(&cursor.write(*mv)),
            Item::Strength(mark) => out.attach(mark),
            Item::Nag(number) => out.word(&format!("${number}")),
            Item::Comment(text) => out.word(&braced(text)),
            Item::LineComment(text) if for_pydraughts && !text.contains(['{', '}']) => {
                out.word(&braced(text));
            }
            Item::LineComment(text) => out.own_line(&format!("%{text}").replace(['\n', '\r'], " ")),
            Item::Setup(position) => {
                out.word(&format!("/FEN \"{}\"/", position.fen(cursor.variant)));
                cursor.set_up(*position);
            }
            Item::Variation(inner) => {
                out.word("(");
                out.after_open_bracket = true;
                write_line(out, inner, cursor.variation(), for_pydraughts);
                out.attach(")");
                // A repeated `3...` makes pydraughts misread `13.` and `23.`.
                if !for_pydraughts {
                    cursor.repeat_number();
                }
            }
        }
    }
}

/// A comment, with nothing in it that a reader would take for its end.
fn braced(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.split('\n') {
        let start = line.trim_start();
        // lidraughts drops a line that starts with `%`, even with the closing brace in it.
        let must_join = start.starts_with('%');
        // A tag after a blank line starts the next game.
        if must_join || tag::parse(start).is_some() {
            while lines.pop_if(|before| before.trim().is_empty()).is_some() {}
        }
        match lines.last_mut() {
            Some(before) if must_join => *before += &format!(" {start}"),
            _ => lines.push(line.to_owned()),
        }
    }
    format!("{{{}}}", lines.join("\n").replace('}', ")"))
}

/// Words, wrapped into lines.
#[derive(Default)]
struct Paragraph {
    text: String,
    column: usize,
    /// The next word follows without a space.
    after_open_bracket: bool,
}

impl Paragraph {
    /// Adds a word after a space, or on a new line if it does not fit.
    fn word(&mut self, word: &str) {
        if self.column > 0 && !self.after_open_bracket {
            if self.column + word.chars().count() < LINE_WIDTH {
                self.attach(" ");
            } else {
                self.new_line();
            }
        }
        self.attach(word);
    }

    fn attach(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.chars().count();
        self.after_open_bracket = false;
    }

    fn own_line(&mut self, text: &str) {
        if self.column > 0 {
            self.new_line();
        }
        self.attach(text);
        self.new_line();
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
