//! `damka endgame verify`: checking the tables.

use damka_endgame::Check;
use damka_words::{Code, Error, Result, bail};
use serde_json::json;

use super::common::{WorkArgs, with_progress};
use crate::output::{say, tell};

pub(super) fn verify(check: Check, work: &WorkArgs) -> Result<()> {
    let (folder, variant) = (work.common.folder(), work.variant);
    let claim = match check {
        Check::Sample(_) => "have no fault in this sample",
        Check::Whole(_) => "are sound",
    };
    let lacks_memory =
        |it: &Error| matches!(it.code(), Code::TooLittleMemory | Code::NoMemoryForTable);
    match with_progress(|show| damka_endgame::verify(&folder, variant, check, show)) {
        Ok(pieces) if work.common.json => say!("{}", json!({ "pieces": pieces, "faults": [] })),
        Ok(pieces) => say!("The {variant} tables of up to {pieces} pieces {claim}."),
        Err(faults) if lacks_memory(&faults[0]) => Err(faults[0].clone()),
        Err(faults) => {
            if work.common.json {
                let texts: Vec<String> = faults.iter().map(Error::to_string).collect();
                say!("{}", json!({ "pieces": null, "faults": texts }))?;
            }
            faults.iter().for_each(tell);
            bail!(TablesFailedCheck)
        }
    }
}
