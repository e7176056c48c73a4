//! Answers a position that the endgame tables hold, without a search.

use std::cell::Cell;

use damka_endgame::{Effort, LimitCache, RatedMove, Tables, Verdict};

use crate::query::{Line, Query, Report};
use crate::score::Score;
use crate::timer::Timer;

/// The tables run a search of their own, to see whether a move limit spoils a win. Each of its
/// positions takes about as long as this many nodes, and counts so against a node limit.
const NODES_PER_POSITION: u64 = 100;

/// `None` if the tables do not hold the position, or there is no move.
pub(crate) fn probe(
    tables: &Tables,
    cache: &mut LimitCache,
    query: &Query,
    timer: &Timer,
) -> Option<Report> {
    let Query { game, ref moves, lines, limits, .. } = *query;
    let nodes_spent = Cell::new(0);
    let give_up = || {
        let nodes = nodes_spent.replace(nodes_spent.get() + NODES_PER_POSITION);
        limits.nodes.is_some_and(|most| nodes > most) || timer.must_stop() || timer.has_spent(1.0)
    };
    let effort = &mut Effort { moves: lines, cache, give_up: &give_up };
    let advice = tables.advise_with(game, effort)?;
    let considers_all_moves = moves.len() == advice.moves.len();
    let rated_moves = if considers_all_moves {
        advice.moves.clone()
    } else {
        let mut rated_moves = tables.rate_moves(game, moves, effort)?;
        tables.settle_distances(game, &mut rated_moves, effort);
        rated_moves
    };
    // A loss is not forced as long as any move may still draw.
    let are_all_settled = rated_moves.iter().all(|rated| rated.proven);
    let is_all_lost = rated_moves.first().is_some_and(|best| score_of(best) < Score::DRAW);
    let mut best_lines = Vec::new();
    for mut rated in rated_moves.into_iter().take(lines) {
        if is_all_lost && !are_all_settled {
            rated.proven = false;
        }
        let pv = tables.line_in(game, &rated, effort);
        best_lines.push(Line { score: score_of(&rated), pv });
    }
    Some(Report {
        depth: best_lines.first()?.pv.len() as u32,
        nodes: moves.len() as u64,
        elapsed: timer.elapsed(),
        lines: best_lines,
        advice: Some(advice),
    })
}

/// What is not settled scores as it does when a search reaches the tables, and not as forced.
fn score_of(rated: &RatedMove) -> Score {
    match rated.verdict {
        _ if rated.spoiled => Score::DRAW,
        Verdict::Draw => Score::DRAW,
        Verdict::Win(plies) if rated.proven => Score::win_in(plies.into()),
        Verdict::Loss(plies) if rated.proven => Score::loss_in(plies.into()),
        Verdict::Win(plies) => Score::table_win_in(plies.into()),
        Verdict::Loss(plies) => -Score::table_win_in(plies.into()),
    }
}
