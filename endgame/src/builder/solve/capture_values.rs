//! Finds the best capture in each position of one column of a grid.

use damka_board::raw::{Bitboard, Rules};
use damka_board::with_rules;
use damka_words::Error;
use rustc_hash::FxHashMap;

use super::captures::{self, Capture, Origin, run_up};
use super::cell::{Cell, LANES, Lanes};
use super::finished::{Finished, SharedGrid};
use super::king_sets::{KingSets, opponent_number};
use super::rows::{gather, mark_blocked, reset, update_row};
use crate::index::Section;
use crate::sides::Sides;

/// All but `successors` is scratch space.
pub(super) struct CaptureValuer<'a> {
    successors: Successors<'a>,
    captures: Vec<Capture>,
    lowest: Vec<Cell>,
    lowest_of_shorter: Vec<Cell>,
    lowest_by_bystanders: Vec<Cell>,
    blocks: Vec<Cell>,
}

impl<'a> CaptureValuer<'a> {
    pub(super) fn new(finished: &'a Finished, section: Section) -> Self {
        Self {
            successors: Successors {
                finished,
                section,
                grids: Vec::new(),
                places: FxHashMap::default(),
            },
            captures: Vec::new(),
            lowest: Vec::new(),
            lowest_of_shorter: Vec::new(),
            lowest_by_bystanders: Vec::new(),
            blocks: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn turn_to(&mut self, section: Section) {
        self.successors.section = section;
        self.successors.grids.clear();
        self.successors.places.clear();
    }

    /// For each set of the mover's kings against the opponent's `kings`, the lowest cell that a
    /// capture leads to, or a hole if none does. `None` if no set has a capture.
    #[inline(always)]
    pub(super) fn lowest(&mut self, kings: Bitboard) -> Result<Option<&[Cell]>, Error> {
        let Successors { finished, section: Section { material, men }, .. } = self.successors;
        let pieces = Sides { own: men.own, opponent: men.opponent | kings };
        self.captures.clear();
        let has_majority_rule = with_rules!(finished.variant, R => {
            captures::list::<R>(pieces, material.kings.own, &mut self.captures);
            R::MAJORITY_CAPTURE
        });
        if self.captures.is_empty() {
            return Ok(None);
        }

        // Under the majority rule, a capture counts only where no longer one is possible.
        let mut captures = std::mem::take(&mut self.captures);
        let length = |it: &Capture| if has_majority_rule { it.route.captured.count() } else { 0 };
        if has_majority_rule {
            captures.sort_by_key(length);
        }
        let own_sets = finished.kings.sets(material.kings.own);
        for (place, equally_long) in captures.chunk_by(|a, b| length(a) == length(b)).enumerate() {
            std::mem::swap(&mut self.lowest, &mut self.lowest_of_shorter);
            reset(&mut self.lowest, own_sets.own.len());
            for related in equally_long.chunk_by(|a, b| a.route.origin == b.route.origin) {
                self.add_related(related, kings, own_sets)?;
            }
            if place > 0 {
                update_row(&mut self.lowest, &self.lowest_of_shorter, |longer, shorter| {
                    if longer == Cell::HOLE { shorter } else { longer }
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
        kings: Bitboard,
        own_sets: &KingSets,
    ) -> Result<(), Error> {
        let king_count = self.successors.section.material.kings.own;
        let Origin::King { starts, victim } = related[0].route.origin else {
            for capture in related {
                let row = self.successors.row_after(capture, kings)?;
                add_capture(&mut self.lowest, capture, row, own_sets, &mut self.blocks);
            }
            return Ok(());
        };
        if king_count == 1 {
            return self.add_lone_king(related, starts, kings, own_sets);
        }

        // What follows the first jump is the same wherever the king starts.
        let bystanders = self.successors.finished.kings.sets(king_count - 1);
        reset(&mut self.lowest_by_bystanders, bystanders.own.len());
        for capture in related {
            let row = self.successors.row_after(capture, kings)?;
            add_capture(&mut self.lowest_by_bystanders, capture, row, bystanders, &mut self.blocks);
        }
        for start in starts.squares().map(Bitboard::of) {
            mark_blocked(&mut self.blocks, bystanders, run_up(starts, start, victim), &[]);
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
        kings: Bitboard,
        squares: &KingSets,
    ) -> Result<(), Error> {
        let squares = &squares.own[..LANES];
        let only_on =
            |wanted: u32, square, cell| if square & wanted == 0 { Cell::HOLE } else { cell };
        let mut by_landing = Lanes::HOLES;
        for capture in related {
            let mut after = Lanes([Cell::LOST; LANES]);
            if let Some(row) = self.successors.row_after(capture, kings)? {
                after.0.copy_from_slice(&row[..LANES]);
            }
            let landings = capture.landings.dense();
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
    for landing in capture.landings.squares().map(Bitboard::of) {
        mark_blocked(blocks, bystanders, capture.path_to(landing), &capture.onward_paths);
        match row {
            None => update_row(lowest, blocks, |cell, block| cell.min(block.max(Cell::LOST))),
            Some(row) if capture.route.is_king => {
                gather(lowest, row, bystanders.with_king_on(landing), blocks);
            }
            Some(row) => {
                update_row(blocks, row, Cell::max);
                update_row(lowest, blocks, Cell::min);
            }
        }
    }
}

/// The grids that the captures of one section lead to.
struct Successors<'a> {
    finished: &'a Finished<'a>,
    section: Section,
    /// Those that have been needed so far.
    grids: Vec<SharedGrid>,
    /// Their places, by the men and the numbers of kings that are left.
    places: FxHashMap<(Sides<Bitboard>, Sides<u32>), usize>,
}

impl Successors<'_> {
    /// The row that `capture` leads to if the opponent has `kings`. `None` if no piece is left.
    #[inline(always)]
    fn row_after(&mut self, capture: &Capture, kings: Bitboard) -> Result<Option<&[Cell]>, Error> {
        let Section { material, mut men } = self.section;
        let kings = kings - capture.route.captured;
        men.opponent = men.opponent - capture.route.captured;
        if (men.opponent | kings).is_empty() {
            return Ok(None);
        }
        let mut king_counts = Sides { own: material.kings.own, opponent: kings.count() };
        if let Origin::Man(start) = capture.route.origin {
            men.own = men.own - start;
            if capture.route.is_king {
                king_counts.own += 1;
            } else {
                men.own |= capture.landings;
            }
        }
        let place = match self.places.get(&(men, king_counts)) {
            Some(&place) => place,
            None => {
                self.grids.push(self.finished.grid(Section::with(men, king_counts).mirror())?);
                self.places.insert((men, king_counts), self.grids.len() - 1);
                self.grids.len() - 1
            }
        };
        Ok(Some(self.grids[place].row(opponent_number(kings))))
    }
}
