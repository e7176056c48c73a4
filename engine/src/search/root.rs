//! The root of the search: iterative deepening with aspiration windows.

use std::cmp::Reverse;

use damka_board::raw::{Cpu, Rules, has_capture};
use damka_board::{Move, Position};

use super::node::Node;
use super::searcher::Searcher;
use super::thread_result::ThreadResult;
use crate::depth::{Depth, Ply};
use crate::limits::MAX_DEPTH;
use crate::query::{Line, Report};
use crate::score::{Margin, Score};
use crate::timer::Confidence;
use crate::window::{Bound, Window};

/// A forced result ends the search once the depth is this many plies more than its distance.
const PROOF_SLACK: u32 = 6;
/// Shallower scores jump about too much for a narrow window.
const ASPIRATION_LEAST_DEPTH: Depth = Depth(4);
/// From this depth on, the root's quiet moves after the first two are reduced by a ply.
const REDUCTION_LEAST_DEPTH: Depth = Depth(4);
const UNREDUCED_MOVES: usize = 2;

/// A move of the root. They are kept best first from one iteration to the next.
struct RootMove {
    /// From the last search in which it was above alpha.
    line: Line,
    /// All the nodes that this thread has spent on it.
    nodes: u64,
}

/// A searcher of any variant and instruction set, in its two roles.
pub(crate) trait Thread {
    /// Searches one ply deeper each time, until a limit is met, and gives the answer.
    fn lead(&mut self, progress: &mut dyn FnMut(&Report)) -> Report;
    /// Searches as the leader does until that has finished, and offers it each result.
    fn help(&mut self);
}

