//! The catalogues against each other, and against the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use damka_words::{Code, Error, Field, Language, Phrase, phrase};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if !entry.path().is_dir() {
            files.push(entry.path());
        } else if !name.starts_with('.') && !["target", "node_modules", "built"].contains(&&*name) {
            files.extend(files_under(&entry.path()));
        }
    }
    files
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_owned)
}

/// The variables of each message.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    for file in files_under(&Path::new("catalogues").join(language.tag())) {
        let mut name = None;
        for line in fs::read_to_string(file).unwrap().lines().filter(|line| !line.starts_with('#'))
        {
            if line.starts_with(char::is_alphabetic) {
                name = words(line).next();
            }
            if let Some(name) = &name {
                let variables = line.split('$').skip(1).filter_map(|rest| words(rest).next());
                messages.entry(name.clone()).or_default().extend(variables);
            }
        }
    }
    messages
}

fn russian() -> Language {
    "RU_ru.UTF-8".parse().unwrap()
}

#[test]
fn every_language_has_every_message_and_no_unknown_variable() {
    for language in Language::all() {
        let messages = messages(language);
        for &code in Code::ALL {
            let variables = messages.get(code.name());
            let variables =
                variables.unwrap_or_else(|| panic!("{} lacks {code:?}", language.tag()));
            let is_known = |name: &String| code.fields().contains(&name.as_str());
            assert!(variables.iter().all(is_known), "{}: {code:?}", language.tag());
            let fields = code.fields().iter().map(|&name| (name, Field::Number(2))).collect();
            assert_ne!(Phrase::new(code, fields).say(language), "");
        }
    }
}

#[test]
fn every_message_is_used() {
    let mut used = BTreeSet::new();
    for file in files_under(Path::new("..")) {
        if file
            .extension()
            .is_some_and(|ending| ["rs", "js", "html"].iter().any(|it| ending == *it))
        {
            used.extend(words(&fs::read_to_string(file).unwrap()));
        }
    }
    let unused: Vec<_> = Code::ALL.iter().filter(|code| !used.contains(code.name())).collect();
    assert_eq!(unused, Vec::<&Code>::new());
}

#[test]
fn russian_counts_in_its_three_forms() {
    let win = |moves: u16| phrase!(TableWin, side = "Black", moves).say(russian());
    assert!(win(21).ends_with("чёрные выигрывают за 21 ход."), "{}", win(21));
    assert!(win(3).ends_with("3 хода.") && win(11).ends_with("11 ходов."));
}

#[test]
fn users_text_and_large_numbers_stay_as_they_are() {
    let text = "{ $text } White";
    assert!(phrase!(NoSquare, text).say(russian()).contains(text));
    for bytes in [u64::MAX, (1 << 53) + 1] {
        assert!(phrase!(TextTooLong, bytes).to_string().contains(&bytes.to_string()));
    }
}

#[test]
fn an_error_passes_through_a_reader_and_the_systems_own_are_translated() {
    let own = Error::from(phrase!(Damaged)).within("a.book");
    assert_eq!(Error::from(std::io::Error::other(own.clone())), own);
    let missing = Error::from(fs::read("missing").unwrap_err()).within("missing");
    assert_eq!(missing.say(russian()), "missing: нет такого файла или папки");
}
