//! `damka puzzles`.

mod common;

use common::Home;
use serde_json::{Value, json};

/// Black wins by giving away three men. The players' names are meant to look like markup.
const MISSED_WIN: &str = r#"
[White "<b>Ivanov"] [Black "Петров & \"сын\""]
[FEN "B:Wa1,c1,e1,g1,b2,d2,a3,e3,f4,a5:Bc5,b6,d6,f6,h6,a7,e7,b8,d8,f8"]
7... d8-c7 *
"#;
const FOUND_SAVE: &str = r#"
[White "Sidorov"] [Black "Ivanov"] [FEN "W:Wb2,d2,a3,c3,h4:Bf4,a5,b6,d6,f6,e7"]
1. d2-e3 *
"#;

fn home() -> Home {
    let home = Home::new();
    home.write("all.pdn", [MISSED_WIN, FOUND_SAVE].concat());
    home
}

fn rows(home: &Home, arguments: &str) -> Vec<Value> {
    let text = home.text(&format!("puzzles {arguments} --nodes 500 --json"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn it_finds_a_missed_win_and_a_save_and_grades_the_longer_one_higher() {
    let [win, save] = &rows(&home(), "all.pdn")[..] else { panic!("not two puzzles") };
    let facts = |row: &Value| json!([row["goal"], row["found"], row["game"], row["ply"]]);
    assert_eq!(facts(win), json!(["win", false, 1, 0]));
    assert_eq!(facts(save), json!(["save", true, 2, 0]));
    assert_eq!(win["solution"][0], "f6-e5");
    assert_eq!(save["solution"], json!(["d2-e3", "f4:b4", "a3:a7"]));
    assert!(win["grade"].as_u64() > save["grade"].as_u64());
}

#[test]
fn a_solution_counts_as_found_only_if_the_player_kept_to_it() {
    let home = Home::new();
    let start = "[FEN \"B:Wa1,f2,a3,c3,e3,b4,h4,h6:Ba5,c5,e5,d6,f6,a7,e7,f8\"] 1... c5-d4 2. e3:c5";
    for (next, fate) in [("a7-b6", "The game went 2... a7-b6."), ("e5-f4", "It was found")] {
        home.write("game.pdn", format!("{start} {next} *"));
        let puzzles = home.text("puzzles game.pdn --nodes 500").replace('\n', " ");
        assert!(puzzles.contains(fate), "{puzzles}");
        assert_eq!(rows(&home, "game.pdn")[0]["found"], next == "e5-f4");
    }
}

#[test]
fn no_diagram_shows_a_position_from_the_answer_to_another() {
    let home = Home::new();
    // Black's only win passes through a position that is a puzzle of its own.
    let later = "[FEN \"B:Wa1,c1,e1,g1,b2,d2,a3,e3,e5:Bg3,c5,h6,a7,e7,b8,d8,f8\"] *";
    home.write("later.pdn", later);
    home.write("both.pdn", [MISSED_WIN, later].concat());
    assert_eq!(rows(&home, "later.pdn").len(), 1);
    assert_eq!(rows(&home, "both.pdn").len(), 1);
}

#[test]
fn the_last_position_of_a_game_can_be_a_puzzle() {
    let home = Home::new();
    home.write("resigned.pdn", MISSED_WIN.replace("7... d8-c7 *", "0-1"));
    let [puzzle] = &rows(&home, "resigned.pdn")[..] else { panic!("not one puzzle") };
    assert_eq!(json!([puzzle["solution"][0], puzzle["found"]]), json!(["f6-e5", false]));
}

#[test]
fn a_file_of_games_is_never_taken_for_the_sheet() {
    let home = home();
    for (first, second) in [("first.pdn", "all.pdn"), ("first.txt", "second.txt")] {
        home.write(first, FOUND_SAVE);
        home.refuses(&format!("puzzles --html {first} {second}"), 1, "named like a file of games");
        assert_eq!(home.read(first), FOUND_SAVE);
    }
}

#[test]
fn one_players_chances_are_kept_and_each_only_once() {
    let home = home();
    assert_eq!(rows(&home, "all.pdn all.pdn --player петров").len(), 1);
    // Ivanov played in both games, but the chances were the opponents'.
    assert!(rows(&home, "all.pdn --player ivanov").is_empty());
}

#[test]
fn a_position_with_two_winning_moves_is_no_puzzle() {
    let home = Home::new();
    home.write("won.pdn", "[FEN \"W:Wa1,c1,e1,g1,c3,e3:Bh8\"] 1. c3-d4 *");
    assert!(rows(&home, "won.pdn --out puzzles.pdn").is_empty());
    assert!(!home.path("puzzles.pdn").exists());
}

#[test]
fn the_sheet_keeps_names_as_text_and_tells_nothing_before_the_answers() {
    let home = home();
    home.text("puzzles all.pdn --nodes 500 --lang ru --out puzzles.pdn --html sheet.html");
    home.text("pdn check puzzles.pdn");
    assert!(home.read("puzzles.pdn").contains("f6-e5"));

    let sheet = home.read("sheet.html");
    let (exercises, answers) = sheet.split_once("class=\"answers\"").unwrap();
    assert_eq!(exercises.matches("<svg").count(), 2);
    for secret in ["f6-e5", "Ivanov", "<polyline"] {
        assert!(!exercises.contains(secret), "{secret}");
    }
    assert!(answers.contains("Ответы") && answers.contains("f6-e5"), "{answers}");
    assert!(answers.contains("&lt;b&gt;Ivanov") && answers.contains("Петров &amp;"), "{answers}");
    home.refuses("puzzles all.pdn --out all.pdn", 1, "never overwritten");
}
