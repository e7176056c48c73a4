//! A place in the tree, and what can be said of it without searching its moves.

use damka_board::raw::{Counters, Cpu, Rules, can_move, key_after};
use damka_board::{Game, Move, Position};
use damka_endgame::Outcome;

use super::{MAX_PLY, Searcher, ordering};
use crate::score::{DECISIVE, TABLE_WIN, WIN};

/// The shortest move limits spoil many of the tables' wins, so under them the search goes on.
const SHORT_LIMIT: u8 = 10;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) key: u64,
    pub(super) ply: usize,
    /// The history slots of the last two moves, the latest first.
    pub(super) trail: [u16; 2],
    counters: Counters,
    /// Until a move limit draws the game.
    pub(super) plies_left: u8,
}

impl Node {
    pub(super) fn root<R: Rules>(game: &Game) -> Self {
        let position = *game.position();
        // A client that plays on past a limit counts otherwise, so the count starts afresh.
        let running = Some(game.counters()).filter(|it| it.plies_left::<R>(&position) > 0);
        let counters = running.unwrap_or_default();
        let plies_left = counters.plies_left::<R>(&position);
        Self { position, key: position.key(), ply: 0, trail: [0; 2], counters, plies_left }
    }

    #[inline(always)]
    pub(super) fn after<R: Rules>(&self, mv: Move) -> Self {
        let position = self.position.after(mv);
        let counters = self.counters.after::<R>(&self.position, mv, &position);
        Self {
            position,
            key: key_after(self.key, &self.position, mv),
            ply: self.ply + 1,
            trail: [ordering::slot(&self.position, mv) as u16, self.trail[0]],
            counters,
            plies_left: counters.plies_left::<R>(&position),
        }
    }

    /// The score if the side to move cannot move.
    #[inline(always)]
    pub(super) fn lost(&self) -> i32 {
        self.ply as i32 - WIN
    }
}

impl<R: Rules, C: Cpu> Searcher<'_, R, C> {
    /// Counts the node, and gives its score if the game or the search ends here.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: &Node) -> Option<i32> {
        if self.stopped {
            return Some(0);
        }
        self.count_node();
        let place = self.root_key_place + node.ply;
        self.keys[place] = node.key;
        if node.plies_left == 0 || node.ply >= MAX_PLY {
            return Some(if can_move::<R>(&node.position) { 0 } else { node.lost() });
        }
        let mut back = 4;
        while back <= usize::from(node.counters.king_plies) {
            if self.keys[place - back] == node.key {
                return Some(0);
            }
            back += 2;
        }
        None
    }

    /// What the endgame tables say of a position with moves and no capture due.
    #[inline(always)]
    pub(super) fn table_score(&self, node: &Node) -> Option<i32> {
        if node.position.piece_count() > self.table_pieces {
            return None;
        }
        let tables = self.shared.tables?;
        let outcome = self.cpu.run(
            #[inline(always)]
            || tables.quiet_outcome(&node.position),
        );
        match outcome? {
            Outcome::Draw => Some(0),
            _ if node.plies_left <= SHORT_LIMIT => None,
            Outcome::Win => Some(TABLE_WIN - node.ply as i32),
            Outcome::Loss => Some(node.ply as i32 - TABLE_WIN),
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node) -> i32 {
        let error = self.shared.handicap.map_or(0, |handicap| handicap.error(node.key));
        (self.evaluator.evaluate(&node.position) + error).clamp(1 - DECISIVE, DECISIVE - 1)
    }
}
