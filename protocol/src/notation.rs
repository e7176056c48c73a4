use std::fmt;
use std::str::FromStr;

use damka_board::raw::{WrittenMove, excerpt};
use damka_board::{Color, Game, Move, Piece, Position, Square, Variant};

use crate::Message;

/// How a client numbers the squares. Nothing in the handshake tells which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// 1 is b8 and 32 is g1.
    #[default]
    Standard,
    /// What pydraughts 0.6 sends.
    Pydraughts,
    /// Squares by name, as in `c3-d4`.
    Algebraic,
}

impl Notation {
    /// Every notation, the default first.
    pub const ALL: &[Self] = &[Self::Standard, Self::Pydraughts, Self::Algebraic];

    /// The value of the `notation` parameter.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Pydraughts => "pydraughts",
            Self::Algebraic => "algebraic",
        }
    }

    /// The standard square with the number that this notation gives `square`, and the other way.
    fn renumbered(self, variant: Variant, square: Square) -> Square {
        let from_a1 = self == Self::Pydraughts && !variant.is_numeric();
        Square::from_number(square.rank() * 4 + square.file() / 2 + 1)
            .filter(|_| from_a1)
            .unwrap_or(square)
    }

    fn oriented(self, variant: Variant, position: &Position) -> Position {
        if self == Self::Pydraughts && variant.is_numeric() { position.turned() } else { *position }
    }

    /// From, to and the captured squares.
    pub fn move_text(self, variant: Variant, mv: Move) -> String {
        let name = |square: Square| match self {
            Self::Algebraic => square.to_string(),
            _ => self.renumbered(variant, square).number().to_string(),
        };
        let squares: Vec<String> =
            [mv.from(), mv.to()].into_iter().chain(mv.captured()).map(name).collect();
        squares.join(if mv.is_capture() { "x" } else { "-" })
    }

    /// [`Notation::move_text`] for each move, with spaces between.
    pub fn line_text(self, variant: Variant, line: &[Move]) -> String {
        line.iter().map(|&mv| self.move_text(variant, mv)).collect::<Vec<_>>().join(" ")
    }

    /// The legal move that `text` names, or why there is none. Squares by name are always read.
    pub fn parse_move(
        self,
        variant: Variant,
        position: &Position,
        text: &str,
    ) -> Result<Move, String> {
        let mut written = WrittenMove::parse(text).map_err(|cause| cause.to_string())?;
        if text.starts_with(|it: char| it.is_ascii_digit()) {
            written
                .squares
                .iter_mut()
                .for_each(|square| *square = self.renumbered(variant, *square));
        }
        let mut fitting = written.candidates(position, variant);
        // Hub cannot tell apart two routes of which only one crowns, and no player wants the other.
        fitting.sort_by_key(|mv| !mv.crowns());
        let Some(&first) = fitting.first() else {
            let legal = self.line_text(variant, &position.legal_moves(variant));
            let choices = if legal.is_empty() {
                "the game is over".to_owned()
            } else {
                format!("the legal moves are {legal}")
            };
            return Err(format!("{} is illegal; {choices}", excerpt(text)));
        };
        let same = |mv: &Move| {
            (mv.from(), mv.to(), mv.captured_bits())
                == (first.from(), first.to(), first.captured_bits())
        };
        if !fitting.iter().all(same) {
            return Err(format!(
                "{} is ambiguous among {}",
                excerpt(text),
                self.line_text(variant, &fitting)
            ));
        }
        Ok(first)
    }

    /// The longest legal start of the moves in `text`.
    pub fn parse_line(self, variant: Variant, position: &Position, text: &str) -> Vec<Move> {
        let play = |position: &mut Position, word: &str| {
            let mv = self.parse_move(variant, position, word).ok()?;
            *position = position.after(mv);
            Some(mv)
        };
        text.split_whitespace().scan(*position, play).collect()
    }

    /// The `pos` line for a game.
    pub fn game_message(self, game: &Game) -> Message {
        let start = self.oriented(game.variant(), &game.positions()[0]);
        let squares = Square::all().map(|square| start.piece_at(square).map_or('e', Piece::letter));
        let text: String = std::iter::once(if start.turn() == Color::White { 'W' } else { 'B' })
            .chain(squares)
            .collect();
        let moves = Some(self.line_text(game.variant(), game.moves())).filter(|it| !it.is_empty());
        Message::new("pos").with("pos", text).with_some("moves", moves)
    }

    /// The game that a `pos` line describes, or what is wrong with it.
    pub fn parse_game(self, variant: Variant, message: &Message) -> Result<Game, String> {
        self.parse_game_strictly(variant, message).map_err(|cause| {
            match Self::ALL.iter().find(|other| other.parse_game_strictly(variant, message).is_ok()) {
                Some(other) => format!("{cause}; the moves fit the {other} notation, so set the notation parameter or --notation to {other}"),
                None => cause,
            }
        })
    }

    fn parse_game_strictly(self, variant: Variant, message: &Message) -> Result<Game, String> {
        let start = match (message.get("fen"), message.get("pos")) {
            (Some(fen), _) => {
                Position::from_fen(variant, fen).map_err(|cause| cause.to_string())?
            }
            (None, Some(text)) => self.oriented(variant, &parse_position(text)?),
            (None, None) if message.has("start") || message.has("moves") => {
                Position::start(variant)
            }
            (None, None) => return Err("pos needs pos, fen, start or moves".to_owned()),
        };
        let mut game = Game::from_position(variant, start);
        for (place, text) in damka_board::raw::split_moves(message.get("moves").unwrap_or_default())
            .iter()
            .enumerate()
        {
            let mv = self.parse_move(variant, game.position(), text);
            game.push(mv.map_err(|cause| format!("ply {}: {cause}", place + 1))?);
        }
        Ok(game)
    }
}

fn parse_position(text: &str) -> Result<Position, String> {
    let malformed = || format!("'{}' is not W or B and then 32 of w, b, W, B and e", excerpt(text));
    let mut letters = text.chars();
    let turn = letters
        .next()
        .and_then(Piece::from_letter)
        .filter(|_| text.len() == 33)
        .ok_or_else(malformed)?;
    let occupied = Square::all().zip(letters).filter(|it| it.1 != 'e');
    let pieces: Option<Vec<_>> =
        occupied.map(|(square, letter)| Some((square, Piece::from_letter(letter)?))).collect();
    Position::new(turn.color, pieces.ok_or_else(malformed)?).map_err(|cause| cause.to_string())
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named =
            Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| {
            format!(
                "unknown notation '{}'; the notations are standard, pydraughts and algebraic",
                excerpt(name)
            )
        })
    }
}
