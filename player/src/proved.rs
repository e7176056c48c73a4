//! How proved moves bear on a search: the moves that it considers, its time, and its lines.

use std::cmp::Reverse;
use std::time::Duration;

use damka_board::Move;
use damka_endgame::Outcome;
use damka_engine::{Chances, Clock, Limits, Query, Score};
use damka_solver::{ProvedMoves, Value};

use crate::analysis::{Analysis, Line};

/// In men. It is above every table win, which a limit may spoil, and below every win with a distance.
const PROVED_WIN: f64 = 70.0;
/// A lookup in play may take one part in this many of the clock.
const CLOCK_PARTS: u32 = 20;

/// Those of `moves` that keep to the certificate. It has nothing to say if there are none.
pub(crate) fn playable(proved: &ProvedMoves, moves: &[Move]) -> Vec<Move> {
    if let [only] = proved.playable[..]
        && moves.contains(&only)
    {
        return vec![only];
    }
    let is_safe = |mv: &Move| proved.value_of(*mv).at_least > Outcome::Loss;
    moves.iter().copied().filter(is_safe).collect()
}

/// Whether the certificate has none of `moves` to offer, and nothing against `mv`.
pub(crate) fn leaves_open(proved: &ProvedMoves, mv: Move, moves: &[Move]) -> bool {
    playable(proved, moves).is_empty() && proved.value_of(mv) != Value::LOSS
}

/// Leaves out the moves that cannot be better than the others, if enough remain for the lines.
pub(crate) fn narrow(query: &mut Query, proved: &ProvedMoves) {
    let may_be_best = |mv: &Move| match proved.value {
        Value::DRAW => proved.value_of(*mv) == Value::DRAW,
        _ => proved.value_of(*mv) != Value::LOSS,
    };
    let best = Vec::from_iter(query.moves.iter().copied().filter(may_be_best));
    if best.len() >= query.lines {
        query.moves = best;
    }
}

/// Whether the search has found more than the certificate offers. A table win cannot lose, but it
/// is no match for a proved win.
pub(crate) fn outdoes(score: Score, proved: &ProvedMoves) -> bool {
    let is_sure = proved.value != Value::WIN || score.plies_to_win().is_some();
    score.is_decisive() && score > Score::default() && is_sure
}

/// `analysis` with `proved`, and with its scores and chances brought within what that allows.
pub(crate) fn marked(mut analysis: Analysis, proved: &ProvedMoves) -> Analysis {
    for line in &mut analysis.lines {
        bound(line, proved.value_of(line.pv[0]));
    }
    Analysis { proved: Some(proved.clone()), ..analysis }
}

/// [`marked`], with the best lines first. A safe move that the search has underrated gets a line
/// of that move alone.
pub(crate) fn ranked(mut analysis: Analysis, proved: &ProvedMoves, moves: &[Move]) -> Analysis {
    let count = analysis.lines.len();
    for mv in playable(proved, moves) {
        if analysis.lines.iter().all(|line| line.pv[0] != mv) {
            let (score, chances) = (Score::default(), Chances::DRAW);
            analysis.lines.push(Line { score, chances, pv: vec![mv], proven: false });
        }
    }
    let mut analysis = marked(analysis, proved);
    let is_sure = |line: &Line| line.proven || proved.value_of(line.pv[0]).at_least > Outcome::Loss;
    analysis.lines.sort_by_key(|line| Reverse((line.score, is_sure(line))));
    analysis.lines.truncate(count);
    analysis
}

fn bound(line: &mut Line, value: Value) {
    let (win, draw) = (Score::from_men(PROVED_WIN), Score::default());
    let Line { score, chances, .. } = *line;
    (line.score, line.chances) = match value {
        Value::WIN => (score.max(win), Chances { win: 1.0, draw: 0.0, loss: 0.0 }),
        Value::LOSS => (score.min(-win), Chances { win: 0.0, draw: 0.0, loss: 1.0 }),
        Value::DRAW => (draw, Chances::DRAW),
        Value::AT_LEAST_A_DRAW => {
            (score.max(draw), Chances { draw: 1.0 - chances.win, loss: 0.0, ..chances })
        }
        Value::AT_MOST_A_DRAW => {
            (score.min(draw), Chances { draw: 1.0 - chances.loss, win: 0.0, ..chances })
        }
        _ => return,
    };
}

/// How long a lookup may take in play. `None` if time is no limit.
pub(crate) fn lookup_time(limits: Limits) -> Option<Duration> {
    let of_move = limits.move_time.map(|time| time / 2);
    let of_clock = limits.clock.map(|clock| clock.left / CLOCK_PARTS);
    of_move.into_iter().chain(of_clock).min()
}

/// What is left of `limits` after `spent`.
pub(crate) fn remaining(limits: Limits, spent: Duration) -> Limits {
    let of_clock = |clock: Clock| Clock { left: clock.left.saturating_sub(spent), ..clock };
    let move_time = limits.move_time.map(|time| time.saturating_sub(spent));
    Limits { move_time, clock: limits.clock.map(of_clock), ..limits }
}

/// For each of two searches that share `limits`.
pub(crate) fn halved(limits: Limits) -> Limits {
    let of_clock =
        |clock: Clock| Clock { left: clock.left / 2, increment: clock.increment / 2, ..clock };
    Limits {
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(2)),
        move_time: limits.move_time.map(|time| time / 2),
        clock: limits.clock.map(of_clock),
        ..limits
    }
}
