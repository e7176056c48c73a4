//! How the graph and the move text link to a marked move's diagram.

use damka_pdn::Record;

use super::judgement::Judgement;
use super::mark::Mark;
use crate::numbering::numbered;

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
    pub(super) fn new(record: &Record, game_number: usize, judgement: &Judgement) -> Option<Self> {
        let Judgement { ply, position, played, mark, .. } = *judgement;
        let label = numbered(record, ply, &position, &[played]).concat() + mark?.symbol();
        Some(Self { anchor: format!("g{game_number}p{ply}"), label, mark: mark? })
    }
}
