//! What a prover knows of the nodes that it has expanded.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::memory::Share;

/// An entry's `plies` until it is proved.
const UNPROVED: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// How hard a proof looked at the last visit.
    pub(super) cost: f32,
    /// The number of that visit.
    pub(super) visit: u32,
    /// The longest line of the proof of a win. Any other proof has 0.
    plies: u16,
    /// The claim is false with a deadline under this.
    least_deadline: u16,
    /// It is false with any deadline or none.
    is_false: bool,
    /// The index of the claimant's move in the proof.
    proving_move: u8,
    /// The index of the move that was last tried.
    pub(super) tried_move: u8,
}

impl Entry {
    pub(super) const NEW: Self = Self {
        cost: 0.0,
        visit: 0,
        plies: UNPROVED,
        least_deadline: 0,
        is_false: false,
        proving_move: 0,
        tried_move: u8::MAX,
    };

    pub(super) fn proof_within(&self, deadline: u16) -> Option<u16> {
        (self.plies != UNPROVED && self.plies <= deadline).then_some(self.plies)
    }

    pub(super) fn fails_within(&self, deadline: u16) -> bool {
        self.is_false || deadline < self.least_deadline
    }

    pub(super) fn proving_move(&self) -> Option<usize> {
        (self.plies != UNPROVED).then_some(self.proving_move.into())
    }

    /// By the move that was last tried. A proof replaces only a longer one.
    pub(super) fn prove(&mut self, plies: u16) {
        self.plies = plies;
        self.proving_move = self.tried_move;
    }

    pub(super) fn refute(&mut self, deadline: u16) {
        match deadline.checked_add(1) {
            Some(least) => self.least_deadline = least,
            None => self.is_false = true,
        }
    }
}

/// The keys are random already.
#[derive(Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one number");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) struct Graph<'a> {
    entries: HashMap<u64, Entry, BuildHasherDefault<KeyHasher>>,
    memory: Share<'a>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(memory: Share<'a>) -> Self {
        Self { entries: HashMap::default(), memory }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<&Entry> {
        self.entries.get(&key)
    }

    /// `None` if it is new and there is no memory for it.
    #[inline(always)]
    pub(super) fn entry(&mut self, key: u64) -> Option<&mut Entry> {
        if !self.memory.makes_room_in_map(&mut self.entries) {
            return self.entries.get_mut(&key);
        }
        Some(self.entries.entry(key).or_insert(Entry::NEW))
    }
}
