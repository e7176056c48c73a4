//! Plays positions that the endgame tables hold, without a search.

use damka_board::Game;
use damka_endgame::{RatedMove, Tables, Verdict};

use crate::clock::Timer;
use crate::score::WIN;
use crate::{Line, Report, Score};

pub(crate) fn report(tables: &Tables, game: &Game, lines: usize, timer: &Timer) -> Option<Report> {
    let advice = tables.advise_until(game, &|| timer.must_stop() || timer.has_spent(1.0))?;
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
