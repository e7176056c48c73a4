//! Values the moves that leave a slice: captures, crownings and the other steps of men.
//!
//! It works on one column of a grid at a time, which is one set of the opponent's kings against
//! every set of the mover's. After a move the sides change places, so all that a column needs of a
//! successor's grid is one row.

use std::ops::Range;

use damka_board::Color;
use damka_board::raw::{Bitboard, Direction, with_best_cpu};
use damka_words::Result;

use super::capture_values::{CaptureValuer, Column};
use super::cell::{Cell, LANES, Lanes};
use super::finished::{Finished, SharedGrid};
use super::grid::{Shape, transpose};
use super::rows::{clear, gather, mark_blocked, update_row};
use crate::index::Section;
use crate::sides::Sides;

/// Works out, for each position of a section:
///
/// - with a capture due, its value, marked as fixed;
/// - otherwise the lowest cell that a man's move leads to, not so marked.
pub(super) struct Exits<'a> {
    section: Section,
    finished: &'a Finished,
    /// The grids after a man's step that does not crown it.
    advances: Vec<&'a [Cell]>,
    /// The grids after a crowning, each with the new king's square.
    crownings: Vec<(SharedGrid, Bitboard)>,
    captures: CaptureValuer,
    // The rest is scratch space.
    blocks: Vec<Cell>,
    band: Vec<Cell>,
}

impl<'a> Exits<'a> {
    pub(super) fn new(finished: &'a Finished) -> Self {
        let (section, advances, crownings, captures, blocks, band) = Default::default();
        Self { section, finished, advances, crownings, captures, blocks, band }
    }

    /// Starts on `section`. Until [`Exits::add_steps`] is called, it knows only the captures.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, section: Section) {
        self.section = section;
        self.advances.clear();
        self.crownings.clear();
        self.captures.successors.clear();
    }

    /// `next_level` gives the grid of a section that a man's step leads to.
    #[inline(always)]
    pub(super) fn add_steps(&mut self, next_level: impl Fn(Section) -> &'a [Cell]) -> Result<()> {
        let Section { material, men } = self.section;
        for direction in Direction::forward(Color::Black) {
            let targets = men.own.step(direction) & self.section.free_squares();
            for to in targets.singles() {
                let others = men.own - to.step_back(direction);
                if to.intersects(Bitboard::crowning_rank(Color::Black)) {
                    let kings = Sides { own: material.kings.own + 1, ..material.kings };
                    let after = Section::with(Sides { own: others, ..men }, kings).mirror();
                    self.crownings.push((self.finished.grid(after)?, to));
                } else {
                    let after =
                        Section { material, men: Sides { own: others | to, ..men } }.mirror();
                    self.advances.push(next_level(after));
                }
            }
        }
        Ok(())
    }

    /// Fills one strip of a grid that is not flat: a vector of each row.
    #[inline(always)]
    pub(super) fn fill_strip(&mut self, number: usize, strip: &mut [Lanes]) -> Result<()> {
        let rows = strip.len();
        let mut band = std::mem::take(&mut self.band);
        band.resize(LANES * rows, Cell::HOLE);
        self.fill_columns(number * LANES..(number + 1) * LANES, &mut band)?;
        let mut tile = [Lanes::HOLES; LANES];
        for (place, transposed) in strip.as_chunks_mut().0.iter_mut().enumerate() {
            for (lanes, column) in tile.iter_mut().zip(band.chunks_exact(rows)) {
                lanes.0.copy_from_slice(&column[place * LANES..][..LANES]);
            }
            transpose(&tile, transposed);
        }
        self.band = band;
        Ok(())
    }

    /// Writes the columns with these numbers into `cells`, one after another.
    #[inline(never)]
    pub(super) fn fill_columns(&mut self, numbers: Range<usize>, cells: &mut [Cell]) -> Result<()> {
        with_best_cpu(
            #[inline(always)]
            || self.fill_each_column(numbers, cells),
        )
    }

    #[inline(always)]
    fn fill_each_column(&mut self, numbers: Range<usize>, cells: &mut [Cell]) -> Result<()> {
        let Section { material, men } = self.section;
        let opponent_sets = self.finished.kings.sets(material.kings.opponent);
        let columns = cells.chunks_exact_mut(Shape::of(material).rows);
        for (number, column) in numbers.zip(columns) {
            let kings = Bitboard::from_dense(opponent_sets.opponent[number]);
            clear(column);
            if number < opponent_sets.len() && !kings.intersects(men.union()) {
                self.fill_column(number, kings, column)?;
            }
        }
        Ok(())
    }

    /// `kings` are the opponent's, and `column` starts as holes.
    #[inline(always)]
    fn fill_column(&mut self, number: usize, kings: Bitboard, column: &mut [Cell]) -> Result<()> {
        let Section { material, men } = self.section;
        let own_sets = self.finished.kings.sets(material.kings.own);
        for grid in &self.advances {
            update_row(column, &grid[number * column.len()..][..column.len()], Cell::min);
        }
        for (grid, square) in &self.crownings {
            mark_blocked(&mut self.blocks, own_sets, *square, &[]);
            gather(column, grid.row(number), own_sets.with_king_on(*square), &mut self.blocks);
        }

        update_row(column, &own_sets.own, |cell, _| cell.unfixed());
        let positions = Column { finished: self.finished, section: self.section, kings };
        if let Some(captures) = self.captures.lowest(&positions)? {
            let kind = self.finished.kind;
            update_row(column, captures, |step, capture| {
                if capture == Cell::HOLE { step } else { capture.backed_up(kind).fixed() }
            });
        }
        let occupied = (men.union() | kings).dense();
        let unless_overlapping =
            |cell, set: u32| if set & occupied == 0 { cell } else { Cell::HOLE };
        update_row(column, &own_sets.own, unless_overlapping);
        Ok(())
    }
}
