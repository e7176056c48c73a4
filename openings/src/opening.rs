//! One opening.

use damka_board::{Game, Position};
use damka_pdn::Record;

/// A position to start from, with the moves that led to it if they are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Its name, which may be empty.
    pub name: String,
    /// The game so far, under its own rules.
    pub game: Game,
    /// The whole game with its tags and notes, if it comes from PDN.
    pub record: Option<Box<Record>>,
    /// Its file gives the position that `game` starts from.
    pub(crate) has_set_up: bool,
}

/// The main line of a PDN game.
impl From<Record> for Opening {
    fn from(record: Record) -> Self {
        let name = record.tag("Opening").or(record.tag("Event")).unwrap_or_default().to_owned();
        let (game, has_set_up) = (record.game(), record.has_set_up());
        Self { name, game, record: Some(Box::new(record)), has_set_up }
    }
}

impl Opening {
    /// What there is to solve. In a collection, the moves after a set-up are its solution. Moves
    /// from the usual start or from a ballot are the way to the problem.
    pub fn problem(&self) -> Game {
        let (variant, start) = (self.game.variant(), self.game.positions()[0]);
        if self.has_set_up && start != Position::start(variant) {
            Game::from_position(variant, start)
        } else {
            self.game.clone()
        }
    }

    /// Calls `visit` with the game and with each of its variations, as far as `plies` at least.
    pub fn for_each_line(&self, plies: usize, mut visit: impl FnMut(&Game)) {
        match &self.record {
            Some(record) => record.for_each_line(plies, visit),
            None => visit(&self.game),
        }
    }
}
