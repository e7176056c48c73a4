//! A list of openings that takes a byte for each move, since a file may hold very many.

use std::ops::Range;

use damka_board::{Game, Position, Variant};

/// A game to play on from.
pub(crate) struct Opening {
    /// It may be empty.
    pub(crate) name: String,
    pub(crate) game: Game,
}

#[derive(Default)]
pub(super) struct OpeningList {
    entries: Vec<Packed>,
    names: String,
    /// Each move's place among the legal moves.
    moves: Vec<u8>,
}

/// One opening, with its shares of the list's `names` and `moves`.
struct Packed {
    variant: Variant,
    start: Position,
    name: Range<usize>,
    moves: Range<usize>,
}

/// A place too large for one byte is stored as a sum: this byte says that another follows.
const CONTINUED: u8 = u8::MAX;

impl OpeningList {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn push(&mut self, name: &str, game: &Game) {
        let name_start = self.names.len();
        self.names.push_str(name);
        let moves_start = self.moves.len();
        for (position, played) in game.positions().iter().zip(game.moves()) {
            let legal = position.legal_moves(game.variant());
            let place = legal.iter().position(|mv| mv == played).expect("a game's moves are legal");
            self.moves.extend(std::iter::repeat_n(CONTINUED, place / usize::from(CONTINUED)));
            self.moves.push((place % usize::from(CONTINUED)) as u8);
        }
        self.entries.push(Packed {
            variant: game.variant(),
            start: game.positions()[0],
            name: name_start..self.names.len(),
            moves: moves_start..self.moves.len(),
        });
    }

    pub(super) fn get(&self, index: usize) -> Opening {
        let packed = &self.entries[index];
        let mut game = Game::from_position(packed.variant, packed.start);
        for bytes in self.moves[packed.moves.clone()].split_inclusive(|&byte| byte != CONTINUED) {
            let place: usize = bytes.iter().copied().map(usize::from).sum();
            game.push(game.legal_moves()[place]);
        }
        Opening { name: self.names[packed.name.clone()].to_owned(), game }
    }
}

#[cfg(test)]
mod tests {
    use damka_openings::Suite;

    use super::*;

    #[test]
    fn openings_come_back_as_they_went_in() {
        let mut from_fen = Game::from_fen(Variant::Russian, "B:WKa1,c3,e3:BKh6,b6").unwrap();
        from_fen.play_text("h6:a5 a1-b2").unwrap();
        let mut games = vec![from_fen, Game::new(Variant::Pool)];
        for opening in Suite::Unbalanced.openings(Variant::English) {
            games.push(opening.game);
        }

        let mut list = OpeningList::default();
        for (index, game) in games.iter().enumerate() {
            list.push(&format!("Кол {index}"), game);
        }
        for (index, game) in games.iter().enumerate() {
            assert_eq!(list.get(index).name, format!("Кол {index}"));
            assert_eq!(list.get(index).game, *game);
        }
    }
}
