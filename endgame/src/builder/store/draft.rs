//! A solved table as stretches in a scratch file, which are sorted by index as they are read back.
//!
//! The indices are cut into chapters. Each level adds some pieces to each chapter: the stretches of
//! one section in one block, after a heading that says which block and how many stretches.

use std::path::Path;

use damka_board::raw::with_best_cpu;
use damka_words::Result;
use rayon::prelude::*;

use super::scratch::Scratch;
use super::stretches::{Stretch, StretchFinder};
use crate::builder::solve::{Cell, SolvedLevel, list_positions};
use crate::format::header::{LongestWin, Summary};
use crate::format::runs::BLOCK_LENGTH;
use crate::index::Section;
use crate::material::Material;

/// A chapter is small enough to be sorted in the processor's cache.
const CHAPTER_BLOCKS: usize = 1024;
/// A heading has the number of stretches in its low bits, and above them the block in the chapter.
const COUNT_BITS: u32 = 16;

pub(crate) struct Draft {
    pub(crate) material: Material,
    pub(crate) summary: Summary,
    pub(super) scratch: Scratch,
    chapter_count: usize,
}

impl Draft {
    pub(crate) fn new(material: Material, scratch_folder: &Path) -> Result<Self> {
        let chapter_count = material.block_count().div_ceil(CHAPTER_BLOCKS);
        let scratch = Scratch::new(scratch_folder, chapter_count)?;
        Ok(Self { material, summary: Summary::default(), scratch, chapter_count })
    }

    /// Gives the number of positions that `level` has added.
    pub(crate) fn add(&mut self, level: &SolvedLevel) -> Result<u64> {
        let sections = level.sections(self.material);
        let first_chapter = |it: &Section| it.first_index() / (CHAPTER_BLOCKS * BLOCK_LENGTH);
        let added = sections
            .par_chunk_by(|first, second| first_chapter(first) == first_chapter(second))
            .map(|sections| {
                with_best_cpu(
                    #[inline(always)]
                    || self.save(level, sections),
                )
            })
            .try_reduce(Summary::default, |first, second| Ok(first.merged(second)))?;
        self.summary = self.summary.merged(added);
        Ok(added.wins + added.draws + added.losses)
    }

    #[inline(always)]
    fn save(&self, level: &SolvedLevel, sections: &[Section]) -> Result<Summary> {
        let mut summary = Summary::default();
        let mut finder = StretchFinder::new();
        let mut positions = Vec::new();
        let mut pieces = Vec::new();
        let mut chapter = 0;
        for &section in sections {
            list_positions(section, level.grid(section), &mut positions);
            let mut index = section.first_index();
            let mut rest = positions.as_slice();
            while !rest.is_empty() {
                let (block, offset) = (index / BLOCK_LENGTH, index % BLOCK_LENGTH);
                let piece;
                (piece, rest) = rest.split_at(rest.len().min(BLOCK_LENGTH - offset));
                count(piece, index, &mut summary);
                index += piece.len();
                if block / CHAPTER_BLOCKS != chapter {
                    self.scratch.append(chapter, &pieces)?;
                    pieces.clear();
                    chapter = block / CHAPTER_BLOCKS;
                }
                let stretches = finder.find(piece, offset);
                if stretches.len() > 0 {
                    let heading = (block % CHAPTER_BLOCKS) << COUNT_BITS | stretches.len();
                    pieces.push(Stretch(heading as u32));
                    pieces.extend(stretches);
                }
            }
        }
        self.scratch.append(chapter, &pieces)?;
        Ok(summary)
    }

    pub(crate) fn chapters(&self) -> rayon::range::Iter<usize> {
        (0..self.chapter_count).into_par_iter()
    }

    /// Calls `visit` with the number of each block of one chapter, and its stretches in order.
    pub(crate) fn for_each_block(
        &self,
        chapter: usize,
        mut visit: impl FnMut(usize, &[Stretch]) -> Result<()>,
    ) -> Result<()> {
        let saved: Vec<Stretch> = self.scratch.read(chapter)?;
        let first_block = chapter * CHAPTER_BLOCKS;
        let mut pieces = Vec::new();
        let mut unread = saved.as_slice();
        while let Some((&Stretch(heading), rest)) = unread.split_first() {
            let stretches;
            (stretches, unread) = rest.split_at(heading as usize % (1 << COUNT_BITS));
            let block = first_block + (heading >> COUNT_BITS) as usize;
            pieces.push((block * BLOCK_LENGTH + stretches[0].first(), stretches));
        }
        pieces.sort_by_key(|&(first_index, _)| first_index);

        let mut pieces = pieces.into_iter().peekable();
        let mut of_block = Vec::new();
        for block in first_block..self.material.block_count().min(first_block + CHAPTER_BLOCKS) {
            of_block.clear();
            while let Some((_, stretches)) = pieces.next_if(|piece| piece.0 / BLOCK_LENGTH == block)
            {
                of_block.extend_from_slice(stretches);
            }
            visit(block, &of_block)?;
        }
        Ok(())
    }
}

/// Adds `positions`, which lie in one block from `first_index` on, to `summary`.
#[inline(always)]
fn count(positions: &[Cell], first_index: usize, summary: &mut Summary) {
    let (mut wins, mut losses) = (0_u16, 0_u16);
    let mut slowest_win = Cell::HOLE;
    for &cell in positions {
        wins += u16::from(cell.is_win());
        losses += u16::from(cell.is_loss());
        slowest_win = slowest_win.min(if cell.is_win() { cell.unfixed() } else { Cell::HOLE });
    }
    summary.wins += u64::from(wins);
    summary.losses += u64::from(losses);
    summary.draws += positions.len() as u64 - u64::from(wins + losses);

    let plies = slowest_win.value().verdict().plies().map_or(0, u64::from);
    if wins > 0
        && plies >= summary.longest_win.plies
        && let Some(place) = positions.iter().rposition(|cell| cell.unfixed() == slowest_win)
    {
        summary.longest_win = LongestWin { plies, index: (first_index + place) as u64 };
    }
}
