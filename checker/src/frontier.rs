//! The states that wait in a part, handed out in the order of its stages and rounds.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::certificate::OUT_OF_MEMORY;
use crate::state::Key;

/// A key, and room for its copy while a list grows, is filtered or is merged.
const STATE_BYTES: u64 = 32;
/// Below this many bytes, duplicates are left until their round.
const LITTLE_MEMORY: u64 = 128 << 20;

#[derive(Default)]
pub(crate) struct Frontier {
    /// By stage. The last list is that of the current stage.
    waiting: Vec<Vec<Key>>,
    /// The current stage's earlier rounds as sorted runs, each over twice as long as the next.
    taken: Vec<Vec<Key>>,
    next_clean_up: u64,
}

impl Frontier {
    pub(crate) fn add(&mut self, stage: usize, keys: &[Key]) {
        self.waiting.resize_with(self.waiting.len().max(stage + 1), Vec::new);
        self.waiting[stage].extend_from_slice(keys);
    }

    /// Ends a round, and returns the next one with its stage.
    pub(crate) fn next_round(&mut self, mut finished: Vec<Key>) -> Option<(usize, Vec<Key>)> {
        if !finished.is_empty() && !self.waiting.last()?.is_empty() {
            while let Some(run) = self.taken.pop_if(|run| run.len() <= 2 * finished.len()) {
                finished.extend(run);
                finished.par_sort(); // The stable sort finds the two runs, and merges them.
            }
            self.taken.push(finished);
        }
        loop {
            let mut round = std::mem::take(self.waiting.last_mut()?);
            sort_and_dedup(&mut round);
            let is_new = |key: &Key| self.taken.iter().all(|run| run.binary_search(key).is_err());
            if !self.taken.is_empty() {
                round = round.into_par_iter().with_min_len(1024).filter(is_new).collect();
            }
            if !round.is_empty() {
                return Some((self.waiting.len() - 1, round));
            }
            self.waiting.pop();
            self.taken.clear();
        }
    }

    /// Drops duplicates whenever the bytes in use have doubled, and fails if too many remain.
    pub(crate) fn clean_up(&mut self, round: &[Key], memory: u64) -> Result<()> {
        if self.bytes(round) > self.next_clean_up.max(LITTLE_MEMORY).min(memory) {
            self.waiting.iter_mut().for_each(sort_and_dedup);
            // With less to spare, the sorting would never stop.
            ensure!(self.bytes(round) <= memory - memory / 8, OUT_OF_MEMORY);
            self.next_clean_up = 2 * self.bytes(round);
        }
        Ok(())
    }

    fn bytes(&self, round: &[Key]) -> u64 {
        let states: usize = self.waiting.iter().chain(&self.taken).map(Vec::len).sum();
        (states + round.len()) as u64 * STATE_BYTES
    }
}

fn sort_and_dedup(keys: &mut Vec<Key>) {
    keys.par_sort_unstable();
    keys.dedup();
    keys.shrink_to_fit();
}
