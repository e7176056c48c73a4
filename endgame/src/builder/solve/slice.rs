//! Solves one slice, in which the men stand still and the kings move.
//!
//! Every quiet position starts as a draw. The two sides then take turns to give their positions the
//! value of the best move, until nothing changes (value iteration). A win or a loss that has been
//! found stays one, and can only get shorter. Only vectors with a changed successor are looked at
//! again.

use damka_board::raw::{Cpu, CpuLevel, bits};
use damka_board::with_cpu;
use damka_words::Result;

use super::cell::{Cell, LANES, Lanes};
use super::exits::Exits;
use super::finished::Finished;
use super::grid::{Shape, transpose};
use super::king_sets::{KingMoves, KingSets};
use super::replies::lowest_reply;
use super::rows::update_row;
use crate::format::id::Kind;
use crate::index::Section;
use crate::material::Material;

/// The positions of a slice with one side to move. Its grids are kept strip by strip, since a strip
/// is all that the mover's kings can reach.
struct Half<'a> {
    shape: Shape,
    moves: &'a KingMoves,
    exits: Vec<Lanes>,
    values: Vec<Lanes>,
    /// The values of the same pieces with the other side to move.
    replies: Vec<Lanes>,
    /// For each strip and each path of a king: holes where it is blocked, and else the lowest cell.
    blocks: Vec<Lanes>,
    /// The vectors of which a successor has changed since they were last valued.
    is_stale: Vec<bool>,
}

/// One thread's working memory, which is kept from one slice to the next.
pub(super) struct SliceSolver<'a> {
    finished: &'a Finished,
    exits: Exits<'a>,
    /// The leader's, and its mirror's.
    halves: [Half<'a>; 2],
}

impl<'a> SliceSolver<'a> {
    /// `moves` are those of the two sides of `leader`, the mover's first.
    pub(super) fn new(finished: &'a Finished, leader: Material, moves: &'a [KingMoves; 2]) -> Self {
        let halves = [Half::new(leader, &moves[0]), Half::new(leader.mirror(), &moves[1])];
        Self { finished, exits: Exits::new(finished), halves }
    }

    /// Fills `grids` for `leader` and its mirror. `next_level` gives the grid of a section that a
    /// man's step leads to.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        leader: Section,
        next_level: impl Fn(Section) -> &'a [Cell] + Copy,
        mut grids: [&mut [Cell]; 2],
    ) -> Result<()> {
        let kind = self.finished.kind;
        let is_flat = self.halves[0].shape.is_flat();
        let sections = [leader, leader.mirror()];
        for ((half, section), grid) in self.halves.iter_mut().zip(sections).zip(&mut grids) {
            self.exits.turn_to(section);
            self.exits.add_steps(next_level)?;
            if is_flat {
                self.exits.fill_columns(0..half.shape.columns, grid)?;
                continue;
            }
            for (number, strip) in half.exits.chunks_exact_mut(half.shape.rows).enumerate() {
                self.exits.fill_strip(number, strip)?;
            }
            half.start(section, self.finished.kings.sets(section.material.kings.opponent));
        }
        if is_flat {
            self.finish_flat(sections, grids);
            return Ok(());
        }

        let [first, second] = &mut self.halves;
        first.pass_all_to(second);
        second.pass_all_to(first);
        first.sweep(second, kind);
        while second.sweep(first, kind) && first.sweep(second, kind) {}
        for (half, grid) in self.halves.iter().zip(grids) {
            for (number, strip) in half.values.chunks_exact(half.shape.rows).enumerate() {
                half.shape.put_strip(grid, number, strip);
            }
        }
        Ok(())
    }

    /// Turns the exits in `grids` into values. A side with no king has only exits, so the other
    /// side's king moves lead to final values, and one pass is enough.
    #[inline(always)]
    fn finish_flat(&self, sections: [Section; 2], mut grids: [&mut [Cell]; 2]) {
        let kind = self.finished.kind;
        let with_kings = usize::from(sections[0].material.kings.own == 0);
        grids.swap(0, with_kings);
        let [values, replies] = grids;
        for cell in replies.iter_mut() {
            *cell = value_of(*cell, Cell::HOLE, kind);
        }
        let moves = self.halves[with_kings].moves;
        let men = sections[with_kings].men.union().dense();
        for (row, cell) in values.iter_mut().enumerate().filter(|(_, cell)| !cell.is_fixed()) {
            let mut lowest = Cell::HOLE;
            for mv in moves.of(row) {
                lowest =
                    lowest.min(replies[mv.target()].max(Cell::block(moves.paths[mv.path()], men)));
            }
            *cell = value_of(*cell, lowest, kind);
        }
    }
}

/// A position's value, from its exits and the lowest cell that a king's move leads to.
fn value_of(exits: Cell, after_king_move: Cell, kind: Kind) -> Cell {
    if exits.is_fixed() { exits } else { exits.min(after_king_move).backed_up(kind) }
}

