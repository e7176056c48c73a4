//! Finds the modules that an engine in Python imports from its own folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use damka_client::Launch;
use walkdir::WalkDir;

/// The modules of the script or the `-m` module that `launch` runs, if it runs one.
pub(super) fn own_modules(launch: &Launch) -> BTreeSet<PathBuf> {
    let arguments = launch.arguments.iter().map(|argument| launch.locate(argument));
    let mut files = launch.program_file().into_iter().chain(arguments);
    if let Some(script) = files.find(|file| is_source(file))
        && let Ok(script) = script.canonicalize()
    {
        return with_imports(script.parent().unwrap_or(&script), vec![script.clone()]);
    }
    let folder = launch.locate("");
    let module = launch.arguments.iter().skip_while(|argument| *argument != "-m").nth(1);
    with_imports(&folder, module.map(|module| sources(&folder, module)).unwrap_or_default())
}

/// The `pending` files, and all that they import from `folder`, directly or not.
fn with_imports(folder: &Path, mut pending: Vec<PathBuf>) -> BTreeSet<PathBuf> {
    let mut found = BTreeSet::new();
    while let Some(file) = pending.pop() {
        if found.insert(file.clone()) {
            let code = std::fs::read(file).unwrap_or_default();
            for module in String::from_utf8_lossy(&code).lines().flat_map(imported) {
                pending.extend(sources(folder, module));
            }
        }
    }
    found
}

fn imported(line: &str) -> impl Iterator<Item = &str> {
    let modules = match line.trim_start().split_once(' ') {
        Some(("import", modules)) => modules,
        Some(("from", rest)) => rest.split_once(" import").unwrap_or_default().0,
        _ => "",
    };
    modules.split(',').map(str::trim)
}

/// The file of `module` in `folder`, or all those of its package. A relative import has none,
/// since it stays in a package that has been found already.
fn sources(folder: &Path, module: &str) -> Vec<PathBuf> {
    let is_in_name = |letter: &char| letter.is_alphanumeric() || *letter == '_';
    let name: String = module.chars().take_while(is_in_name).collect();
    if name.is_empty() {
        return Vec::new();
    }
    let package = WalkDir::new(folder.join(&name)).into_iter().flatten();
    let files = package.map(|entry| entry.into_path()).chain([folder.join(name + ".py")]);
    files.filter(|file| is_source(file)).collect()
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "py") && file.is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_followed_and_other_files_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        std::fs::create_dir(root.join("rules")).unwrap();
        for (name, code) in [
            ("engine.py", "import sys, search as s\n# import plot\n"),
            ("search.py", "import engine\ndef go():\n    from rules.moves import legal\n"),
            ("rules/moves.py", "from . import board\n"),
            ("rules/board.py", ""),
            ("rules/board.pyc", ""),
            ("plot.py", "import engine\n"),
        ] {
            std::fs::write(root.join(name), code).unwrap();
        }
        let expected = ["engine.py", "rules/board.py", "rules/moves.py", "search.py"];
        for command in ["python3 -u engine.py", "python3 -m engine"] {
            let found = own_modules(&Launch::of_command(command, Some(&root)).unwrap());
            assert_eq!(found, expected.map(|name| root.join(name)).into(), "{command}");
        }
    }
}
