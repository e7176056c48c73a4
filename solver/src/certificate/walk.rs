//! Plays a proof out against every reply, in the order in which a certificate lists its choices.
//! That one walk checks a proof, writes it and reads it. It trusts the rules and the endgame tables,
//! keeps whole positions where the prover keeps hash keys, and knows nothing else of the prover.

use std::collections::BTreeSet;
use std::mem::take;

use damka_board::raw::{Cpu, CpuLevel, MoveList, Rules, generate};
use damka_board::{Status, Variant, with_cpu, with_rules};
use damka_endgame::{BlockCache, ProofNode};
use damka_words::{Result, bail, ensure, error};

use crate::budget::SharedSpend;
use crate::goal::{Goal, MOST_STAGE, Ruling, lone_capture, stage};
use crate::pool::Pool;
use crate::state::State;

/// A round is worked through in batches of this many states.
const BATCH_STATES: usize = 1 << 14;

/// Where the claimant's moves come from.
pub(crate) trait Chooser {
    /// For each of `states`, the place of its move in the order of `Move::order`.
    fn choose(&mut self, states: &[State]) -> Result<Vec<u8>>;
    /// Hears of the states of each round.
    fn visit(&mut self, _states: &[State]) {}
}

pub(crate) struct Walk<'a> {
    pub(crate) variant: Variant,
    pub(crate) goal: Goal<'a>,
    pub(crate) may_assume: &'a (dyn Fn(State) -> bool + Sync),
    pub(crate) pool: &'a Pool,
    /// If it says no, the walk ends with the code `Interrupted`.
    pub(crate) spend: SharedSpend<'a>,
}

/// What a walk has relied on.
#[derive(Default)]
pub(crate) struct Trusted {
    pub(crate) assumptions: BTreeSet<State>,
    /// The most pieces with which a line has ended in the tables.
    pub(crate) table_pieces: u32,
}

/// What some moves have led to.
#[derive(Default)]
struct Reached {
    /// With their stages.
    waiting: Vec<(u8, State)>,
    trusted: Trusted,
}

