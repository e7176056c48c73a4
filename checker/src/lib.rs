//! Checks Damka's certificates and endgame tables, by rules and readers of its own.
//!
//! This file checks that a certificate's parts add up to its conclusion. `walk` checks each part,
//! and `consistency` the tables. Errors show their place and their cause when printed with `{:#}`.

mod certificate;
mod consistency;
mod fields;
mod frontier;
mod moves;
mod position;
mod report;
mod state;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod value;
mod variant;
mod walk;

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use certificate::{OUT_OF_MEMORY, Record};
pub use position::Side;
pub use report::{Aim, Claim, Report};
use state::{Key, State};
use tables::{Kind, MOST_PIECES, Tables};
pub use variant::variant_names;
use walk::Walk;

/// What a root can take in a hash set while that grows.
const ROOT_BYTES: u64 = 60;

/// Is told of each lot of states or positions that has been checked.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// Checks a certificate against a folder of tables as it is read, within `memory` bytes.
pub fn check(
    input: &mut dyn Read,
    folder: &Path,
    mut memory: u64,
    progress: Progress,
) -> Result<Report> {
    let problem = certificate::read_problem(input, memory)?;
    let (variant, state) = (problem.variant, problem.state);
    let tables = Tables::new(variant, folder);
    let mut roots: HashMap<Claim, HashSet<Key>> = HashMap::new();
    let (mut number, mut states, mut choices) = (0, 0, 0_u64);
    // Parts are gathered, since a small one cannot keep all the threads busy.
    let full_batch = ((rayon::current_num_threads() as u64) << 20).min(memory / 64);
    let (mut batch, mut batch_work) = (Vec::new(), 0);
    let claims = loop {
        number += 1;
        let record = certificate::read_record(input, variant, memory);
        let part = match record.with_context(|| format!("record {number} after the problem"))? {
            Record::Part(part) => part,
            Record::Conclusion(claims) => break claims,
        };
        let earlier = roots.entry(part.claim).or_default();
        if let Some(&key) = part.assumptions.iter().find(|key| !earlier.contains(key)) {
            let state = State::from_key(key).describe(variant);
            bail!("part {number} assumes {state}, where no earlier part has proved its claim");
        }
        memory = memory.checked_sub(part.roots.len() as u64 * ROOT_BYTES).context(OUT_OF_MEMORY)?;
        earlier.extend(&part.roots);
        choices = choices.saturating_add(part.choices);
        batch_work += 1024 + part.bytes + part.choices.min(full_batch);
        batch.push(Walk { number, problem: &problem, part, tables: &tables });
        if batch_work >= full_batch {
            states += check_parts(&batch, memory, progress)?;
            (batch, batch_work) = (Vec::new(), 0);
        }
    };
    states += check_parts(&batch, memory, progress)?;

    for claim in &claims {
        let root = if claim.aim == Aim::NeverLoses { State::new(state.position) } else { state };
        let is_root = roots.get(claim).is_some_and(|roots| roots.contains(&root.key()));
        ensure!(is_root, "no part proves for {} that {claim}", root.describe(variant));
    }
    let (fen, counts, result) = (variant.fen(state.position), state.counts, result(&claims)?);
    let describe = |&key| State::from_key(key).describe(variant);
    let repeated = problem.repeated.iter().map(describe).collect();
    let trusted_pieces = tables.trusted_pieces.map(|pieces| pieces.into_inner());
    let variant = variant.name;
    Ok(Report { variant, fen, counts, repeated, claims, result, states, choices, trusted_pieces })
}

/// Walks some parts at once, and returns their number of states.
fn check_parts(walks: &[Walk], memory: u64, progress: Progress) -> Result<u64> {
    let memory = memory.saturating_sub(walks.iter().map(|walk| walk.part.bytes).sum());
    let run = |walk: &Walk, memory| {
        let place = || format!("part {}, which claims that {}", walk.number, walk.part.claim);
        // A scope enters the pool once, and not for every round.
        rayon::scope(|_| walk.run(memory, progress)).with_context(place)
    };
    let results: Vec<_> = walks.par_iter().map(|it| run(it, memory / walks.len() as u64)).collect();
    // A part may have failed only because it outgrew its share of the memory.
    let is_final = |result: &Result<u64>| result.is_ok() || walks.len() == 1;
    let retry = |(result, walk)| if is_final(&result) { result } else { run(walk, memory) };
    results.into_iter().zip(walks).map(retry).sum()
}

fn result(claims: &[Claim]) -> Result<String> {
    let side = claims[0].claimant;
    let has_both_sides = claims.iter().any(|claim| claim.claimant != side);
    match (claims.iter().any(|claim| claim.aim == Aim::Wins), has_both_sides) {
        (true, true) => bail!("the claims contradict each other, so the tables are wrong"),
        (true, false) => Ok(format!("{side:?} wins")),
        (false, true) => Ok("draw".into()),
        (false, false) => Ok(format!("{side:?} does not lose")),
    }
}

/// Checks a variant's `.wdl` and `.dtm` tables, each up to its number of `pieces`. Returns the
/// number of positions, summed over both.
pub fn check_tables(name: &str, dir: &Path, pieces: [u32; 2], progress: Progress) -> Result<u64> {
    let variant = variant::VARIANTS.iter().find(|variant| variant.name == name);
    let tables = &Tables::new(variant.with_context(|| format!("{name} is no variant"))?, dir);
    ensure!(pieces[0].max(pieces[1]) <= MOST_PIECES, "tables have at most {MOST_PIECES} pieces");
    let scan = |kind, pieces| consistency::Scan { tables, kind, progress }.run(pieces);
    Ok(scan(Kind::Wdl, pieces[0])? + scan(Kind::Dtm, pieces[1])?)
}
