//! Reads finished tables back as grids, and keeps as many of those as the memory allows.
//!
//! A file leaves out the positions with a capture due. Their values are worked out again from still
//! smaller tables, which come through the same cache.

use std::path::Path;
use std::sync::Arc;

use damka_board::Variant;
use damka_words::Error;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};
use rustc_hash::FxBuildHasher;

use super::cell::{Cell, LANES, Lanes};
use super::exits::Exits;
use super::grid::{Shape, enter_positions};
use super::king_sets::KingCatalogue;
use crate::builder::fast::with_best_cpu;
use crate::format::file::TableFile;
use crate::format::id::{FileId, Kind};
use crate::index::Section;
use crate::material::{Material, MaterialMap};

/// Small sections are read and kept together, in pages of at least this many cells.
const PAGE_CELLS: usize = 1024;
/// What the cache and the allocator need for each page.
const PAGE_OVERHEAD_BYTES: usize = 200;
/// The cache's share for pages that have been asked for more than once.
const HOT_SHARE: f64 = 0.8;

/// The grids of consecutive sections.
type Page = Arc<Vec<Cell>>;
/// A table, and the number of a page in it.
type PageKey = (Material, usize);

/// One grid of a page.
pub(super) struct SharedGrid {
    page: Page,
    start: usize,
    columns: usize,
}

impl SharedGrid {
    #[inline(always)]
    pub(super) fn row(&self, number: usize) -> &[Cell] {
        &self.page[self.start + number * self.columns..][..self.columns]
    }
}

#[derive(Clone)]
struct PageBytes;

impl Weighter<PageKey, Page> for PageBytes {
    fn weight(&self, _key: &PageKey, page: &Page) -> u64 {
        (size_of_val(page.as_slice()) + PAGE_OVERHEAD_BYTES) as u64
    }
}

/// The tables that one pair needs.
pub(super) struct Finished<'a> {
    pub(super) variant: Variant,
    pub(super) kind: Kind,
    pub(super) kings: &'a KingCatalogue,
    files: MaterialMap<Box<TableFile>>,
    cache: Cache<PageKey, Page, PageBytes, FxBuildHasher>,
}

impl<'a> Finished<'a> {
    pub(super) fn open(
        folder: &Path,
        variant: Variant,
        kind: Kind,
        materials: &[Material],
        kings: &'a KingCatalogue,
        cache_bytes: u64,
    ) -> Result<Self, Error> {
        let mut files = MaterialMap::new();
        let mut largest_page = PAGE_CELLS;
        for &material in materials {
            let file = TableFile::open(folder, FileId { variant, material, kind })?;
            files.insert(material, Box::new(file));
            largest_page = largest_page.max(Shape::of(material).cells());
        }
        // Each shard has a lock of its own, and must have room for many pages.
        let page_count = cache_bytes as usize / (largest_page * size_of::<Cell>());
        let shards = (page_count / 64).clamp(1, 4 * rayon::current_num_threads());
        let options = OptionsBuilder::new()
            .shards(shards)
            .estimated_items_capacity(page_count.max(64 * shards))
            .weight_capacity(cache_bytes)
            .hot_allocation(HOT_SHARE)
            .build()
            .expect("all options are given and in range");
        let lifecycle = DefaultLifecycle::default();
        let cache = Cache::with_options(options, PageBytes, FxBuildHasher, lifecycle);
        Ok(Self { variant, kind, kings, files, cache })
    }

    pub(super) fn grid(&self, section: Section) -> Result<SharedGrid, Error> {
        let material = section.material;
        let shape = Shape::of(material);
        let per_page = PAGE_CELLS.div_ceil(shape.cells());
        let (number, place) = (section.number() / per_page, section.number() % per_page);
        let page = self.cache.get_or_insert_with(&(material, number), || {
            with_best_cpu(
                #[inline(always)]
                || self.read_page(material, number * per_page, per_page),
            )
        })?;
        Ok(SharedGrid { page, start: place * shape.cells(), columns: shape.columns })
    }

    #[inline(always)]
    fn read_page(&self, material: Material, first: usize, sections: usize) -> Result<Page, Error> {
        let numbers = first..material.section_count().min(first + sections);
        let length = material.section_length();
        let file = self.files.get(material).expect("every table that a move leads to is open");
        let indices = numbers.start * length..numbers.end * length;
        let mut stored = file.decode(indices, |value| Cell::from_value(value, self.kind))?;
        stored.extend([Cell::HOLE; LANES]);

        let cells = Shape::of(material).cells();
        let mut page = vec![Cell::HOLE; numbers.len() * cells];
        let mut exits = None;
        for (place, number) in numbers.enumerate() {
            let Some(section) = material.section_at(number) else { continue };
            let exits = exits.get_or_insert_with(|| Exits::new(self, section));
            exits.turn_to(section);
            let grid = &mut page[place * cells..][..cells];
            enter_captures(exits, Shape::of(material), grid)?;
            enter_positions(section, &stored[place * length..], grid);
        }
        Ok(Arc::new(page))
    }
}

#[inline(always)]
fn enter_captures(exits: &mut Exits, shape: Shape, grid: &mut [Cell]) -> Result<(), Error> {
    if shape.is_flat() {
        return exits.fill_columns(0..shape.columns, grid);
    }
    let mut strip = vec![Lanes::HOLES; shape.rows];
    for number in 0..shape.columns / LANES {
        exits.fill_strip(number, &mut strip)?;
        shape.put_strip(grid, number, &strip);
    }
    Ok(())
}
