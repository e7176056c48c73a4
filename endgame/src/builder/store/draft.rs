//! A solved table as stretches in a scratch file, which are sorted by index as they are read back.
//!
//! The indices are cut into chapters. Each level adds some pieces to each chapter: the stretches of
//! one section in one block, after a heading that says which block and how many stretches.

use damka_words::Error;
use rayon::prelude::*;

use super::scratch::{Scratch, Ticket};
use super::stretches::{Stretch, StretchFinder};
use crate::builder::fast::with_best_cpu;
use crate::builder::solve::{Cell, SolvedLevel};
use crate::format::runs::BLOCK_LENGTH;
use crate::format::summary::{LongestWin, Summary};
use crate::index::Section;
use crate::material::Material;

/// A chapter is small enough to be sorted in the processor's cache.
const CHAPTER_BLOCKS: usize = 1024;
/// A heading has the number of stretches in its low bits, and above them the block in the chapter.
const COUNT_BITS: u32 = 16;

pub(in crate::builder) struct Draft<'a> {
    pub(in crate::builder) material: Material,
    pub(in crate::builder) summary: Summary,
    pub(super) scratch: &'a Scratch,
    chapters: Vec<Vec<Ticket>>,
}

/// What some sections add to a draft.
#[derive(Default)]
struct Addition {
    summary: Summary,
    /// Each with its chapter.
    tickets: Vec<(usize, Ticket)>,
}

impl<'a> Draft<'a> {
    pub(in crate::builder) fn new(material: Material, scratch: &'a Scratch) -> Self {
        let chapters = vec![Vec::new(); material.block_count().div_ceil(CHAPTER_BLOCKS)];
        Self { material, summary: Summary::default(), scratch, chapters }
    }

    /// Gives the number of positions that `level` has added.
    pub(in crate::builder) fn add(&mut self, level: &SolvedLevel) -> Result<u64, Error> {
        let sections: Vec<Section> = level.sections(self.material).collect();
        let first_chapter = |it: &Section| it.first_index() / (CHAPTER_BLOCKS * BLOCK_LENGTH);
        let additions: Result<Vec<Addition>, Error> = sections
            .par_chunk_by(|first, second| first_chapter(first) == first_chapter(second))
            .map(|sections| {
                with_best_cpu(
                    #[inline(always)]
                    || self.save(level, sections),
                )
            })
            .collect();
        for addition in additions? {
            self.summary = self.summary.merged(addition.summary);
            for (chapter, ticket) in addition.tickets {
                self.chapters[chapter].push(ticket);
            }
        }
        Ok((sections.len() * self.material.section_length()) as u64)
    }

    #[inline(always)]
    fn save(&self, level: &SolvedLevel, sections: &[Section]) -> Result<Addition, Error> {
        let mut addition = Addition::default();
        let mut finder = StretchFinder::new();
        let mut positions = Vec::new();
        let mut pieces = Vec::new();
        let mut chapter = 0;
        for &section in sections {
            level.list(section, &mut positions);
            let mut index = section.first_index();
            let mut rest = positions.as_slice();
            while !rest.is_empty() {
                let (block, offset) = (index / BLOCK_LENGTH, index % BLOCK_LENGTH);
                let piece;
                (piece, rest) = rest.split_at(rest.len().min(BLOCK_LENGTH - offset));
                count(piece, index, &mut addition.summary);
                index += piece.len();
                if block / CHAPTER_BLOCKS != chapter {
                    self.put_away(&mut pieces, chapter, &mut addition)?;
                    chapter = block / CHAPTER_BLOCKS;
                }
                let heading = pieces.len();
                pieces.push(Stretch(0));
                finder.find(piece, offset, &mut pieces);
                match pieces.len() - heading - 1 {
                    0 => pieces.truncate(heading),
                    count => {
                        pieces[heading].0 = ((block % CHAPTER_BLOCKS) << COUNT_BITS | count) as u32
                    }
                }
            }
        }
        self.put_away(&mut pieces, chapter, &mut addition)?;
        Ok(addition)
    }

    fn put_away(
        &self,
        pieces: &mut Vec<Stretch>,
        chapter: usize,
        addition: &mut Addition,
    ) -> Result<(), Error> {
        if !pieces.is_empty() {
            addition.tickets.push((chapter, self.scratch.put(pieces)?));
            pieces.clear();
        }
        Ok(())
    }

    /// The numbers of the chapters.
    pub(in crate::builder) fn chapters(&self) -> rayon::range::Iter<usize> {
        (0..self.chapters.len()).into_par_iter()
    }

    /// Calls `visit` with the number of each block of one chapter, and its stretches in order.
    pub(in crate::builder) fn for_each_block(
        &self,
        chapter: usize,
        mut visit: impl FnMut(usize, &[Stretch]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let saved: Vec<Stretch> = self.scratch.get(&self.chapters[chapter])?;
        let first_block = chapter * CHAPTER_BLOCKS;
        let mut pieces = Vec::new();
        let mut unread = saved.as_slice();
        while let Some((&Stretch(heading), rest)) = unread.split_first() {
            let stretches;
            (stretches, unread) = rest.split_at(heading as usize % (1 << COUNT_BITS));
            pieces.push((first_block + (heading >> COUNT_BITS) as usize, stretches));
        }
        pieces.sort_by_key(|&(block, stretches)| (block, stretches[0].first()));

        let mut pieces = pieces.into_iter().peekable();
        let mut of_block = Vec::new();
        for block in first_block..self.material.block_count().min(first_block + CHAPTER_BLOCKS) {
            of_block.clear();
            while let Some((_, stretches)) = pieces.next_if(|piece| piece.0 == block) {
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
