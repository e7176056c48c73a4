//! Plays positions that the endgame tables hold, without a search.

use std::cell::Cell;

use damka_board::Game;
use damka_endgame::{RatedMove, Tables, Verdict};

use crate::clock::Timer;
use crate::score::WIN;
use crate::{Limits, Line, Report, Score};

/// About what one position of the look at the move limits costs, in nodes of a search.
const NODES_PER_POSITION: u64 = 200;

pub(crate) fn report(
    tables: &Tables,
    game: &Game,
    limits: &Limits,
    lines: usize,
    timer: &Timer,
) -> Option<Report> {
    let spent = Cell::new(0);
    let out_of_nodes =
        || limits.nodes.is_some_and(|most| spent.replace(spent.get() + NODES_PER_POSITION) > most);
    let advice = tables
        .advise_until(game, &|| out_of_nodes() || timer.must_stop() || timer.has_spent(1.0))?;
    let line = |rated: &RatedMove| {
        let score = match rated.verdict {
            Verdict::Win(plies) if !rated.spoiled => WIN - i32::from(plies),
            Verdict::Loss(plies) if !rated.spoiled => i32::from(plies) - WIN,
            _ => 0,
        };
        Line { score: Score(score), pv: tables.line(game.position(), rated.mv) }
    };
    let lines: Vec<Line> = advice.moves.iter().take(lines).map(line).collect();
    let (depth, nodes) = (lines.first()?.pv.len() as u32, advice.moves.len() as u64);
    Some(Report { depth, nodes, elapsed: timer.elapsed(), lines, advice: Some(advice) })
}
