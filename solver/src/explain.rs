//! What follows a proof: the main line to the last move, and the values of the moves beside it.

use damka_board::{Color, Game, Move, Status};
use damka_endgame::Outcome;

use crate::budget::Budget;
use crate::claim::{Aim, Claim};
use crate::line::WinningLine;
use crate::portfolio::Portfolio;
use crate::solution::{Alternative, Solution, Step};
use crate::value::Value;

/// The share of the budget for the main line of a win.
const LINE_SHARE: f64 = 0.5;
/// Every open move gets so many nodes, and then in each round this many times more.
const FIRST_ROUND_NODES: u64 = 500;
const ROUND_GROWTH: u64 = 4;
const ROUNDS: u32 = 16;

/// Fills in the line and the moves of `solution`. Its value comes from the `claims` that are proved, or
/// from the tables, which have chosen `by_tables`. `game` must be in play.
pub(crate) fn explain(
    solution: &mut Solution,
    portfolio: &mut Portfolio,
    game: &Game,
    by_tables: Option<Move>,
    claims: &[Claim],
    budget: Budget,
) {
    let winner = solution.winner();
    let line = if let Some(side) = winner {
        let claim = Claim { side, aim: Aim::Win };
        let played = WinningLine { portfolio, claim }.main_line(game, budget.share(LINE_SHARE));
        solution.is_line_cut_short = played.status() != Status::Won(side);
        played.moves()[game.moves().len()..].to_vec()
    } else {
        let own = claims.iter().find(|claim| claim.side == game.position().turn());
        let by_proof =
            || Some(WinningLine { portfolio, claim: *own? }.next_move(&own?.root(game))?.0);
        Vec::from_iter(by_tables.or_else(by_proof))
    };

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

    let no_better = Value { at_least: Outcome::Loss, ..solution.value };
    let value_of = |mv| match solution.line.first() {
        Some(step) => {
            step.alternatives.iter().find(|it| it.mv == mv).map_or(solution.value, |it| it.value)
        }
        None => no_better,
    };
    solution.moves = game.legal_moves().into_iter().map(|mv| (mv, value_of(mv))).collect();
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
    let decides_the_win = |claim: &Claim| (claim.aim == Aim::Win) == (Some(claim.side) == winner);
    for round in 0..ROUNDS {
        // A move stays open only if its round's nodes ran out.
        open.retain_mut(|(ply, alternative)| {
            if budget.is_spent() {
                return false;
            }
            // The first moves get whole values. Later, it matters only whether the win is kept.
            let is_wanted = |claim: &Claim| *ply == 0 || decides_the_win(claim);
            // A defence is known to lose, but only a proof of that has a line.
            let is_defence = alternative.value == Value::LOSS;
            let known = if is_defence { Value::AT_MOST_A_DRAW } else { alternative.value };
            let budget = budget.part(FIRST_ROUND_NODES * ROUND_GROWTH.pow(round));
            let game = &games[*ply];
            let value = portfolio.solve_move(game, alternative.mv, known, is_wanted, budget);
            debug_assert!(alternative.value.allows(value), "{}", game.fen());
            alternative.value = alternative.value.and(value);
            if matches!(value, Value::WIN | Value::LOSS) {
                let mover = game.position().turn();
                let claim =
                    Claim { side: if value == Value::WIN { mover } else { !mover }, aim: Aim::Win };
                alternative.continuation =
                    WinningLine { portfolio, claim }.short_line(&game.after(alternative.mv));
            }
            budget.is_spent() && value.outcome().is_none()
        });
    }
}
