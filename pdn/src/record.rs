use damka_board::{Color, Game, Move, Position, Variant};

/// One piece of a game's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// A game with its tags and notes. It displays as clean PDN. With `{:#}` Russian captures have `x`
/// instead of `:`, which pydraughts cannot read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its rules. They are written as the `GameType` tag.
    pub variant: Variant,
    /// Neither the file nor the caller named the variant, so it was worked out from the moves.
    pub variant_inferred: bool,
    /// The first position. It is written as the `FEN` tag.
    pub start: Position,
    /// Names and values, in order.
    pub tags: Vec<(String, String)>,
    /// The main line, with all that hangs on it.
    pub items: Vec<Item>,
    /// What ends the moves, such as `1-0` or `*`.
    pub result: String,
}

impl Record {
    /// The moves of `game`, with no tags and no result.
    pub fn new(game: &Game) -> Self {
        Self {
            variant: game.variant(),
            variant_inferred: false,
            start: game.positions()[0],
            tags: Vec::new(),
            items: game.moves().iter().copied().map(Item::Move).collect(),
            result: "*".to_owned(),
        }
    }

    /// The value of a tag, whatever the letter case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }

    /// Changes a tag, or adds it at the end.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// Records who won, or a draw. The first number of a result is for the side that moves first.
    pub fn set_result(&mut self, winner: Option<Color>) {
        let result = match winner {
            None => "1/2-1/2",
            Some(color) if color == self.variant.first_mover() => "1-0",
            Some(_) => "0-1",
        };
        self.result = result.to_owned();
        self.set_tag("Result", result);
    }

    /// The main line as games: one, and one more for each set-up among the moves.
    pub fn games(&self) -> Vec<Game> {
        let (mut earlier, mut game) = (Vec::new(), Game::from_position(self.variant, self.start));
        for item in &self.items {
            match item {
                Item::Move(mv) => game.push(*mv),
                Item::Setup(position) => {
                    earlier.push(std::mem::replace(
                        &mut game,
                        Game::from_position(self.variant, *position),
                    ));
                }
                _ => {}
            }
        }
        earlier.push(game);
        earlier
    }

    /// The last of [`Record::games`], which is nearly always the only one.
    pub fn game(&self) -> Game {
        self.games().pop().unwrap_or_else(|| Game::from_position(self.variant, self.start))
    }

    /// The number of moves in the main line.
    pub fn plies(&self) -> usize {
        self.items.iter().filter(|item| matches!(item, Item::Move(_))).count()
    }

    /// The number of the move at `ply`, counted from 0, as it is written: `12.` or `12...`.
    pub fn move_number(&self, ply: usize) -> String {
        move_number(ply + usize::from(self.start.turn() != self.variant.first_mover()))
    }
}

/// `half_moves` is 0 for the first mover's first move.
pub(crate) fn move_number(half_moves: usize) -> String {
    format!("{}{}", half_moves / 2 + 1, if half_moves.is_multiple_of(2) { "." } else { "..." })
}

/// The count of half moves after a set-up, which may hand the move to the other side.
pub(crate) fn resumed(half_moves: usize, position: &Position, variant: Variant) -> usize {
    half_moves
        + usize::from(half_moves.is_multiple_of(2) != (position.turn() == variant.first_mover()))
}
