//! Looks for the proof of one claim, by a best-first search of an AND/OR graph.
//!
//! As in proof-number search, each node has a cost: the least of its children's for the claimant,
//! and their sum for the opponent. A new node's cost is a guess by the engine's network.
//!
//! The search goes in sweeps, as in ILAO*. A sweep walks the cheapest unfinished proof depth first,
//! grows each loose end a little, and backs up the costs. It visits a node only once.
//!
//! A line that runs back into the walk is no gap in the proof of a draw. Such nodes wait until
//! Tarjan's algorithm has found their whole strongly connected component, and are proved together
//! if it has no gap. So nothing that is stored depends on the path to it.

mod estimate;
mod frame;
mod graph;
mod node;
mod sweep;

use damka_board::raw::Counters;
use damka_board::{Game, Move, Position, with_rules};
use estimate::Estimator;
pub(crate) use frame::Standing;
use graph::Graph;
pub(crate) use node::NO_DEADLINE;
use node::Node;
pub(crate) use sweep::Halt;
use sweep::Sweep;

use crate::budget::Spend;
use crate::checker::{self, Proof, Refusal};
use crate::claim::Claim;
use crate::ground::Ground;
use crate::refused_proof::RefusedProof;
use crate::shortcuts::check_with_shortcuts;

pub(crate) struct Prover<'a> {
    pub(crate) ground: &'a Ground<'a>,
    pub(crate) claim: Claim,
    /// Provers of one claim but of different styles try different proofs.
    pub(crate) style: u64,
    graph: Graph<'a>,
    estimator: Estimator<'a>,
    /// A win in the tables counts only once it is shown to survive the move limits. That is slow
    /// and seldom matters, so it is left to the checker until that has found a win that does not.
    doubts_tables: bool,
    visits: u32,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(ground: &'a Ground<'a>, claim: Claim, style: u64) -> Self {
        let graph = Graph::new(ground.provers_memory.nothing_yet());
        let estimator = Estimator::new(ground, claim, style);
        Self { ground, claim, style, graph, estimator, doubts_tables: false, visits: 0 }
    }

    /// One sweep from the position of `game`, which must be in play and outside the tables. A win
    /// has to come within `deadline` plies.
    pub(crate) fn sweep(
        &mut self,
        game: &Game,
        deadline: u16,
        spend: Spend,
    ) -> Result<Standing, Halt> {
        let root = self.root(game, deadline);
        with_rules!(game.variant(), R => Sweep::<R>::new(self, spend).run(root))
    }

    /// The longest line of the win that it has proved in `game`.
    pub(crate) fn plies_to_win(&self, game: &Game) -> Option<u16> {
        self.graph.get(self.root(game, NO_DEADLINE).key())?.proof_within(NO_DEADLINE)
    }

    pub(crate) fn proving_move(&self, game: &Game) -> Option<Move> {
        let node = self.root(game, NO_DEADLINE);
        Some(self.move_in(game, &node.position, node.counters)?.0)
    }

    /// Has the checker walk its proof for `game`, and gives the checker's line. A proof that is
    /// wrong is also reported to the ground.
    pub(crate) fn checked_line(&self, game: &Game, spend: Spend) -> Result<Vec<Move>, Refusal> {
        let ground = self.ground;
        let proof = |position: &Position, counters| self.move_in(game, position, counters);
        let check = |proof: Proof| checker::check(ground, game, self.claim, proof, spend);
        let mut checked = check(&|position, counters| Some(proof(position, counters)?.0));
        if checked == Err(Refusal::Repeats) {
            checked = check_with_shortcuts(&proof, ground.checkers_memory.nothing_yet(), check);
        }
        // The provers know the repetitions of the game, but not those that a line has added.
        let is_excused = checked == Err(Refusal::FallsShort)
            && game.repeated_positions().iter().any(|again| !ground.repeated.contains(again));
        if let Err(refusal) = checked
            && let Some(cause) = refusal.fault().filter(|_| !is_excused)
        {
            ground.report(RefusedProof::new(game, self.claim, cause));
        }
        checked
    }

    /// Starts afresh with doubts about the tables' wins. `false` if it had them already.
    pub(crate) fn begin_to_doubt_tables(&mut self) -> bool {
        self.forget();
        !std::mem::replace(&mut self.doubts_tables, true)
    }

    /// Frees its memory.
    pub(crate) fn forget(&mut self) {
        self.graph = Graph::new(self.ground.provers_memory.nothing_yet());
        self.visits = 0;
    }

    /// The move of its proof, and the plies in which that wins.
    fn move_in(&self, game: &Game, position: &Position, counters: Counters) -> Option<(Move, u16)> {
        let entry = self.graph.get(Node::new(*position, counters, NO_DEADLINE).key())?;
        let mv = *position.legal_moves(game.variant()).get(entry.proving_move()?)?;
        Some((mv, entry.proof_within(NO_DEADLINE)?))
    }

    fn root(&self, game: &Game, deadline: u16) -> Node {
        let counts_limits = self.claim.aim.counts_limits();
        let counters = if counts_limits { game.counters() } else { Counters::default() };
        Node::new(*game.position(), counters, deadline)
    }
}
