//! Builds a book by drop-out expansion.
//!
//! A book is a graph of positions. A leaf has its score from a search. To expand a leaf is to add
//! the position after each of its moves as a new leaf. Scores are then backed up by negamax.
//!
//! Drop-out expansion chooses the leaves to expand. A line costs the score that its moves lose
//! against the best ones, plus a little for each ply, and the leaf with the cheapest line comes
//! first. So good lines grow deep, and a line with a bad move soon drops out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use damka_board::{Game, Position};
use damka_engine::{Engine, Limits};
use damka_words::Result;
use rayon::prelude::*;

use crate::book::{Book, Node, children};

/// What a ply adds to the cost of a line, in hundredths of a man. More makes a book wider, and
/// less makes it deeper.
const PLY_COST: i32 = 3;
/// The positions that are expanded between two back-ups.
const BATCH_SIZE: usize = 32;
/// No book goes deeper, which also bounds the recursion.
const MAX_PLIES: usize = 60;
const HASH_MEGABYTES: usize = 4;
/// The score of a side that has no move, in hundredths of a man.
const LOST: i16 = -10_000;

/// Adds to a book a batch at a time, so that it can be saved in between.
///
/// ```
/// use damka_board::Variant;
/// use damka_openings::{Book, Builder};
///
/// let mut builder = Builder::new(Book::new(Variant::Pool), 100);
/// while builder.grow(5)? {}
/// assert_eq!(builder.book().positions(), 5);
/// # Ok::<(), damka_words::Error>(())
/// ```
pub struct Builder {
    book: Book,
    /// The positions that the book has to cover, the start among them.
    seeds: Vec<Position>,
}

impl Builder {
    /// Goes on from `book`, searching `nodes` for each new position.
    pub fn new(mut book: Book, nodes: u64) -> Self {
        book.nodes = nodes;
        Self { seeds: vec![Position::start(book.variant())], book }
    }

    /// Makes the book cover the first `plies` of `game`.
    pub fn seed(&mut self, game: &Game, plies: usize) {
        self.seeds.extend(game.positions().iter().take(plies.min(MAX_PLIES) + 1));
    }

    /// The book so far.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Expands one batch on the current rayon pool: the seeds first, and then the cheapest leaves
    /// until the book has `positions`. False if there was nothing left to do.
    pub fn grow(&mut self, positions: usize) -> Result<bool> {
        let mut batch = self.unexpanded_seeds();
        if batch.is_empty() {
            let missing = positions.saturating_sub(self.book.positions());
            batch = self.cheapest_leaves(missing.min(BATCH_SIZE));
        }
        self.expand(&batch)?;
        let mut backed_up = HashSet::new();
        for seed in self.seeds.clone() {
            self.back_up(&seed, &mut backed_up);
        }
        Ok(!batch.is_empty())
    }

    fn unexpanded_seeds(&self) -> Vec<Position> {
        let mut seen = HashSet::new();
        let seeds = self.seeds.iter().filter(|seed| seen.insert(*seed) && self.can_expand(seed));
        seeds.take(BATCH_SIZE).copied().collect()
    }

    /// Walks the book from the start, cheapest line first, until it has met `wanted` leaves.
    fn cheapest_leaves(&self, wanted: usize) -> Vec<Position> {
        let start = Position::start(self.book.variant());
        // Each line's last position and length. The queue has its cost and its index here, so of
        // two lines that cost the same, the one found first comes first.
        let mut ends = vec![(start, 0)];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let mut visited = HashSet::new();
        let mut leaves = Vec::new();
        while leaves.len() < wanted
            && let Some(Reverse((cost, index))) = queue.pop()
        {
            let (position, plies) = ends[index];
            if plies >= MAX_PLIES || !visited.insert(position) {
                continue;
            }
            if self.can_expand(&position) {
                leaves.push(position);
            }
            let moves = self.book.moves(&position);
            // A forced move does not widen the book, so it is free.
            let ply_cost = if moves.len() > 1 { PLY_COST } else { 0 };
            for book_move in &moves {
                let loss = moves[0].score.hundredths() - book_move.score.hundredths();
                queue.push(Reverse((cost + loss + ply_cost, ends.len())));
                ends.push((position.after(book_move.mv), plies + 1));
            }
        }
        leaves
    }

    /// The positions of `batch` have no score until they are backed up.
    fn expand(&mut self, batch: &[Position]) -> Result<()> {
        let mut new_leaves = BTreeMap::new();
        for child in batch.iter().flat_map(|position| self.children(position)) {
            if !self.book.graph.contains_key(&child.key()) {
                new_leaves.insert(child.key(), child);
            }
        }
        let searched: Result<Vec<(u64, Node)>> = new_leaves
            .into_par_iter()
            .map(|(key, position)| Ok((key, self.search_leaf(position)?)))
            .collect();
        self.book.graph.extend(searched?);
        for position in batch {
            self.book.graph.insert(position.key(), Node { score: 0, expanded: true });
        }
        Ok(())
    }

    /// Each search has a new engine, so that the book does not depend on their order.
    fn search_leaf(&self, position: Position) -> Result<Node> {
        let game = Game::from_position(self.book.variant(), position);
        let mut engine = Engine::new(1, HASH_MEGABYTES)?;
        let report = engine.search(&game, &Limits::nodes(self.book.nodes));
        let score = report.lines.first().map_or(LOST, |best| best.score.hundredths() as i16);
        Ok(Node { score, expanded: false })
    }

    /// Gives each expanded position from `position` on the score of its best move.
    fn back_up(&mut self, position: &Position, backed_up: &mut HashSet<u64>) {
        let has_children = self.book.is_expanded(position) && !has_king(position);
        if !has_children || !backed_up.insert(position.key()) {
            return;
        }
        for child in self.children(position) {
            self.back_up(&child, backed_up);
        }
        if let Some(best) = self.book.moves(position).first() {
            let score = best.score.hundredths() as i16;
            self.book.graph.insert(position.key(), Node { score, expanded: true });
        }
    }

    fn can_expand(&self, position: &Position) -> bool {
        !has_king(position)
            && !self.book.is_expanded(position)
            && !self.children(position).is_empty()
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        children(self.book.variant(), position)
    }
}

/// A book ends where a king appears. Without kings no position can recur, so it has no cycles.
fn has_king(position: &Position) -> bool {
    !position.kings().is_empty()
}
