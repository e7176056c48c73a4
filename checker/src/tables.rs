//! The values of positions, from a folder of endgame tables.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result, anyhow};
use rustc_hash::FxBuildHasher;
use thread_local::ThreadLocal;

use crate::position::{Position, Side, squares};
use crate::state::{Key, State};
use crate::table::{BLOCK, Block, Table};
use crate::value::Value;
use crate::variant::Variant;

pub(crate) const MOST_PIECES: u32 = 8;
const CACHED_BLOCKS: usize = 1 << 13;
const CACHED_VALUES: usize = 1 << 13;

/// `BINOMIAL[n][k]` is the number of ways to put k pieces on n squares.
static BINOMIAL: LazyLock<[[u64; 8]; 33]> = LazyLock::new(|| {
    let ways = |n: u64, k: u64| (0..k).fold(1, |ways, at| ways * n.saturating_sub(at) / (at + 1));
    std::array::from_fn(|n| std::array::from_fn(|k| ways(n as u64, k as u64)))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Wdl,
    Dtm,
}

/// One thread's latest work. The alignment keeps the threads off each other's cache lines.
#[repr(align(128))]
struct Cache {
    blocks: RefCell<Vec<Block>>,
    values: Vec<Cell<Option<(Key, Kind, Value)>>>,
}

/// One variant's tables. A file is opened when it is first needed.
pub(crate) struct Tables<'a> {
    pub(crate) variant: &'a Variant,
    folder: PathBuf,
    files: Vec<OnceLock<Result<Box<Table>>>>,
    /// By kind, the most pieces of any file that has been opened.
    pub(crate) trusted_pieces: [AtomicU32; 2],
    caches: ThreadLocal<Cache>,
}

impl<'a> Tables<'a> {
    /// `folder` holds a folder for each variant.
    pub(crate) fn new(variant: &'a Variant, folder: &Path) -> Tables<'a> {
        let files = (0..2 * MOST_PIECES.pow(4)).map(|_| OnceLock::new()).collect();
        let (trusted_pieces, caches) = Default::default();
        Tables { variant, folder: folder.join(variant.name), files, trusted_pieces, caches }
    }

    /// The value of a position that has few enough pieces. Captures that are due are played out.
    pub(crate) fn value(&self, kind: Kind, position: Position) -> Result<Value> {
        let key = State::new(position).key();
        let slot = &self.cache().values[FxBuildHasher.hash_one(key) as usize % CACHED_VALUES];
        if let Some((.., value)) = slot.get().filter(|it| (it.0, it.1) == (key, kind)) {
            return Ok(value);
        }
        let is_stored = position.mover != 0 && !self.variant.can_capture(position);
        let find = if is_stored { Self::stored } else { Self::value_by_moves };
        find(self, kind, position).inspect(|&value| slot.set(Some((key, kind, value))))
    }

    fn cache(&self) -> &Cache {
        self.caches.get_or(|| Cache {
            blocks: vec![Block::default(); CACHED_BLOCKS].into(),
            values: vec![None.into(); CACHED_VALUES],
        })
    }

    pub(crate) fn value_by_moves(&self, kind: Kind, position: Position) -> Result<Value> {
        let mut best: Option<Value> = None;
        for &played in &self.variant.moves(position) {
            let value = self.value(kind, position.after(played))?.backed_up();
            if kind == Kind::Wdl && value.outcome() == Value::WIN {
                return Ok(Value::WIN);
            }
            best = best.filter(|best| best.merit() > value.merit()).or(Some(value));
        }
        let best = best.unwrap_or(self.variant.without_move);
        Ok(if kind == Kind::Wdl { best.outcome() } else { best })
    }

    pub(crate) fn path(&self, kind: Kind, material: [u8; 4]) -> PathBuf {
        let [men, kings, other_men, other_kings] = material;
        let extension = if kind == Kind::Wdl { "wdl" } else { "dtm" };
        self.folder.join(format!("{men}m{kings}k-{other_men}m{other_kings}k.{extension}"))
    }

    pub(crate) fn stored(&self, kind: Kind, position: Position) -> Result<Value> {
        let (material, index, indices) = locate(position);
        let cannot_read = || format!("cannot read {}", self.path(kind, material).display());
        let file = material.iter().fold(kind as usize, |file, &count| file * 8 + count as usize);
        let table = self.files[file].get_or_init(|| {
            self.trusted_pieces[kind as usize].fetch_max(position.pieces(), Relaxed);
            let identity = [&[self.variant.game_type, kind as u8][..], &material].concat();
            Table::open(&self.path(kind, material), &identity, indices).map(Box::new)
        });
        let table = table.as_ref().map_err(|error| anyhow!("{}: {error}", cannot_read()))?;

        let slot = FxBuildHasher.hash_one((file, index / BLOCK)) as usize % CACHED_BLOCKS;
        let block = &mut self.cache().blocks.borrow_mut()[slot];
        table.value(file, index, block).with_context(cannot_read)
    }
}

/// A position's material, its index, and that material's number of indices.
pub(crate) fn locate(position: Position) -> ([u8; 4], u64, u64) {
    let turn = |set: u32| if position.side == Side::White { set.reverse_bits() } else { set };
    let [mover, other, kings] = [position.mover, position.other, position.kings].map(turn);
    let no_man = !((mover | other) & !kings);
    let (binomial, mut index, mut indices) = (&*BINOMIAL, 0, 1);
    let mut add_group = |pieces: u32, open: u32| {
        let (mut rank, mut count) = (0, 0);
        for square in squares(pieces) {
            count += 1;
            rank += binomial[(open & (square - 1)).count_ones() as usize][count];
        }
        let placements = binomial[open.count_ones() as usize][count];
        index = index * placements + rank;
        indices *= placements;
        count as u8
    };
    let men = add_group(mover & !kings, 0x0fff_ffff);
    let other_men = add_group(other & !kings, 0xffff_fff0);
    let own_kings = add_group(mover & kings, no_man);
    let other_kings = add_group(other & kings, no_man & !mover);
    ([men, own_kings, other_men, other_kings], index, indices)
}
