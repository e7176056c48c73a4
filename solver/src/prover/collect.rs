//! Empties a full graph of all but the nodes that have taken most work.

use std::collections::HashSet;

use damka_endgame::ProofNode;
use damka_words::Result;

use super::search::Prover;
use crate::budget::SharedSpend;
use crate::certificate::Sink;
use crate::claim::Claim;
use crate::graph::{Entry, Key, Standing};
use crate::state::State;

/// Old lemmas, and the other nodes that are kept, may each fill this share of the graph.
const KEPT_ONE_IN: usize = 32;

/// A lemma takes 32 bytes of a certificate, so a smaller one is better proved again.
const LEAST_KEPT_WORK: f32 = 4000.0;

/// A node that is kept.
pub(crate) type Kept = (Claim, ProofNode, Entry);

impl Prover<'_> {
    /// Makes room if the graph is full. `roots` are all that is being proved.
    pub(crate) fn make_room(
        &mut self,
        roots: &[(Claim, ProofNode)],
        sink: Sink,
        spend: SharedSpend,
    ) -> Result<()> {
        if self.has_room() {
            return Ok(());
        }
        self.has_collected = true;
        let most = self.graph.capacity() / KEPT_ONE_IN;
        let kept = self.harvest(roots, LEAST_KEPT_WORK.min(most as f32), sink, spend)?;
        self.keep_only(kept, most);
        Ok(())
    }

    /// The roots, and the nodes under them that have taken `least_work`, or more if those are too
    /// many. The proved ones are checked, and `sink` gets their parts.
    pub(crate) fn harvest(
        &mut self,
        roots: &[(Claim, ProofNode)],
        mut least_work: f32,
        sink: Sink,
        spend: SharedSpend,
    ) -> Result<Vec<Kept>> {
        let most = self.graph.capacity() / KEPT_ONE_IN + roots.len();
        let kept = loop {
            match self.largest(roots, least_work, most) {
                Some(kept) => break kept,
                None => least_work = 2.0 * least_work.max(1.0),
            }
        };
        for claim in Claim::ALL {
            let is_new = |(own, node, entry): &&Kept| {
                *own == claim && entry.standing.plies().is_some() && !self.is_lemma(claim, node)
            };
            let roots =
                Vec::from_iter(kept.iter().filter(is_new).map(|(_, node, _)| State::of(node)));
            if !roots.is_empty() {
                sink(
                    &self.certify(claim, roots, &self.context.problem.repeated, spend)?.to_bytes(),
                )?;
            }
        }
        Ok(kept)
    }

    /// The roots and the nodes under them that have taken `least_work`, unless there are too many.
    fn largest(
        &mut self,
        roots: &[(Claim, ProofNode)],
        least_work: f32,
        most: usize,
    ) -> Option<Vec<Kept>> {
        let mut kept = Vec::new();
        let root_keys: HashSet<u64> =
            roots.iter().map(|(claim, root)| Key::of(*claim, root).bits).collect();
        let mut seen = HashSet::new();
        let mut unvisited = roots.to_vec();
        while let Some((claim, node)) = unvisited.pop() {
            let key = Key::of(claim, &node);
            let Some(entry) = self.graph.get_under(key, node.deadline) else { continue };
            let is_proved = entry.standing.plies().is_some();
            let key = if is_proved { key } else { key.under(node.deadline) };
            let is_root = root_keys.contains(&Key::of(claim, &node).bits);
            if !seen.insert(key.bits) {
                continue;
            }
            // A proved OR node is found again at once, by the child that proves it.
            let is_chosen = is_proved && node.position.turn() == claim.side;
            let mut has_heir = false;
            if entry.standing != Standing::Disproved && !self.is_lemma(claim, &node) {
                for (_, child) in self.children(claim, &node) {
                    if child.work >= least_work && (!is_chosen || child.place == entry.choice) {
                        unvisited.push((claim, child.node));
                        has_heir = true;
                    }
                }
            }
            if !(is_chosen && has_heir) || is_root {
                kept.push((claim, node, entry));
            }
            if kept.len() > most {
                return None;
            }
        }
        Some(kept)
    }

    fn keep_only(&mut self, kept: Vec<Kept>, most_lemmas: usize) {
        let mut lemmas: Vec<Kept> = Vec::new();
        for (claim, old) in Claim::ALL.into_iter().zip(&self.lemmas) {
            lemmas.extend(old.iter().map(|(state, &entry)| (claim, state.node(), entry)));
        }
        // The states break ties, so that one thread always keeps the same ones.
        lemmas.sort_by_cached_key(|(claim, node, entry)| {
            (std::cmp::Reverse(entry.work as u64), claim.number(), State::of(node))
        });
        lemmas.truncate(most_lemmas);
        self.clear();
        for (claim, node, entry) in kept.into_iter().chain(lemmas) {
            self.remember(claim, &node, entry);
        }
    }
}
