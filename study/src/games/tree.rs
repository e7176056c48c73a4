//! What was played in a position, and how those games ended.

use std::cmp::Reverse;
use std::collections::HashMap;

use damka_board::{Move, Variant};
use damka_pdn::{Cursor, Record};
use damka_player::Outcome;

use super::filter::outcome_for;

#[derive(Default)]
pub struct Tree {
    branches: HashMap<(Variant, Option<Move>), Branch>,
}

/// The games that went on with one move. The results are for the side that played it.
#[derive(Clone, Copy)]
pub struct Branch {
    /// The position, as the first of the games has reached it.
    pub at: Cursor,
    /// `None` for the games that end in the position.
    pub mv: Option<Move>,
    /// Those with no result count here alone.
    pub games: u64,
    /// The wins, the draws and the losses.
    pub results: [u64; 3],
}

impl Tree {
    /// All games of one variant must be added with the same position.
    pub fn add(&mut self, record: &Record, at: Cursor, mv: Option<Move>) {
        let empty = Branch { at, mv, games: 0, results: [0; 3] };
        let branch = self.branches.entry((at.variant, mv)).or_insert(empty);
        let [wins, draws, losses] = &mut branch.results;
        branch.games += 1;
        match outcome_for(record, at.position.turn()) {
            Some(Outcome::Win) => *wins += 1,
            Some(Outcome::Draw) => *draws += 1,
            Some(Outcome::Loss) => *losses += 1,
            None => {}
        }
    }

    /// By variant, and then the most played first.
    pub fn branches(&self) -> Vec<Branch> {
        let mut branches: Vec<Branch> = self.branches.values().copied().collect();
        branches.sort_by_key(|it| (it.at.variant.name(), Reverse(it.games), it.move_text()));
        branches
    }
}

impl Branch {
    pub fn move_text(&self) -> Option<String> {
        self.mv.map(|mv| self.at.position.move_text(self.at.variant, mv))
    }

    /// `None` if no game has a result.
    pub fn share_of_points(&self) -> Option<f64> {
        let [wins, draws, losses] = self.results;
        let finished = wins + draws + losses;
        (finished > 0).then(|| (wins as f64 + draws as f64 / 2.0) / finished as f64)
    }
}
