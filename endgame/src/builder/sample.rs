//! Checks random positions against their successors. It uses the engine's move generator and
//! probes, and shares no code with the builder.

use std::path::Path;

use damka_board::raw::split_mix;
use damka_board::{Position, Variant};
use damka_words::Result;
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
            check_position(&tables, &random_position(variant, material, seed))
        })?;
        progress(Progress { pieces: material.pieces(), done, total });
    }
    tables.take_problems().into_iter().next().map_or(Ok(()), Err)
}

fn random_position(variant: Variant, material: Material, seed: u64) -> Position {
    let mut random = seed;
    loop {
        random = split_mix(random);
        let index = random % material.index_count() as u64;
        if let Some(position) = stored_position(variant, material, index as usize) {
            return position;
        }
    }
}

/// The position at `index`, if a file holds its value: it is no hole, and no capture is due.
pub(super) fn stored_position(
    variant: Variant,
    material: Material,
    index: usize,
) -> Option<Position> {
    let position = material.position_at(index)?;
    position.legal_moves(variant).iter().all(|mv| !mv.is_capture()).then_some(position)
}

fn check_position(tables: &Tables, position: &Position) -> Result<()> {
    let moves = position.legal_moves(tables.variant());
    for kind in [Kind::Distances, Kind::Outcomes] {
        let best = moves.iter().try_fold(Value::NO_MOVE, |best, &mv| {
            Some(best.better(tables.value(kind, &position.after(mv))?.backed_up()))
        });
        if let Some(file) = tables.files.get(kind, Material::of(position))
            && let (Some(best), Some(stored)) = (best, tables.value(kind, position))
            && stored != kind.stores(best)
        {
            return Err(file.disagreement(position));
        }
    }
    Ok(())
}
