//! Finds the best capture in each position of one column of a grid.

use std::collections::hash_map;

use damka_board::raw::{Bitboard, Precedence, Rules};
use damka_board::{Color, Position, with_rules};
use damka_words::Result;
use rustc_hash::FxHashMap;

use super::captures::{self, Capture, Origin, between};
use super::cell::{Cell, LANES, Lanes};
use super::finished::{Finished, SharedGrid};
use super::king_sets::{KingSets, opponent_number};
use super::rows::{gather, mark_blocked, reset, update_row};
use crate::index::Section;
use crate::sides::Sides;

/// The positions of a section in which the opponent has these `kings`.
pub(super) struct Column<'a> {
    pub(super) finished: &'a Finished,
    pub(super) section: Section,
    pub(super) kings: Bitboard,
}

/// All but `successors` is scratch space.
#[derive(Default)]
pub(super) struct CaptureValuer {
    pub(super) successors: Successors,
    captures: Vec<Capture>,
    lowest: Vec<Cell>,
    lowest_of_lesser: Vec<Cell>,
    lowest_by_bystanders: Vec<Cell>,
    blocks: Vec<Cell>,
}

impl CaptureValuer {
    /// For each set of the mover's kings, the lowest cell that a capture leads to, or a hole if none
    /// does. `None` if no set has a capture.
    #[inline(always)]
    pub(super) fn lowest(&mut self, column: &Column) -> Result<Option<&[Cell]>> {
        let Column { finished, section: Section { material, men }, kings } = *column;
        let position = Position::from_bitboards(men.opponent | kings, men.own, kings, Color::Black);
        let precedence = with_rules!(finished.variant, R => {
            captures::list::<R>(&position, material.kings.own, &mut self.captures);
            R::PRECEDENCE
        });
        if self.captures.is_empty() {
            return Ok(None);
        }

        // A capture counts only where none of a higher rank is possible.
        let mut captures = std::mem::take(&mut self.captures);
        let rank = |capture: &Capture| precedence.rank(capture.last.captured);
        if precedence != Precedence::None {
            captures.sort_by_key(rank);
        }
        let own_sets = finished.kings.sets(material.kings.own);
        for (place, equals) in captures.chunk_by(|a, b| rank(a) == rank(b)).enumerate() {
            std::mem::swap(&mut self.lowest, &mut self.lowest_of_lesser);
            reset(&mut self.lowest, own_sets.own.len());
            for related in equals.chunk_by(|a, b| a.origin == b.origin) {
                self.add_related(related, column, own_sets)?;
            }
            if place > 0 {
                update_row(&mut self.lowest, &self.lowest_of_lesser, |greater, lesser| {
                    if greater == Cell::HOLE { lesser } else { greater }
                });
            }
        }
        self.captures = captures;
        Ok(Some(&self.lowest))
    }

    /// Lowers `lowest` by captures that have one origin.
    #[inline(always)]
    fn add_related(
        &mut self,
        related: &[Capture],
        column: &Column,
        own_sets: &KingSets,
    ) -> Result<()> {
        let king_count = column.section.material.kings.own;
        let Origin::King { starts, victim } = related[0].origin else {
            for capture in related {
                let row = self.successors.row_after(capture, column)?;
                add_capture(&mut self.lowest, capture, row, own_sets, &mut self.blocks);
            }
            return Ok(());
        };
        if king_count == 1 {
            return self.add_lone_king(related, starts, column, own_sets);
        }

        // What follows the first jump is the same wherever the king starts.
        let bystanders = column.finished.kings.sets(king_count - 1);
        reset(&mut self.lowest_by_bystanders, bystanders.own.len());
        for capture in related {
            let row = self.successors.row_after(capture, column)?;
            add_capture(&mut self.lowest_by_bystanders, capture, row, bystanders, &mut self.blocks);
        }
        for start in starts.singles() {
            mark_blocked(&mut self.blocks, bystanders, between(starts, start, victim), &[]);
            update_row(&mut self.blocks, &self.lowest_by_bystanders, Cell::max);
            let lowest = self.lowest.as_mut_slice();
            for (&place, &cell) in bystanders.with_king_on(start).iter().zip(&self.blocks) {
                lowest[place as usize] = cell.min(lowest[place as usize]);
            }
        }
        Ok(())
    }

    /// A shortcut. A lone king's sets are squares, so one vector has all its starts or landings.
    #[inline(always)]
    fn add_lone_king(
        &mut self,
        related: &[Capture],
        starts: Bitboard,
        column: &Column,
        squares: &KingSets,
    ) -> Result<()> {
        let squares = &squares.own[..LANES];
        let only_on =
            |wanted: u32, square, cell| if square & wanted == 0 { Cell::HOLE } else { cell };
        let mut by_landing = Lanes::HOLES;
        for capture in related {
            let mut after = Lanes([Cell::LOST; LANES]);
            if let Some(row) = self.successors.row_after(capture, column)? {
                after.0.copy_from_slice(&row[..LANES]);
            }
            let landings = capture.last.landings.dense();
            update_row(&mut after.0, squares, |cell, square| only_on(landings, square, cell));
            by_landing = by_landing.zip(&after, Cell::min);
        }
        let best = by_landing.lowest();
        let starts = starts.dense();
        update_row(&mut self.lowest, squares, |cell, square| {
            cell.min(only_on(starts, square, best))
        });
        Ok(())
    }
}

/// Lowers the cell of each set of `bystanders` with which `capture` is legal. `row` is where it
/// leads, unless it takes the last piece.
#[inline(always)]
fn add_capture(
    lowest: &mut [Cell],
    capture: &Capture,
    row: Option<&[Cell]>,
    bystanders: &KingSets,
    blocks: &mut Vec<Cell>,
) {
    let ends_as_king = capture.last.crowns || matches!(capture.origin, Origin::King { .. });
    for landing in capture.last.landings.singles() {
        mark_blocked(blocks, bystanders, capture.path_to(landing), &capture.onward_paths);
        match row {
            None => update_row(lowest, blocks, |cell, block| cell.min(block.max(Cell::LOST))),
            Some(row) if ends_as_king => {
                gather(lowest, row, bystanders.with_king_on(landing), blocks);
            }
            Some(row) => {
                update_row(blocks, row, Cell::max);
                update_row(lowest, blocks, Cell::min);
            }
        }
    }
}

/// The grids that captures have led to so far, by the men and the numbers of kings that are left.
#[derive(Default)]
pub(super) struct Successors(FxHashMap<(Sides<Bitboard>, Sides<u32>), SharedGrid>);

impl Successors {
    /// Lets the cache drop them.
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The row that `capture` leads to. `None` if no piece is left.
    #[inline(always)]
    fn row_after(&mut self, capture: &Capture, column: &Column) -> Result<Option<&[Cell]>> {
        let Section { material, mut men } = column.section;
        let kings = column.kings - capture.last.captured;
        men.opponent = men.opponent - capture.last.captured;
        if (men.opponent | kings).is_empty() {
            return Ok(None);
        }
        let mut king_counts = Sides { own: material.kings.own, opponent: kings.count() };
        if let Origin::Man(start) = capture.origin {
            men.own = men.own - start;
            if capture.last.crowns {
                king_counts.own += 1;
            } else {
                men.own |= capture.last.landings;
            }
        }
        let grid = match self.0.entry((men, king_counts)) {
            hash_map::Entry::Occupied(known) => known.into_mut(),
            hash_map::Entry::Vacant(place) => {
                place.insert(column.finished.grid(Section::with(men, king_counts).mirror())?)
            }
        };
        Ok(Some(grid.row(opponent_number(kings))))
    }
}
