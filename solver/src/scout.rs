//! Asks the engine's search which claims are likely. It also sees through long sacrifices that the
//! networks take for blunders, and its transposition table then shows the prover the way.

use damka_board::{Color, Game};
use damka_endgame::ProofNode;
use damka_engine::{Limits, Query, Signals};

use crate::budget::Budget;
use crate::claim::{Aim, Claim};
use crate::prover::{Prover, Task};

/// The nodes of each search, and the prover's nodes after which it is due.
const SEARCHES: [(u64, u64); 4] =
    [(10_000, 20_000), (160_000, 500_000), (1_100_000, 3_000_000), (12_000_000, 300_000_000)];
/// The share of the memory for its transposition table, and the most megabytes.
const HASH_ONE_IN: usize = 12;
const MOST_HASH_MB: usize = 64;
const NODES_PER_HASH_MB: u64 = 16_000;
/// No win in the tables takes longer.
const MOST_TABLE_PLIES: u16 = 500;

/// At this score a win is as likely as not, and each spread more makes its odds e times better.
const WINNING_SCORE: f32 = 45.0;
const SCORE_SPREAD: f32 = 9.0;
const HINTED_PROMISE: f32 = 4.0;
const HALF_PROOF_WORTH: f32 = 0.1;
const LEAST_PROMISE: f32 = 0.01;

pub(crate) struct Scout {
    hash_mb: usize,
    searches_done: usize,
}

impl Scout {
    /// `bytes` is the memory for proofs.
    pub(crate) fn new(bytes: usize) -> Self {
        let hash_mb = ((bytes >> 20) / HASH_ONE_IN).clamp(1, MOST_HASH_MB);
        Self { hash_mb, searches_done: 0 }
    }

    /// The nodes of the budget after which the next search is due.
    pub(crate) fn due(&self) -> u64 {
        SEARCHES.get(self.searches_done).map_or(u64::MAX, |&(_, due)| due)
    }

    /// Makes the search that is due, and leaves its engine as the hints of `prover`.
    pub(crate) fn search(
        &mut self,
        game: &Game,
        prover: &mut Prover,
        budget: Budget,
    ) -> Option<Sighting> {
        let &(nodes, _) = SEARCHES.get(self.searches_done)?;
        self.searches_done += 1;
        self.search_for(nodes, game, prover, budget)
    }

    /// The same, out of turn.
    pub(crate) fn search_for(
        &self,
        nodes: u64,
        game: &Game,
        prover: &mut Prover,
        budget: Budget,
    ) -> Option<Sighting> {
        // A fresh engine searches just as `damka analyze` does, and so finds every win that that finds.
        prover.hints = None;
        let hash_mb = ((nodes / NODES_PER_HASH_MB) as usize).min(self.hash_mb).max(1);
        let engine = prover.hints.insert(prover.context.engine(hash_mb)?);
        let limits =
            Limits::nodes(nodes.min(budget.nodes_left())).with_move_time(budget.time_left());
        let signals = Signals::default();
        let query = Query { ends_at_any_win: true, ..Query::new(game, limits, &signals) };
        let report = engine.answer(&query, &mut |_| {
            if budget.is_spent() {
                signals.stop();
            }
        });
        budget.spend(report.nodes);
        let score = report.lines.first()?.score;
        let turn = game.position().turn();
        let white_score = if turn == Color::White { score } else { -score }.hundredths() as f32;
        if !score.is_decisive() {
            return Some(Sighting { white_score, win: None });
        }
        let claim =
            Claim { side: if score.hundredths() > 0 { turn } else { !turn }, aim: Aim::Win };
        let deadline =
            score.plies_to_win().map_or(MOST_TABLE_PLIES, |plies| plies.unsigned_abs() as u16);
        let task = Task::new(claim, ProofNode { deadline, ..claim.root(game) });
        Some(Sighting { white_score, win: Some(task) })
    }
}

/// What a search has found.
pub(crate) struct Sighting {
    /// In hundredths of a man.
    white_score: f32,
    /// The task of proving a win that it has seen to its end.
    pub(crate) win: Option<Task>,
}

impl Sighting {
    /// The chance that the claim of `task` is true and needed. The search may be wrong, so it is
    /// never 0.
    pub(crate) fn promise(&self, Task { claim, root, .. }: Task) -> f32 {
        let score = if claim.side == Color::White { self.white_score } else { -self.white_score };
        let chance_to_win =
            |score: f32| 1.0 / (1.0 + ((WINNING_SCORE - score) / SCORE_SPREAD).exp());
        let chance_of_draw = 1.0 - chance_to_win(score) - chance_to_win(-score);
        let chance = match claim.aim {
            Aim::Win if root.deadline != ProofNode::NO_DEADLINE => HINTED_PROMISE,
            Aim::Win => chance_to_win(score),
            // Half a proof is better than none.
            Aim::Hold => chance_of_draw + HALF_PROOF_WORTH * chance_to_win(score),
            Aim::HoldUntilLimit => {
                return LEAST_PROMISE
                    * (1.0 + f32::from(root.counters.king_plies)).powi(2).min(100.0);
            }
        };
        chance.max(LEAST_PROMISE)
    }
}
