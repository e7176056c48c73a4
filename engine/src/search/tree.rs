//! Principal variation search (PVS) below the root. It is negamax: every score is for the side to
//! move. It fails soft: a score outside the window is still a true bound.

use damka_board::Move;
use damka_board::raw::{Cpu, MoveList, Rules, generate};

use super::node::{Choice, Node};
use super::picker::Picker;
use super::quiescence::Threats;
use super::searcher::Searcher;
use crate::depth::Depth;
use crate::hash::Entry;
use crate::score::Score;
use crate::window::{Bound, Window};

struct Best {
    score: Score,
    /// The index of the move with that score, if it was above alpha.
    index: Option<usize>,
}

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node, window: Window, depth: Depth) -> Score {
        if window.is_pv() {
            self.pv.clear(node.ply);
        }
        if depth <= Depth::ZERO {
            // Off the principal variation, answering a threat costs more than it tells. Skipping it
            // there is a kind of pruning, so a search that is not selective answers everywhere.
            let answers_threats = window.is_pv() || !self.is_selective();
            let threats = if answers_threats { Threats::AnswerFirst } else { Threats::Ignore };
            return self.quiesce(node, window, threats);
        }
        self.hash.prefetch(node.key);
        self.cpu.run(
            #[inline(always)]
            move || self.search_node(node, window, depth),
        )
    }

    /// The score of the move that leads to `child`. It and `window` are as the mover sees them.
    #[inline(always)]
    pub(super) fn search_child(&mut self, child: &Node, window: Window, depth: Depth) -> Score {
        -self.search(child, -window, depth)
    }

    #[inline(always)]
    fn search_node(&mut self, node: &Node, window: Window, depth: Depth) -> Score {
        if let Some(score) = self.enter(node) {
            return score;
        }
        let mut moves = MoveList::new();
        generate::<R>(&node.position, &mut moves);
        let Some(&first_move) = moves.first() else { return node.score_if_no_move::<R>() };
        if let Some(score) = mate_distance_pruning(node, window) {
            return score;
        }
        let is_quiet = !first_move.is_capture();
        if is_quiet && let Some(score) = self.probe_endgame_tables(node) {
            return score;
        }
        if moves.len() == 1 {
            return self.search_lone_move(node, first_move, window, depth);
        }

        // Evaluating before the hash is probed gives its prefetch time to arrive.
        let evaluation = if is_quiet { Some(self.evaluate(node)) } else { None };
        let mut choice = Choice { node, moves: &moves, window, depth, entry: None, evaluation };
        let may_prune = self.is_selective() && !window.is_pv();
        if may_prune && let Some(score) = self.reverse_futility(&choice) {
            return score;
        }
        choice.entry = self.hash.probe(node.key);
        if may_prune && let Some(score) = hash_cutoff(&choice) {
            return score;
        }
        if may_prune && let Some(score) = self.probcut(&mut choice) {
            return score;
        }
        if may_prune && let Some(score) = self.search_reduced(&mut choice) {
            return score;
        }
        self.search_choice(&choice)
    }

    /// The score of a search with a certainty reduction, if there is one and it confirms the
    /// evaluation. If it does not, it may still have found a hash move for `choice`.
    #[inline(always)]
    fn search_reduced(&mut self, choice: &mut Choice) -> Option<Score> {
        let reduction = self.certainty_reduction(choice);
        if reduction <= Depth::ZERO {
            return None;
        }
        let reduced = Choice { depth: choice.depth - reduction, ..*choice };
        let score = match hash_cutoff(&reduced) {
            Some(score) => score,
            None => self.search_choice(&reduced),
        };
        let beta = choice.window.beta;
        if (score >= beta) == (choice.eval()? >= beta) {
            return Some(score);
        }
        choice.entry = self.hash.probe(choice.node.key);
        None
    }

    /// Searches the moves, and remembers the result.
    #[inline(always)]
    fn search_choice(&mut self, choice: &Choice) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || {
                let best = self.search_moves(choice);
                if !self.stopped {
                    self.update_corrections(choice, best.score);
                    self.store(choice, &best);
                }
                best.score
            },
        )
    }

    /// One-reply extension: a move that leaves no choice costs no depth.
    #[inline(always)]
    fn search_lone_move(&mut self, node: &Node, mv: Move, window: Window, depth: Depth) -> Score {
        let score = self.search_child(&node.after::<R>(mv), window, depth);
        if window.is_pv() {
            self.pv.set(node.ply, mv);
        }
        score
    }

    /// The move loop.
    #[inline(always)]
    fn search_moves(&mut self, choice: &Choice) -> Best {
        let node = choice.node;
        let child_depth = choice.depth - Depth::ONE;
        let extension = self.singular_extension(choice);
        let futility_bound = self.futility_bound(choice);
        let mut window = choice.window;
        let mut picker = Picker::new(choice);
        let mut best = Best { score: -Score::INFINITE, index: None };
        let mut tried_moves = MoveList::new();
        while let Some(pick) = picker.next(choice, &self.memory.history) {
            let mv = choice.moves[pick.index];
            let child = node.after::<R>(mv);
            // Until some move is known not to lose, pruning the rest would claim a false loss. That
            // also spares the first move, since the best score starts below every loss.
            if let Some(bound) = futility_bound
                && !best.score.is_decisive_loss()
                && !self.is_cramped(&child.position)
            {
                best.score = best.score.max(bound);
                continue;
            }
            let score = if pick.rank == 0 {
                self.search_child(&child, window, child_depth + extension)
            } else {
                let reduction = self.late_move_reduction(choice, pick);
                self.search_later_move(&child, window, child_depth, reduction)
            };
            if self.stopped {
                return Best { score: Score::DRAW, index: None };
            }
            best.score = best.score.max(score);
            if score > window.alpha {
                window.alpha = score;
                best.index = Some(pick.index);
                if score >= window.beta {
                    break;
                }
                self.pv.set(node.ply, mv);
            }
            tried_moves.push(mv);
        }
        if let Some(best_index) = best.index
            && choice.is_quiet()
        {
            self.update_history(choice, choice.moves[best_index], &tried_moves);
        }
        best
    }

    /// A move after the first is expected to be no better than alpha. A reduced search with a null
    /// window shows that cheaply. If it does not, the move is searched again at full depth, and
    /// then with the full window.
    #[inline(always)]
    pub(super) fn search_later_move(
        &mut self,
        child: &Node,
        window: Window,
        depth: Depth,
        reduction: Depth,
    ) -> Score {
        let null_window = Window::above(window.alpha);
        let mut score = self.search_child(child, null_window, depth - reduction);
        if score > window.alpha && reduction > Depth::ZERO {
            score = self.search_child(child, null_window, depth);
        }
        if score > window.alpha && score < window.beta {
            score = self.search_child(child, window, depth);
        }
        score
    }

    #[inline(always)]
    fn update_history(&mut self, choice: &Choice, best_move: Move, tried_moves: &[Move]) {
        let Node { position, recent_moves, .. } = choice.node;
        let bonus = self.params.history_per_ply * choice.depth.plies();
        self.memory.history.update(position, *recent_moves, best_move, bonus);
        for &mv in tried_moves {
            if mv != best_move {
                self.memory.history.update(position, *recent_moves, mv, -bonus);
            }
        }
    }

    /// Tells the correction history how far the evaluation was out, if the score shows that. A
    /// bound on the far side of the evaluation does not.
    #[inline(always)]
    fn update_corrections(&mut self, choice: &Choice, score: Score) {
        let Some(eval) = choice.eval() else { return };
        let shows_error = match choice.window.bound_of(score) {
            Bound::Lower => score > eval,
            Bound::Upper => score < eval,
            Bound::Exact => true,
        };
        if shows_error && !score.is_decisive() && self.is_selective() {
            self.memory.corrections.learn(&choice.node.position, eval, score, choice.depth);
        }
    }

    /// Keeps the result in the transposition table. A node that failed low has no best move, so it
    /// keeps the one that it had.
    #[inline(always)]
    fn store(&self, choice: &Choice, best: &Best) {
        let Node { key, ply, plies_to_draw, .. } = *choice.node;
        let bound = choice.window.bound_of(best.score);
        let best_move = best.index.or(choice.hash_move());
        let entry = Entry::new(best.score, bound, best_move, choice.depth, ply, plies_to_draw);
        self.hash.store(key, entry);
    }
}

/// Mate distance pruning: a side that has a move can at best win with it, and at worst lose after
/// the reply. If even that is outside the window, a quicker result is known already.
#[inline(always)]
fn mate_distance_pruning(node: &Node, window: Window) -> Option<Score> {
    let worst = Score::loss_in(node.ply.plies() + 2);
    let best = Score::win_in(node.ply.plies() + 1);
    if worst >= window.beta {
        Some(worst)
    } else if best <= window.alpha {
        Some(best)
    } else {
        None
    }
}

/// The transposition table's score, if it answers what this null-window search asks.
#[inline(always)]
fn hash_cutoff(choice: &Choice) -> Option<Score> {
    let entry = choice.entry?;
    let node = choice.node;
    let settles = entry.settles(choice.window.beta, choice.depth, node.ply, node.plies_to_draw);
    settles.then(|| entry.score(node.ply))
}
