//! Principal-variation search below the root.

use damka_board::Move;
use damka_board::raw::{Cpu, MoveList, Rules, generate, has_threat};

use super::Searcher;
use super::node::Node;
use super::ordering::{History, Picker};
use crate::score::{DECISIVE, FORCED, INFINITE};
use crate::table::{Entry, NO_MOVE};

/// Sixteen times the natural logarithm, in integers so that every processor searches alike.
const LOG: [u8; 32] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50,
    51, 52, 52, 53, 53, 54, 54, 55,
];

/// A node with several moves, and what is known before they are searched.
#[derive(Clone, Copy)]
struct Choice<'a> {
    node: &'a Node,
    moves: &'a [Move],
    alpha: i32,
    beta: i32,
    depth: i32,
    entry: Option<Entry>,
    /// `None` when a capture is due.
    eval: Option<i32>,
}

impl Choice<'_> {
    #[inline(always)]
    fn on_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Neither a decided score nor a move limit is near, so the evaluation is a fair guide.
    #[inline(always)]
    fn has_ordinary_bounds(&self) -> bool {
        self.beta.abs() < DECISIVE && i32::from(self.node.plies_left) > self.depth
    }

    #[inline(always)]
    fn table_move(&self) -> Option<usize> {
        let best = self.entry?.best;
        (best != NO_MOVE && usize::from(best) < self.moves.len()).then_some(best.into())
    }
}

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node, alpha: i32, beta: i32, depth: i32) -> i32 {
        if beta - alpha > 1 {
            self.lines[node.ply].clear();
        }
        if depth <= 0 {
            // Off the principal variation, searching a threat costs more than it tells.
            let answers_threat = beta - alpha > 1 || !self.shared.tuning.selective;
            return self.quiesce(node, alpha, beta, answers_threat);
        }
        self.table.prefetch(node.key);
        self.cpu.run(
            #[inline(always)]
            move || self.search_here(node, alpha, beta, depth),
        )
    }

    #[inline(always)]
    fn search_here(&mut self, node: &Node, alpha: i32, beta: i32, depth: i32) -> i32 {
        if let Some(score) = self.enter(node) {
            return score;
        }
        let mut moves = MoveList::new();
        generate::<R>(&node.position, &mut moves);
        let Some(&first) = moves.first() else { return node.lost() };
        // No result can come sooner than a win with this move, or a loss after the reply.
        let (worst, best) = (node.lost() + 2, -node.lost() - 1);
        if worst >= beta || best <= alpha {
            return if worst >= beta { worst } else { best };
        }
        if !first.is_capture()
            && let Some(score) = self.table_score(node)
        {
            return score;
        }
        if moves.len() == 1 {
            return self.search_lone_move(node, first, alpha, beta, depth);
        }

        let may_prune = self.shared.tuning.selective && beta - alpha == 1;
        // Evaluating first gives the table's cache line time to arrive.
        let eval = if first.is_capture() { None } else { Some(self.evaluate(node)) };
        let mut choice = Choice { node, moves: &moves, alpha, beta, depth, entry: None, eval };
        if may_prune && let Some(score) = self.prune_by_eval(&choice) {
            return score;
        }
        choice.entry = self.table.probe(node.key);
        let settled = choice.entry.filter(|it| it.settles(beta, node.ply, depth, node.plies_left));
        if may_prune && let Some(entry) = settled {
            return entry.score(node.ply);
        }
        if may_prune && let Some(score) = self.prune_by_probe(&mut choice) {
            return score;
        }
        let (score, best) = self.search_moves(&choice);
        self.remember(&choice, score, best);
        score
    }

    /// A move that leaves no choice costs no depth.
    #[inline(always)]
    fn search_lone_move(
        &mut self,
        node: &Node,
        mv: Move,
        alpha: i32,
        beta: i32,
        depth: i32,
    ) -> i32 {
        let score = -self.search(&node.after::<R>(mv), -beta, -alpha, depth);
        if beta - alpha > 1 {
            self.extend_line(node.ply, mv);
        }
        score
    }

    /// Ends a shallow node whose evaluation is far above beta.
    #[inline(always)]
    fn prune_by_eval(&self, choice: &Choice) -> Option<i32> {
        let (Choice { node, beta, depth, .. }, eval, params) =
            (*choice, choice.eval?, &self.params);
        let is_safe = eval - params.static_base - params.static_per_ply * (depth - 1) >= beta
            && depth <= params.static_depth
            && choice.has_ordinary_bounds()
            && !has_threat::<R>(&node.position);
        is_safe.then_some((eval + beta) / 2)
    }

    /// Ends a node that a shallow search puts far above beta. That search stands in for the null
    /// move, which says nothing in draughts, where zugzwang is the rule.
    #[inline(always)]
    fn prune_by_probe(&mut self, choice: &mut Choice) -> Option<i32> {
        let (Choice { node, beta, depth, .. }, params) = (*choice, &self.params);
        if depth < params.probe_depth
            || !choice.has_ordinary_bounds()
            || choice.eval.is_some_and(|it| it < beta)
        {
            return None;
        }
        let margin = params.probe_base + params.probe_per_ply * depth;
        let score =
            self.search(node, beta + margin - 1, beta + margin, depth * params.probe_percent / 100);
        if score >= beta + margin {
            return Some(if score < DECISIVE { score - margin } else { score });
        }
        choice.entry = choice.entry.or_else(|| self.table.probe(node.key));
        None
    }

    /// The best score, and the move that gave it if it passed alpha.
    #[inline(always)]
    fn search_moves(&mut self, choice: &Choice) -> (i32, Option<usize>) {
        let Choice { node, moves, mut alpha, beta, depth, .. } = *choice;
        let extension = i32::from(self.is_singular(choice));
        let mut picker = Picker::new(choice.table_move());
        let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
        while let Some((place, merit)) = picker.next(node, moves, self.history) {
            let (mv, child) = (moves[place], node.after::<R>(moves[place]));
            if best_score > -DECISIVE && self.is_hopeless(choice) {
                break;
            }
            let score = if tried == 0 {
                -self.search(&child, -beta, -alpha, depth - 1 + extension)
            } else {
                let reduction = self.reduction(choice, mv, tried, merit);
                self.search_later_move(&child, alpha, beta, depth - 1, reduction)
            };
            if self.stopped {
                return (0, None);
            }
            tried += 1;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(place));
                if score >= beta {
                    break;
                }
                self.extend_line(node.ply, mv);
            }
        }
        if let Some(best) = best.filter(|_| choice.eval.is_some()) {
            self.learn(choice, &picker, best, tried);
        }
        (best_score, best)
    }

    /// Whether a node is too far under alpha for any move but the first to be worth trying.
    #[inline(always)]
    fn is_hopeless(&self, choice: &Choice) -> bool {
        let margin = self.params.behind_base + self.params.behind_per_ply * choice.depth;
        choice.eval.is_some_and(|eval| eval + margin <= choice.alpha)
            && !choice.on_pv()
            && choice.has_ordinary_bounds()
            && self.shared.tuning.selective
    }

    /// Tries to show cheaply that a move is no better than alpha, and searches again if it is.
    #[inline(always)]
    pub(super) fn search_later_move(
        &mut self,
        child: &Node,
        alpha: i32,
        beta: i32,
        depth: i32,
        reduction: i32,
    ) -> i32 {
        let mut score = -self.search(child, -alpha - 1, -alpha, depth - reduction);
        if score > alpha && reduction > 0 {
            score = -self.search(child, -alpha - 1, -alpha, depth);
        }
        if score > alpha && score < beta {
            score = -self.search(child, -beta, -alpha, depth);
        }
        score
    }

    /// Nothing is reduced while the length of a forced result is in question, so that it is exact.
    #[inline(always)]
    fn reduction(&self, choice: &Choice, mv: Move, tried: usize, merit: i32) -> i32 {
        let counts_plies = !choice.on_pv() && choice.alpha.abs() >= FORCED;
        if choice.depth < 2
            || mv.is_capture()
            || mv.crowns()
            || counts_plies
            || !self.shared.tuning.selective
        {
            return 0;
        }
        let params = &self.params;
        let lateness =
            i32::from(LOG[choice.depth.min(31) as usize]) * i32::from(LOG[(tried + 1).min(31)]);
        let hundredths = params.reduce_base + params.reduce_slope * lateness / 256
            - params.reduce_history * merit / History::BEST;
        (hundredths / 100).clamp(0, choice.depth - 1)
    }

    /// Whether every other move falls well short of the table's move in a shallow search.
    #[inline(always)]
    fn is_singular(&mut self, choice: &Choice) -> bool {
        let Choice { node, depth, .. } = *choice;
        if depth < self.params.singular_depth || !self.shared.tuning.selective {
            return false;
        }
        let (Some(entry), Some(first)) = (choice.entry, choice.table_move()) else { return false };
        let score = entry.score(node.ply);
        if !entry.is_lower_bound() || i32::from(entry.depth) < depth - 3 || score.abs() >= DECISIVE
        {
            return false;
        }
        let bar = score - self.params.singular_margin * depth / 10;
        for (place, &mv) in choice.moves.iter().enumerate() {
            if place != first
                && -self.search(&node.after::<R>(mv), -bar, 1 - bar, (depth - 3) / 2) >= bar
            {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn learn(&mut self, choice: &Choice, picker: &Picker, best: usize, tried: usize) {
        let bonus = self.params.history_per_ply * choice.depth;
        self.history.reward(choice.node, choice.moves[best], bonus);
        if tried > 1 {
            for (place, &mv) in choice.moves.iter().enumerate() {
                if place != best && picker.has_given(place) {
                    self.history.reward(choice.node, mv, -bonus);
                }
            }
        }
    }

    #[inline(always)]
    fn remember(&self, choice: &Choice, score: i32, best: Option<usize>) {
        let Choice { node, alpha, beta, depth, .. } = *choice;
        let mut entry = Entry::new(score, (alpha, beta), node.ply, depth, node.plies_left);
        entry.best =
            best.or(choice.table_move()).and_then(|it| it.try_into().ok()).unwrap_or(NO_MOVE);
        if !self.stopped {
            self.table.store(node.key, entry);
        }
    }

    /// Makes the line from `ply` be `mv` and then the line from the next ply.
    pub(super) fn extend_line(&mut self, ply: usize, mv: Move) {
        let (own, later) = self.lines.split_at_mut(ply + 1);
        own[ply].clear();
        own[ply].push(mv);
        own[ply].extend_from_slice(&later[0]);
    }
}
