//! Turns the English catalogue into types, so that the compiler checks each phrase's code and
//! fields. Every folder of `catalogues` is a language.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=catalogues");
    let mut languages = contents(Path::new("catalogues"))?;
    languages.sort_by_key(|folder| !folder.ends_with("en"));
    let mut catalogues = Vec::new();
    for folder in &languages {
        let files = contents(folder)?.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>();
        catalogues.push((folder.file_name().unwrap_or_default(), files?.join("\n")));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("catalogues.rs"), format!("&{catalogues:?}"))?;
    fs::write(out.join("codes.rs"), declaration(&catalogues[0].1))
}

/// In order, and without the hidden files of editors and file managers.
fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.is_dir() || path.extension().is_some_and(|ending| ending == "ftl"));
    paths.sort();
    Ok(paths)
}

/// A call of `codes!`, with each message's name, variables and first line.
fn declaration(catalogue: &str) -> String {
    let mut messages: Vec<(&str, BTreeSet<&str>, &str)> = Vec::new();
    for line in catalogue.lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(char::is_alphabetic) {
            let (name, text) = line.split_once('=').expect("a message is `Name = text`");
            messages.push((name, BTreeSet::new(), text));
        }
        if let Some((_, variables, _)) = messages.last_mut() {
            let after_dollars = line.split("{ $").skip(1);
            variables.extend(after_dollars.filter_map(|rest| rest.split(' ').next()));
        }
    }
    let declare = |(name, variables, text): (&str, BTreeSet<&str>, &str)| {
        format!("{name}({}) {text:?}\n", Vec::from_iter(variables).join(" "))
    };
    format!("codes! {{ {} }}", String::from_iter(messages.into_iter().map(declare)))
}
