//! Errors and warnings in the user's language.

mod common;

use common::Home;

fn run(home: &Home, locale: &str, line: &str) -> (Option<i32>, String, String) {
    let mut command = home.command(line);
    for name in ["LANGUAGE", "LC_ALL", "LC_MESSAGES"] {
        command.env_remove(name);
    }
    let output = command.env("LANG", locale).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code(), stdout, stderr)
}

#[test]
#[cfg(target_os = "linux")]
fn errors_follow_the_flag_and_else_the_locale() {
    let home = Home::new();
    let russian = "ошибка: --moves: полуход 1: a1-b2 сыграть нельзя";
    let english = "error: --moves: ply 1: a1-b2 is illegal";
    for (locale, line, expected) in [
        ("ru_RU.UTF-8", "moves --moves a1-b2", russian),
        ("ru_RU.UTF-8", "moves --moves a1-b2 --lang en", english),
        ("de_DE.UTF-8", "moves --moves a1-b2", english),
        ("C", "moves --lang=ru --moves a1-b2", russian),
        ("C", "--lang ru moves --moves a1-b2", russian),
    ] {
        let (status, _, stderr) = run(&home, locale, line);
        assert!(status == Some(1) && stderr.starts_with(expected), "{locale} {line}: {stderr}");
    }
}

#[test]
fn a_refused_command_line_names_what_is_wrong() {
    let home = Home::new();
    for (line, expected) in [
        ("--lang xx moves", "expected en or ru"),
        ("analyze --lang ru --depth", "нужно указать --depth"),
        ("analyze --lang ru --depth 1 --depth 2", "указан дважды"),
        ("moves --lang ru --json=3", "не может быть «3»"),
    ] {
        let (status, _, stderr) = run(&home, "C", line);
        assert!(status == Some(2) && stderr.contains(expected), "{line}: {stderr}");
    }
}

#[test]
fn every_command_refuses_in_russian_with_the_same_status() {
    let home = Home::new();
    home.write("bad.pdn", "1. c3-d4 {");
    home.write("bad.txt", "W:Wa2:Bb8");
    for line in [
        "analyze --skill 9",
        "analyze --nothing",
        "analyze --network bad.pdn",
        "analyze --batch bad.txt",
        "prove --job bad.txt",
        "solve --time 0",
        "solve W:Wa8:Bb8",
        "moves --variant polish",
        "serve --engine ./absent",
        "annotate absent.pdn",
        "puzzles bad.pdn",
        "games bad.pdn --color white",
        "diagram X",
        "pdn check bad.pdn",
        "pdn convert",
        "book build --out bad.pdn",
        "endgame probe W:Wa1:Bh8",
        "endgame verify",
        "endgame build --pieces 99",
        "match --engine ./absent",
        "match --clock 0",
        "report absent",
        "bridge kallisto absent.so",
        "hub --hash 0",
        "perft 999",
        "nothing",
    ] {
        let (status, _, stderr) = run(&home, "C", &format!("{line} --lang ru"));
        assert!(matches!(status, Some(1 | 2)), "{line}: {stderr}");
        assert_eq!(status, run(&home, "C", line).0, "{line}");
        for message in stderr.lines() {
            assert!(message.contains(|letter| ('а'..='я').contains(&letter)), "{line}: {stderr}");
        }
        let is_english = |word: &str| ["the", "is", "not", "it", "no", "of", "a"].contains(&word);
        assert!(!stderr.split(' ').any(is_english), "{line}: {stderr}");
    }
}

#[test]
fn a_russian_locale_does_not_change_what_a_script_reads() {
    let home = Home::new();
    home.write("game.pdn", "1. c3-d4 f6-e5 2. d4:f6 g7:e5 *");
    let line = "annotate game.pdn --nodes 1000 --out notes.pdn";
    assert_eq!(run(&home, "ru_RU.UTF-8", line).1, run(&home, "C", line).1);
}
