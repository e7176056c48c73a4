//! Which table a file holds, and so where it lies.

use std::path::{Path, PathBuf};

use damka_board::Variant;

use crate::material::Material;
use crate::value::Value;

/// What a file holds for each position. The numbers are those in its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Win, draw or loss (WDL). These files are small, and the search probes them.
    Outcomes = 0,
    /// The outcome with its distance to mate (DTM).
    Distances = 1,
}

impl Kind {
    /// What a file of this kind keeps of `value`.
    pub(crate) fn stores(self, value: Value) -> Value {
        match self {
            Self::Outcomes => value.without_distance(),
            Self::Distances => value,
        }
    }

    /// The files of a table that is solved for this kind, in the order in which they are written.
    pub(crate) fn with_lesser(self) -> &'static [Self] {
        match self {
            Self::Outcomes => &[Self::Outcomes],
            Self::Distances => &[Self::Distances, Self::Outcomes],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct FileId {
    pub(crate) variant: Variant,
    pub(crate) material: Material,
    pub(crate) kind: Kind,
}

impl FileId {
    pub(crate) fn path(self, folder: &Path) -> PathBuf {
        let extension = if self.kind == Kind::Outcomes { "wdl" } else { "dtm" };
        folder.join(self.variant.name()).join(format!("{}.{extension}", self.material))
    }
}
