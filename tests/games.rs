//! `damka games` and `damka diagram`.

mod common;

use common::Home;
use serde_json::{Value, json};

const GAMES: &str = r#"
[White "Королёв А."] [Black "Ivanov"] [Date "1950.03.??"] 1. c3-d4 b6-a5 2. g3-f4 f6-g5 1-0
[White "Ivanov"] [Black "КОРОЛЕВ Б."] [Date "12.05.1961"] 1. g3-f4 b6-a5 2. c3-d4 c7-b6 2-0
[White "Petrov"] [Black "Ivanov"] 1. c3-d4 f6-g5 1/2-1/2
[Black "Tinsley"] [White "Long"] [GameType "21"] [Date "1961"] 1. 11-15 23-19 1-0
"#;

fn home() -> Home {
    let home = Home::new();
    home.write("all.pdn", GAMES);
    home
}

fn rows(home: &Home, flags: &str) -> Vec<Value> {
    let text = home.text(&format!("games all.pdn --json {flags}"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_filter_picks_its_games() {
    let home = home();
    for (flags, expected) in [
        ("", vec![1, 2, 3, 4]),
        ("--player королев", vec![1, 2]),
        ("--player 'б. КОРОЛЁВ'", vec![2]),
        ("--player IVAN --color black", vec![1, 3]),
        ("--player ivan --result win", vec![2]),
        ("--player ivan --result loss", vec![1]),
        ("--result draw", vec![3]),
        ("--result 1-0", vec![1, 2, 4]),
        ("--result black", vec![4]),
        ("--player tinsley --result win", vec![4]),
        ("--year 1961", vec![2, 4]),
        ("--year 1940-1955", vec![1]),
        ("--moves 11-15", vec![4]),
        ("--player nobody", vec![]),
    ] {
        let found: Vec<Value> = rows(&home, flags).iter().map(|row| row["game"].clone()).collect();
        assert_eq!(found, expected, "{flags}");
    }
    home.refuses("games all.pdn --result win", 2, "needs --player or --color");
    home.refuses("games all.pdn --tree --nodes 1000", 2, "--score");
    home.refuses("games all.pdn --out -", 2, "needs the name of a file");
    home.refuses("games all.pdn --year 61", 2, "expected a year");
    home.refuses("games all.pdn --moves c3-c5", 1, "--moves");
}

#[test]
fn a_result_is_found_however_it_is_spelled() {
    let home = Home::new();
    home.write("all.pdn", "[Result \"1:0\"] 1. c3-d4 *\n[Result \"0.5-0.5\"] 1. c3-b4");
    for (result, game) in [("1-0", 1), ("white", 1), ("draw", 2), ("0,5:0,5", 2)] {
        assert_eq!(home.json(&format!("games all.pdn --result {result}"))["game"], game);
    }
}

#[test]
fn the_user_hears_when_a_name_fits_several_players() {
    let home = home();
    let message = |name| home.run(&format!("games all.pdn --tree --player '{name}'")).stderr;
    assert!(message("Korolev").contains("2 names, whose games are put together: Королёв А. (1); "));
    assert!(!message("Борис Королев").contains("names"));
    assert!(message("Борис Королев").contains("Games found: 1 of 4"));
    assert!(!message("ivanov").contains("names"));
}

#[test]
fn the_tree_counts_a_game_once_however_many_files_hold_it() {
    let home = home();
    let count = |others: &str| {
        home.write("more.pdn", others);
        let tree = rows(&home, "more.pdn more.pdn --tree --moves 'c3-d4 b6-a5'");
        tree[0]["games"].as_u64().unwrap()
    };
    let moves = "1. cd4 ba5 2. gf4 fg5 2-0\n";
    assert_eq!(count(&format!("[White \"A. Korolev\"] [Event \"Cup\"] {moves}")), 1);
    assert_eq!(count(&format!("[White \"Andrei Korolev\"] {moves}")), 1);
    assert_eq!(count(&format!("[White \"Sokov\"] {moves}")), 2);
    assert_eq!(count(&format!("[Date \"1951\"] {moves}")), 2);
    assert_eq!(count(&moves.repeat(3)), 3);
}

#[test]
fn a_position_is_found_by_any_order_of_moves() {
    let home = home();
    let found = rows(&home, "--moves 'c3-d4 b6-a5 g3-f4'");
    assert_eq!(found.iter().map(|row| &row["ply"]).collect::<Vec<_>>(), [3, 3]);
    assert_eq!(found[1]["tags"]["White"], "Ivanov");
    let fen = home.json("moves --moves 'g3-f4 b6-a5 c3-d4'")["fen"].clone();
    assert_eq!(rows(&home, &format!("--position {fen}")), found);
}

#[test]
fn the_tree_counts_results_for_the_side_to_move() {
    let home = home();
    let tree = rows(&home, "--tree --moves c3-d4 --score --depth 2");
    let counts = |row: &Value| json!([row["move"], row["games"], row["draws"], row["losses"]]);
    assert_eq!(
        tree.iter().map(counts).collect::<Value>(),
        json!([["b6-a5", 1, 0, 1], ["f6-g5", 1, 1, 0]])
    );
    assert!(tree[0]["score"].is_number());
    let text = home.text("games all.pdn --tree");
    assert!(text.contains("english, Black to move") && text.contains("75%"), "{text}");
}

#[test]
fn a_bad_game_or_file_is_reported_and_the_rest_are_written() {
    let home = home();
    home.write("bad.pdn", "[White \"Ivanov\"] 1. c3-d4 a1-a2 {kept} *");
    let line = "games missing.pdn bad.pdn all.pdn --player ivanov --color white --out found.pdn";
    home.refuses(line, 1, "missing.pdn");
    let found = home.read("found.pdn");
    assert!(found.contains("a1-a2 {kept}") && found.contains("c7-b6"), "{found}");
    home.text("games all.pdn --player nobody --out found.pdn");
    assert_eq!(home.read("found.pdn"), found);
    home.refuses("games bad.pdn all.pdn --out all.pdn", 1, "never overwritten");
}

#[test]
fn a_diagram_has_arrows_for_moves_and_for_plans() {
    let home = Home::new();
    home.text("diagram W:Wb6:Bc7,Kg5 --arrow b6:h4 --arrow 'g5-e3-c1, h2-g3' --out board.svg");
    let svg = home.read("board.svg");
    assert!(svg.starts_with("<svg") && svg.contains("xmlns="), "{svg}");
    for path in ["70,90 140,20 300,180", "250,150 180,220 100,300", "290,250 260,220"] {
        assert!(svg.contains(&format!("points=\"{path}\"")), "{path}");
    }
    home.refuses("diagram --arrow c3-c4", 1, "--arrow c3-c4");
    home.refuses("diagram --arrow c3", 1, "from one square to another");
    home.refuses("diagram --out board.png", 2, "must end in .svg");
}
