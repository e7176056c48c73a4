//! The folder in which Damka keeps its own data.

use std::path::PathBuf;

/// `DAMKA_HOME`, or else `damka` in the user's data folder.
pub fn damka_home() -> PathBuf {
    if let Some(home) = std::env::var_os("DAMKA_HOME")
        && !home.is_empty()
    {
        return PathBuf::from(home);
    }
    match directories::BaseDirs::new() {
        Some(user_folders) => user_folders.data_local_dir().join("damka"),
        None => PathBuf::from(".damka"),
    }
}
