//! Finds repetitions. Inside the search the second occurrence of a position is scored as a draw:
//! whoever could repeat it once can do so again.

use damka_board::Game;

use super::node::Node;
use crate::depth::Ply;

/// Stands for a position that is not drawn by coming again.
const NO_KEY: u64 = 0;
/// Both sides have to move there and back.
const SHORTEST_CYCLE: usize = 4;

/// The keys of the game's positions before the root, and then of the line being searched.
pub(super) struct KeyStack {
    keys: Vec<u64>,
    root_index: usize,
}

impl KeyStack {
    pub(super) fn new(game: &Game) -> Self {
        // Before the root the real rule applies: only a third occurrence is a draw.
        let earlier = game.repeatable();
        let repeated = game.repeated_positions();
        let key_of = |position| if repeated.contains(position) { position.key() } else { NO_KEY };
        let mut keys: Vec<u64> = earlier.iter().map(key_of).collect();
        keys.push(game.position().key());
        keys.resize(keys.len() + Ply::MAX.index(), NO_KEY);
        Self { keys, root_index: earlier.len() }
    }

    /// Makes `node` the end of the line being searched.
    #[inline(always)]
    pub(super) fn record(&mut self, node: &Node) {
        self.keys[self.root_index + node.ply.index()] = node.key;
    }

    #[inline(always)]
    pub(super) fn is_repetition(&self, node: &Node) -> bool {
        let index = self.root_index + node.ply.index();
        let mut plies_back = SHORTEST_CYCLE;
        while plies_back <= node.reversible_plies() {
            if self.keys[index - plies_back] == node.key {
                return true;
            }
            // The same side has to be on the move.
            plies_back += 2;
        }
        false
    }
}
