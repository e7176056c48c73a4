//! Iterative deepening with aspiration windows.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use damka_board::Move;
use damka_board::raw::{Cpu, Rules};

use super::Searcher;
use super::node::Node;
use crate::clock::fraction_deserved;
use crate::score::{DECISIVE, INFINITE};
use crate::{Line, MAX_DEPTH, Report, Score};

/// How deep a lone legal move is searched in play, to have a score and a reply to ponder on.
const FORCED_MOVE_DEPTH: u32 = 5;

struct RootMove {
    line: Line,
    nodes: u64,
}

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    pub(super) fn deepen(mut self, mut progress: Option<&mut dyn FnMut(&Report)>) -> Report {
        let root = Node::root::<R>(self.shared.game);
        self.keys[self.root_key_place] = root.key;
        let unrated =
            |mv: Move| RootMove { line: Line { score: Score(0), pv: vec![mv] }, nodes: 0 };
        let mut moves: Vec<RootMove> =
            self.shared.game.legal_moves().into_iter().map(unrated).collect();
        let (lines, leads) = (self.shared.lines.min(moves.len()), progress.is_some());
        let (mut report, mut stable_iterations) = (Report::default(), 0);
        self.may_stop = !leads;
        for depth in 1..=self.last_depth(moves.len()) {
            for first in 0..lines {
                self.aspire(&root, &mut moves[first..], depth as i32);
            }
            if self.stopped {
                break;
            }
            self.may_stop = true;
            let Some(progress) = &mut progress else { continue };
            let previous_best = report.best();
            moves[..lines].sort_by_key(|it| Reverse(it.line.score));
            report.lines = moves[..lines].iter().map(|it| it.line.clone()).collect();
            (report.depth, report.nodes, report.elapsed) =
                (depth, self.share_nodes(), self.shared.timer.elapsed());
            progress(&report);
            stable_iterations =
                if report.best() == previous_best { stable_iterations + 1 } else { 0 };
            let best_share = moves[0].nodes as f64 / self.nodes as f64;
            if self.has_done_enough(
                &report,
                fraction_deserved(&self.params, stable_iterations, best_share),
            ) {
                break;
            }
        }
        self.share_nodes();
        self.shared.finished.fetch_or(leads, Relaxed);
        // An unfinished iteration puts a move first only once it has beaten the old best.
        report.lines = moves
            .into_iter()
            .take(lines)
            .map(|it| self.completed(&root, it.line, report.depth))
            .collect();
        report
    }

    /// A move that has just passed beta has no line yet, so the table's moves stand in.
    fn completed(&self, root: &Node, mut line: Line, depth: u32) -> Line {
        let mut position = root.position.after(line.pv[0]);
        let wanted = if line.pv.len() == 1 && self.stopped { depth as usize } else { 0 };
        while line.pv.len() < wanted {
            let moves = position.legal_moves(R::VARIANT);
            let place = if moves.len() == 1 {
                Some(0)
            } else {
                self.table.probe(position.key()).map(|it| it.best.into())
            };
            let Some(&mv) = place.and_then(|place: usize| moves.get(place)) else { break };
            line.pv.push(mv);
            position = position.after(mv);
        }
        line
    }

    fn last_depth(&self, moves: usize) -> u32 {
        let limits = self.shared.limits;
        let forced = (moves == 1 && limits.hurry_if_forced).then_some(FORCED_MOVE_DEPTH);
        let caps = [limits.depth, forced, self.shared.handicap.map(|it| it.depth)];
        if moves == 0 { 0 } else { caps.into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1) }
    }

    fn has_done_enough(&self, report: &Report, fraction: f64) -> bool {
        let proven = |line: &Line| {
            line.score.plies_to_win().is_some_and(|plies| plies.unsigned_abs() + 6 <= report.depth)
        };
        let limits = self.shared.limits;
        report.lines.iter().all(proven)
            || [limits.soft_nodes, limits.nodes].into_iter().flatten().any(|it| report.nodes >= it)
            || self.shared.timer.has_spent(fraction)
            || self.shared.timer.must_stop()
    }

    /// Finds the best of `moves` in a narrow window round the last score, widened until it holds.
    fn aspire(&mut self, root: &Node, moves: &mut [RootMove], depth: i32) {
        let (expected, mut width) = (moves[0].line.score.0, self.params.window);
        let narrow = depth > 3 && expected.abs() < DECISIVE;
        let (mut alpha, mut beta) =
            if narrow { (expected - width, expected + width) } else { (-INFINITE, INFINITE) };
        while !self.stopped {
            let score = self.search_root(root, moves, alpha, beta, depth);
            width = if score.abs() < DECISIVE { width * 2 } else { 2 * INFINITE };
            if score <= alpha {
                alpha = (score - width).max(-INFINITE);
            } else if score >= beta {
                beta = (score + width).min(INFINITE);
            } else {
                break;
            }
        }
    }

    /// Moves each new best move to the front.
    fn search_root(
        &mut self,
        root: &Node,
        moves: &mut [RootMove],
        mut alpha: i32,
        beta: i32,
        depth: i32,
    ) -> i32 {
        let mut best = -INFINITE;
        for place in 0..moves.len() {
            let (mv, nodes_before) = (moves[place].line.pv[0], self.nodes);
            let child = root.after::<R>(mv);
            self.lines[1].clear();
            let score = if place == 0 {
                -self.search(&child, -beta, -alpha, depth - 1)
            } else {
                let late = place > 1 && depth > 3 && !mv.is_capture() && alpha.abs() < DECISIVE;
                let reduction = i32::from(late && self.shared.tuning.selective);
                self.search_later_move(&child, alpha, beta, depth - 1, reduction)
            };
            moves[place].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best = best.max(score);
            if score > alpha {
                alpha = score;
                self.extend_line(0, mv);
                moves[place].line.score = Score(score);
                moves[place].line.pv.clone_from(&self.lines[0]);
                moves[..=place].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }
}
