//! A game as a file records it: tags, moves and notes.

use std::mem;

use damka_board::{Color, Game, Move, Position, Variant};
use damka_words::bail;

use crate::cursor::Cursor;
use crate::game_type::LongForm;
use crate::tag;

/// One piece of a game's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A legal move.
    Move(Move),
    /// A mark on the move before it, such as `!?` or `(!)`.
    Strength(String),
    /// A numeric annotation, such as `$2`.
    Nag(u16),
    /// Text in braces.
    Comment(String),
    /// Text from `%` to the end of a line.
    LineComment(String),
    /// What could have been played instead of the move before it.
    Variation(Vec<Item>),
    /// A new position in the middle of the moves.
    Setup(Position),
}

impl Item {
    /// Whether it is anything but a move or a set-up.
    pub fn is_note(&self) -> bool {
        !matches!(self, Self::Move(_) | Self::Setup(_))
    }
}

/// A game with its tags and notes. It displays as clean PDN. With `{:#}` Russian captures have `x`
/// instead of `:`, which pydraughts cannot read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its rules. They are written as the `GameType` tag.
    pub variant: Variant,
    /// Neither the file nor the caller named the variant, so it was worked out from the moves.
    pub variant_inferred: bool,
    /// The first position. It is written as the `FEN` tag.
    pub start: Position,
    /// Names and values, in order.
    pub tags: Vec<(String, String)>,
    /// The main line, with its notes and variations.
    pub items: Vec<Item>,
    /// What ends the moves, such as `1-0` or `*`.
    pub result: String,
    /// The start is a ballot, which the file counts as move 1.
    pub(crate) starts_after_first_move: bool,
}

impl Record {
    /// The moves of `game`, with no tags and no result.
    pub fn new(game: &Game) -> Self {
        let items = game.moves().iter().copied().map(Item::Move).collect();
        Self { items, ..Self::empty(game.variant(), game.positions()[0]) }
    }

    pub(crate) fn empty(variant: Variant, start: Position) -> Self {
        Self {
            variant,
            variant_inferred: false,
            start,
            tags: Vec::new(),
            items: Vec::new(),
            result: "*".to_owned(),
            starts_after_first_move: false,
        }
    }

