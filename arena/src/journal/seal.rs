//! The checksum at the end of each line of a journal.

use std::io;

use serde::Serialize;

/// What follows the checksummed bytes of a line, up to the checksum's digits.
const FIELD: &str = r#","crc":""#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seal {
    Sound,
    Broken,
    Absent,
}

impl Seal {
    /// `line` has no line end.
    pub(super) fn of(line: &[u8]) -> Self {
        let (content, end) = line.split_at(line.len().saturating_sub(ending(b"").len()));
        if !end.starts_with(FIELD.as_bytes()) {
            Self::Absent
        } else if end == ending(content).as_bytes() {
            Self::Sound
        } else {
            Self::Broken
        }
    }
}

/// `object` as a whole line, with its checksum as the last field.
pub(super) fn sealed_line(object: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(object)?;
    let _closing_brace = line.pop();
    line.extend(ending(&line).bytes());
    line.push(b'\n');
    Ok(line)
}

fn ending(content: &[u8]) -> String {
    format!("{FIELD}{:08x}\"}}", crc32fast::hash(content))
}
