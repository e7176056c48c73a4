use std::fmt;

use damka_board::{Position, Variant};

use crate::record::{move_number, resumed};
use crate::{Item, Record};

const LINE_WIDTH: usize = 80;

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut head =
            Self { items: Vec::new(), tags: self.tags.clone(), result: String::new(), ..*self };
        let game_type = self.variant.game_type().to_string();
        if self.tag("GameType").and_then(|value| value.split(',').next()) != Some(&game_type) {
            head.set_tag("GameType", game_type);
        }
        if self.start != Position::start(self.variant) || self.tag("FEN").is_some() {
            head.set_tag("FEN", self.start.fen(self.variant));
        }
        for (name, value) in &head.tags {
            let name = name.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
            writeln!(out, "[{name} \"{value}\"]")?;
        }
        let mut text = MoveText {
            variant: self.variant,
            crosses: out.alternate(),
            text: String::new(),
            column: 0,
            attach: false,
        };
        text.line(
            &self.items,
            self.start,
            usize::from(self.start.turn() != self.variant.first_mover()),
        );
        text.word(&self.result);
        writeln!(out, "\n{}", text.text)
    }
}

struct MoveText {
    variant: Variant,
    /// Captures are written with `x` in every variant.
    crosses: bool,
    text: String,
    column: usize,
    /// The next word follows without a space.
    attach: bool,
}

impl MoveText {
    fn word(&mut self, word: &str) {
        let width = word.chars().count();
        if std::mem::take(&mut self.attach) || self.column == 0 {
        } else if self.column + width >= LINE_WIDTH {
            self.new_line();
        } else {
            self.text.push(' ');
            self.column += 1;
        }
        self.text.push_str(word);
        self.column += width;
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }

    fn line(&mut self, items: &[Item], mut position: Position, mut half_moves: usize) {
        // A reply has no number after a mere comment, since pydraughts cannot read one there.
        let (mut before_last, mut after_move, mut flows) = ((position, half_moves), false, false);
        for item in items {
            match item {
                Item::Move(mv) => {
                    let text = position.move_text(self.variant, *mv);
                    let text = if self.crosses { text.replace(':', "x") } else { text };
                    self.word(&if half_moves % 2 == 1 && flows {
                        text
                    } else {
                        format!("{} {text}", move_number(half_moves))
                    });
                    before_last = (position, half_moves);
                    (position, half_moves) = (position.after(*mv), half_moves + 1);
                }
                Item::Strength(marks) => {
                    self.attach = after_move;
                    self.word(marks);
                }
                Item::Nag(number) => self.word(&format!("${number}")),
                Item::Comment(text) => self.word(&format!("{{{}}}", text.replace('}', ")"))),
                Item::LineComment(text) => {
                    self.word(&format!("%{}", text.replace(['\n', '\r'], " ")));
                    self.new_line();
                }
                Item::Setup(set_up) => {
                    position = *set_up;
                    half_moves = resumed(half_moves, &position, self.variant);
                    before_last = (position, half_moves);
                    self.word(&format!("/FEN \"{}\"/", position.fen(self.variant)));
                }
                Item::Variation(inner) => {
                    self.word("(");
                    self.attach = true;
                    self.line(inner, before_last.0, before_last.1);
                    self.attach = true;
                    self.word(")");
                }
            }
            after_move = matches!(item, Item::Move(_));
            flows = after_move || flows && !matches!(item, Item::Setup(_) | Item::Variation(_));
        }
    }
}
