//! Every command and binding works on a game under that game's own rules.

mod common;

use common::Home;
use damka_api::{Call, PdnReader};
use serde_json::Value;

const MIXED: &str = include_str!("data/mixed.pdn");
/// The rules of its games, but for the second.
const VARIANTS: [&str; 4] = ["russian", "english", "brazilian", "pool"];
const REFUSAL: &str = "line 6, game 2: GameType 22 is not supported";
const ENGLISH_WIN: &str = "[GameType \"21\"] [FEN \"B:W21,K5:BK17,K14\"] *";

fn home() -> Home {
    let home = Home::new();
    home.write("mixed.pdn", MIXED);
    home
}

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn variants_of(rows: &[Value]) -> Vec<&str> {
    rows.iter().filter_map(|row| row["variant"].as_str()).collect()
}

#[test]
fn every_command_and_binding_agrees_on_each_games_rules() {
    let home = home();
    let run = |line: &str| {
        let outcome = home.run(line);
        assert!(outcome.status == 1 && outcome.stderr.contains(REFUSAL), "{}", outcome.stderr);
        outcome.stdout
    };
    for line in [
        "pdn check mixed.pdn --json",
        "analyze --batch mixed.pdn --depth 1 --json",
        "solve --batch mixed.pdn --nodes 100 --json",
    ] {
        assert_eq!(variants_of(&rows(&run(line))), VARIANTS, "{line}");
    }
    for line in [
        "pdn convert mixed.pdn",
        "games mixed.pdn",
        "annotate mixed.pdn --depth 1",
        "solve --batch mixed.pdn --nodes 100",
    ] {
        run(&format!("{line} --out out.pdn"));
        let written = home.run("pdn check out.pdn --json").stdout;
        assert_eq!(variants_of(&rows(&written)), VARIANTS, "{line}");
    }
    let tree = rows(&run("games mixed.pdn --json"));
    assert_eq!(tree.iter().map(|row| &row["tags"]["Event"]).collect::<Vec<_>>(), VARIANTS);
    run("analyze --pdn mixed.pdn --game 2");

    for (number, variant) in [1, 3, 4, 5].into_iter().zip(VARIANTS) {
        let analyze = format!("analyze --pdn mixed.pdn --game {number} --move 1 --depth 1");
        let found = home.json(&analyze);
        let fen = &found["fen"];
        let expected = home.json(&format!("analyze {fen} --variant {variant} --depth 1"));
        assert_eq!([fen, &found["lines"]], [&expected["fen"], &expected["lines"]]);

        // These commands use the games of one variant, and name each of the others.
        for line in [
            format!("book build --seed mixed.pdn --out {variant}.book --positions 1 --nodes 9"),
            format!("match --openings mixed.pdn --out {variant} --games 1 --nodes 9"),
            "puzzles mixed.pdn --nodes 9".to_owned(),
        ] {
            let message = home.run(&format!("{line} --variant {variant}")).stderr;
            assert!(message.contains(REFUSAL), "{message}");
            for (other_number, other) in [(1, "russian"), (4, "brazilian"), (5, "pool")] {
                let clash = format!("game {other_number}: it is a game of {other}, not of");
                assert_eq!(message.contains(&clash), other != variant, "{line}: {message}");
            }
        }
    }

    // Python's and JavaScript's reader, and the board's.
    let mut reader = PdnReader::new(MIXED.as_bytes(), "{}").unwrap();
    let reader = std::iter::from_fn(|| reader.next_game().transpose());
    let (games, faults): (Vec<_>, Vec<_>) = reader.partition(Result::is_ok);
    let games: Vec<String> = games.into_iter().flatten().collect();
    assert_eq!(variants_of(&rows(&games.join("\n"))), VARIANTS);
    assert!(matches!(&faults[..], [Err(fault)] if fault.to_string().starts_with(REFUSAL)));
    let call = Call { bytes: MIXED.as_bytes(), ..Call::new("games", r#"{"variant": "russian"}"#) };
    let listed: Value = call.answer(&Default::default()).unwrap().parse().unwrap();
    let games: Vec<Value> =
        listed.as_array().unwrap().iter().map(|it| it["game"].clone()).collect();
    assert_eq!(variants_of(&games), VARIANTS);
    assert!(listed[1]["fault"]["message"].as_str().unwrap().starts_with(REFUSAL));
}

#[test]
fn an_english_problem_is_proved_under_english_rules() {
    let home = Home::new();
    home.write("problem.pdn", ENGLISH_WIN);
    let solve = "solve --batch problem.pdn --nodes 3000000";
    home.text("endgame build --pieces 4 --variant english");
    assert_eq!(home.json(&format!("{solve} --out proof.pdn"))["result"], "win");
    let proof = home.read("proof.pdn");
    assert!(proof.contains("[GameType \"21\"]") && proof.contains("a win for Black"), "{proof}");

    let clash = home.run(&format!("{solve} --variant russian"));
    assert_eq!((clash.status, clash.stdout.as_str()), (1, ""));
    assert!(clash.stderr.contains("game 1: it is a game of english, not of russian"));
}

#[test]
fn the_file_decides_the_variant_of_a_book_or_a_match() {
    let home = Home::new();
    home.write(
        "seeds.pdn",
        "[GameType \"29\"] *\n1. 11-15 *\n1. c3-d4 *\n[Result \"1-0\"] 1. 9-14 0-1",
    );
    let built = home.run("book build --seed seeds.pdn --out my.book --positions 1 --nodes 9");
    let played = home.run("match --openings seeds.pdn --out m --games 4 --nodes 9");
    for part in ["game 1: GameType 29", "game 3: it is a game of russian, not of english", "2 of 4"]
    {
        for outcome in [&built, &played] {
            assert!(outcome.status == 1 && outcome.stderr.contains(part), "{}", outcome.stderr);
        }
    }
    assert_eq!(variants_of(&rows(&home.text("pdn check m/games.pdn --json"))), ["english"; 4]);
    assert!(home.text("book --file my.book --moves 9-14").contains("22-18"));
    home.refuses("book --file my.book --variant pool", 1, "a book for --variant english");
}

#[test]
fn giveaway_is_never_judged_as_russian() {
    let home = Home::new();
    home.write("game.pdn", "[GameType \"25\"] [Variant \"Giveaway\"] [FEN \"W:Wb4:Bf8\"] *");
    for line in [
        "pdn check game.pdn",
        "solve --batch game.pdn",
        "analyze --pdn game.pdn",
        "games game.pdn",
        "match --openings game.pdn",
    ] {
        for flag in ["", "--variant russian"] {
            home.refuses(&format!("{line} {flag}"), 1, "the variant 'Giveaway' is not supported");
        }
    }
}

#[test]
fn only_the_commands_that_mend_files_overrule_a_tag() {
    let home = Home::new();
    home.write("game.pdn", "[GameType \"20\"] 1. c3-d4 *");
    home.refuses("annotate game.pdn --variant brazilian", 1, "GameType 20 is not supported");
    assert!(home.text("pdn convert game.pdn --variant brazilian").contains("[GameType \"26\"]"));
}

#[test]
fn the_user_hears_of_rules_that_nothing_has_named() {
    let home = home();
    home.refuses("solve --batch mixed.pdn --nodes 1", 1, "game 3 has no GameType tag, and is read");
    home.write("list.txt", "W:Wb4:Bf8\nB:W21,K5:BK17,K14\n");
    home.refuses("solve --batch list.txt --nodes 1", 0, "line 2: a list names no variant");
    assert_eq!(home.run("solve --batch list.txt --nodes 1 --variant english").stderr, "");
}
