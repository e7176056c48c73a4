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

#[cfg(test)]
mod tests {
    use damka_board::{Color, Game, Variant};

    use super::*;
    use crate::certificate::Problem;
    use crate::graph::{Entry, Standing};
    use crate::solver::Solver;

    #[test]
    fn a_graph_that_is_wrong_is_refused_with_the_cause() {
        let game = Game::from_fen(Variant::Russian, "W:Wh4:Bb8").unwrap();
        let solver = Solver::default();
        let context = solver.context(Problem::of(&game));
        let refusal = |side, go_on| {
            let claim = Claim { side, aim: Aim::Win };
            let root = claim.root(&game);
            let mut prover = Prover::new(&context, 1 << 20);
            let standing = Standing::Proved { plies: 1 };
            prover.graph.put(Key::of(claim, &root), Entry { standing, choice: 0, work: 0.0 });
            prover.certify(claim, vec![State::of(&root)], &[], &|_| go_on).unwrap_err()
        };
        let message = refusal(Color::White, true).to_string();
        assert!(
            message.contains("White wins in W:Wh4:Bb8") && message.contains("lacks a move"),
            "{message}"
        );
        assert_eq!(refusal(Color::Black, true).code(), Code::RefusedProof);
        assert_eq!(refusal(Color::White, false).code(), Code::Interrupted);
    }
}
