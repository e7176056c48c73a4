//! Move ordering: the hash move first, and then the others by merit.

use damka_board::Move;
use smallvec::SmallVec;

use super::history::{History, MAX_COUNT};
use super::node::{Choice, Node};

/// A sort key is a move's merit with its index in these low bits, so that one maximum finds both.
const INDEX_BITS: u32 = 12;
/// The sort key of a move that has been handed out.
const PICKED: i32 = i32::MIN;
/// The merit of capturing a man. A king counts as three.
const MERIT_PER_MAN: i32 = MAX_COUNT;
const CROWNING_MERIT: i32 = History::MAX_MERIT;

#[derive(Clone, Copy)]
pub(super) struct Pick {
    /// Its index among the generated moves.
    pub(super) index: usize,
    /// How promising it is, on the history's scale.
    pub(super) merit: i32,
    /// How many moves come before it in the order.
    pub(super) rank: usize,
}

/// Hands out a node's moves one at a time. The hash move often ends the node by itself, so the
/// others are rated only when they are needed.
pub(super) struct Picker {
    hash_move: Option<usize>,
    picks: usize,
    /// One for each move, or none before they are rated.
    sort_keys: SmallVec<[i32; 96]>,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(choice: &Choice) -> Self {
        Self { hash_move: choice.hash_move(), picks: 0, sort_keys: SmallVec::new() }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, choice: &Choice, history: &History) -> Option<Pick> {
        let rank = self.picks;
        self.picks += 1;
        if rank >= choice.moves.len() {
            return None;
        }
        if rank == 0
            && let Some(index) = self.hash_move
        {
            return Some(Pick { index, merit: History::MAX_MERIT, rank });
        }
        if self.sort_keys.is_empty() {
            self.rate_moves(choice, history);
        }
        let best_key = self.sort_keys.iter().fold(PICKED, |best, &key| best.max(key));
        let index = (best_key & ((1 << INDEX_BITS) - 1)) as usize;
        self.sort_keys[index] = PICKED;
        Some(Pick { index, merit: best_key >> INDEX_BITS, rank })
    }

    #[inline(always)]
    fn rate_moves(&mut self, choice: &Choice, history: &History) {
        for (index, &mv) in choice.moves.iter().enumerate() {
            let key = merit(choice.node, mv, history) << INDEX_BITS | index as i32;
            self.sort_keys.push(if Some(index) == self.hash_move { PICKED } else { key });
        }
    }
}

/// Captures go by what they take, and quiet moves by their history. Crowning adds to both.
#[inline(always)]
fn merit(node: &Node, mv: Move, history: &History) -> i32 {
    let base = if mv.is_capture() {
        let victims = mv.captured_bits();
        let kings = victims & node.position.kings();
        (victims.count() + 2 * kings.count()) as i32 * MERIT_PER_MAN
    } else {
        history.merit(&node.position, node.recent_moves, mv)
    };
    base + i32::from(mv.crowns()) * CROWNING_MERIT
}
