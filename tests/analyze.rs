//! `damka analyze`.

mod common;

use common::Home;
use damka_player::{Game, Limits, Options, Player, Variant};
use serde_json::{Value, json};

fn lines(analysis: &Value) -> &[Value] {
    analysis["lines"].as_array().unwrap()
}

#[test]
fn a_position_gets_its_best_lines() {
    let home = Home::new();
    let analysis = home.json("analyze W:Wh4:Bb8 --depth 20");
    assert_eq!(analysis["best"], "h4-g5");
    assert_eq!(analysis["lines"][0]["plies_to_win"], 13);
    assert_eq!(analysis["lines"][0]["score"], 99.87);
    assert_eq!(lines(&home.json("analyze --depth 4 --lines 3")).len(), 3);
    assert!(home.text("analyze B:Wc3:B").contains("White has won"));
}

#[test]
fn the_json_is_the_players_analysis() {
    let mut printed = Home::new().json("analyze --variant pool --depth 9 --lines 2");
    let mut player = Player::new(Options::default().with_tables(None).with_lines(2)).unwrap();
    let analysis = player.analyze(&Game::new(Variant::Pool), Limits::depth(9)).unwrap();
    printed["seconds"] = analysis.elapsed.as_secs_f64().into();
    assert_eq!(printed, serde_json::to_value(analysis).unwrap());
}

#[test]
fn lines_are_in_order_when_a_limit_cuts_an_iteration_short() {
    let analysis = Home::new().json("analyze --lines 3 --nodes 21400 --hash 4");
    let scores: Vec<f64> =
        lines(&analysis).iter().map(|line| line["score"].as_f64().unwrap()).collect();
    assert!(
        scores.len() == 3 && scores.is_sorted_by(|better, worse| better >= worse),
        "{scores:?}"
    );
}

#[test]
fn positions_come_from_games_and_batches() {
    let home = Home::new();
    home.write("game.pdn", "1. a3-b4 *\n\n[Event \"second\"]\n1. c3-d4 f6-e5 2. d4:f6 g7:e5 *");
    assert_eq!(home.json("analyze --pdn game.pdn --game 2 --move 2 --depth 1")["best"], "d4:f6");
    home.refuses(
        "analyze --pdn game.pdn --move 9",
        1,
        "--move: game 1: it has moves 1. to 1..., and no 9.",
    );
    home.refuses("analyze --pdn game.pdn --game 3", 1, "game.pdn: it has no game 3");
    home.write("fens.txt", "W:Wh4:Bb8\nB:Wc3:B\n");
    assert_eq!(home.text("analyze --batch fens.txt --depth 2 --json").lines().count(), 2);
}

#[test]
fn a_batch_is_read_in_the_encoding_given() {
    let home = Home::new();
    let (bytes, ..) = encoding_rs::KOI8_R.encode("W:Wh4:Bb8\tЯ\n");
    home.write("fens.txt", bytes);
    assert_eq!(home.json("analyze --batch fens.txt --depth 1 --encoding koi8-r")["name"], "Я");
    assert_eq!(home.json("analyze --batch fens.txt --depth 1 --encoding latin1")["name"], "ñ");
    home.refuses("analyze --encoding latin1", 2, "--pdn");
}

#[test]
fn only_narrows_the_first_moves() {
    let home = Home::new();
    let analysis = home.json("analyze --only 'g3-h4, ab4' --lines 5 --depth 6");
    let mut first_moves: Vec<&str> =
        lines(&analysis).iter().map(|line| line["pv"][0].as_str().unwrap()).collect();
    first_moves.sort();
    assert_eq!(first_moves, ["a3-b4", "g3-h4"]);
    assert_eq!(home.json("analyze --moves c3-d4 --only h6-g5 --depth 2")["best"], "h6-g5");
    home.refuses("analyze --only 'a3-b4 h6-g5'", 1, "--only: h6-g5 is illegal");
    home.text("endgame build --pieces 3");
    let ending = home.text("analyze W:Wc3,e3:Bh8 --only e3-f4");
    let best = home.json("analyze W:Wc3,e3:Bh8")["best"].take();
    let remark = format!("That is with {}, which --only leaves out.", best.as_str().unwrap());
    assert!(ending.contains(&remark), "{ending}");
    home.refuses("analyze --only ''", 1, "--only: there is no move to consider");
}

#[test]
fn a_weak_level_is_shallow_and_repeatable() {
    let home = Home::new();
    let weak = || home.json("analyze --skill 3 --depth 12 --lines 7");
    assert_eq!(weak()["depth"], 3);
    assert_eq!(weak()["lines"], weak()["lines"]);
    assert_ne!(weak()["lines"], home.json("analyze --depth 3 --lines 7")["lines"]);
    home.refuses("analyze --skill 9", 2, "from 0 to 8");
}

#[test]
fn a_network_is_loaded_from_a_file() {
    let home = Home::new();
    let russian = include_bytes!("../engine/networks/russian.net");
    home.write("russian.net", russian);
    home.write("english.net", include_bytes!("../engine/networks/english.net"));
    home.write("short.net", &russian[..1000]);
    let lines_with = |flags: &str| home.json(&format!("analyze --depth 6 {flags}"))["lines"].take();
    assert_eq!(lines_with("--network russian.net"), lines_with(""));
    assert_ne!(lines_with("--network english.net"), lines_with(""));
    home.refuses("analyze --network short.net", 1, "--network: short.net: it is damaged");
    home.refuses("analyze --network missing.net", 1, "--network: missing.net");
}

