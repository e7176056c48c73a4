//! Journals of each version, and journals that have been changed.

use serde_json::json;

use crate::common::Home;
use crate::sorted_games;

const VERSION_1_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/match-version-1");
const VERSION_1_DEFAULT_FOLDER: &str = "damka-match-90d56d57";
const VERSION_2_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/match-version-2");

/// Copies a fixture's journal into the folder `m`, and gives its text.
fn copy_journal(home: &Home, fixture: &str) -> String {
    let journal = std::fs::read_to_string(format!("{fixture}/journal.jsonl")).unwrap();
    std::fs::create_dir(home.path("m")).unwrap();
    home.write("m/journal.jsonl", &journal);
    journal
}

#[test]
fn a_finished_match_of_version_one_is_extended_and_loses_nothing_when_shortened() {
    let command = "match --depth 2 --max-plies 4";
    let journal = format!("{VERSION_1_DEFAULT_FOLDER}/journal.jsonl");
    let released = std::fs::read_to_string(format!("{VERSION_1_FOLDER}/journal.jsonl")).unwrap();
    let (_header, released_games) = released.split_once('\n').unwrap();
    let home = Home::new();
    std::fs::create_dir(home.path(VERSION_1_DEFAULT_FOLDER)).unwrap();
    home.write(&journal, &released);

    assert_eq!(home.json(&format!("{command} --games 6"))["games"], 6);
    let extended = home.read(&journal);
    assert_eq!(extended.lines().count(), 7);
    for (old, new) in released_games.lines().zip(extended.lines().skip(1)) {
        assert!(new.starts_with(old.strip_suffix('}').unwrap()), "{new}");
    }

    assert_eq!(home.json(&format!("{command} --games 4"))["games"], 4);
    assert!(home.run(&format!("{command} --games 2")).stderr.contains("holds 4 games beyond"));
    assert_eq!(home.read(&journal), extended);
    assert_eq!(sorted_games(&home, &format!("{VERSION_1_DEFAULT_FOLDER}/games.pdn")).len(), 6);
    assert_eq!(home.json(&format!("report {VERSION_1_DEFAULT_FOLDER}"))["games"], 6);

    home.text(&format!("{command} --games 8 --seed 2"));
    assert_eq!(home.read(&journal), extended);
}

#[test]
fn a_match_says_how_many_games_an_earlier_run_played() {
    let home = Home::new();
    let messages =
        |games| home.run(&format!("match --depth 2 --max-plies 4 --games {games}")).stderr;
    assert!(!messages(2).contains("earlier run"));
    assert!(messages(6).contains("An earlier run played 2 of them"));
    assert!(messages(6).contains("An earlier run played 6 of them"));
}

