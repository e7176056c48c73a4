//! The files that `--out` names.

use std::path::{Path, PathBuf};

use damka_files::{OutFile, Provenance, same_file};
use damka_words::{Result, ensure, phrase};

use crate::arguments::misuse;
use crate::output::tell;

/// The user hears of each old file that is kept.
pub(crate) fn provenance(command: &str) -> Provenance {
    Provenance::new(command, tell)
}

/// Claims an output, which can be neither `-` nor one of `inputs`.
pub(crate) fn claim(path: &Path, inputs: &[PathBuf]) -> Result<OutFile> {
    if path == Path::new("-") {
        return Err(misuse(phrase!(OutputNeedsName)));
    }
    ensure!(!inputs.iter().any(|input| same_file(input, path)), InputIsOutput, path);
    OutFile::claim(path)
}
