//! Which table a file holds, and so where it lies.

use std::path::{Path, PathBuf};

use damka_board::Variant;

use crate::material::{MAX_PIECES, Material};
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
    /// The two files of one table.
    pub(crate) fn both(variant: Variant, material: Material) -> [Self; 2] {
        [Kind::Outcomes, Kind::Distances].map(|kind| Self { variant, material, kind })
    }

    pub(crate) fn path(self, folder: &Path) -> PathBuf {
        let extension = if self.kind == Kind::Outcomes { "wdl" } else { "dtm" };
        folder.join(self.variant.name()).join(format!("{}.{extension}", self.material))
    }
}

/// The most pieces for which `folder` has any file.
pub(crate) fn most_pieces_in(folder: &Path, variant: Variant) -> Option<u32> {
    let is_there = |id: &FileId| id.path(folder).exists();
    let has_file = |&material: &Material| FileId::both(variant, material).iter().any(is_there);
    Material::up_to(MAX_PIECES).into_iter().rfind(has_file).map(Material::pieces)
}
