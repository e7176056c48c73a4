//! The usual folder for tables.

use std::path::PathBuf;

/// Where tables are kept unless another folder is named: `endgames` in `DAMKA_HOME`, or else in
/// the user's data folder.
pub fn default_folder() -> PathBuf {
    damka_files::damka_home().join("endgames")
}
