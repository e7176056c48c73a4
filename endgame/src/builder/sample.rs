//! Checks random positions against their successors. It uses the engine's move generator and
//! probes, and shares no code with the builder.

use std::path::Path;

use damka_board::{Position, Variant};
use damka_words::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::job::Progress;
use crate::format::id::Kind;
use crate::material::Material;
use crate::tables::Tables;
use crate::value::Value;

/// Each table gets an equal share of the sample, rounded up. The sample is always the same.
pub(super) fn check_sample(
    folder: &Path,
    variant: Variant,
    size: u64,
    progress: &dyn Fn(Progress),
) -> Result<()> {
    let tables = Tables::open(folder, variant);
    let materials = Material::up_to(tables.pieces());
    let total = materials.len() as u64;
    for (done, material) in (1..).zip(materials) {
        (0..size.div_ceil(total)).into_par_iter().try_for_each(|seed| {
            check_position(&tables, &quiet_position(variant, material, seed))
        })?;
        progress(Progress { pieces: material.pieces(), done, total });
    }
    tables.take_problems().into_iter().next().map_or(Ok(()), Err)
}

fn quiet_position(variant: Variant, material: Material, seed: u64) -> Position {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    loop {
        if let Some(position) = material.position_at(rng.random_range(0..material.index_count()))
            && is_quiet(variant, &position)
        {
            return position;
        }
    }
}

/// Whether no capture is due, so that a file holds the position's value.
pub(super) fn is_quiet(variant: Variant, position: &Position) -> bool {
    !position.legal_moves(variant).iter().any(|mv| mv.is_capture())
}

fn check_position(tables: &Tables, position: &Position) -> Result<()> {
    let moves = position.legal_moves(tables.variant());
    for kind in [Kind::Distances, Kind::Outcomes] {
        let best = moves.iter().try_fold(Value::NO_MOVE, |best, &mv| {
            Some(best.better(tables.value(kind, &position.after(mv))?.backed_up()))
        });
        if let Some(file) = tables.file(kind, Material::of(position))
            && let (Some(best), Some(stored)) = (best, tables.value(kind, position))
            && stored != kind.stores(best)
        {
            return Err(file.disagreement(position));
        }
    }
    Ok(())
}
