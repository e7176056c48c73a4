//! All that lasts from one dive to the next.

use std::collections::HashMap;

use damka_board::raw::Portable;
use damka_board::{Move, Position, with_rules};
use damka_endgame::{BlockCache, ProofNode};
use damka_engine::Engine;

use super::assess::{Assessor, Scratch};
use super::audit::Allowance;
use super::busy::Busy;
use super::child::{Child, list_moves};
use super::dive::Shared;
use super::task::Task;
use crate::budget::Spend;
use crate::claim::Claim;
use crate::context::Context;
use crate::goal::Ruling;
use crate::graph::{Entry, Graph, Key, Standing};
use crate::state::State;

/// The graph's share of the memory. The rest is for its growth, and for the walk that checks a proof.
const GRAPH_SHARE: f64 = 0.65;

pub(crate) struct Prover<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(super) graph: Graph,
    /// By a claim's number, the states that the graph has as proved with nothing under them.
    pub(super) lemmas: [HashMap<State, Entry>; Claim::ALL.len()],
    /// Its transposition table may have a win, which shows the way under a deadline.
    pub(crate) hints: Option<Engine>,
    /// It has had to forget some of its work.
    pub(crate) has_collected: bool,
    busy: Option<Busy>,
    /// One of each for each thread.
    pub(crate) scratches: Vec<Scratch<'a>>,
    pub(super) walk_caches: Vec<BlockCache>,
}

/// One thread's way into the graph.
pub(crate) struct Diver<'d, 'a> {
    shared: Shared<'d>,
    scratch: &'d mut Scratch<'a>,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(context: &'a Context<'a>, bytes: usize) -> Self {
        let threads = 0..context.pool.threads();
        Self {
            context,
            graph: Graph::new((bytes as f64 * GRAPH_SHARE) as usize),
            lemmas: Default::default(),
            hints: None,
            has_collected: false,
            busy: (threads.len() > 1).then(Busy::default),
            scratches: threads.clone().map(|_| Scratch::new(context)).collect(),
            walk_caches: threads.map(|_| BlockCache::default()).collect(),
        }
    }

    /// Each thread gets `allowance`.
    pub(crate) fn allow_audits(&mut self, allowance: Allowance) {
        self.scratches.iter_mut().for_each(|scratch| scratch.auditor.allowance = allowance);
    }

    /// Runs `work` on every thread. It must return once [`Diver::is_full`].
    pub(crate) fn each_thread(&mut self, work: impl Fn(&mut Diver) + Sync) {
        let Self { context, graph, hints, busy, .. } = self;
        let shared = Shared { context, graph, busy: busy.as_ref(), hints: hints.as_ref() };
        context.pool.each(&mut self.scratches, |scratch| work(&mut Diver { shared, scratch }));
    }

    pub(crate) fn entry(&self, claim: Claim, node: &ProofNode) -> Option<Entry> {
        self.graph.get(Key::of(claim, node))
    }

    /// The longest line of the proof that the graph has for `node`.
    pub(crate) fn proved_plies(&self, claim: Claim, node: &ProofNode) -> Option<u16> {
        self.entry(claim, node)?.standing.plies()
    }

    /// Each move of `node`, which is in play, with what is known of it.
    pub(crate) fn children(&mut self, claim: Claim, node: &ProofNode) -> Vec<(Move, Child)> {
        let mut assessor = Assessor::new(
            Portable,
            self.context.goal(claim),
            &self.graph,
            None,
            &mut self.scratches[0],
        );
        with_rules!(self.context.variant(), R => {
            let mut moves = Default::default();
            list_moves::<R>(node, node.position.turn() == claim.side, &mut moves);
            let assess = |(place, &mv)| {
                (mv, assessor.assess::<R>(claim.child::<R>(node, mv), place as u8, &mut 0))
            };
            moves.iter().enumerate().map(assess).collect()
        })
    }

    /// Whether the rules or the tables settle `node`.
    pub(crate) fn is_leaf(&mut self, claim: Claim, node: &ProofNode) -> bool {
        let (goal, cache) = (self.context.goal(claim), &mut self.walk_caches[0]);
        let ruling = with_rules!(self.context.variant(), R => goal.ruling::<R>(node, cache));
        matches!(ruling, Ruling::Holds { .. } | Ruling::Fails)
    }

    /// The cost of a claim that is true, by the networks alone.
    pub(crate) fn learnt_cost(&mut self, claim: Claim, position: &Position) -> f32 {
        self.scratches[0].estimator.learnt(&self.context.goal(claim), position).exp()
    }

    /// Adds what is known from elsewhere, as far as there is room. A proved state becomes a lemma.
    pub(crate) fn remember(&mut self, claim: Claim, node: &ProofNode, entry: Entry) {
        if self.graph.is_full() {
            self.graph.grow(&self.context.pool);
        }
        if self.graph.reserve(1) == 0 {
            return;
        }
        let key = Key::of(claim, node);
        if let Standing::Proved { .. } = entry.standing {
            self.graph.put(key, entry);
            self.add_lemma(claim, node, entry);
        } else {
            self.graph.put(key.under(node.deadline), entry);
        }
    }

    pub(crate) fn add_lemma(&mut self, claim: Claim, node: &ProofNode, entry: Entry) {
        self.lemmas[claim.number()].insert(State::of(node), entry);
    }

    pub(crate) fn is_lemma(&self, claim: Claim, node: &ProofNode) -> bool {
        self.lemmas[claim.number()].contains_key(&State::of(node))
    }

    /// Grows the graph if it is full, and gives whether it then has room.
    pub(crate) fn has_room(&mut self) -> bool {
        !self.graph.is_full() || self.graph.grow(&self.context.pool)
    }

    /// Forgets every node.
    pub(crate) fn clear(&mut self) {
        self.graph.clear();
        self.lemmas = Default::default();
    }
}

impl Diver<'_, '_> {
    /// Works on `task` until it is settled or given up, `spend` says no, or the graph is full. Gives
    /// the root as it then stands.
    pub(crate) fn dive(&mut self, task: Task, spend: Spend) -> Child {
        self.shared.dive(task, self.scratch, spend)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.shared.graph.is_full()
    }
}
