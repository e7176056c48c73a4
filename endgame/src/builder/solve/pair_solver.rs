//! Solves a pair level by level. Only the current level and the one above it are in memory.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use damka_board::raw::Bitboard;
use damka_board::{Variant, with_rules};
use damka_words::{Error, error};
use rayon::prelude::*;

use super::cell::Cell;
use super::finished::Finished;
use super::grid::{Shape, list_positions};
use super::king_sets::{KingCatalogue, KingMoves};
use super::levels::{self, highest_level, most_slices};
use super::slice::SliceSolver;
use crate::builder::fast::with_best_cpu;
use crate::builder::pair::Pair;
use crate::format::id::Kind;
use crate::index::Section;
use crate::material::Material;
use crate::sides::Sides;

/// A thread takes slices of about this many cells in all at a time.
const BATCH_CELLS: usize = 1 << 20;
/// A level is cut into at least this many batches for each thread, so that they end together.
const BATCHES_PER_THREAD: usize = 16;

/// A pair to solve.
#[derive(Clone, Copy)]
pub(in crate::builder) struct Task<'a> {
    /// Where the tables that it needs are.
    pub(in crate::builder) folder: &'a Path,
    pub(in crate::builder) variant: Variant,
    pub(in crate::builder) pair: Pair,
    pub(in crate::builder) kind: Kind,
    /// For keeping parts of those tables.
    pub(in crate::builder) cache_bytes: u64,
}

/// Calls `take` with each level as soon as it is solved.
pub(in crate::builder) fn solve(
    task: Task,
    take: &mut dyn FnMut(&SolvedLevel) -> Result<(), Error>,
) -> Result<(), Error> {
    let Task { folder, variant, pair, kind, cache_bytes } = task;
    let kings = KingCatalogue::default();
    let finished = Finished::open(folder, variant, kind, &pair.needs(), &kings, cache_bytes)?;
    let counts = pair.leader.kings;
    let moves = [counts.own, counts.opponent]
        .map(|count| with_rules!(variant, R => KingMoves::new::<R>(kings.sets(count))));

    let mut slots = vec![0; pair.leader.section_count()];
    let mut cells = reserve_level(pair)?;
    let mut cells_above = reserve_level(pair)?;
    for level in (0..=highest_level(pair)).rev() {
        let slices = levels::slices(pair, level);
        for (slot, &men) in slices.iter().enumerate() {
            slots[Section { material: pair.leader, men }.number()] = slot as u32;
        }
        cells.resize(cells.len().max(slices.len() * slice_cells(pair)), Cell::HOLE);
        let above = SolvedLevel { pair, level: level + 1, slots: &slots, cells: &cells_above };
        solve_level(&finished, &moves, &above, &slices, &mut cells)?;
        take(&SolvedLevel { pair, level, slots: &slots, cells: &cells })?;
        std::mem::swap(&mut cells, &mut cells_above);
    }
    Ok(())
}

/// A slice is the leader's grid, and then its mirror's.
pub(super) fn slice_cells(pair: Pair) -> usize {
    2 * Shape::of(pair.leader).cells()
}

fn reserve_level(pair: Pair) -> Result<Vec<Cell>, Error> {
    let length = most_slices(pair) * slice_cells(pair);
    let mut cells = Vec::new();
    let megabytes = (length * size_of::<Cell>()) >> 20;
    cells.try_reserve_exact(length).map_err(|_| error!(NoMemoryForTable, megabytes))?;
    Ok(cells)
}

fn solve_level(
    finished: &Finished,
    moves: &[KingMoves; 2],
    above: &SolvedLevel,
    slices: &[Sides<Bitboard>],
    cells: &mut [Cell],
) -> Result<(), Error> {
    let pair = above.pair;
    let threads = rayon::current_num_threads();
    let fair_share = slices.len() / (threads * BATCHES_PER_THREAD);
    let batch = (BATCH_CELLS / slice_cells(pair)).min(fair_share).max(1);
    let batches = Mutex::new(slices.chunks(batch).zip(cells.chunks_mut(batch * slice_cells(pair))));
    let next_batch = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
    let leader = |men| Section { material: pair.leader, men };

    // A solver can be very large, so each thread makes at most one.
    (0..threads).into_par_iter().try_for_each(|_| {
        let mut solver = None;
        while let Some((slices, cells)) = next_batch() {
            let solver =
                solver.get_or_insert_with(|| SliceSolver::new(finished, leader(slices[0]), moves));
            for (&men, cells) in slices.iter().zip(cells.chunks_exact_mut(slice_cells(pair))) {
                let grids = cells.split_at_mut(cells.len() / 2).into();
                with_best_cpu(
                    #[inline(always)]
                    || solver.solve(leader(men), |section| above.grid(section), grids),
                )?;
            }
        }
        Ok(())
    })
}

/// The values of one level.
pub(in crate::builder) struct SolvedLevel<'a> {
    pair: Pair,
    level: usize,
    /// For each section of the leader, the place of its slice in its own level.
    slots: &'a [u32],
    cells: &'a [Cell],
}

impl<'a> SolvedLevel<'a> {
    /// Those of one of the pair's tables, in the order of the index.
    pub(in crate::builder) fn sections(&self, material: Material) -> impl Iterator<Item = Section> {
        levels::sections(material, self.level)
    }

    /// Replaces `positions` by those of `section`, in the order of the index.
    #[inline(always)]
    pub(in crate::builder) fn list(&self, section: Section, positions: &mut Vec<Cell>) {
        list_positions(section, self.grid(section), positions);
    }

    #[inline(always)]
    fn grid(&self, section: Section) -> &'a [Cell] {
        let is_mirror = !self.pair.leads(section);
        let leader = if is_mirror { section.mirror() } else { section };
        let place = 2 * self.slots[leader.number()] as usize + usize::from(is_mirror);
        let length = Shape::of(section.material).cells();
        &self.cells[place * length..][..length]
    }
}
