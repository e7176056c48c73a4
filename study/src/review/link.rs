//! How a page links to a marked move's diagram.

use super::judgement::Judgement;
use super::mark::Mark;

/// A marked move.
pub(super) struct Link {
    /// The `id` of its diagram.
    pub(super) anchor: String,
    /// Such as `12... c7-b6??`.
    pub(super) label: String,
    pub(super) mark: Mark,
}

impl Link {
    /// `None` if the move has no mark. `game_number` keeps the anchors of a page's games apart.
    pub(super) fn new(game_number: usize, judgement: &Judgement) -> Option<Self> {
        let mark = judgement.mark?;
        let label = judgement.cursor.numbered(&[judgement.played]).concat() + mark.symbol();
        Some(Self { anchor: format!("g{game_number}p{}", judgement.cursor.ply), label, mark })
    }
}
