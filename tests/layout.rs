//! The rules of the workspace's layout, which CONTRIBUTING.md states.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// The source files with this ending, outside tests.
fn sources(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let skipped = ["target", "node_modules", "built", "types", "tests", "benches", "fuzz"];
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), entry.file_name().into_string().unwrap());
        if path.is_dir() && !name.starts_with('.') && !skipped.contains(&&*name) {
            files.extend(sources(&path, ending));
        } else if name.ends_with(ending) && name != "tests.rs" {
            files.push(path);
        }
    }
    files
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap()
}

/// The file of the module that `folder` stands for.
fn module_file(folder: &Path) -> Option<PathBuf> {
    let own = ["mod.rs", "lib.rs", "main.rs"].map(|name| folder.join(name));
    own.into_iter().chain([folder.with_extension("rs")]).find(|file| file.is_file())
}

fn rust_imports(file: &Path, paths: &Regex) -> Vec<PathBuf> {
    let Some(crate_folder) = file.ancestors().find(|it| it.ends_with("src")) else { return vec![] };
    let is_folders_own = ["mod.rs", "lib.rs", "main.rs"].iter().any(|name| file.ends_with(name));
    let own = if is_folders_own { file.parent().unwrap().into() } else { file.with_extension("") };
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code = String::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
    let mut imports = Vec::new();
    for path in paths.find_iter(&code).map(|found| found.as_str()) {
        let mut module = own.clone();
        for step in path.split("::") {
            module = match step {
                "crate" => crate_folder.into(),
                "super" => module.parent().unwrap().into(),
                _ if module_file(&module.join(step)).is_some() => module.join(step),
                _ => break,
            };
        }
        // `crate::{a, b}` names modules, and exported macros are used through the root.
        if module != crate_folder || !path.ends_with("::") && !path.starts_with('$') {
            imports.extend(module_file(&module));
        }
    }
    imports
}

fn assert_one_way(imports: &BTreeSet<(PathBuf, PathBuf)>) {
    assert!(imports.len() > 100, "only {} imports were found", imports.len());
    let is_mutual =
        |(a, b): &&(PathBuf, PathBuf)| a < b && imports.contains(&(b.clone(), a.clone()));
    let mutual: Vec<_> = imports.iter().filter(is_mutual).collect();
    assert!(mutual.is_empty(), "{mutual:#?}");
}

#[test]
fn no_two_rust_files_import_each_other() {
    let paths = Regex::new(r"\$?\b[a-z_0-9]+::(\w+(::)?)*").unwrap();
    let mut imports = BTreeSet::new();
    for file in sources(&root(), ".rs") {
        imports.extend(rust_imports(&file, &paths).into_iter().map(|other| (file.clone(), other)));
    }
    assert_one_way(&imports);
}

#[test]
fn no_two_scripts_import_each_other() {
    let paths = Regex::new(r#"(?:from |import[ (])"(\.[^"]+)""#).unwrap();
    let mut imports = BTreeSet::new();
    for file in sources(&root(), ".js") {
        for found in paths.captures_iter(&fs::read_to_string(&file).unwrap()) {
            let other = file.with_file_name(&found[1]).canonicalize();
            imports.extend(other.map(|other| (file.clone(), other)));
        }
    }
    assert_one_way(&imports);
}

#[test]
fn each_package_has_its_folders_name_and_none_is_under_tools() {
    let manifests = sources(&root(), "Cargo.toml");
    assert!(manifests.len() > 10);
    for manifest in manifests.iter().filter(|it| it.parent() != Some(&root())) {
        assert!(!manifest.starts_with(root().join("tools")), "{manifest:?}");
        let folder = manifest.parent().unwrap().file_name().unwrap().display();
        let name = format!("name = \"damka-{folder}\"");
        assert!(fs::read_to_string(manifest).unwrap().contains(&name), "{manifest:?}");
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let links = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for page in sources(&root(), ".md") {
        for link in links.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target =
                if link[1].is_empty() { page.clone() } else { page.with_file_name(&link[1]) };
            assert!(target.exists(), "{page:?}: {}", &link[0]);
            if let Some(wanted) = link.get(2) {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|it| anchor(it) == wanted.as_str()), "{page:?}: {}", &link[0]);
            }
        }
    }
}
