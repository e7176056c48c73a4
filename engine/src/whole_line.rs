//! Carries a decisive line on to the last move of the game.
//!
//! A search's line ends at its depth, before the captures that decide it, or where it enters the
//! endgame tables. The transposition table, small searches and the tables supply the rest.

use std::time::Duration;

use damka_board::{Color, Game, Move, Position, Status, Variant};

use crate::depth::Ply;
use crate::engine::Engine;
use crate::hash::SharedHash;
use crate::limits::Limits;
use crate::query::{Line, Query, Report};
use crate::score::Score;
use crate::signals::Signals;
use crate::timer::Timer;
use crate::window::Bound;

/// The most searches that one line gets, and the most nodes of each.
const MOST_SEARCHES: usize = 16;
const MOST_NODES: u64 = 50_000;
/// A result that is this near is left to a search, which is quick and has every move in view.
const NEAR_PLIES: u32 = 8;
/// Lone moves are followed for this many plies at most.
const MOST_LONE_MOVES: usize = 16;
/// The share of a search's time limit that its lines may take on top.
const TIME_SHARE: f64 = 0.05;
/// What they may take after a stop, or after a short time for the move.
const BRIEF_TIME: Duration = Duration::from_millis(20);

impl Engine {
    /// Carries the decisive lines of `report`, which answers `query`, on to the last move. That
    /// takes a few milliseconds more, unless the query's limits cannot spare them.
    pub fn extend_lines(&mut self, query: &Query, report: &mut Report) {
        // The tables' own lines are whole, and a search by soft nodes is for training.
        if report.advice.is_some() || query.limits.soft_nodes.is_some() {
            return;
        }
        let Limits { clock, move_time, .. } = query.limits.share(TIME_SHARE);
        let move_time = move_time.map(|time| time.max(BRIEF_TIME));
        let limits = Limits { clock, move_time, ..Limits::nodes(MOST_NODES) };
        let mut spare = Query::new(query.game, limits, query.signals);
        // The stop that has ended the search must not end this too, but a later one does.
        let unstopped = Signals::default();
        if query.signals.is_stopped() {
            spare.signals = &unstopped;
            spare.limits.move_time = Some(BRIEF_TIME);
        }
        let timer = Timer::start(&spare, &self.tuning.params);
        for line in &mut report.lines {
            self.extend(line, &spare, &timer, &mut report.nodes);
        }
        report.elapsed += timer.elapsed();
    }

    /// Extends `line` for as long as its result is confirmed, and adds the cost to `nodes`.
    fn extend(&mut self, line: &mut Line, spare: &Query, timer: &Timer, nodes: &mut u64) {
        let Some(plies) = line.score.plies_to_decision() else { return };
        let mut game = spare.game.clone();
        let first_mover = game.position().turn();
        let winner = if line.score.is_decisive_win() { first_mover } else { !first_mover };
        let start = game.moves().len();
        for _ in 0..MOST_SEARCHES {
            for &mv in &line.pv[game.moves().len() - start..] {
                game.push(mv);
            }
            if game.status() != Status::Playing || timer.must_stop() {
                return;
            }
            let depth = plies.saturating_sub(line.pv.len() as u32).max(NEAR_PLIES);
            let query = Query::new(&game, spare.limits.with_depth(depth), spare.signals);
            let answer = self
                .probe_root(&query, timer)
                .or_else(|| from_hash(self.hash.shared(), &game, winner))
                .unwrap_or_else(|| self.search_anew(&query, &mut |_| {}));
            *nodes += answer.nodes;
            let Some(rest) = answer.lines.first() else { return };
            let for_winner =
                if game.position().turn() == winner { rest.score } else { -rest.score };
            if !for_winner.is_decisive_win() {
                return;
            }
            line.pv.extend(&rest.pv);
        }
    }
}

/// The start of a distant win of `winner`, as the transposition table remembers it. A search that
/// was stopped just as it found one has left no line, and a small search would not find it again.
fn from_hash(hash: SharedHash, game: &Game, winner: Color) -> Option<Report> {
    let mut game = game.clone();
    let mut line: Option<Line> = None;
    while game.status() == Status::Playing
        && let Some((mv, score)) = best_remembered_move(hash, &game, winner)
        && score.plies_to_decision() >= Some(NEAR_PLIES)
    {
        line.get_or_insert(Line { score, pv: Vec::new() }).pv.push(mv);
        game.push(mv);
    }
    Some(Report { nodes: 1, lines: vec![line?], ..Report::default() })
}

/// The quickest win or the longest defence that leads to a new position, with its score.
fn best_remembered_move(hash: SharedHash, game: &Game, winner: Color) -> Option<(Move, Score)> {
    let mut results = Vec::new();
    for mv in game.legal_moves() {
        let next = game.position().after(mv);
        if !game.repeatable().contains(&next)
            && let Some(result) = remembered_result(hash, game.variant(), next)
            && result.is_decisive_win() == (next.turn() == winner)
        {
            results.push((mv, -result));
        }
    }
    results.into_iter().max_by_key(|&(_, score)| score)
}

/// A position with a lone move has no entry of its own, so that move is played first.
fn remembered_result(hash: SharedHash, variant: Variant, mut position: Position) -> Option<Score> {
    let mover = position.turn();
    for _ in 0..MOST_LONE_MOVES {
        let [lone_move] = position.legal_moves(variant)[..] else { break };
        position = position.after(lone_move);
    }
    let entry = hash.probe(position.key())?;
    let score = entry.score(Ply::ROOT);
    let is_sure = score.is_decisive_win() && entry.is(Bound::Lower)
        || score.is_decisive_loss() && entry.is(Bound::Upper);
    is_sure.then_some(if position.turn() == mover { score } else { -score })
}