    /// The value of a tag, whatever the letter case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tag::find(&self.tags, name)
    }

    /// Changes a tag, or adds it at the end.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        tag::set(&mut self.tags, name, value);
    }

    /// The side that a result and a move number put first. It is the variant's first mover, unless
    /// the `GameType` tag names the other side.
    ///
    /// ```
    /// use damka_board::Color;
    /// use damka_pdn::Reader;
    ///
    /// let text = "[GameType \"23,W,8,8,A0,0\"] 1. g3-h4 b6-a5 *";
    /// let record = Reader::new(text.as_bytes(), None)?.next().unwrap()?;
    /// assert_eq!(record.first_mover(), Color::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_mover(&self) -> Color {
        let long_form = self.tag("GameType").and_then(LongForm::parse);
        long_form.map_or(self.variant.first_mover(), |long_form| long_form.first_mover)
    }

    /// Records who won, or a draw. The first number of a result is for the side that moves first.
    pub fn set_result(&mut self, winner: Option<Color>) {
        let result = match winner {
            None => "1/2-1/2",
            Some(color) if color == self.first_mover() => "1-0",
            Some(_) => "0-1",
        };
        self.result = result.to_owned();
        self.set_tag("Result", result);
    }

    /// The main line as games: one, and one more for each set-up among the moves.
    pub fn games(&self) -> Vec<Game> {
        let (mut games, last) = self.games_after(usize::MAX);
        games.push(last);
        games
    }

    /// The last of [`Record::games`], which is nearly always the only one.
    pub fn game(&self) -> Game {
        self.games_after(usize::MAX).1
    }

    /// The game as it stood before a move of the main line: `17` or `17.` is the first mover's
    /// 17th move, and `17...` is the reply. The move after the last one gives the whole game.
    pub fn game_before(&self, move_number: &str) -> Result<Game, damka_words::Error> {
        let typed = move_number.trim().replace('…', "...");
        let dots = if typed.ends_with("..") { "..." } else { "." };
        let wanted = typed.trim_end_matches('.').to_owned() + dots;
        match (0..=self.plies()).find(|&ply| self.move_number_in_file(ply) == wanted) {
            Some(plies) => Ok(self.games_after(plies).1),
            None => {
                let [first, last] = [0, self.plies()].map(|ply| self.move_number_in_file(ply));
                bail!(NoSuchMove, first, last, wanted)
            }
        }
    }

    /// The games that set-ups have ended and the one that is going on, after the first `plies` of
    /// the main line and any set-up that follows them.
    fn games_after(&self, mut plies: usize) -> (Vec<Game>, Game) {
        let start_from = |position| Game::from_position(self.variant, position);
        let (mut ended, mut game) = (Vec::new(), start_from(self.start));
        for item in &self.items {
            match *item {
                Item::Move(_) if plies == 0 => break,
                Item::Move(mv) => {
                    game.push(mv);
                    plies -= 1;
                }
                Item::Setup(position) => ended.push(mem::replace(&mut game, start_from(position))),
                _ => {}
            }
        }
        (ended, game)
    }

    /// The number of moves in the main line.
    pub fn plies(&self) -> usize {
        self.items.iter().filter(|item| matches!(item, Item::Move(_))).count()
    }

    /// The start of the main line.
    pub fn cursor(&self) -> Cursor {
        Cursor::new(self.variant, self.first_mover(), self.start)
    }

    /// Each position of the main line, with its move unless a set-up or the end comes next.
    pub fn main_line(&self) -> impl Iterator<Item = (Cursor, Option<Move>)> {
        let steps = self.items.iter().filter(|item| !item.is_note());
        steps.map(Some).chain([None]).scan(self.cursor(), |cursor, step| {
            let here = *cursor;
            match step {
                Some(&Item::Move(mv)) => {
                    cursor.play(mv);
                    return Some((here, Some(mv)));
                }
                Some(&Item::Setup(position)) => cursor.set_up(position),
                _ => {}
            }
            Some((here, None))
        })
    }

    /// The number of the move at `ply`, counted from 0, in the file that was read. There a ballot
    /// is move 1 and not a set-up.
    pub fn move_number_in_file(&self, ply: usize) -> String {
        let mut cursor = self.first_cursor_in_file(self.first_mover());
        cursor.ply = ply;
        cursor.number()
    }

    pub(crate) fn first_cursor_in_file(&self, first_mover: Color) -> Cursor {
        let mut cursor = Cursor::new(self.variant, first_mover, self.start);
        if self.starts_after_first_move {
            cursor.skipped_plies += 2;
        }
        cursor
    }

    /// Whether [`Record::game`] starts from a position that the file gives, as a problem does.
    pub fn has_set_up(&self) -> bool {
        let has_fen = self.tag("FEN").is_some_and(|fen| !fen.is_empty());
        let usual = Position::start(self.variant);
        let is_usual = [usual, usual.passed()].contains(&self.start);
        (has_fen && !is_usual) || self.items.iter().any(|item| matches!(item, Item::Setup(_)))
    }

    /// Calls `visit` with the first `plies` of the main line and of each variation, as games.
    pub fn for_each_line(&self, plies: usize, mut visit: impl FnMut(&Game)) {
        visit_lines(Game::from_position(self.variant, self.start), &self.items, plies, &mut visit);
    }
}

fn visit_lines(mut game: Game, items: &[Item], plies: usize, visit: &mut impl FnMut(&Game)) {
    // Variations of the last move that counts still follow it.
    let mut is_past_end = false;
    for item in items {
        match item {
            Item::Move(_) if game.moves().len() == plies => is_past_end = true,
            Item::Move(mv) => game.push(*mv),
            Item::Variation(inner) if !is_past_end => {
                let mut before_last_move = game.clone();
                before_last_move.undo();
                visit_lines(before_last_move, inner, plies, visit);
            }
            Item::Setup(position) => {
                visit(&game);
                game = Game::from_position(game.variant(), *position);
                is_past_end = false;
            }
            _ => {}
        }
    }
    visit(&game);
}
