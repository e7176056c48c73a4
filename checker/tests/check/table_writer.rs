//! Writes tables of a man against a man, with any values and valid checksums.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use damka_board::Variant;
use tempfile::TempDir;

use crate::writer::{State, TABLES, Writer};

/// A copy of a variant's tables of two pieces.
pub(crate) struct TableCopy {
    pub(crate) folder: TempDir,
    variant: Variant,
}

impl TableCopy {
    pub(crate) fn new(variant: Variant) -> TableCopy {
        let copy = TableCopy { folder: tempfile::tempdir().unwrap(), variant };
        fs::create_dir(copy.path("")).unwrap();
        for material in ["1m0k-1m0k", "1m0k-0m1k", "0m1k-1m0k", "0m1k-0m1k"] {
            for name in ["wdl", "dtm"].map(|kind| format!("{material}.{kind}")) {
                fs::copy(TABLES.join(variant.name()).join(&name), copy.path(&name)).unwrap();
            }
        }
        copy
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(self.variant.name()).join(name)
    }

    /// What the `.wdl` or the `.dtm` file should hold.
    pub(crate) fn true_values(&self, kind: &str) -> Vec<u32> {
        let writer = Writer::new(self.variant, &[]);
        let value = |(black, white): (u32, u32)| {
            let state = || State::new(&format!("B:W{white}:B{black}"), [0; 3]);
            match if black == white { 0 } else { writer.score(1, state()) } {
                0 => 0,
                score if kind == "wdl" => 1 + u32::from(score > 0),
                score => 1001 - score.unsigned_abs(),
            }
        };
        (0..28 * 28).map(|index| value((index / 28 + 1, index % 28 + 5))).collect()
    }

    /// Writes version 2 with wide offsets. Each value is a run with a codeword of 16 bits.
    pub(crate) fn write(&self, kind: &str, values: &[u32]) {
        let symbols = Vec::from_iter(BTreeSet::from_iter(values));
        let mut body = [0, 2 * values.len() as u64].map(u64::to_le_bytes).concat();
        for value in values {
            body.extend((symbols.binary_search(&value).unwrap() as u16).to_be_bytes());
        }
        body.extend([0; 8]);

        let mut header = b"DAMKAEGT\x02\0".to_vec();
        header.extend([self.variant.game_type(), (kind == "dtm").into(), 1, 0, 1, 0, 1, 1]);
        header.extend([0; 40]);
        header.extend((body.len() as u64).to_le_bytes());
        for _ in 0..3 {
            header.extend((symbols.len() as u32).to_le_bytes());
            header.extend(symbols.iter().flat_map(|&value| (value * 64 * 256 + 16).to_le_bytes()));
        }
        header.extend(crc32fast::hash(&body).to_le_bytes());
        header.extend(crc32fast::hash(&header).to_le_bytes());
        fs::write(self.path(&format!("1m0k-1m0k.{kind}")), [header, body].concat()).unwrap();
    }
}
