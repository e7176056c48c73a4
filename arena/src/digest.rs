//! Digests, by which a file is known wherever it is kept.

use serde::{Deserialize, Serialize};

/// One of the files that an engine is made of, as a journal records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FileDigest {
    /// For messages, and for `--writes` to find it by. It is not compared.
    pub(crate) name: String,
    pub(crate) sha256: String,
}

/// The files of each engine of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EngineDigests(pub(crate) Vec<Vec<FileDigest>>);

impl EngineDigests {
    /// Says which file makes `other` other engines, if one does.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        self.0.iter().zip(&other.0).zip(1..).find_map(|((own, other), engine)| {
            let file = odd_file(own, other)?;
            Some(format!("engine {engine} differs in its file {}", file.name))
        })
    }

    pub(crate) fn sums(&self) -> Vec<Vec<&str>> {
        self.0.iter().map(|files| files.iter().map(|file| &*file.sha256).collect()).collect()
    }
}

/// The first file in which two lists differ. If one has a file more, that is taken for the cause.
fn odd_file<'a>(own: &'a [FileDigest], other: &'a [FileDigest]) -> Option<&'a FileDigest> {
    let [shorter, longer] = if own.len() > other.len() { [other, own] } else { [own, other] };
    let alike = shorter.iter().zip(longer).take_while(|(one, two)| one.sha256 == two.sha256);
    longer.get(alike.count())
}
