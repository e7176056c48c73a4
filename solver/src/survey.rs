//! Measures what proofs cost, to train the cost networks.
//!
//! A node's label is the size of its proof if that stood alone. The work that it happened to take
//! would teach that wandering kings are cheap, since all but the first of their positions are found
//! nearly proved. Proofs overlap, so their sizes are counted with min-hash sketches.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use damka_board::raw::{has_capture, split_mix};
use damka_board::{Game, Position, Variant, with_rules};
use damka_endgame::{ProofNode, Tables};
use damka_engine::Signals;
use nohash_hasher::IntMap;

use crate::budget::{Budget, SolveLimits};
use crate::certificate::Problem;
use crate::claim::Claim;
use crate::context::Context;
use crate::graph::{Key, Standing};
use crate::guides::Guides;
use crate::pool::Pool;
use crate::prover::{Allowance, Child, Log, Prover, Task};
use crate::scheduler::{Attempt, race_while_there_is_room};

/// With this many, a size is right to about a quarter.
const REGISTERS: usize = 16;
/// The share of a leaf's proof that no other leaf has: with no opposing king, with one, and with
/// kings on both sides. With these, the learnt costs of large proofs come out near their sizes.
const OWN_SHARES: [f32; 3] = [0.62, 0.25, 0.075];
/// So much of a leaf's cost is always its own.
const OWN_COST: f32 = 10.0;
/// A false claim counts as this many times its work, and as at least so much work.
const DISPROVED_FACTOR: f32 = 30.0;
const LEAST_DISPROVED_WORK: f32 = 100.0;
/// The cost of a leaf that has captures due, unless the floor is higher.
const MOST_CAPTURE_COST: f32 = 30.0;
/// Sketches go round cycles in further passes, until fewer than one link in so many changes one.
const MOST_PASSES: usize = 8;
const CHANGES_ONE_IN: usize = 200;
const GRAPH_BYTES: usize = 1 << 30;

/// Runs the prover on one thread, and reports on its proofs.
pub struct Surveyor<'a> {
    prover: Prover<'a>,
}

/// What one run has measured. Its positions have no capture due.
#[derive(Default)]
pub struct Survey {
    /// The nodes that it has expanded, with the sizes of their proofs.
    pub sizes: Vec<(Position, f32)>,
    /// The leaves that it has taken as proved, with their costs.
    pub leaves: Vec<(Position, f32)>,
}

impl Surveyor<'_> {
    /// Lends a surveyor to `work`. Chance changes each cost's logarithm by up to `noise`.
    pub fn with<T>(
        variant: Variant,
        tables: &Arc<Tables>,
        guides: &Guides,
        noise: f32,
        work: impl FnOnce(&mut Surveyor) -> T,
    ) -> T {
        let problem = Problem::of(&Game::new(variant));
        let context =
            Context { problem, tables: Some(tables), guides: guides.clone(), pool: Pool::new(1) };
        let mut prover = Prover::new(&context, GRAPH_BYTES);
        prover.scratches[0].estimator.noise = noise;
        // A run has too few nodes for them.
        prover.allow_audits(Allowance::NONE);
        work(&mut Surveyor { prover })
    }

    /// By the cost network alone.
    pub fn guess(&mut self, claim: Claim, position: Position) -> f32 {
        self.prover.learnt_cost(claim, &position)
    }

    /// Works for up to `nodes` on the proof's top, down to the leaves that cost less than `floor`.
    /// `position` must be in play.
    pub fn survey(&mut self, claim: Claim, position: Position, floor: f32, nodes: u64) -> Survey {
        let root = claim.root(&Game::from_position(self.prover.context.variant(), position));
        self.prover.clear();
        self.prover.scratches[0].log = Some(Log::default());
        let (signals, spent) = (Signals::default(), AtomicU64::new(0));
        let budget = Budget::start(SolveLimits::ENDLESS, &signals, &spent).part(nodes);
        let attempts = &mut [Attempt::new(Task { floor, ..Task::new(claim, root) })];
        race_while_there_is_room(&mut self.prover, attempts, budget);
        let log = self.prover.scratches[0].log.take().unwrap_or_default();

        let leaves = log.assumed.iter().map(|(_, leaf)| (leaf.key.bits, leaf.cost())).collect();
        let mut sizer = Sizer {
            prover: &mut self.prover,
            claim,
            floor,
            leaves,
            places: IntMap::default(),
            nodes: Vec::new(),
            links: Vec::new(),
        };
        // The moves that were given up need labels too, or they would be tried for ever.
        let left = log.left.values().map(|(_, it)| it);
        for child in left.filter(|it| it.plies == 0 || it.standing.plies().is_none()) {
            sizer.add_all_from(child);
        }
        let leaves = log.assumed.iter().map(|(_, it)| it).filter(|leaf| sizer.is_quiet(&leaf.node));
        Survey {
            leaves: leaves.map(|leaf| (leaf.node.position, leaf.cost())).collect(),
            sizes: sizer.sizes(),
        }
    }
}

/// The least of random numbers, of which each node has drawn one for each register. The more weight
/// the nodes have, the smaller those are.
#[derive(Clone, Copy, PartialEq)]
struct Sketch([f32; REGISTERS]);

impl Sketch {
    fn of(key: Key, weight: f32) -> Self {
        Self(std::array::from_fn(|register| {
            let random = split_mix(key.bits.wrapping_add(register as u64));
            let uniform = ((random >> 40) as f32 + 0.5) / (1 << 24) as f32;
            -uniform.ln() / weight
        }))
    }

