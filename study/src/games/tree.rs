//! What was played in a position, and how those games ended.

use std::cmp::Reverse;
use std::collections::HashMap;

use damka_board::{Move, Position, Variant};
use damka_pdn::Record;
use damka_player::Outcome;

use super::filter::outcome_for;
use super::target::Visit;

#[derive(Default)]
pub struct Tree {
    branches: HashMap<(Variant, Option<Move>), Branch>,
}

/// The games that went on with one move. The results are for the side that played it.
#[derive(Clone, Copy)]
pub struct Branch {
    pub variant: Variant,
    pub position: Position,
    /// `None` for the games that end in the position.
    pub mv: Option<Move>,
    /// Those with no result count here alone.
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tree {
    /// All games of one variant must be added with the same position.
    pub fn add(&mut self, record: &Record, visit: Visit) {
        let (variant, position, mv) = (record.variant, visit.position, visit.next);
        let empty = Branch { variant, position, mv, games: 0, wins: 0, draws: 0, losses: 0 };
        let branch = self.branches.entry((variant, mv)).or_insert(empty);
        branch.games += 1;
        match outcome_for(record, position.turn()) {
            Some(Outcome::Win) => branch.wins += 1,
            Some(Outcome::Draw) => branch.draws += 1,
            Some(Outcome::Loss) => branch.losses += 1,
            None => {}
        }
    }

    /// By variant, and then the most played first.
    pub fn branches(&self) -> Vec<Branch> {
        let mut branches: Vec<Branch> = self.branches.values().copied().collect();
        branches.sort_by_key(|it| (it.variant.name(), Reverse(it.games), it.move_text()));
        branches
    }
}

impl Branch {
    pub fn move_text(&self) -> Option<String> {
        self.mv.map(|mv| self.position.move_text(self.variant, mv))
    }

    /// The share of the points that the move has scored, if any game has a result.
    pub fn share_of_points(&self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }
}
