//! Reads all of a user's file of openings, or none of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use damka_board::Variant;
use damka_pdn::Encoding;

use crate::error::Error;
use crate::opening::Opening;
use crate::reader::{Format, OpeningReader};

/// The largest file of openings that is read.
const MAX_FILE_MEGABYTES: u64 = 256;

/// What is wrong with a file, before its path is added.
type Cause = Box<dyn std::error::Error>;

/// Reads PDN games, or else a FEN or a list of moves on each line, with a name after a tab.
pub fn read_openings(path: &Path, variant: Variant) -> Result<Vec<Opening>, Error> {
    read_openings_with_encoding(path, variant, None)
}

/// Like [`read_openings`], for a file whose encoding may be known. `encoding` works as it does in
/// [`damka_pdn::Reader::with_encoding`].
pub fn read_openings_with_encoding(
    path: &Path,
    variant: Variant,
    encoding: Option<Encoding>,
) -> Result<Vec<Opening>, Error> {
    read(path, variant, encoding).map_err(|cause| Error::new(path, cause))
}

fn read(path: &Path, variant: Variant, encoding: Option<Encoding>) -> Result<Vec<Opening>, Cause> {
    let bytes = read_bytes(path)?;
    let format = Format::of(path, &bytes, encoding)?;
    let reader = OpeningReader::with_format(&bytes[..], format, Some(variant), encoding)?;
    let openings: Vec<Opening> = reader.collect::<Result<_, _>>()?;
    if openings.is_empty() {
        return Err("it holds no positions".into());
    }
    Ok(openings)
}

/// The path may be a pipe, whose size is known only by reading it.
fn read_bytes(path: &Path) -> Result<Vec<u8>, Cause> {
    let max_bytes = MAX_FILE_MEGABYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        return Err(format!("it is larger than {MAX_FILE_MEGABYTES} MB").into());
    }
    Ok(bytes)
}
