//! Has the proofs in the graph checked, and turns them into parts of a certificate.

use std::io::Write;

use damka_board::raw::{MoveList, Rules};
use damka_board::{Position, with_rules};
use damka_words::{Code, Result, error};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::child::list_moves;
use super::search::Prover;
use crate::budget::SharedSpend;
use crate::certificate::{Chooser, Part, Walk};
use crate::claim::{Aim, Claim};
use crate::context::Context;
use crate::goal::Goal;
use crate::graph::{Graph, Key};
use crate::state::State;

/// Higher levels take longer than the walk, and save little.
const COMPRESSION: Compression = Compression::new(3);

/// The choices that the graph has.
struct Strategy<'a> {
    context: &'a Context<'a>,
    graph: &'a Graph,
    claim: Claim,
    stream: ZlibEncoder<Vec<u8>>,
}

impl Prover<'_> {
    /// Walks the proofs of `roots`, in a game that has had `repeated` twice. If `spend` stops that,
    /// the error's code is `Interrupted`. Any other error shows a fault.
    pub(crate) fn certify(
        &mut self,
        claim: Claim,
        roots: Vec<State>,
        repeated: &[Position],
        spend: SharedSpend,
    ) -> Result<Part> {
        let Self { context, graph, .. } = self;
        let lemmas = &self.lemmas[claim.number()];
        let walk = Walk {
            variant: context.variant(),
            goal: Goal { repeated, ..context.goal(claim) },
            may_assume: &|state| !lemmas.is_empty() && lemmas.contains_key(&state),
            pool: &context.pool,
            spend,
        };
        let mut strategy =
            Strategy { context, graph, claim, stream: ZlibEncoder::new(Vec::new(), COMPRESSION) };
        let trusted = walk.run(&roots, &mut strategy, &mut self.walk_caches).map_err(|cause| {
            let aim = if claim.aim == Aim::Win { "win" } else { "draw" };
            let (variant, fen) =
                (context.variant(), context.problem.position().fen(context.variant()));
            match cause.code() {
                Code::Interrupted => cause,
                _ => error!(RefusedProof, side = claim.side, aim, fen, variant, cause),
            }
        })?;
        strategy.stream.try_finish()?;
        Ok(Part {
            claim,
            table_pieces: trusted.table_pieces,
            roots,
            assumptions: trusted.assumptions.into_iter().collect(),
            choice_count: strategy.stream.total_in(),
            choices: strategy.stream.finish()?,
        })
    }
}

impl Chooser for Strategy<'_> {
    fn choose(&mut self, states: &[State]) -> Result<Vec<u8>> {
        let pool = &self.context.pool;
        let chunks = pool.map_chunks(
            &mut vec![(); pool.threads()],
            states,
            |(), chunk| with_rules!(self.context.variant(), R => self.choices::<R>(chunk)),
        );
        let choices = chunks.into_iter().collect::<Result<Vec<_>>>()?.concat();
        self.stream.write_all(&choices)?;
        Ok(choices)
    }
}

impl Strategy<'_> {
    fn choices<R: Rules>(&self, states: &[State]) -> Result<Vec<u8>> {
        let keys = Vec::from_iter(states.iter().map(|state| Key::of(self.claim, &state.node())));
        keys.iter().for_each(|&key| self.graph.prefetch(key));
        let choice = |(state, key): (&State, Key)| {
            let mut moves = MoveList::new();
            list_moves::<R>(&state.node(), true, &mut moves);
            let entry = self.graph.get(key).filter(|entry| entry.standing.plies().is_some());
            let chosen = entry.and_then(|entry| moves.get(usize::from(entry.choice)));
            let chosen = chosen.ok_or_else(|| error!(ProofLacksMove))?.order();
            Ok(moves.iter().filter(|mv| mv.order() < chosen).count() as u8)
        };
        states.iter().zip(keys).map(choice).collect()
    }
}
