//! What all the proofs of one problem share.

use std::sync::Arc;

use damka_board::Variant;
use damka_endgame::Tables;
use damka_engine::Engine;
use damka_words::{Result, ensure};

use crate::certificate::Problem;
use crate::claim::Claim;
use crate::goal::Goal;
use crate::guides::Guides;
use crate::pool::Pool;

/// What a program takes beside its proofs: once for the networks and what the allocator holds back,
/// and for each thread's caches.
const FIXED_MB: usize = 24;
const THREAD_MB: usize = 8;

pub(crate) struct Context<'a> {
    pub(crate) problem: Problem,
    /// Of the problem's variant.
    pub(crate) tables: Option<&'a Arc<Tables>>,
    pub(crate) guides: Guides,
    pub(crate) pool: Pool,
}

impl Context<'_> {
    pub(crate) fn variant(&self) -> Variant {
        self.problem.variant
    }

    pub(crate) fn tables(&self) -> Option<&Tables> {
        self.tables.map(Arc::as_ref)
    }

    pub(crate) fn table_pieces(&self) -> u32 {
        self.tables().map_or(0, Tables::pieces)
    }

    /// A position that the tables fail to answer counts against every claim. What is learnt that way
    /// must not be stored.
    pub(crate) fn ensure_whole_tables(&self) -> Result<()> {
        ensure!(self.tables().is_none_or(Tables::are_whole), TablesNotWhole);
        Ok(())
    }

    pub(crate) fn goal(&self, claim: Claim) -> Goal<'_> {
        Goal::new(claim, self.tables(), &self.problem.repeated)
    }

    /// What is left of `memory_mb` for proofs, but half of it at least.
    pub(crate) fn spare_bytes(&self, memory_mb: usize) -> usize {
        let spare_mb = memory_mb.saturating_sub(FIXED_MB + THREAD_MB * self.pool.threads());
        spare_mb.max(memory_mb.div_ceil(2)).saturating_mul(1 << 20)
    }

    /// A new engine with one thread, if there is the memory for it.
    pub(crate) fn engine(&self, hash_mb: usize) -> Option<Engine> {
        let mut engine = Engine::new(1, hash_mb).ok()?;
        engine.set_tables(self.tables.cloned());
        engine.set_network(Some(self.guides.evaluation.clone()));
        Some(engine)
    }
}