impl Walk<'_> {
    /// `caches` has one for each thread.
    pub(crate) fn run(
        &self,
        roots: &[State],
        chooser: &mut dyn Chooser,
        caches: &mut [BlockCache],
    ) -> Result<Trusted> {
        with_rules!(self.variant, R => self.run_under::<R>(roots, chooser, caches))
    }

    fn run_under<R: Rules>(
        &self,
        roots: &[State],
        chooser: &mut dyn Chooser,
        caches: &mut [BlockCache],
    ) -> Result<Trusted> {
        let mut waiting = vec![Vec::new(); MOST_STAGE + 1];
        for &root in roots {
            let node = root.node();
            ensure!(
                node.status::<R>(&[]) == Status::Playing,
                ProofStartsAtEnd,
                fen = self.fen(&node)
            );
            waiting[stage(&node.position)].push(root);
        }
        let mut trusted = Trusted::default();
        for stage in (0..waiting.len()).rev() {
            let mut taken: Vec<State> = Vec::new();
            while !waiting[stage].is_empty() {
                let mut round = take(&mut waiting[stage]);
                self.tidy(&mut round);
                remove_sorted(&mut round, &taken);
                chooser.visit(&round);
                for batch in round.chunks(BATCH_STATES) {
                    ensure!((self.spend)(batch.len() as u64), Interrupted);
                    for reached in self.follow_batch::<R>(batch, chooser, caches)? {
                        let reached = reached?;
                        trusted.assumptions.extend(reached.trusted.assumptions);
                        trusted.table_pieces =
                            trusted.table_pieces.max(reached.trusted.table_pieces);
                        for (stage, state) in reached.waiting {
                            self.add(&mut waiting[usize::from(stage)], state);
                        }
                    }
                }
                // This sort merges two sorted runs in one pass.
                taken.append(&mut round);
                taken.sort();
            }
        }
        Ok(trusted)
    }

    fn tidy(&self, states: &mut Vec<State>) {
        self.pool.sort(states);
        states.dedup();
    }

    /// Many lines lead to each state, so a long list drops its duplicates before it grows.
    #[inline(always)]
    fn add(&self, states: &mut Vec<State>, state: State) {
        if states.len() == states.capacity() && states.len() >= BATCH_STATES {
            self.tidy(states);
            states.reserve_exact(states.len());
        }
        states.push(state);
    }

    fn follow_batch<R: Rules>(
        &self,
        batch: &[State],
        chooser: &mut dyn Chooser,
        caches: &mut [BlockCache],
    ) -> Result<Vec<Result<Reached>>> {
        let has_choice = |state: &&State| {
            let position = state.node().position;
            position.turn() == self.goal.claim.side && moves_of::<R>(&state.node()).len() > 1
        };
        let with_choice =
            |_: &mut _, chunk: &[State]| Vec::from_iter(chunk.iter().filter(has_choice).copied());
        let deciding = self.pool.map_chunks(caches, batch, with_choice).concat();
        let choices = chooser.choose(&deciding)?;
        Ok(self.pool.map_chunks(caches, batch, |cache, chunk| {
            let choices = &choices[deciding.partition_point(|state| *state < chunk[0])..];
            with_cpu!(CpuLevel::best(), cpu => {
                cpu.run(#[inline(always)] || self.follow_chunk::<R>(cpu, chunk, choices, cache))
            })
        }))
    }

    #[inline(always)]
    fn follow_chunk<R: Rules>(
        &self,
        cpu: impl Cpu,
        chunk: &[State],
        choices: &[u8],
        cache: &mut BlockCache,
    ) -> Result<Reached> {
        let mut reached = Reached::default();
        let mut choices = choices.iter();
        for node in chunk.iter().map(|state| state.node()) {
            let mut moves = moves_of::<R>(&node);
            if node.position.turn() == self.goal.claim.side && moves.len() > 1 {
                let place =
                    choices.next().map(|&place| usize::from(place)).filter(|&it| it < moves.len());
                let place =
                    place.ok_or_else(|| error!(ProofHasIllegalMove, fen = self.fen(&node)))?;
                moves[0] = *moves.select_nth_unstable_by_key(place, |mv| mv.order()).1;
                moves.truncate(1);
            }
            for &mv in &moves {
                self.follow::<R>(cpu, self.goal.claim.child::<R>(&node, mv), &mut reached, cache)?;
            }
        }
        Ok(reached)
    }

    /// A lone capture needs no choice and changes the stage, so it need not wait.
    #[inline(always)]
    fn follow<R: Rules>(
        &self,
        cpu: impl Cpu,
        mut node: ProofNode,
        reached: &mut Reached,
        cache: &mut BlockCache,
    ) -> Result<()> {
        loop {
            let pieces = node.position.piece_count();
            let mut ruling = self.goal.by_rules::<R>(&node);
            if ruling.is_none() && pieces <= self.goal.table_pieces {
                reached.trusted.table_pieces = reached.trusted.table_pieces.max(pieces);
                ruling = Some(self.goal.by_tables::<R>(cpu, &node, cache));
            }
            match ruling {
                Some(Ruling::Holds { .. }) => return Ok(()),
                Some(Ruling::Fails) => bail!(ProofFallsShort, fen = self.fen(&node)),
                Some(Ruling::UnsureWin { .. } | Ruling::Open) | None => {}
            }
            let state = State::of(&node);
            if (self.may_assume)(state) {
                reached.trusted.assumptions.insert(state);
                return Ok(());
            }
            let Some(capture) = lone_capture::<R>(&node) else {
                reached.waiting.push((stage(&node.position) as u8, state));
                return Ok(());
            };
            node = self.goal.claim.child::<R>(&node, capture);
        }
    }

    fn fen(&self, node: &ProofNode) -> String {
        node.position.fen(self.variant)
    }
}

#[inline(always)]
fn moves_of<R: Rules>(node: &ProofNode) -> MoveList {
    let mut moves = MoveList::new();
    generate::<R>(&node.position, &mut moves);
    moves
}

/// Both lists are sorted.
fn remove_sorted(states: &mut Vec<State>, mut unwanted: &[State]) {
    states.retain(|state| {
        while let [first, rest @ ..] = unwanted
            && first < state
        {
            unwanted = rest;
        }
        unwanted.first() != Some(state)
    });
}