    /// Leaves overlap: together they count as the dearest, or as a share of each if that is more.
    fn of_leaf(key: Key, cost: f32, own_share: f32) -> Self {
        let own = Self::of(key, (cost * own_share).max(cost.min(OWN_COST)));
        own.with(Self([1.0 / cost; REGISTERS]))
    }

    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|register| self.0[register].min(other.0[register])))
    }

    fn weight(self) -> f32 {
        (REGISTERS as f32 - 0.5) / self.0.iter().sum::<f32>()
    }
}

/// The proofs in the graph, with their links.
struct Sizer<'p, 'a> {
    prover: &'p mut Prover<'a>,
    claim: Claim,
    floor: f32,
    /// By key, the costs of those that were taken as proved.
    leaves: IntMap<u64, f32>,
    places: IntMap<u64, usize>,
    /// With the positions that get a label.
    nodes: Vec<(Sketch, Option<Position>)>,
    /// From parent to child. A parent's come before its children's.
    links: Vec<(usize, usize)>,
}

impl Sizer<'_, '_> {
    fn add_all_from(&mut self, start: &Child) {
        let mut unvisited = vec![(None, *start)];
        while let Some((parent, child)) = unvisited.pop() {
            let count = self.nodes.len();
            let place = *self.places.entry(child.key.bits).or_insert(count);
            self.links.extend(parent.map(|parent| (parent, place)));
            if place == count {
                unvisited.extend(self.add(&child).map(|next| (Some(place), next)));
            }
        }
    }

    /// Gives the children that its proof goes on to.
    fn add(&mut self, own: &Child) -> impl Iterator<Item = Child> + use<> {
        let Child { node, key, .. } = *own;
        let label = self.is_quiet(&node).then_some(node.position);
        let entry = self.prover.entry(self.claim, &node);
        let leaf_cost = self
            .leaves
            .get(&key.bits)
            .copied()
            .or((entry.is_none() && own.standing.is_open()).then(|| own.cost()));
        let mut children = Vec::new();
        if let Some(cost) = leaf_cost {
            let sketch = self.leaf(own, cost);
            self.nodes.push((sketch, None));
        } else if entry.map_or(own.standing, |it| it.standing) == Standing::Disproved {
            let cost = DISPROVED_FACTOR * own.work.max(LEAST_DISPROVED_WORK);
            self.nodes.push((Sketch::of_leaf(key, cost, OWN_SHARES[0]), label));
        } else {
            children.extend(
                self.prover.children(self.claim, &node).into_iter().map(|(_, child)| child),
            );
            self.nodes.push((Sketch::of(key, children.len() as f32 + 1.0), label));
            if node.position.turn() == self.claim.side {
                children.retain(|child| entry.is_some_and(|entry| entry.choice == child.place));
            }
            children.retain(|child| !child.is_leaf);
        }
        children.into_iter()
    }

    /// The risk that the claim is false is left out of its cost, or it would pile up from one round of
    /// training to the next.
    fn leaf(&mut self, own: &Child, cost: f32) -> Sketch {
        let position = own.node.position;
        let cost = if !self.is_quiet(&own.node) {
            cost.min(self.floor.max(MOST_CAPTURE_COST))
        } else if self.prover.context.goal(self.claim).is_in_tables(&position) {
            cost
        } else {
            self.prover.learnt_cost(self.claim, &position)
        };
        let seen = if position.turn() == self.claim.side { position } else { position.passed() };
        let has_king = [seen.own(), seen.opponent()].map(|side| side.intersects(seen.kings()));
        let own_share = match has_king {
            [_, false] => OWN_SHARES[0],
            [false, true] => OWN_SHARES[1],
            [true, true] => OWN_SHARES[2],
        };
        Sketch::of_leaf(own.key, cost.max(1.0), own_share)
    }

    fn is_quiet(&self, node: &ProofNode) -> bool {
        !with_rules!(self.prover.context.variant(), R => has_capture::<R>(&node.position))
    }

    fn sizes(mut self) -> Vec<(Position, f32)> {
        for _ in 0..MOST_PASSES {
            let mut changes = 0;
            for &(parent, child) in self.links.iter().rev() {
                let joined = self.nodes[parent].0.with(self.nodes[child].0);
                changes +=
                    usize::from(std::mem::replace(&mut self.nodes[parent].0, joined) != joined);
            }
            if changes * CHANGES_ONE_IN <= self.links.len() {
                break;
            }
        }
        self.nodes
            .into_iter()
            .filter_map(|(sketch, position)| Some((position?, sketch.weight())))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sketch_counts_each_node_once_by_its_weight() {
        let claim = Claim::ALL[0];
        let key = Key::of(claim, &claim.root(&Game::new(Variant::Russian)));
        let sketch = |number: u16| Sketch::of(key.under(number), 3.0);
        let union =
            |numbers: std::ops::Range<u16>| numbers.map(sketch).reduce(Sketch::with).unwrap();
        let weights = (0..50).map(|set| {
            union(100 * set..100 * set + 70).with(union(100 * set + 30..100 * set + 100)).weight()
        });
        let mean = weights.sum::<f32>() / 50.0;
        assert!((270.0..340.0).contains(&mean), "{mean}");
    }
}
