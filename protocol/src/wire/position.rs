//! Games as `pos` lines: a position, and the moves played from it.

use damka_board::raw::{excerpt, split_moves};
use damka_board::{Color, Game, Piece, Position, Square, Variant};
use damka_words::{Result, bail, error, phrase};

use super::message::Message;
use super::notation::Notation;

const EMPTY_SQUARE: char = 'e';
/// A letter for the side to move, and one for each square.
const POSITION_LETTERS: usize = 33;

impl Notation {
    /// The `pos` line for a game.
    pub fn game_message(self, game: &Game) -> Message {
        let start = self.oriented(game.variant(), &game.positions()[0]);
        let moves = self.line_text(game.variant(), game.moves());
        Message::new("pos").with("pos", position_text(&start)).with_some("moves", moves)
    }

    /// The game that a `pos` line describes. It never guesses at another notation, but the error
    /// names one that fits.
    pub fn read_game(self, variant: Variant, message: &Message) -> Result<Game> {
        self.replay(variant, message).map_err(|cause| {
            match Self::ALL.iter().find(|other| other.replay(variant, message).is_ok()) {
                Some(fitting) => error!(OtherNotationFits, cause, notation = fitting.to_string()),
                None => cause,
            }
        })
    }

    fn replay(self, variant: Variant, message: &Message) -> Result<Game> {
        let start = match (message.get("fen"), message.get("pos")) {
            (Some(fen), _) => Position::from_fen(variant, fen)?,
            (_, Some(text)) => self.oriented(variant, &read_position(text)?),
            _ if message.has("start") || message.has("moves") => Position::start(variant),
            _ => bail!(PosWithoutPosition),
        };
        let mut game = Game::from_position(variant, start);
        let moves = message.get("moves").unwrap_or_default();
        for (ply, text) in (1_u32..).zip(split_moves(moves)) {
            let read = self.read_move(variant, game.position(), &text);
            game.push(read.map_err(|cause| cause.within(phrase!(AtPly, ply)))?);
        }
        Ok(game)
    }
}

/// `W` or `B` for the side to move, and then one of `wbWBe` for each of the squares 1 to 32.
pub fn position_text(position: &Position) -> String {
    let mut text = String::from(if position.turn() == Color::White { 'W' } else { 'B' });
    for square in Square::all() {
        text.push(position.piece_at(square).map_or(EMPTY_SQUARE, Piece::letter));
    }
    text
}

/// Reads a [`position_text`].
pub fn read_position(text: &str) -> Result<Position> {
    let malformed = || error!(MalformedPositionString, text = excerpt(text));
    if text.len() != POSITION_LETTERS {
        return Err(malformed());
    }
    let mut letters = text.chars();
    let turn = letters.next().and_then(Piece::from_letter).ok_or_else(malformed)?.color;
    let mut pieces = Vec::new();
    for (square, letter) in Square::all().zip(letters) {
        if letter != EMPTY_SQUARE {
            pieces.push((square, Piece::from_letter(letter).ok_or_else(malformed)?));
        }
    }
    Position::new(turn, pieces)
}
