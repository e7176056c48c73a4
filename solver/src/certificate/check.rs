//! Checks a part of a certificate by walking it.

use std::collections::HashSet;
use std::io::Read;

use damka_endgame::{BlockCache, Tables};
use damka_words::{Result, ensure, error};
use flate2::read::ZlibDecoder;

use super::format::{Part, Problem};
use super::walk::{Chooser, Walk};
use crate::budget::SharedSpend;
use crate::goal::Goal;
use crate::pool::Pool;
use crate::state::State;

pub(crate) struct Checker<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) tables: Option<&'a Tables>,
    pub(crate) pool: &'a Pool,
    pub(crate) spend: SharedSpend<'a>,
}

struct Choices<'a> {
    stream: ZlibDecoder<&'a [u8]>,
    count: u64,
    visit: &'a mut dyn FnMut(&[State]),
}

impl Chooser for Choices<'_> {
    fn choose(&mut self, states: &[State]) -> Result<Vec<u8>> {
        let mut choices = vec![0; states.len()];
        self.stream.read_exact(&mut choices).or(Err(error!(ProofLacksMove)))?;
        self.count += choices.len() as u64;
        Ok(choices)
    }

    fn visit(&mut self, states: &[State]) {
        (self.visit)(states);
    }
}

impl<'a> Checker<'a> {
    /// Its goal, if there are the tables for it.
    pub(crate) fn goal_of(&self, part: &Part) -> Result<Goal<'a>> {
        let goal = Goal::new(part.claim, self.tables, &self.problem.repeated);
        let (pieces, variant) = (part.table_pieces, self.problem.variant);
        ensure!(pieces <= goal.table_pieces, ProofNeedsTables, pieces, variant);
        Ok(Goal { table_pieces: pieces, ..goal })
    }

    /// `visit` hears of the states in which the claim holds, but for those with a lone capture.
    pub(crate) fn check(&self, part: &Part, visit: &mut dyn FnMut(&[State])) -> Result<()> {
        let Self { problem, pool, spend, .. } = *self;
        let assumptions: HashSet<State> = part.assumptions.iter().copied().collect();
        let may_assume = &|state| assumptions.contains(&state);
        let walk =
            Walk { variant: problem.variant, goal: self.goal_of(part)?, may_assume, pool, spend };
        let mut choices = Choices { stream: ZlibDecoder::new(&part.choices), count: 0, visit };
        let mut caches = Vec::from_iter((0..pool.threads()).map(|_| BlockCache::default()));
        walk.run(&part.roots, &mut choices, &mut caches)?;
        let is_used_up = matches!(choices.stream.read(&mut [0]), Ok(0));
        ensure!(is_used_up && choices.count == part.choice_count, ProofHasSpareMoves);
        Ok(())
    }
}
