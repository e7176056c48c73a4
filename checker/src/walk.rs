//! Checks one part, by following its moves from the roots.

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::ZlibDecoder;
use rayon::prelude::*;

use crate::certificate::{Part, Problem, read_up_to};
use crate::frontier::Frontier;
use crate::position::Side;
use crate::report::Aim;
use crate::state::{Key, State};
use crate::tables::{Kind, Tables};
use crate::value::Value;

/// The states that a thread takes at a time.
const CHUNK: usize = 512;

pub(crate) struct Walk<'a> {
    pub(crate) number: u64,
    pub(crate) problem: &'a Problem,
    pub(crate) part: Part,
    pub(crate) tables: &'a Tables<'a>,
}

impl Walk<'_> {
    /// Returns the number of states, if the part is sound.
    pub(crate) fn run(&self, memory: u64, progress: &(dyn Fn(u64) + Sync)) -> Result<u64> {
        let mut stream = ZlibDecoder::new(&self.part.zlib_stream[..]);
        let mut read = |count| read_up_to(&mut stream, count).context("its choices are damaged");
        let mut frontier = Frontier::default();
        for &root in &self.part.roots {
            frontier.add(State::from_key(root).position.stage(), &[root]);
        }
        let (mut states, mut finished) = (0, Vec::new());
        while let Some((stage, round)) = frontier.next_round(finished) {
            for lot in round.chunks(16 * CHUNK * rayon::current_num_threads()) {
                // Counting the choices first tells each chunk which bytes are its own.
                let chunks = lot.par_chunks(CHUNK);
                let counts: Vec<_> = chunks.clone().map(|keys| self.count_choices(keys)).collect();
                let choices = counts.into_iter().map(&mut read).collect::<Result<Vec<_>>>()?;
                let expand = |(keys, choices): (_, Vec<u8>)| self.expand(stage, keys, &choices);
                for waiting in chunks.zip(choices).map(expand).collect::<Vec<_>>() {
                    for (fall, keys) in waiting?.iter().enumerate() {
                        frontier.add(stage - fall, keys);
                    }
                }
                frontier.clean_up(&round, memory)?;
                progress(lot.len() as u64);
            }
            states += round.len() as u64;
            finished = round;
        }
        ensure!(read(1)?.is_empty(), "it has more choices than it needs");
        ensure!(stream.get_ref().is_empty(), "it has spare bytes after its choices");
        let (stated, found) = (self.part.choices, stream.total_out());
        ensure!(stated == found, "it states {stated} choices, but has {found}");
        Ok(states)
    }

    fn count_choices(&self, keys: &[Key]) -> u64 {
        let positions = keys.iter().map(|&key| State::from_key(key).position);
        let own = positions.filter(|position| position.side == self.part.claim.claimant);
        own.filter(|&position| self.problem.variant.moves(position).len() > 1).count() as u64
    }

    /// Follows the moves of some states. Returns those that then wait, by how far the stage fell.
    fn expand(&self, stage: usize, keys: &[Key], mut choices: &[u8]) -> Result<Vec<Vec<Key>>> {
        let (variant, claim) = (self.problem.variant, self.part.claim);
        let mut waiting: Vec<Vec<Key>> = Vec::new();
        for state in keys.iter().map(|&key| State::from_key(key)) {
            let place = || format!("at {}", state.describe(variant));
            let moves = variant.moves(state.position);
            let mut followed = &moves[..];
            if state.position.side == claim.claimant && moves.len() > 1 {
                let choice = choices.split_off_first().context("the choices have run out");
                let choice = usize::from(*choice.with_context(place)?);
                let fault = || format!("{}: there is no choice {choice}", place());
                followed = moves.get(choice..=choice).with_context(fault)?;
            }
            for &played in followed {
                let next = match claim.aim {
                    Aim::NeverLoses => State::new(state.position.after(played)),
                    Aim::Wins | Aim::HoldsOut => state.after(played, variant),
                };
                let place = || format!("{}, moving to {}", place(), next.describe(variant));
                if !self.is_settled(next).with_context(place)? {
                    let fall = stage - next.position.stage();
                    waiting.resize_with(waiting.len().max(fall + 1), Vec::new);
                    waiting[fall].push(next.key());
                }
            }
        }
        Ok(waiting)
    }

    /// Whether the claim holds in a state with no more moves. Fails if a verdict falls short of it.
    fn is_settled(&self, state: State) -> Result<bool> {
        let (variant, claim, position) = (self.problem.variant, self.part.claim, state.position);
        if !variant.has_move(position) {
            return self.accept(variant.without_move, position.side, "by the end of the game");
        }
        if self.problem.repeated.binary_search(&State::new(position).key()).is_ok() {
            return self.accept(Value::DRAW, position.side, "by repetition");
        }
        if state.counts != [0; 3] && state.plies_left(variant) == 0 {
            return self.accept(Value::DRAW, position.side, "by a move limit");
        }
        let is_in_tables = position.pieces() <= self.part.table_pieces;
        if is_in_tables && claim.aim != Aim::Wins {
            let value = self.tables.value(Kind::Wdl, position)?;
            return self.accept(value, position.side, "by the tables");
        }
        let is_won = is_in_tables && self.is_sure_win(state)?;
        Ok(is_won || self.part.assumptions.binary_search(&state.key()).is_ok())
    }

    fn is_sure_win(&self, state: State) -> Result<bool> {
        let (variant, position) = (self.problem.variant, state.position);
        let value = self.tables.value(Kind::Dtm, position)?;
        let longest = state.plies_left(variant).min(variant.longest_sure_win);
        Ok(self.for_claimant(value, position.side) == Value::WIN
            && value.0 - 1 <= longest.into()
            && position.stage() < self.problem.lowest_repeated_stage)
    }

    /// Fails if a verdict, which is for `mover`, falls short of the claim.
    fn accept(&self, verdict: Value, mover: Side, cause: &str) -> Result<bool> {
        let claim = self.part.claim;
        match self.for_claimant(verdict, mover) {
            Value::LOSS => bail!("{:?} loses {cause}", claim.claimant),
            Value::DRAW if claim.aim == Aim::Wins => bail!("it is a draw {cause}"),
            _ => Ok(true),
        }
    }

    fn for_claimant(&self, value: Value, mover: Side) -> Value {
        if mover == self.part.claim.claimant { value } else { value.backed_up() }.outcome()
    }
}
