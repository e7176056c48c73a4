//! `damka endgame verify`: checking the tables.

use damka_endgame::{verify_sample, verify_within};
use damka_words::{Code, Result};
use serde_json::json;

use super::common::{WorkArgs, with_progress};
use crate::arguments::use_threads;
use crate::output::{note, say};

pub(super) fn verify(sample: Option<u64>, megabytes: Option<u64>, work: &WorkArgs) -> Result<()> {
    use_threads(work.threads)?;
    let folder = work.common.folder();
    let variant = work.variant;
    let checked = with_progress(|show| match sample {
        Some(size) => verify_sample(&folder, variant, size, show),
        None => verify_within(&folder, variant, megabytes, show),
    });
    let finding = if sample.is_some() { "have no fault in this sample" } else { "are sound" };
    match checked {
        Ok(pieces) if work.common.json => say!("{}", json!({ "pieces": pieces, "faults": [] })),
        Ok(pieces) => say!("The {variant} tables of up to {pieces} pieces {finding}."),
        Err(faults)
            if matches!(faults[0].code(), Code::TooLittleMemory | Code::NoMemoryForTable) =>
        {
            crate::untyped_bail!("{}", faults[0])
        }
        Err(faults) => {
            let faults: Vec<String> = faults.iter().map(ToString::to_string).collect();
            if work.common.json {
                say!("{}", json!({ "pieces": null, "faults": faults }))?;
            }
            for fault in faults {
                note!("{fault}");
            }
            crate::untyped_bail!(
                "the tables did not pass; \
                 `damka endgame build` with their --pieces makes missing and damaged files again"
            )
        }
    }
}
