//! What follows a proof: the main line to the last move, and the values of the moves beside it.

use damka_board::{Color, Game, Move, Status};
use damka_endgame::Outcome;

use crate::budget::Budget;
use crate::claim::{Aim, Claim};
use crate::context::Context;
use crate::portfolio::Portfolio;
use crate::shorten::quicker_line;
use crate::solution::{Alternative, Solution, Step};
use crate::value::Value;

/// The share of the budget for making a win quicker.
const SHORTENING_SHARE: f64 = 0.4;
/// Every open move gets so many nodes, and then in each round this many times more.
const FIRST_ROUND_NODES: u64 = 500;
const ROUND_GROWTH: u64 = 4;
const ROUNDS: u32 = 16;

/// Fills in the line and the moves of `solution`, whose value was proved with `line`. `game` must
/// be in play.
pub(crate) fn explain(
    solution: &mut Solution,
    portfolio: &mut Portfolio,
    game: &Game,
    mut line: Vec<Move>,
    budget: Budget,
) {
    let winner = solution.winner();
    if let Some(winner) = winner {
        let played = main_line(portfolio, game, winner, line, budget.share(SHORTENING_SHARE));
        line = played.moves()[game.moves().len()..].to_vec();
        solution.is_line_cut_short = played.status() != Status::Won(winner);
    }

    let mut games = vec![game.clone()];
    let mut value = solution.value;
    for (ply, mv) in line.into_iter().enumerate() {
        let no_better = Value { at_least: Outcome::Loss, ..value };
        let alternative = |mv| Alternative { mv, value: no_better, continuation: Vec::new() };
        let others = games[ply].legal_moves().into_iter().filter(|&other| other != mv);
        solution.line.push(Step { mv, alternatives: others.map(alternative).collect() });
        games.push(games[ply].after(mv));
        value = -value;
    }
    if solution.value.outcome().is_some() {
        solve_alternatives(portfolio, &games, &mut solution.line, winner, budget);
    }

    let first_alternatives = solution.line.first().map_or(&[][..], |step| &step.alternatives);
    for mv in game.legal_moves() {
        let alternative = first_alternatives.iter().find(|other| other.mv == mv);
        solution.moves.push((mv, alternative.map_or(solution.value, |other| other.value)));
    }
}

/// The game after the line. That is over, unless a table cannot be read.
fn main_line(
    portfolio: &mut Portfolio,
    game: &Game,
    winner: Color,
    proved: Vec<Move>,
    budget: Budget,
) -> Game {
    let claim = Claim { side: winner, aim: Aim::Win };
    let prover = portfolio.provers.iter_mut().find(|prover| prover.claim == claim);
    let quicker = prover.and_then(|prover| quicker_line(prover, game, budget));
    let mut played = game.clone();
    for mv in quicker.unwrap_or(proved) {
        played.push(mv);
    }
    while played.status() == Status::Playing
        && let Some(mv) = move_by_tables(portfolio.context, &played, budget)
    {
        played.push(mv);
    }
    played
}

/// The win has been shown to survive the move limits, and the cache has that, so a move that keeps
/// it is soon found. The budget is for finding the best one.
fn move_by_tables(context: &Context, game: &Game, budget: Budget) -> Option<Move> {
    let mut moves = game.legal_moves();
    moves.retain(|&mv| context.table_outcome(&game.position().after(mv)) != Some(Outcome::Draw));
    let mut rated = context.rate(game, &moves, &|_| true)?;
    context.with_effort(&|nodes| budget.spend(nodes), |tables, effort| {
        tables.settle_distances(game, &mut rated, effort);
        Some(rated.first()?.mv)
    })
}

/// `games` are those before each step of `line`.
fn solve_alternatives(
    portfolio: &mut Portfolio,
    games: &[Game],
    line: &mut [Step],
    winner: Option<Color>,
    budget: Budget,
) {
    let mut open = Vec::new();
    for (ply, step) in line.iter_mut().enumerate() {
        open.extend(step.alternatives.iter_mut().map(|alternative| (ply, alternative)));
    }
    let decides_the_win = |claim: Claim| (claim.aim == Aim::Win) == (Some(claim.side) == winner);
    for round in 0..ROUNDS {
        // A move stays open only if its round's nodes ran out.
        open.retain_mut(|(ply, alternative)| {
            if budget.is_spent() {
                return false;
            }
            // The first moves get whole values. Later, it matters only whether the win is kept.
            let is_wanted = |claim| *ply == 0 || decides_the_win(claim);
            // A defence is known to lose, but only a proof of that has a line.
            let is_defence = alternative.value == Value::LOSS;
            let known = if is_defence { Value::AT_MOST_A_DRAW } else { alternative.value };
            let budget = budget.part(FIRST_ROUND_NODES * ROUND_GROWTH.pow(round));
            let game = &games[*ply];
            let (value, line) =
                portfolio.solve_move(game, alternative.mv, known, is_wanted, budget);
            debug_assert!(alternative.value.allows(value), "{}", game.fen());
            alternative.value = alternative.value.and(value);
            if matches!(value, Value::WIN | Value::LOSS) {
                alternative.continuation = line;
            }
            budget.is_spent() && value.outcome().is_none()
        });
    }
}