impl<R: Rules, C: Cpu> Thread for Searcher<'_, R, C> {
    fn lead(&mut self, progress: &mut dyn FnMut(&Report)) -> Report {
        let stops_helpers = self.task.finish_on_drop();
        let mut moves = self.root_moves();
        let mut report = Report::default();
        let mut stable_iterations = 0;
        self.needs_a_move = true;
        for depth in 1..=self.last_iteration() {
            self.iterate(&mut moves, depth);
            if self.stopped {
                break;
            }
            self.needs_a_move = false;

            let previous_best = report.best();
            report = self.report(&mut moves, depth);
            progress(&report);

            let is_stable = report.best() == previous_best;
            stable_iterations = if is_stable { stable_iterations + 1 } else { 0 };
            let node_share = moves[0].nodes as f64 / self.nodes as f64;
            if self.has_done_enough(&report, Confidence { stable_iterations, node_share }) {
                break;
            }
        }
        self.flush_nodes();
        drop(stops_helpers);

        // An unfinished iteration puts a move first only once it has displaced the old best, so that
        // move is the better answer. But its score cannot be ranked among other lines, which are a
        // ply shallower: several lines all come from the last whole iteration.
        if self.stopped && report.lines.len() <= 1 {
            let mut line = moves.swap_remove(0).line;
            // The moves that it has not come to may hold out longer, or not lose at all.
            if let Some(whole) = report.lines.pop().filter(|_| line.score.is_decisive_loss()) {
                let is_same_move = whole.pv[0] == line.pv[0];
                line = if is_same_move { whole } else { Line { pv: vec![line.pv[0]], ..whole } };
            }
            let own = ThreadResult { depth: report.depth, line };
            let ThreadResult { depth, line } = self.task.best_result(own);
            report.depth = depth;
            report.lines = vec![self.with_continuation(line, depth)];
        }
        report
    }

    fn help(&mut self) {
        let mut moves = self.root_moves();
        for depth in 1..=self.last_iteration() {
            self.iterate(&mut moves, depth);
            if self.stopped {
                break;
            }
            self.task.offer(ThreadResult { depth, line: moves[0].line.clone() });
        }
        self.flush_nodes();
    }
}

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    fn root_moves(&self) -> Vec<RootMove> {
        let unsearched =
            |&mv| RootMove { line: Line { score: Score::DRAW, pv: vec![mv] }, nodes: 0 };
        self.task.query.moves.iter().map(unsearched).collect()
    }

    fn last_iteration(&self) -> u32 {
        if self.task.query.moves.is_empty() {
            return 0;
        }
        let caps = [self.task.query.limits.depth, self.task.handicap.map(|it| it.depth)];
        caps.into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1)
    }

    /// One iteration. Each line that is asked for is the best of the moves not yet given one.
    fn iterate(&mut self, moves: &mut [RootMove], depth: u32) {
        let root = Node::root::<R>(self.task.query.game);
        self.root_depth = Depth(depth as i32);
        for rank in 0..self.task.query.lines {
            self.aspiration_search(&root, &mut moves[rank..], self.root_depth);
        }
    }

    /// Ranks the lines of a finished iteration, and reports them.
    fn report(&mut self, moves: &mut [RootMove], depth: u32) -> Report {
        // A selective search may find a later line better than an earlier one.
        let best_moves = &mut moves[..self.task.query.lines];
        best_moves.sort_by_key(|root_move| Reverse(root_move.line.score));
        Report {
            depth,
            nodes: self.flush_nodes(),
            elapsed: self.task.timer.elapsed(),
            lines: best_moves.iter().map(|root_move| root_move.line.clone()).collect(),
            advice: None,
        }
    }

    fn has_done_enough(&self, report: &Report, confidence: Confidence) -> bool {
        let is_settled = |line: &Line| {
            let plies = line.score.plies_to_win();
            plies.is_some_and(|plies| plies.unsigned_abs() + PROOF_SLACK <= report.depth)
        };
        let is_reached = |limit: Option<u64>| limit.is_some_and(|nodes| report.nodes >= nodes);
        let task = self.task;
        report.lines.iter().all(is_settled)
            || (task.query.ends_at_any_win && report.lines[0].score.is_decisive())
            || is_reached(task.query.limits.soft_nodes)
            || is_reached(task.query.limits.nodes)
            || task.timer.has_spent(confidence.time_fraction(&self.params))
            || task.timer.must_stop()
    }

    /// Aspiration windows: the score is probably near the last iteration's, and a narrow window is
    /// quicker to search. Each time that the score falls outside, that side is widened.
    fn aspiration_search(&mut self, root: &Node, moves: &mut [RootMove], depth: Depth) {
        let expected = moves[0].line.score;
        let mut width = Margin(self.params.aspiration_window);
        let mut window = if depth >= ASPIRATION_LEAST_DEPTH && !expected.is_decisive() {
            Window { alpha: expected - width, beta: expected + width }
        } else {
            Window::full()
        };
        while !self.stopped {
            let score = self.search_root(root, moves, window, depth);
            if self.task.query.ends_at_any_win && score.is_decisive() && !self.stopped {
                moves[0].line.score = score;
                break;
            }
            width = if score.is_decisive() { Margin::UNLIMITED } else { width * 2 };
            match window.bound_of(score) {
                Bound::Upper => window.alpha = (score - width).max(-Score::INFINITE),
                Bound::Lower => window.beta = (score + width).min(Score::INFINITE),
                Bound::Exact => break,
            }
        }
    }

    /// The root's move loop. It puts each new best move first, and gives the best score.
    fn search_root(
        &mut self,
        root: &Node,
        moves: &mut [RootMove],
        mut window: Window,
        depth: Depth,
    ) -> Score {
        let child_depth = depth - Depth::ONE;
        let mut best_score = -Score::INFINITE;
        for index in 0..moves.len() {
            let mv = moves[index].line.pv[0];
            let child = root.after::<R>(mv);
            let mut move_window = window;
            if self.wins_tie(root, mv, moves[0].line.pv[0]) && !window.alpha.is_decisive() {
                move_window.alpha = window.alpha - Margin::LEAST;
            }
            let nodes_before = self.nodes;
            self.pv.clear(child.ply);
            let score = if index == 0 {
                self.search_child(&child, window, child_depth)
            } else {
                let reduction = self.root_reduction(mv, index, window, depth);
                self.search_later_move(&child, move_window, child_depth, reduction)
            };
            moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if score > move_window.alpha {
                window.alpha = score;
                self.pv.set(Ply::ROOT, mv);
                moves[index].line = Line { score, pv: self.pv.line(Ply::ROOT).to_vec() };
                moves[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            }
        }
        best_score
    }

    /// Whether `mv` need only equal the score of `best` to take its place. A weaker opponent goes
    /// wrong on a full board and seldom in a simple ending, so of equally good moves one that allows
    /// no capture may be preferred.
    fn wins_tie(&self, root: &Node, mv: Move, best: Move) -> bool {
        let allows_capture = |mv| has_capture::<R>(&root.position.after(mv));
        self.task.query.avoids_exchanges && allows_capture(best) && !allows_capture(mv)
    }

    fn root_reduction(&self, mv: Move, index: usize, window: Window, depth: Depth) -> Depth {
        let reduces = index >= UNREDUCED_MOVES
            && depth >= REDUCTION_LEAST_DEPTH
            && !mv.is_capture()
            && !window.alpha.is_decisive()
            && self.is_selective();
        if reduces { Depth::ONE } else { Depth::ZERO }
    }

    /// A move that failed high just before the stop has no continuation yet. The hash moves stand
    /// in for one, up to a line of `plies`.
    fn with_continuation(&self, mut line: Line, plies: u32) -> Line {
        let [first_move] = line.pv[..] else { return line };
        let mut position = self.task.query.game.position().after(first_move);
        while line.pv.len() < plies as usize
            && let Some(mv) = self.expected_move(&position)
        {
            line.pv.push(mv);
            position = position.after(mv);
        }
        line
    }

    fn expected_move(&self, position: &Position) -> Option<Move> {
        let moves = position.legal_moves(R::VARIANT);
        if let [only_move] = moves[..] {
            return Some(only_move);
        }
        let index = self.hash.probe(position.key())?.best_move(moves.len())?;
        Some(moves[index])
    }
}