#[test]
fn a_finished_game_has_no_best_move() {
    let expected = json!({
        "fen": "B:W:Bb8",
        "status": "black-wins",
        "reason": "White has no move",
        "best": null,
        "depth": 0,
        "nodes": 0,
        "seconds": 0.0,
        "lines": [],
        "tables": null,
    });
    assert_eq!(Home::new().json("analyze B:W:B1"), expected);
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_best_move_so_far() {
    let home = Home::new();
    let analysis = home.start("analyze --time 1000");
    analysis.until("depth");
    analysis.interrupt();
    let (status, rest) = analysis.finish();
    assert!(status == 0 && rest.contains("Best move: "), "{rest}");
}

#[test]
fn a_batch_goes_on_after_a_bad_position() {
    let home = Home::new();
    home.write("fens.txt", "My list\nW:Wh4:Bb8\tfirst\nW:Wb3:Bf6\nc3-d4\tlast\n");
    let outcome = home.run("analyze --batch fens.txt --depth 2");
    let names: Vec<_> = outcome.stdout.lines().map(|row| row.split('\t').nth(3).unwrap()).collect();
    assert_eq!(names, ["first", "last"]);
    assert_eq!(outcome.status, 1);
    for message in ["fens.txt: line 3: b3 is a light square", "line 1: text outside", "1 of 3"] {
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    }
    home.write("empty.txt", "\n");
    home.refuses("analyze --batch empty.txt", 1, "empty.txt: it holds no positions");
}

#[test]
fn a_batch_has_a_row_for_each_line() {
    let home = Home::new();
    home.write("fens.txt", "W:Wc3:Bh8\tmine\n");
    let text = home.text("analyze --batch fens.txt --depth 1 --lines 2");
    let mut first_moves = Vec::new();
    for row in text.lines() {
        let columns: Vec<&str> = row.split('\t').collect();
        assert_eq!([columns[0], columns[3]], ["W:Wc3:Bh8", "mine"]);
        first_moves.push(columns[2].split(' ').next().unwrap());
    }
    first_moves.sort();
    assert_eq!(first_moves, ["c3-b4", "c3-d4"]);
    assert_eq!(home.text("analyze --batch fens.txt --depth 1").lines().count(), 1);
}

#[test]
fn a_dash_is_standard_input() {
    let home = Home::new();
    for option in ["--batch", "--pdn"] {
        let mut analysis = home.start(&format!("analyze {option} - --depth 1 --json"));
        analysis.send("1. c3-d4 f6-e5");
        let (status, json) = analysis.finish();
        assert!(status == 0 && json.contains(r#""best":"d4:f6""#), "{option}: {json}");
    }
}

#[test]
fn a_faulty_game_is_used_up_to_its_fault() {
    let home = Home::new();
    home.write("game.pdn", "1. c3-d4 f6-g5 2. g3-f4 a7-a6 3. b2-c3 *");
    let fen = |arguments: &str| home.json(&format!("analyze --depth 1 {arguments}"))["fen"].take();
    assert_eq!(fen("--pdn game.pdn --move 2"), fen("--moves 'c3-d4 f6-g5'"));
    home.refuses("analyze --pdn game.pdn --move 2 --depth 1", 0, "game.pdn: line 1, game 1");
    home.refuses("analyze --pdn game.pdn --move 3", 1, "has moves 1. to 2..., and no 3.");
    assert_eq!(fen("--pdn game.pdn"), fen("--moves 'c3-d4 f6-g5 g3-f4'"));
    home.refuses("analyze --pdn game.pdn --depth 1", 0, "before move 2... is used");

    home.write("game.pdn", "1. c3-d4 f6-g5 2. g3-f4 g7-f6 (2... g5-h4 3. b2-b4) 3. b2-c3 *");
    assert_eq!(fen("--pdn game.pdn"), fen("--moves 'c3-d4 f6-g5 g3-f4 g7-f6 b2-c3'"));
}

#[test]
fn a_guessed_or_garbled_encoding_is_announced() {
    let home = Home::new();
    let (game, ..) = encoding_rs::WINDOWS_1251.encode("[Event \"Чемпионат города\"]\n1. c3-d4 *");
    let (list, ..) = encoding_rs::WINDOWS_1251.encode("c3-d4\tГородская партия");
    home.write("game.pdn", game);
    home.write("list.txt", list);
    for line in [
        "analyze --depth 1 --pdn game.pdn",
        "analyze --depth 1 --batch game.pdn",
        "analyze --depth 1 --batch list.txt",
        "book build --out my.book --positions 1 --nodes 100 --seed list.txt",
    ] {
        home.refuses(line, 0, "is read as windows-1251");
        home.refuses(&format!("{line} --encoding utf-8"), 0, "line 1: some text could not be");
    }
}

#[test]
fn a_batch_uses_a_game_whose_only_fault_is_in_a_variation() {
    let home = Home::new();
    let game = "[Event \"mine\"] 1. c3-d4 f6-g5 2. g3-f4 g7-f6 (2... g5-h4 3. b2-b4) 3. b2-c3";
    let command = "analyze --batch game.pdn --depth 1";
    home.write("game.pdn", game);
    let analysis = home.json(command);
    assert_eq!(analysis["fen"], home.json("moves --moves 'cd4 fg5 gf4 gf6 bc3'")["fen"]);
    assert_eq!(analysis["name"], "mine");
    home.refuses(command, 0, "game.pdn: line 1, game 1: in a variation");

    for fault_in_main_line in ["a7-a6", "{never closed"] {
        home.write("game.pdn", format!("{game} {fault_in_main_line}"));
        let outcome = home.run(command);
        assert_eq!(outcome.status, 1, "{fault_in_main_line}");
        assert_eq!(outcome.stdout, "");
    }
}
