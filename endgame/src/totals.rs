//! Adds up the statistics in the files' headers.

use damka_board::Position;

use crate::format::id::Kind;
use crate::material::{MIN_PIECES, Material};
use crate::tables::Tables;

/// The results over every placement of one number of pieces, for one side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The number of pieces.
    pub pieces: u32,
    /// Positions that the side to move wins.
    pub wins: u64,
    /// Positions that are drawn.
    pub draws: u64,
    /// Positions that the side to move loses.
    pub losses: u64,
    /// The plies of the longest win, or 0 if the tables were built without distances.
    pub longest_win: u64,
    /// A position with that win, with White to move.
    pub example: Option<Position>,
    /// The size of the win/draw/loss files.
    pub outcome_bytes: u64,
    /// The size of the distance files.
    pub distance_bytes: u64,
}

impl Tables {
    /// The totals for each number of pieces whose files are all there.
    pub fn totals(&self) -> Vec<Totals> {
        (MIN_PIECES..=self.pieces()).filter_map(|pieces| self.totals_for(pieces)).collect()
    }

    fn totals_for(&self, pieces: u32) -> Option<Totals> {
        let mut totals = Totals { pieces, ..Totals::default() };
        for material in Material::up_to(pieces).into_iter().filter(|it| it.pieces() == pieces) {
            let outcomes = self.files.get(Kind::Outcomes, material)?;
            let distances = self.files.get(Kind::Distances, material);
            if distances.is_none() && outcomes.has_distances() {
                return None;
            }
            totals.outcome_bytes += outcomes.contents.len() as u64;
            totals.distance_bytes += distances.map_or(0, |file| file.contents.len() as u64);

            let summary = distances.unwrap_or(outcomes).header.summary;
            totals.wins += summary.wins;
            totals.draws += summary.draws;
            totals.losses += summary.losses;
            if pieces <= self.pieces_with_distances()
                && summary.longest_win.plies > totals.longest_win
            {
                totals.longest_win = summary.longest_win.plies;
                let black_to_move = material.position_at(summary.longest_win.index as usize);
                totals.example = black_to_move.map(|position| position.turned());
            }
        }
        Some(totals)
    }
}
