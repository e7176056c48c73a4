//! The legal moves, described for a program that draws a board and knows no rules.

use damka_board::{Game, Move, Square};
use serde::Serialize;

/// A legal move and what it does, all as text in the variant's notation. It serialises to an item
/// of `details` in `damka moves --json`.
///
/// ```
/// use damka_player::{Game, MoveDetails, Variant};
///
/// let game = Game::from_fen(Variant::Russian, "W:Wb6:Bc7,g5")?;
/// let capture = &MoveDetails::all(&game)[0];
/// assert_eq!(capture.path, ["b6", "d8", "h4"]);
/// assert_eq!(capture.fen, "B:WKh4:B");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MoveDetails {
    /// The move. It is serialised as `move`.
    #[serde(rename = "move")]
    pub text: String,
    /// The squares on which the piece stands, from its start to its end.
    pub path: Vec<String>,
    /// The squares of the pieces that it takes, in the order in which it jumps them.
    pub captured: Vec<String>,
    /// Whether it turns a man into a king.
    pub crowns: bool,
    /// The position after it.
    pub fen: String,
}

impl MoveDetails {
    /// Every legal move of the game's current position, sorted by its text.
    pub fn all(game: &Game) -> Vec<Self> {
        let mut moves: Vec<Self> =
            game.legal_moves().into_iter().map(|mv| Self::new(game, mv)).collect();
        // A shorter first square goes first, so that 9-13 comes before 10-14.
        moves.sort_by_key(|details| (details.path[0].len(), details.text.clone()));
        moves
    }

    fn new(game: &Game, mv: Move) -> Self {
        let position = game.position();
        let variant = game.variant();
        let as_text = |squares: Vec<Square>| {
            squares.into_iter().map(|square| variant.square_text(square)).collect()
        };
        Self {
            text: position.move_text(variant, mv),
            path: as_text(position.path(variant, mv)),
            captured: as_text(position.victims(variant, mv)),
            crowns: mv.crowns(),
            fen: position.after(mv).fen(variant),
        }
    }
}
