//! How much memory it takes to solve a pair.

use super::cell::{Cell, LANES};
use super::grid::Shape;
use super::king_sets::padded_length;
use super::levels::most_slices;
use super::pair_solver::slice_cells;
use crate::builder::pair::Pair;
use crate::material::Material;

/// A slice solver has three grids for each side.
const SOLVER_SLICES: usize = 3;
/// A king's moves pass over fewer different sets of squares than this.
const MOST_PATHS: usize = 80;
/// A king has fewer moves than this on average.
const MOVES_PER_KING: usize = 9;
/// A section that is being read takes up to twice its size, and the ones before it may be in use.
const SECTIONS_IN_USE: usize = 3;
/// A smaller cache would have sections read again so often that a build all but stands still.
const LEAST_CACHED_SECTIONS: usize = 2;
/// The cache has overheads, and its shards do not fill evenly.
const ROOM_TO_SPARE: usize = 2;
/// For the lists of a level's slices and sections.
const BYTES_PER_SLICE: usize = 48;

/// The parts of the memory that a pair takes, in bytes.
pub(crate) struct Footprint {
    /// All but the cache.
    pub(crate) fixed: u64,
    pub(crate) least_cache: u64,
    /// A cache of this size has room for all that the pair needs.
    pub(crate) most_cache: u64,
}

impl Footprint {
    pub(crate) fn of(pair: Pair, threads: usize) -> Self {
        let slices = most_slices(pair);
        let levels = slices * (2 * slice_cells(pair) * size_of::<Cell>() + BYTES_PER_SLICE);
        let slots = pair.leader.section_count() * size_of::<u32>();

        let grid_bytes = |material| Shape::of(material).cells() * size_of::<Cell>();
        let needs = pair.needs();
        let largest_section = needs.iter().copied().map(grid_bytes).max().unwrap_or(0);
        let all_sections: usize = needs.iter().map(|&it| grid_bytes(it) * it.section_count()).sum();
        let each_thread = solver_bytes(pair) + SECTIONS_IN_USE * largest_section;
        let king_tables = king_table_bytes(pair.leader) + king_table_bytes(pair.leader.mirror());
        Self {
            fixed: (levels + slots + king_tables + threads.min(slices) * each_thread) as u64,
            least_cache: (LEAST_CACHED_SECTIONS * largest_section) as u64,
            most_cache: (ROOM_TO_SPARE * all_sections) as u64,
        }
    }
}

fn solver_bytes(pair: Pair) -> usize {
    let shape = Shape::of(pair.leader);
    let lines = shape.rows + shape.columns;
    let blocks_and_band = if shape.is_flat() { 0 } else { lines * (MOST_PATHS + LANES) };
    let cells = SOLVER_SLICES * slice_cells(pair) + blocks_and_band;
    let stale_marks = slice_cells(pair) / LANES;
    cells * size_of::<Cell>() + stale_marks
}

/// The moves of the mover's kings, and the numbers of its sets with a king more.
fn king_table_bytes(material: Material) -> usize {
    let kings = material.kings.own;
    let moves = padded_length(kings) * (kings as usize * MOVES_PER_KING + 4);
    let crownings = material.men.own.min(1);
    let smaller_sets: usize = (0..kings + crownings).map(padded_length).sum();
    (moves + smaller_sets * LANES) * size_of::<u32>()
}
