//! Reads a finished table back as grids. Its file leaves out the positions with a capture due, so
//! their values are worked out again from still smaller tables.

use std::ops::Range;

use damka_board::raw::with_best_cpu;
use damka_words::Result;

use super::cell::{Cell, LANES, Lanes};
use super::exits::Exits;
use super::finished::Finished;
use super::grid::{Shape, enter_positions};
use crate::format::file::TableFile;
use crate::format::id::FileId;

/// The grids of the sections with these numbers, one after another.
pub(super) fn unpack(
    finished: &Finished,
    file: &TableFile,
    numbers: Range<usize>,
) -> Result<Vec<Cell>> {
    with_best_cpu(
        #[inline(always)]
        || {
            let FileId { material, kind, .. } = file.id;
            let (shape, length) = (Shape::of(material), material.section_length());
            let indices = numbers.start * length..numbers.end * length;
            let mut stored = file.decode(indices, |value| Cell::from_value(value, kind))?;
            stored.extend([Cell::HOLE; LANES]);

            let mut grids = vec![Cell::HOLE; numbers.len() * shape.cells()];
            let mut exits = Exits::new(finished);
            for (place, grid) in grids.chunks_exact_mut(shape.cells()).enumerate() {
                let Some(section) = material.section_at(numbers.start + place) else { continue };
                exits.turn_to(section);
                if shape.is_flat() {
                    exits.fill_columns(0..shape.columns, grid)?;
                } else {
                    let mut strip = vec![Lanes::HOLES; shape.rows];
                    for number in 0..shape.columns / LANES {
                        exits.fill_strip(number, &mut strip)?;
                        shape.put_strip(grid, number, &strip);
                    }
                }
                enter_positions(section, &stored[place * length..], grid);
            }
            Ok(grids)
        },
    )
}
