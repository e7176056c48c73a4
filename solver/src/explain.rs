//! What follows a proof: the main line to the last move, and the values of the moves beside it.

use damka_board::{Color, Game, Move, Status};
use damka_endgame::Outcome;

use crate::budget::Budget;
use crate::claim::{Aim, Claim};
use crate::contest::Finding;
use crate::ground::Ground;
use crate::inquiry::Inquiry;
use crate::shorten::quicker_line;
use crate::solution::{Alternative, Step};
use crate::value::Value;

/// The share of the budget for making a win quicker.
const SHORTENING_SHARE: f64 = 0.4;
/// Every open move gets so many nodes, and then in each round this many times more.
const FIRST_ROUND_NODES: u64 = 500;
const ROUND_GROWTH: u64 = 4;
const ROUNDS: u32 = 16;

#[derive(Default)]
pub(crate) struct Explanation {
    pub(crate) line: Vec<Step>,
    pub(crate) is_line_cut_short: bool,
    pub(crate) moves: Vec<(Move, Value)>,
}

/// A position of the main line, with the moves that the line does not play.
struct Fork {
    game: Game,
    alternatives: Vec<Alternative>,
    /// For each of them, whether there is more to find out.
    is_open: Vec<bool>,
}

pub(crate) fn explain(
    inquiry: &mut Inquiry,
    game: &Game,
    finding: &Finding,
    budget: Budget,
) -> Explanation {
    if game.status() != Status::Playing {
        return Explanation::default();
    }
    let winner = finding.value.winner(game.position().turn());
    let mut line = finding.line.clone();
    let mut is_line_cut_short = false;
    if let Some(winner) = winner {
        let played = main_line(inquiry, game, winner, &line, budget.share(SHORTENING_SHARE));
        line = played.moves()[game.moves().len()..].to_vec();
        is_line_cut_short = played.status() != Status::Won(winner);
    }
    let mut forks = forks(game, finding.value, &line);
    if finding.value.outcome().is_some() {
        examine_forks(inquiry, &mut forks, winner, budget);
    }

    let value_of = |mv: Move| {
        let alternative = forks[0].alternatives.iter().find(|other| other.mv == mv);
        (mv, alternative.map_or(finding.value, |other| other.value))
    };
    let moves = game.legal_moves().into_iter().map(value_of).collect();
    let step = |(mv, fork): (Move, Fork)| Step { mv, alternatives: fork.alternatives };
    let line = line.into_iter().zip(forks).map(step).collect();
    Explanation { line, is_line_cut_short, moves }
}

fn examine_forks(inquiry: &mut Inquiry, forks: &mut [Fork], winner: Option<Color>, budget: Budget) {
    // The first moves get whole values. Later, it matters only whether the win is kept.
    let decides_the_win = |claim: Claim| match claim.aim {
        Aim::Win => Some(claim.side) == winner,
        Aim::Hold | Aim::HoldUntilLimit => Some(claim.side) != winner,
    };
    for round in 0..ROUNDS {
        let nodes = FIRST_ROUND_NODES * ROUND_GROWTH.pow(round);
        for (ply, fork) in forks.iter_mut().enumerate() {
            fork.examine(inquiry, &|claim| ply == 0 || decides_the_win(claim), budget, nodes);
        }
    }
}

/// The game after the line. That is over, unless a table cannot be read.
fn main_line(
    inquiry: &mut Inquiry,
    game: &Game,
    winner: Color,
    proved: &[Move],
    budget: Budget,
) -> Game {
    let ground = inquiry.ground;
    let quicker =
        inquiry.prover_of_win(winner).and_then(|prover| quicker_line(prover, game, budget));
    let mut played = game.clone();
    for &mv in quicker.as_deref().unwrap_or(proved) {
        played.push(mv);
    }
    while played.status() == Status::Playing
        && let Some(mv) = move_by_tables(ground, &played, budget)
    {
        played.push(mv);
    }
    played
}

/// The win has been shown to survive the move limits, and the cache has that, so a move that keeps
/// it is soon found. The budget is for finding the best one.
fn move_by_tables(ground: &Ground, game: &Game, budget: Budget) -> Option<Move> {
    let tables = ground.tables?;
    let mut moves = game.legal_moves();
    moves.retain(|&mv| tables.outcome(&game.position().after(mv)) != Some(Outcome::Draw));
    let mut rated = ground.rate_by_tables(game, &moves, &|_| true)?;
    ground.with_effort(&|nodes| budget.spend(nodes), |tables, effort| {
        tables.settle_distances(game, &mut rated, effort);
        Some(rated.first()?.mv)
    })
}

/// One for each ply of `line`, and always one for the first position. `value` is that position's.
fn forks(game: &Game, mut value: Value, line: &[Move]) -> Vec<Fork> {
    let mut game = game.clone();
    let mut forks = vec![Fork::new(&game, value, line.first().copied())];
    for pair in line.windows(2) {
        game.push(pair[0]);
        value = -value;
        forks.push(Fork::new(&game, value, Some(pair[1])));
    }
    forks
}

impl Fork {
    fn new(game: &Game, value: Value, played: Option<Move>) -> Self {
        // No move is better than the position.
        let value = Value { at_least: Outcome::Loss, ..value };
        let others = game.legal_moves().into_iter().filter(|&mv| Some(mv) != played);
        let alternatives: Vec<_> =
            others.map(|mv| Alternative { mv, value, continuation: Vec::new() }).collect();
        Self { game: game.clone(), is_open: vec![true; alternatives.len()], alternatives }
    }

    /// Gives each open move up to `nodes` of the budget.
    fn examine(
        &mut self,
        inquiry: &mut Inquiry,
        is_wanted: &dyn Fn(Claim) -> bool,
        budget: Budget,
        nodes: u64,
    ) {
        for (alternative, is_open) in self.alternatives.iter_mut().zip(&mut self.is_open) {
            if !*is_open || budget.is_spent() {
                continue;
            }
            // A defence is known to lose, but only a proof of that has a line.
            let is_defence = alternative.value == Value::LOSS;
            let known = if is_defence { Value::AT_MOST_A_DRAW } else { alternative.value };
            let budget = budget.part(nodes);
            let finding =
                inquiry.value_of_move(&self.game, alternative.mv, known, is_wanted, budget);
            *is_open = budget.is_spent() && finding.value.outcome().is_none();
            debug_assert!(alternative.value.allows(finding.value), "{}", self.game.fen());
            alternative.value = alternative.value.and(finding.value);
            if matches!(finding.value, Value::WIN | Value::LOSS) {
                alternative.continuation = finding.line;
            }
        }
    }
}
