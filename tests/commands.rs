//! The command line's contract.

mod common;

use common::{Home, wait_until};
use serde_json::json;

#[test]
fn moves_perft_and_bench() {
    let home = Home::new();
    assert_eq!(home.json("moves --moves '1. cd4 fe5'")["moves"], json!(["d4:f6"]));
    let over = home.json("moves B:W32:B --variant english");
    assert_eq!(
        over,
        json!({ "fen": "B:W32:B", "moves": [], "status": "white-wins", "reason": "Black has no move" })
    );
    assert_eq!(home.json("perft 5 --divide --threads 2")["nodes"], 7482);
    let portable =
        home.command("bench --depth 8").env("DAMKA_CPU", "portable").output().unwrap().stdout;
    assert!(
        portable.starts_with(format!("{} nodes", home.json("bench --depth 8")["nodes"]).as_bytes())
    );
    assert!(home.text("completions bash").contains("analyze"));
}

#[test]
fn bad_input_is_status_one_and_bad_usage_status_two() {
    let home = Home::new();
    home.refuses("analyze W:Wb3:Bf6", 1, "b3 is a light square");
    home.refuses("moves --moves c3-c4", 1, "c4 is a light square");
    home.refuses("pdn check missing.pdn", 1, "missing.pdn");
    home.refuses("endgame probe W:Wc3:Bf6", 1, "damka endgame build");
    home.refuses("bridge kallisto missing.so", 1, "missing.so");
    home.refuses("analyze --time nan", 2, "seconds");
    home.refuses("perft 3 --variant frisian", 2, "russian, brazilian");
    home.refuses("match --depth 3:4", 2, "engine 3");
}

#[test]
fn analysis_of_positions_games_and_batches() {
    let home = Home::new();
    let result = home.json("analyze W:Wh4:Bb8 --depth 20");
    assert_eq!(
        (&result["best"], &result["lines"][0]["plies_to_win"], &result["lines"][0]["score"]),
        (&json!("h4-g5"), &json!(13), &json!(99.87))
    );
    assert_eq!(home.json("analyze --depth 4 --lines 3")["lines"].as_array().unwrap().len(), 3);
    assert!(home.text("analyze B:Wc3:B").contains("White has won"));
    home.write("game.pdn", "1. a3-b4 *\n\n[Event \"second\"]\n1. c3-d4 f6-e5 2. d4:f6 g7:e5 *");
    assert_eq!(home.json("analyze --pdn game.pdn --game 2 --move 2 --depth 1")["best"], "d4:f6");
    home.refuses("analyze --pdn game.pdn --move 9", 1, "no 9.");
    home.write("fens.txt", "W:Wh4:Bb8\nB:Wc3:B\n");
    assert_eq!(home.text("analyze --batch fens.txt --depth 2 --json").lines().count(), 2);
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
fn tables_are_found_by_themselves_and_survive_a_killed_build() {
    let home = Home::new();
    let build = home.start("endgame build --pieces 4");
    wait_until(|| home.path("endgames/russian/2m0k-1m0k.wdl").exists());
    drop(build);
    home.text("endgame build --pieces 4");
    assert!(home.text("endgame verify").contains("4 pieces are sound"));
    assert_eq!(home.json("endgame stats")[2]["longest_win"], 85);
    let probe = home.json("endgame probe W:Wh4:Bb8");
    assert_eq!(
        (&probe["result"], &probe["plies"], &probe["best"]),
        (&json!("win"), &json!(13), &json!("h4-g5"))
    );
    let late = home
        .text("analyze W:Wa7,Kd8:BKg1 --moves 'd8-h4 g1-h2 h4-g5 h2-g1 g5-f6 g1-h2 f6-d8 h2-g1'");
    assert!(late.contains("a move limit spoils the win"), "{late}");
    home.write("start.txt", "W:Wh4:Bb8");
    assert_eq!(
        home.json("match --openings start.txt --games 2 --adjudicate-tables 4 --out m")["pairs"],
        json!([0, 0, 1, 0, 0])
    );
    assert!(home.read("m/games.pdn").contains("won by the endgame tables"));
}

const GAMES: &str = "[White \"A\"]\n1. c3-d4 {mine} f6-g5 2. d4-e5 d6:f4 *\n\n[Event \"bad\"]\n1. c3-c5 *\n\n[Event \"last\"]\n1. cb4 *\n";

#[test]
fn check_and_convert_go_past_a_bad_game_and_lose_nothing() {
    let home = Home::new();
    home.write("games.pdn", GAMES);
    let check = home.run("pdn check games.pdn --json");
    let lines: Vec<serde_json::Value> =
        check.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines
            .iter()
            .map(|it| (it["plies"].as_u64().unwrap(), it["error"].is_null()))
            .collect::<Vec<_>>(),
        [(4, true), (0, false), (1, true)]
    );
    assert!(
        check.status == 1
            && check.stderr.contains("games.pdn: line 5, game 2: move 1")
            && check.stderr.contains("read as russian")
    );
    home.refuses("pdn convert games.pdn --out ./games.pdn", 1, "never overwritten");
    home.refuses("pdn convert games.pdn --out clean.pdn", 1, "1 of 3");
    assert!(
        ["{mine}", "1. c3-c5 *", "1. c3-b4 *"]
            .iter()
            .all(|part| home.read("clean.pdn").contains(part))
    );
}

#[test]
fn annotation_marks_the_blunder_and_keeps_the_rest() {
    let home = Home::new();
    home.write("games.pdn", "[White \"<script>alert(1)</script>\"]\n1. c3-d4 {mine} d6-c5 2. g3-f4 f6-g5 3. d4-e5 g7-f6 4. e5:g7 h8:f6 5. e3-d4 g5:e3 *");
    home.refuses("annotate games.pdn --html games.pdn", 1, "never overwritten");
    assert!(
        home.text("annotate games.pdn --depth 8 --html page.html").contains("  Black: moves 5,")
    );
    let (pdn, page) = (home.read("games-annotated.pdn"), home.read("page.html"));
    assert!(pdn.contains("{mine}") && pdn.replace('\n', " ").contains("?? {Blunder: "), "{pdn}");
    assert!(
        page.contains("&lt;script&gt;") && !page.contains("<script") && page.contains("<figure")
    );
    assert_eq!(home.json("pdn check games-annotated.pdn")["plies"], 10);
}

#[test]
fn a_killed_annotation_keeps_its_finished_games() {
    let home = Home::new();
    home.write("games.pdn", "[Event \"one of many\"]\n1. c3-d4 f6-e5 *\n".repeat(5000));
    let annotation = home.start("annotate games.pdn --time 0.02 --out notes.pdn");
    annotation.until("Game 2");
    drop(annotation);
    assert!(home.text("pdn check notes.pdn --json").lines().count() >= 2);
}

#[test]
fn a_book_is_listed_built_and_used() {
    let home = Home::new();
    assert_eq!(home.json("book")["moves"].as_array().unwrap().len(), 7);
    home.write("games.pdn", "1. a3-b4 h6-g5 2. b4-a5 *");
    home.text("book build --out my.book --seed games.pdn --positions 5 --nodes 200");
    assert!(home.text("book --file my.book --moves 'a3-b4 h6-g5 b4-a5'").contains("playable"));
    home.refuses("book --file my.book --variant pool", 1, "--variant russian");
}