#[test]
fn control_characters_from_files_do_not_reach_the_terminal() {
    let released = std::fs::read_to_string(format!("{VERSION_1_FOLDER}/journal.jsonl")).unwrap();
    let steering = r"\u001b[2J\u009b\u007f";
    let home = Home::new();
    for (folder, plain, replacement) in [
        ("name", "Damka 0.1.0", steering.to_owned()),
        ("format", "round-robin", steering.to_owned()),
        ("forfeit", r#"1,"forfeit":null"#, format!(r#"0,"forfeit":"{steering}""#)),
    ] {
        std::fs::create_dir(home.path(folder)).unwrap();
        let mut journal = released.replace(plain, &replacement);
        if folder == "forfeit" {
            journal = journal.replace("1/2-1/2", "0-1");
        }
        home.write(&format!("{folder}/journal.jsonl"), journal);
    }
    home.write("list.txt", "c3-\u{1b}[2J\u{9b}\n");
    home.write("noisy.sh", "printf 'boom\\033[2J' >&2");

    for (command, status) in [
        ("report name", 0),
        ("report name --json", 0),
        ("report forfeit", 1),
        ("report forfeit --json", 1),
        ("report format", 1),
        ("match --out format", 1),
        ("match --openings list.txt", 1),
        ("match --engine 'sh noisy.sh'", 1),
    ] {
        let outcome = home.run(command);
        assert_eq!(outcome.status, status, "{command}: {}", outcome.stderr);
        let shown = (outcome.stdout + &outcome.stderr).replace('\n', "");
        assert!(!shown.contains(char::is_control), "{command}: {shown:?}");
    }
    assert_eq!(home.json("report name")["engines"][0]["name"], "\u{1b}[2J\u{9b}\u{7f} #1");
}

#[test]
fn a_journal_of_version_one_still_opens() {
    let report = Home::new().json(&format!("report '{VERSION_1_FOLDER}'"));
    assert_eq!(report["games"], 2);
    assert_eq!(report["pairs"], json!([0, 0, 1, 0, 0]));
}

#[test]
fn a_match_of_version_one_is_resumed_in_its_default_folder_with_its_opening() {
    let journal = std::fs::read_to_string(format!("{VERSION_1_FOLDER}/journal.jsonl")).unwrap();
    let header_and_first_game: String = journal.split_inclusive('\n').take(2).collect();
    let home = Home::new();
    std::fs::create_dir(home.path(VERSION_1_DEFAULT_FOLDER)).unwrap();
    home.write(&format!("{VERSION_1_DEFAULT_FOLDER}/journal.jsonl"), header_and_first_game);

    assert_eq!(home.json("match --depth 2 --games 2 --max-plies 4")["games"], 2);
    let games = home.read(&format!("{VERSION_1_DEFAULT_FOLDER}/games.pdn"));
    assert_eq!(games.matches("1. e3-f4 d6-c5 2. f2-e3 ").count(), 2, "{games}");
}

#[test]
fn a_resumed_match_of_version_one_knows_its_engines_from_then_on() {
    let home = Home::new();
    copy_journal(&home, VERSION_1_FOLDER);
    home.write("extra", "one");
    let command = "match --depth 2 --games 2 --max-plies 4 --reads 2:extra --out m";
    assert!(home.run(command).stderr.contains("did not record the engines' files"));
    assert!(!home.run(command).stderr.contains("did not record"));
    assert_eq!(home.json(&format!("report '{VERSION_1_FOLDER}' m"))["games"], 2);
    home.write("extra", "two");
    home.refuses(command, 1, "engine 2 differs in its file extra");
}

#[test]
fn a_journal_of_version_two_opens_and_goes_on_wherever_its_engine_is_kept() {
    let home = Home::new();
    copy_journal(&home, VERSION_2_FOLDER);
    assert_eq!(home.json("report m")["pairs"], json!([0, 0, 1, 0, 0]));
    std::fs::copy(format!("{VERSION_2_FOLDER}/engine.sh"), home.path("engine.sh")).unwrap();
    home.write("won.txt", "W:Wc3:Bd4\n");
    let engines = "--engine 'sh engine.sh' ".repeat(2);
    let report =
        home.json(&format!("match {engines} --openings won.txt --depth 1 --games 4 --out m"));
    assert_eq!([&report["wins"], &report["losses"], &report["repeats"]], [2, 2, 1]);
}

#[test]
fn no_digit_of_a_journal_can_be_changed_unnoticed() {
    let home = Home::new();
    let journal = copy_journal(&home, VERSION_2_FOLDER);
    let digits: Vec<_> = journal.match_indices(|letter: char| letter.is_ascii_digit()).collect();
    assert!(digits.len() > 100);
    for (place, digit) in digits {
        let mut changed = journal.clone();
        changed.replace_range(place..=place, if digit == "1" { "2" } else { "1" });
        home.write("m/journal.jsonl", changed);
        let error = damka_arena::merge(&[home.path("m")], None).err().expect(&journal[..=place]);
        let line = journal[..=place].lines().count();
        assert!(error.to_string().contains(&format!("line {line}: it is damaged")), "{error}");
    }
}

#[test]
fn a_changed_result_is_refused_in_either_version_until_its_line_is_deleted() {
    let command = "match --depth 2 --games 2 --max-plies 4 --out m";
    for is_migrated in [false, true] {
        let home = Home::new();
        copy_journal(&home, VERSION_1_FOLDER);
        if is_migrated {
            home.text(command);
        }
        let sound = home.read("m/journal.jsonl");
        for (old, new) in [
            (r#":1,"white_half_points":1"#, r#":1,"white_half_points":2"#),
            (r#""game":1"#, r#""game":0"#),
        ] {
            let changed = sound.replace(old, new);
            home.write("m/journal.jsonl", &changed);
            for command in ["report m", command] {
                home.refuses(command, 1, "journal.jsonl: line 3: it is damaged");
            }
            assert_eq!(home.read("m/journal.jsonl"), changed);
        }
        home.write("m/journal.jsonl", sound.split_inclusive('\n').take(2).collect::<String>());
        assert_eq!(home.json(command)["draws"], 2);
    }
}

#[test]
fn a_rewritten_journal_keeps_each_whole_line_once_and_drops_a_cut_one() {
    let home = Home::new();
    let command = "match --depth 2 --max-plies 4 --clock 11.14+0.1 --out m --games";
    home.text(&format!("{command} 4"));
    let sound = home.read("m/journal.jsonl");
    let last = sound.lines().last().unwrap();
    let changes = [sound.trim_end().to_owned(), format!("{sound}{last}\n{}", &last[..40])];
    for changed in changes {
        for games in [2, 4] {
            home.write("m/journal.jsonl", &changed);
            assert_eq!(home.json(&format!("{command} {games}"))["games"], games);
            assert_eq!(home.read("m/journal.jsonl"), sound);
        }
    }
}

#[test]
fn a_later_version_is_refused_by_its_number() {
    let home = Home::new();
    let journal = copy_journal(&home, VERSION_2_FOLDER);
    home.write("m/journal.jsonl", journal.replace(r#""damka_match":2"#, r#""damka_match":3"#));
    home.refuses("report m", 1, "its format version is 3");
}

#[test]
fn errors_and_notices_are_in_the_users_language() {
    let home = Home::new();
    copy_journal(&home, VERSION_1_FOLDER);
    let command = "match --lang ru --depth 2 --games 2 --max-plies 4 --out m";
    assert!(home.run(command).stderr.contains("Из них сыграно при прошлых запусках: 2."));
    home.refuses(&format!("{command} --seed 2"), 1, "матч с другими настройками (seed)");
    home.refuses(&format!("{command} --depth 3:1"), 2, "номера движков — от 1 до 2");
    home.refuses(&format!("{command} --clock 0+0"), 2, "на часах нет времени");
}
