//! Tarjan's stack, for the cycles in the proof of a draw.
//!
//! A line that runs back into a node which is still being proved does the claimant no harm. So that
//! node counts as proved, and what rests on it waits here until it really is. Nothing that is
//! stored in the graph then depends on the path to it.

use nohash_hasher::IntMap;

use crate::graph::Key;

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub(super) key: Key,
    pub(super) choice: u8,
    pub(super) work: f32,
}

#[derive(Default)]
pub(super) struct Pending {
    stack: Vec<Waiting>,
    places: IntMap<u64, u32>,
}

impl Pending {
    pub(super) fn len(&self) -> u32 {
        self.stack.len() as u32
    }

    #[inline(always)]
    pub(super) fn place_of(&self, key: Key) -> Option<u32> {
        if self.stack.is_empty() {
            return None;
        }
        self.places.get(&key.bits).copied().filter(|&place| self.stack[place as usize].key == key)
    }

    pub(super) fn push(&mut self, key: Key) {
        self.places.insert(key.bits, self.len());
        self.stack.push(Waiting { key, choice: 0, work: 0.0 });
    }

    pub(super) fn set(&mut self, place: u32, waiting: Waiting) {
        self.stack[place as usize] = waiting;
    }

    /// Takes out the node at `place`, and gives those after it, which are taken out too.
    pub(super) fn close(&mut self, place: u32) -> impl Iterator<Item = Waiting> {
        let place = place as usize;
        for waiting in &self.stack[place..] {
            self.places.remove(&waiting.key.bits);
        }
        self.stack.drain(place..).skip(1)
    }
}
