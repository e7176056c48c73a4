//! The checksum at the end of each line of a journal.

use serde::Serialize;

/// What follows the checksummed bytes of a line, up to the checksum's digits.
const FIELD: &str = r#","crc":""#;

/// Whether the checksum of `line`, which has no line end, fits. `None` if it has none.
pub(super) fn fits(line: &[u8]) -> Option<bool> {
    let (content, end) = line.split_at(line.len().saturating_sub(ending(b"").len()));
    end.starts_with(FIELD.as_bytes()).then(|| end == ending(content).as_bytes())
}

/// `object` as a whole line, with its checksum as the last field.
pub(super) fn line_of(object: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(object).expect("its keys and paths are text");
    let _closing_brace = line.pop();
    line.extend(ending(&line).bytes());
    line.push(b'\n');
    line
}

fn ending(content: &[u8]) -> String {
    format!("{FIELD}{:08x}\"}}", crc32fast::hash(content))
}
