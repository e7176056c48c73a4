//! Solves a pair level by level. Only the current level and the one above it are in memory.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use damka_board::raw::{Bitboard, with_best_cpu};
use damka_board::{Variant, with_rules};
use damka_words::{Result, error};
use rayon::prelude::*;

use super::cell::Cell;
use super::finished::Finished;
use super::grid::Shape;
use super::king_sets::KingMoves;
use super::levels::{self, highest_level, most_slices};
use super::slice::SliceSolver;
use super::unpack::unpack;
use crate::builder::pair::Pair;
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind};
use crate::index::Section;
use crate::material::Material;
use crate::sides::Sides;

/// A thread takes slices of about this many cells in all at a time.
const BATCH_CELLS: usize = 1 << 20;
/// A level is cut into at least this many batches for each thread, so that they end together.
const BATCHES_PER_THREAD: usize = 16;

/// Calls `take` with each level as soon as it is solved. The tables that `pair` needs are in `folder`,
/// and `cache_bytes` is for keeping parts of them.
pub(crate) fn solve(
    folder: &Path,
    variant: Variant,
    pair: Pair,
    kind: Kind,
    cache_bytes: u64,
    take: &mut dyn FnMut(&SolvedLevel) -> Result<()>,
) -> Result<()> {
    let open = |material| TableFile::open(folder, FileId { variant, material, kind });
    let needed = pair.needs().into_iter().map(open).collect::<Result<_>>()?;
    let finished = Finished::new(variant, kind, needed, cache_bytes, unpack);
    let moves = [pair.leader.kings.own, pair.leader.kings.opponent]
        .map(|count| with_rules!(variant, R => KingMoves::new::<R>(finished.kings.sets(count))));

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

fn reserve_level(pair: Pair) -> Result<Vec<Cell>> {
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
) -> Result<()> {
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
                solver.get_or_insert_with(|| SliceSolver::new(finished, pair.leader, moves));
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
pub(crate) struct SolvedLevel<'a> {
    pair: Pair,
    level: usize,
    /// For each section of the leader, the place of its slice in its own level.
    slots: &'a [u32],
    cells: &'a [Cell],
}

impl<'a> SolvedLevel<'a> {
    /// Those of one of the pair's tables, in the order of the index.
    pub(crate) fn sections(&self, material: Material) -> Vec<Section> {
        levels::sections(material, self.level).collect()
    }

    #[inline(always)]
    pub(crate) fn grid(&self, section: Section) -> &'a [Cell] {
        let is_mirror = !self.pair.leads(section);
        let leader = if is_mirror { section.mirror() } else { section };
        let place = 2 * self.slots[leader.number()] as usize + usize::from(is_mirror);
        let length = Shape::of(section.material).cells();
        &self.cells[place * length..][..length]
    }
}
