//! The finished tables that a pair needs. It keeps as many of their grids as the memory allows.

use std::ops::Range;
use std::sync::Arc;

use damka_board::Variant;
use damka_words::Result;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};
use rustc_hash::FxBuildHasher;

use super::cell::Cell;
use super::grid::Shape;
use super::king_sets::KingCatalogue;
use crate::format::file::{Files, TableFile};
use crate::format::id::Kind;
use crate::index::Section;
use crate::material::Material;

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

/// Gives the grids of a file's sections with these numbers. It may ask for those of smaller tables.
type Unpack = fn(&Finished, &TableFile, Range<usize>) -> Result<Vec<Cell>>;

pub(super) struct Finished {
    pub(super) variant: Variant,
    pub(super) kind: Kind,
    pub(super) kings: KingCatalogue,
    files: Files,
    unpack: Unpack,
    cache: Cache<PageKey, Page, PageBytes, FxBuildHasher>,
}

impl Finished {
    pub(super) fn new(
        variant: Variant,
        kind: Kind,
        needed: Vec<TableFile>,
        cache_bytes: u64,
        unpack: Unpack,
    ) -> Self {
        let sections = needed.iter().map(|file| Shape::of(file.id.material).cells());
        let largest_page = sections.fold(PAGE_CELLS, usize::max);
        let mut files = Files::new();
        needed.into_iter().for_each(|file| files.insert(file));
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
        Self { variant, kind, kings: KingCatalogue::default(), files, unpack, cache }
    }

    pub(super) fn grid(&self, section: Section) -> Result<SharedGrid> {
        let material = section.material;
        let shape = Shape::of(material);
        let per_page = PAGE_CELLS.div_ceil(shape.cells());
        let (number, place) = (section.number() / per_page, section.number() % per_page);
        let page = self.cache.get_or_insert_with(&(material, number), || {
            let file =
                self.files.get(self.kind, material).expect("all that a move leads to is open");
            let numbers = number * per_page..material.section_count().min((number + 1) * per_page);
            (self.unpack)(self, file, numbers).map(Arc::new)
        })?;
        Ok(SharedGrid { page, start: place * shape.cells(), columns: shape.columns })
    }
}
