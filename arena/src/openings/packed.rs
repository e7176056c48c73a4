//! An opening in little memory, since a file may hold very many.

use damka_board::{Game, Position, Variant};

#[derive(Clone)]
pub(crate) struct PackedOpening {
    pub(crate) name: Box<str>,
    pub(super) variant: Variant,
    start: Position,
    /// Each move's place among the legal moves.
    moves: Box<[u16]>,
}

impl PackedOpening {
    pub(super) fn new(name: &str, game: &Game) -> Self {
        let variant = game.variant();
        let moves = game.positions().iter().zip(game.moves()).map(|(position, played)| {
            let place = position.legal_moves(variant).iter().position(|mv| mv == played);
            place.expect("a game's moves are legal") as u16
        });
        Self { name: name.into(), variant, start: game.positions()[0], moves: moves.collect() }
    }

    pub(crate) fn game(&self) -> Game {
        let mut game = Game::from_position(self.variant, self.start);
        for &place in &self.moves {
            game.push(game.legal_moves()[usize::from(place)]);
        }
        game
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

        for game in games {
            assert_eq!(PackedOpening::new("", &game).game(), game);
        }
    }
}
