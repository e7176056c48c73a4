//! The command lines that start engines.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static OWN_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// A command's words, split as a shell would but with nothing expanded. The path of a file is one
/// word even if it has spaces.
pub fn split_command(command: &str) -> Result<Vec<String>, String> {
    if Path::new(command).is_file() {
        return Ok(vec![command.to_owned()]);
    }
    // The backslashes of a Windows path would be read as escapes.
    let text = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    match shell_words::split(&text) {
        Ok(words) if words.is_empty() => Err("the engine's command is empty".to_owned()),
        Ok(words) => Ok(words),
        Err(cause) => Err(format!("the command '{command}': {cause}")),
    }
}

/// The command that starts the running program as a Hub engine.
pub fn own_command() -> io::Result<Vec<String>> {
    let program = OWN_PROGRAM.get().cloned().map_or_else(std::env::current_exe, Ok)?;
    Ok(vec![program.display().to_string(), "hub".to_owned()])
}

/// Names the running program where it is a script, and the executable is its interpreter.
pub fn set_own_program(script: PathBuf) {
    OWN_PROGRAM.get_or_init(|| script);
}
