//! Checks the result of a job. Nothing that it claims to have proved counts without that.

use std::collections::HashSet;
use std::path::Path;

use damka_words::{Context, Result, ensure, phrase};

use super::job::{Job, Report, read_result};
use super::record::Name;
use super::store::Checked;
use crate::certificate::{Checker, Part};

/// Follows the parts of one result.
#[derive(Default)]
pub(super) struct Roots {
    names: HashSet<Name>,
    checksum: crc32fast::Hasher,
    parts: usize,
}

impl Roots {
    pub(super) fn add(&mut self, part: &Part) -> Result<()> {
        let name = |&state| Name { claim: part.claim, state };
        ensure!(
            part.assumptions.iter().all(|it| self.names.contains(&name(it))),
            ProofAssumesTooMuch
        );
        self.names.extend(part.roots.iter().map(name));
        part.roots.iter().for_each(|root| self.checksum.update(&root.to_bytes()));
        self.parts += 1;
        Ok(())
    }

    pub(super) fn checksum(self) -> u32 {
        self.checksum.finalize()
    }
}

/// Without its job, a result counts as having cost what it was expected to.
pub(super) fn check(
    job: Option<&Job>,
    result: &Path,
    checker: &Checker,
) -> Result<(Checked, Report)> {
    let mut roots = Roots::default();
    let report = read_result(result, |part| {
        let place = phrase!(InPart, part = roots.parts + 1);
        roots.add(&part).and_then(|()| checker.check(&part, &mut |_| {})).within(place)
    })?;
    ensure!(report.proved.iter().all(|name| roots.names.contains(name)), ProofAssumesTooMuch);
    let cost =
        job.map_or(report.nodes as f64, |job| job.cost_of(|name| roots.names.contains(name)));
    let checked = Checked {
        nodes: report.nodes,
        cost,
        proved: report.proved.clone(),
        roots_checksum: roots.checksum(),
    };
    Ok((checked, report))
}
