//! Chooses among moves that a move limit draws.
//!
//! Just before a limit, good and bad moves all score a draw. But sites count the limits differently
//! and may play on, so of those moves the one is chosen that is best without the limit.

use damka_board::raw::Counters;
use damka_board::{Game, with_rules};

use crate::query::{Query, Report};
use crate::score::Score;

/// A limit is near once it is this many plies away.
const NEAR_PLIES: u8 = 10;
/// Near a limit, the share of the time and the nodes that the search itself gets.
pub(crate) const MAIN_SHARE: f64 = 0.75;
/// The share of each of the two searches that then break a tie.
const TIE_SHARE: f64 = (1.0 - MAIN_SHARE) / 2.0;
/// They are also held to a share of the nodes that the search took, unless that is less than this.
const LEAST_TIE_NODES: u64 = 200_000;

/// The plies until a limit draws the game, if it is near, fresh counters would put it off, and there
/// is a choice of moves.
pub(crate) fn plies_to_draw(Query { game, moves, .. }: &Query) -> Option<u8> {
    let position = game.position();
    let plies_left =
        |counters: Counters| with_rules!(game.variant(), R => counters.plies_left::<R>(position));
    let plies = plies_left(game.counters());
    // At a limit that has been reached, the search itself starts the counts afresh.
    let is_near = (1..=NEAR_PLIES).contains(&plies) && plies < plies_left(Counters::default());
    (is_near && moves.len() > 1).then_some(plies)
}

/// If `report` answers `query` with a draw, puts first the drawing move that is best with the
/// counters started afresh. The limit is `plies_to_draw` away.
pub(crate) fn break_tie(
    report: &mut Report,
    query: &Query,
    plies_to_draw: u8,
    search: &mut dyn FnMut(&Query) -> Report,
) {
    let is_drawn_by_limit = |report: &Report| {
        let is_draw = report.lines.first().is_some_and(|best| best.score == Score::DRAW);
        is_draw && report.depth >= plies_to_draw.into()
    };
    if !is_drawn_by_limit(report) || query.signals.is_stopped() {
        return;
    }
    let most_nodes = LEAST_TIE_NODES.max((report.nodes as f64 * TIE_SHARE) as u64);
    let mut limits = query.limits.share(TIE_SHARE).with_depth(report.depth);
    limits.nodes = Some(limits.nodes.map_or(most_nodes, |nodes| nodes.min(most_nodes)));

    let mut all = search(&Query { lines: query.moves.len(), limits, ..query.clone() });
    report.nodes += all.nodes;
    if !is_drawn_by_limit(&all) {
        return;
    }
    all.lines.retain(|line| line.score == Score::DRAW);
    let moves = all.lines.iter().map(|line| line.pv[0]).collect();
    let fresh_game = Game::from_position(query.game.variant(), *query.game.position());
    let unlimited = search(&Query { game: &fresh_game, moves, lines: 1, limits, ..*query });
    report.nodes += unlimited.nodes;

    let Some(best) = all.lines.into_iter().find(|line| Some(line.pv[0]) == unlimited.best()) else {
        return;
    };
    match report.lines.iter().position(|line| line.pv[0] == best.pv[0]) {
        Some(rank) if report.lines[rank].score == Score::DRAW => {
            report.lines[..=rank].rotate_right(1)
        }
        // The longer search has found that it does not draw.
        Some(_) => {}
        None => {
            report.lines.pop();
            report.lines.insert(0, best);
        }
    }
}
