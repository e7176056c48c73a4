//! A section in memory: a row for each set of the mover's kings, and a column for each set of the
//! opponent's. Where two pieces would share a square, the cell is a hole.

use super::cell::{Cell, LANES, Lanes};
use super::king_sets::{own_number, padded_length};
use crate::index::Section;
use crate::material::Material;
use crate::subsets::subsets;

/// A square of cells, as its rows.
type Tile = [Lanes; LANES];

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Shape {
    #[inline(always)]
    pub(super) fn of(material: Material) -> Self {
        let kings = material.kings;
        Self { rows: padded_length(kings.own), columns: padded_length(kings.opponent) }
    }

    pub(super) fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Whether a side has no king. The cells are then in the same order by rows and by columns.
    pub(super) fn is_flat(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// Enters `strip`, which is a vector of each row, in `grid`. Strips count from the left.
    #[inline(always)]
    pub(super) fn put_strip(self, grid: &mut [Cell], number: usize, strip: &[Lanes]) {
        for (row, lanes) in grid.chunks_exact_mut(self.columns).zip(strip) {
            row[number * LANES..][..LANES].copy_from_slice(&lanes.0);
        }
    }
}

/// Where each row that has positions starts in the grid of `section`, in the order of the index.
/// Within a row, the positions are in that order already.
#[inline(always)]
fn row_starts(section: Section) -> impl Iterator<Item = usize> {
    let columns = Shape::of(section.material).columns;
    let own_kings = subsets(section.free_squares(), section.material.kings.own);
    own_kings.map(move |kings| own_number(kings) * columns)
}

/// Replaces `positions` by the cells of `grid` that are no holes, in the order of the index.
#[inline(always)]
pub(crate) fn list_positions(section: Section, grid: &[Cell], positions: &mut Vec<Cell>) {
    let columns = Shape::of(section.material).columns;
    let length = section.material.section_length();
    positions.resize(length + columns, Cell::HOLE);
    let mut count = 0;
    for start in row_starts(section) {
        if columns == 1 {
            positions[count] = grid[start];
            count += 1;
        }
        for vector in grid[start..][..columns].as_chunks::<LANES>().0 {
            let room = &mut positions[count..][..LANES];
            let mut kept = 0;
            for &cell in vector {
                // A branch would be mispredicted, so a hole is written too, and then overwritten.
                room[kept % LANES] = cell;
                kept += usize::from(cell != Cell::HOLE);
            }
            count += kept;
        }
    }
    positions.truncate(length);
}

/// The inverse of [`list_positions`], for the cells of `grid` that are not fixed. `positions` must
/// go on for a vector more.
#[inline(always)]
pub(super) fn enter_positions(section: Section, positions: &[Cell], grid: &mut [Cell]) {
    let columns = Shape::of(section.material).columns;
    let unless_fixed = |cell: Cell, new: Cell| if cell.is_fixed() { cell } else { new };
    let mut count = 0;
    for start in row_starts(section) {
        if columns == 1 {
            grid[start] = unless_fixed(grid[start], positions[count]);
            count += 1;
        }
        for vector in grid[start..][..columns].as_chunks_mut::<LANES>().0 {
            let unused = &positions[count..][..LANES];
            let mut spread = Lanes::HOLES;
            let mut used = 0;
            for (spread, &cell) in spread.0.iter_mut().zip(&*vector) {
                *spread = unused[used % LANES];
                used += usize::from(cell != Cell::HOLE);
            }
            *vector = Lanes(*vector).zip(&spread, unless_fixed).0;
            count += used;
        }
    }
}

/// Swaps rows and columns. A cell's place is ten bits, five for its row and five for its column. A
/// perfect shuffle rotates those by one, so five shuffles swap the two halves.
#[inline(always)]
pub(super) fn transpose(tile: &Tile, transposed: &mut Tile) {
    let mut spare = [Lanes::HOLES; LANES];
    shuffle(tile, transposed);
    for _ in 0..2 {
        shuffle(transposed, &mut spare);
        shuffle(&spare, transposed);
    }
}

/// Interleaves the first half of the cells with the second.
#[inline(always)]
fn shuffle(tile: &Tile, shuffled: &mut Tile) {
    const HALF: usize = LANES / 2;
    for row in 0..HALF {
        let (first, second) = (tile[row].0, tile[row + HALF].0);
        let mut mixed = [Cell::HOLE; 2 * LANES];
        for lane in 0..LANES {
            mixed[2 * lane] = first[lane];
            mixed[2 * lane + 1] = second[lane];
        }
        shuffled[2 * row].0.copy_from_slice(&mixed[..LANES]);
        shuffled[2 * row + 1].0.copy_from_slice(&mixed[LANES..]);
    }
}