impl<'a> Half<'a> {
    fn new(material: Material, moves: &'a KingMoves) -> Self {
        let shape = Shape::of(material);
        let strips = if shape.is_flat() { 0 } else { shape.columns / LANES };
        let grid = || vec![Lanes::HOLES; strips * shape.rows];
        Self {
            shape,
            moves,
            exits: grid(),
            values: grid(),
            replies: grid(),
            blocks: vec![Lanes::HOLES; strips * moves.paths.len()],
            is_stale: vec![true; strips * shape.rows],
        }
    }

    /// Sets up all but the replies, once the exits are known.
    #[inline(always)]
    fn start(&mut self, section: Section, opponent_sets: &KingSets) {
        for (values, exits) in self.values.iter_mut().zip(&self.exits) {
            *values = exits.zip(exits, |cell, _| if cell.is_fixed() { cell } else { Cell::DRAW });
        }
        self.is_stale.fill(true);
        let men = section.men.union().dense();
        let strips = self.blocks.chunks_exact_mut(self.moves.paths.len());
        for (blocks, sets) in strips.zip(opponent_sets.opponent.as_chunks::<LANES>().0) {
            for (block, &path) in blocks.iter_mut().zip(&self.moves.paths) {
                update_row(&mut block.0, sets, |_, kings| Cell::block(path, kings | men));
            }
        }
    }

    #[inline(always)]
    fn pass_all_to(&self, other: &mut Self) {
        let tiles_in_strip = self.shape.rows / LANES;
        let replies = other.replies.as_chunks_mut().0;
        for (place, tile) in self.values.as_chunks().0.iter().enumerate() {
            let (strip, depth) = (place / tiles_in_strip, place % tiles_in_strip);
            transpose(tile, &mut replies[depth * (other.shape.rows / LANES) + strip]);
        }
    }

    /// Values the stale vectors again, and tells `other` of what changes. Says whether any did.
    fn sweep(&mut self, other: &mut Self, kind: Kind) -> bool {
        with_cpu!(CpuLevel::best(), cpu => cpu.run(
            #[inline(always)]
            || self.sweep_tiles(cpu.level(), other, kind),
        ))
    }

    #[inline(always)]
    fn sweep_tiles(&mut self, cpu: CpuLevel, other: &mut Self, kind: Kind) -> bool {
        let mut has_changed = false;
        let mut transposed = [Lanes::HOLES; LANES];
        for strip in 0..self.shape.columns / LANES {
            for depth in 0..self.shape.rows / LANES {
                if self.update_tile(cpu, strip, depth * LANES, kind) {
                    has_changed = true;
                    let tiles = self.values[strip * self.shape.rows..].as_chunks().0;
                    transpose(&tiles[depth], &mut transposed);
                    other.take_replies(depth, strip * LANES, &transposed);
                }
            }
        }
        has_changed
    }

    /// Values the stale vectors of one tile again, and says whether any has changed.
    #[inline(always)]
    fn update_tile(&mut self, cpu: CpuLevel, strip: usize, first_row: usize, kind: Kind) -> bool {
        let top = strip * self.shape.rows;
        let replies = &self.replies[top..][..self.shape.rows];
        let blocks = &self.blocks[strip * self.moves.paths.len()..];
        let mut stale_rows = 0;
        for (place, is_stale) in self.is_stale[top + first_row..][..LANES].iter_mut().enumerate() {
            stale_rows |= u32::from(std::mem::take(is_stale)) << place;
        }

        let mut has_changed = false;
        for row in bits(stale_rows.into()).map(|it| first_row + it as usize) {
            let exits = &self.exits[top + row];
            if exits.are_all_fixed() {
                continue;
            }
            let lowest = lowest_reply(cpu, self.moves.of(row), replies, blocks);
            let values = exits.zip(&lowest, |exits, lowest| value_of(exits, lowest, kind));
            has_changed |= values.differs_from(&self.values[top + row]);
            self.values[top + row] = values;
        }
        has_changed
    }

    /// Enters a tile of replies, and marks the rows from which a king's move leads to a new one.
    #[inline(always)]
    fn take_replies(&mut self, strip: usize, first_row: usize, tile: &[Lanes; LANES]) {
        let top = strip * self.shape.rows;
        let mut changed_rows = 0;
        for (place, old) in self.replies[top + first_row..][..LANES].iter_mut().enumerate() {
            changed_rows |= u64::from(tile[place].differs_from(old)) << place;
            *old = tile[place];
        }
        let is_stale = &mut self.is_stale[top..][..self.shape.rows];
        for place in bits(changed_rows) {
            for mv in self.moves.of(first_row + place as usize) {
                is_stale[mv.target()] = true;
            }
        }
    }
}
