//! Keeps track of the position and the move number along a line of play.

use damka_board::{Color, Move, Position, Variant};

/// A place in a line of play.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// The game's rules.
    pub variant: Variant,
    /// The position there.
    pub position: Position,
    /// The moves of both sides that lead there.
    pub ply: usize,
    /// The plies that have a number but were not played, as when a set-up hands over the move.
    pub(crate) skipped_plies: usize,
    /// The side whose moves are not replies.
    first_mover: Color,
    /// `None` at the start of a line, and after a set-up.
    before_last_move: Option<Position>,
    reply_needs_number: bool,
}

impl Cursor {
    pub(crate) fn new(variant: Variant, first_mover: Color, position: Position) -> Self {
        Self {
            variant,
            position,
            ply: 0,
            skipped_plies: usize::from(position.turn() != first_mover),
            first_mover,
            before_last_move: None,
            reply_needs_number: true,
        }
    }

    fn is_reply(&self) -> bool {
        (self.ply + self.skipped_plies) % 2 == 1
    }

    /// That of the move to be played: `12.` for the first mover, and `12...` for the reply.
    pub fn number(&self) -> String {
        let full_move = (self.ply + self.skipped_plies) / 2 + 1;
        full_move.to_string() + if self.is_reply() { "..." } else { "." }
    }

    /// Goes on by a legal move.
    pub fn play(&mut self, mv: Move) {
        self.before_last_move = Some(self.position);
        self.position = self.position.after(mv);
        self.ply += 1;
        self.reply_needs_number = false;
    }

    /// Plays `mv` and gives its text. A reply has a number only at the start of a line, after a
    /// set-up, and after [`Cursor::repeat_number`].
    pub fn write(&mut self, mv: Move) -> String {
        let mut text = self.position.move_text(self.variant, mv);
        if self.reply_needs_number || !self.is_reply() {
            text = [self.number(), text].join(" ");
        }
        self.play(mv);
        text
    }

    /// The text of each move of a line that starts here and stands by itself.
    pub fn numbered(mut self, line: &[Move]) -> Vec<String> {
        self.repeat_number();
        line.iter().map(|&mv| self.write(mv)).collect()
    }

    /// Has the next move written with its number, even if it is a reply.
    pub fn repeat_number(&mut self) {
        self.reply_needs_number = true;
    }

    /// Goes on from a new position.
    pub fn set_up(&mut self, position: Position) {
        let is_reply = position.turn() != self.first_mover;
        self.skipped_plies += usize::from(is_reply != self.is_reply());
        self.position = position;
        self.before_last_move = None;
        self.repeat_number();
    }

    /// The start of a variation, which stands in place of the move before it.
    pub fn variation(mut self) -> Self {
        if let Some(position) = self.before_last_move.take() {
            self.position = position;
            self.ply -= 1;
        }
        self.repeat_number();
        self
    }
}
