//! Looks for the proof of one claim, by a best-first search of an AND/OR graph.
//!
//! Each node has a proof number, its cost: the least of its children's at an OR node, where the
//! claimant moves, and their sum at an AND node. A leaf's cost is a guess by the engine's network.
//!
//! The search goes in sweeps, as in ILAO*. A sweep walks the cheapest unfinished proof depth first,
//! expands each leaf a little, and backs up the costs. It visits a node only once.
//!
//! A cycle is no flaw in the proof of a draw. Its nodes wait until Tarjan's algorithm has found
//! their whole strongly connected component, and are proved together if that has no open leaf. So
//! nothing that is stored depends on the path to it.

mod estimate;
mod frame;
mod sweep;
mod vertex;

use damka_board::raw::Counters;
use damka_board::{Game, Move, Position, Variant};
use damka_endgame::ProofNode;
use damka_words::phrase;
use estimate::Estimator;
pub(crate) use frame::ProofState;
use nohash_hasher::IntMap;
use vertex::{Vertex, key};

use crate::budget::Spend;
use crate::checker::{self, Proof};
use crate::claim::{Aim, Claim};
use crate::context::{Context, lock};
use crate::cycles::check_without_cycles;
use crate::failure::Failure;
use crate::memory::Reservation;

pub(crate) struct Prover<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) claim: Claim,
    /// Any but 0 adds noise to the costs, so that the provers of one claim try different proofs.
    pub(crate) seed: u64,
    /// A win in the tables counts only once it is shown to survive the move limits. That is slow
    /// and seldom matters, so it is left to the checker until that has found a win that does not.
    pub(crate) verifies_table_wins: bool,
    graph: IntMap<u64, Vertex>,
    memory: Reservation<'a>,
    estimator: Estimator<'a>,
    visits: u32,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(context: &'a Context<'a>, claim: Claim, seed: u64) -> Self {
        Self {
            context,
            claim,
            seed,
            verifies_table_wins: false,
            graph: IntMap::default(),
            memory: Reservation::new(&context.provers_free_bytes),
            estimator: Estimator::new(context, claim, seed),
            visits: 0,
        }
    }

    /// Forgets its graph, and frees the memory.
    pub(crate) fn clear(&mut self) {
        self.graph = IntMap::default();
        self.memory = Reservation::new(&self.context.provers_free_bytes);
        self.visits = 0;
    }

    /// The longest line of the win that it has proved in `game`.
    pub(crate) fn plies_to_win(&self, game: &Game) -> Option<u16> {
        let root = self.claim.node(ProofNode::root(game));
        self.graph.get(&key(&root))?.proof_within(root.deadline)
    }

    /// The move of its proof, and the plies in which that wins.
    pub(crate) fn proving_move(
        &self,
        variant: Variant,
        position: &Position,
        counters: Counters,
    ) -> Option<(Move, u16)> {
        let node = ProofNode { position: *position, counters, deadline: ProofNode::NO_DEADLINE };
        let vertex = self.graph.get(&key(&node))?;
        let plies = vertex.proof_within(node.deadline)?;
        Some((*position.legal_moves(variant).get(usize::from(vertex.proving_move))?, plies))
    }

    /// Has the checker walk its proof for `game`, and gives the checker's line. A proof that is
    /// wrong is also noted in the context.
    pub(crate) fn checked_line(&self, game: &Game, spend: Spend) -> Result<Vec<Move>, Failure> {
        let Self { context, claim, .. } = *self;
        let variant = game.variant();
        let proof = |position: &Position, counters| self.proving_move(variant, position, counters);
        let check = |proof: Proof| checker::check(context, game, claim, proof, spend);
        let mut checked = check(&|position, counters| Some(proof(position, counters)?.0));
        if checked == Err(Failure::Repeats) {
            checked = check_without_cycles(proof, &context.checkers_free_bytes, check);
        }
        // The provers know the repetitions of the game, but not those that a line has added.
        let is_excused = checked == Err(Failure::FallsShort)
            && game.repeated_positions().iter().any(|again| !context.repeated.contains(again));
        if !is_excused
            && let Err(failure) = checked
            && let Some(cause) = failure.fault()
        {
            let aim = if claim.aim == Aim::Win { "win" } else { "draw" };
            let warning =
                phrase!(RefusedProof, side = claim.side, aim, fen = game.fen(), variant, cause);
            let mut refused = lock(&context.refused_proofs);
            if !refused.contains(&warning) {
                refused.push(warning);
            }
        }
        checked
    }
}
