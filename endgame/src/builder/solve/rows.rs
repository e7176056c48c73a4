//! Works on rows with a cell for each set of kings. Those are one cell long, or whole vectors.

use damka_board::raw::Bitboard;

use super::cell::{Cell, LANES};
use super::king_sets::KingSets;

/// Replaces each of `cells` by `update` of it and its counterpart in `others`. The compiler's own
/// vector loops are made for long slices, and most rows are one vector long.
#[inline(always)]
pub(super) fn update_row<T: Copy>(
    cells: &mut [Cell],
    others: &[T],
    update: impl Fn(Cell, T) -> Cell,
) {
    if let ([cell], [other]) = (&mut *cells, others) {
        *cell = update(*cell, *other);
    }
    let vectors = cells.as_chunks_mut::<LANES>().0;
    for (vector, others) in vectors.iter_mut().zip(others.as_chunks::<LANES>().0) {
        let mut updated = *vector;
        for lane in 0..LANES {
            updated[lane] = update(updated[lane], others[lane]);
        }
        *vector = updated;
    }
}

/// Makes `cells` a row of holes.
#[inline(always)]
pub(super) fn reset(cells: &mut Vec<Cell>, length: usize) {
    cells.resize(length, Cell::HOLE);
    clear(cells);
}

#[inline(always)]
pub(super) fn clear(cells: &mut [Cell]) {
    cells[0] = Cell::HOLE;
    cells.as_chunks_mut().0.fill([Cell::HOLE; LANES]);
}

/// Makes `blocks` the [`Cell::block`] of `path` for each of `sets`. A move that could go on along
/// one of the `onward` paths is not finished, so it is blocked as well.
#[inline(always)]
pub(super) fn mark_blocked(
    blocks: &mut Vec<Cell>,
    sets: &KingSets,
    path: Bitboard,
    onward: &[Bitboard],
) {
    blocks.resize(sets.own.len(), Cell::HOLE);
    let path = path.dense();
    update_row(blocks, &sets.own, |_, set| Cell::block(path, set));
    for path in onward.iter().map(|path| path.dense()) {
        let unless_open = |block, set: u32| if set & path == 0 { Cell::HOLE } else { block };
        update_row(blocks, &sets.own, unless_open);
    }
}

/// Lowers each of `lowest` that is not blocked to the cell of `row` in its place in `places`.
/// `blocks` is used up.
#[inline(always)]
pub(super) fn gather(lowest: &mut [Cell], row: &[Cell], places: &[u32], blocks: &mut [Cell]) {
    for (block, &place) in blocks.iter_mut().zip(places) {
        *block = block.max(row[place as usize]);
    }
    update_row(lowest, blocks, Cell::min);
}
