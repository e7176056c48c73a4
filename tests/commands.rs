//! The command line's contract, for the commands that have no test file of their own.

mod common;

use common::{Home, wait_until};
use serde_json::{Value, json};

#[test]
fn moves_are_listed_with_their_details() {
    let home = Home::new();
    assert_eq!(home.json("moves --moves '1. cd4 fe5'")["moves"], json!(["d4:f6"]));
    let long_capture = json!([{
        "move": "h6:e1",
        "path": ["h6", "f8", "b4", "e1"],
        "captured": ["g7", "c5", "d2"],
        "crowns": true,
        "fen": "B:WKe1:B",
    }]);
    assert_eq!(home.json("moves W:Wh6:Bg7,c5,d2")["details"], long_capture);

    let english = home.json("moves --variant english");
    let in_order = json!(["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"]);
    assert_eq!(english["moves"], in_order);
    let step = json!({
        "move": "10-14",
        "path": ["10", "14"],
        "captured": [],
        "crowns": false,
        "fen": "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,11,12,14",
    });
    assert_eq!(english["details"][2], step);
}

#[test]
fn a_won_game_has_no_moves() {
    let home = Home::new();
    let expected = json!({
        "fen": "B:W32:B",
        "moves": [],
        "details": [],
        "status": "white-wins",
        "reason": "Black has no move",
    });
    assert_eq!(home.json("moves B:W32:B --variant english"), expected);
    let winner_to_move = home.text("moves B:W:B1");
    assert_eq!(winner_to_move, "The game is over and Black has won: White has no move.\n");
}

#[test]
fn perft_bench_and_completions() {
    let home = Home::new();
    let divided = home.json("perft 5 --divide --threads 2");
    assert_eq!(divided["nodes"], 7482);
    assert_eq!(divided["divide"].as_object().unwrap().len(), 7);
    assert_eq!(home.json("perft 0")["nodes"], 1);
    let nodes = home.json("bench --depth 8")["nodes"].take();
    assert!(home.text("bench --depth 8").starts_with(&format!("{nodes} nodes")));
    assert!(home.text("completions bash").contains("analyze"));
}

#[test]
fn bad_input_is_status_one_and_bad_usage_status_two() {
    let home = Home::new();
    home.refuses("analyze W:Wb3:Bf6", 1, "b3 is a light square");
    home.refuses("analyze --endgame-dir missing", 1, "--endgame-dir: missing is not a folder");
    home.refuses("moves --moves c3-c4", 1, "c4 is a light square");
    home.refuses("pdn check missing.pdn", 1, "missing.pdn");
    home.refuses("endgame probe W:Wc3:Bf6", 1, "damka endgame build");
    home.refuses("bridge kallisto missing.so", 1, "missing.so");
    home.refuses("analyze --time nan", 2, "seconds");
    home.refuses("perft 3 --variant frisian", 2, "russian, brazilian");
    home.refuses("match --depth 3:4", 2, "engine 3");
}

#[test]
fn tables_are_found_by_themselves() {
    let home = Home::new();
    home.text("endgame build --pieces 4");
    let probe = home.json("endgame probe W:Wh4:Bb8");
    assert_eq!(probe["result"], "win");
    assert_eq!(probe["plies"], 13);
    assert_eq!(probe["best"], "h4-g5");

    let wasted_moves = "d8-h4 g1-h2 h4-g5 h2-g1 g5-f6 g1-h2 f6-d8 h2-g1";
    let too_late = home.text(&format!("analyze W:Wa7,Kd8:BKg1 --moves '{wasted_moves}'"));
    assert!(too_late.contains("a move limit spoils the win"), "{too_late}");

    home.write("start.txt", "W:Wh4:Bb8");
    let report = home.json("match --openings start.txt --games 2 --adjudicate-tables 4 --out m");
    assert_eq!(report["pairs"], json!([0, 0, 1, 0, 0]));
    assert!(home.read("m/games.pdn").contains("won by the endgame tables"));
}

#[test]
fn check_and_convert_go_past_a_bad_game_and_lose_nothing() {
    let home = Home::new();
    let games = "[White \"A\"]\n1. c3-d4 {mine} f6-g5 2. d4-e5 d6:f4 *\n\n\
                 [Event \"bad\"]\n1. c3-c5 *\n\n\
                 [Event \"last\"]\n1. cb4 *\n";
    home.write("games.pdn", games);
    let check = home.run("pdn check games.pdn --json");
    let plies_and_soundness = |line: &str| {
        let game: Value = serde_json::from_str(line).unwrap();
        (game["plies"].as_u64().unwrap(), game["error"].is_null())
    };
    let checked: Vec<_> = check.stdout.lines().map(plies_and_soundness).collect();
    assert_eq!(checked, [(4, true), (0, false), (1, true)]);
    assert_eq!(check.status, 1);
    assert!(check.stderr.contains("games.pdn: line 5, game 2: move 1"), "{}", check.stderr);
    assert!(check.stderr.contains("read as russian"), "{}", check.stderr);

    home.refuses("pdn convert games.pdn --out ./games.pdn", 1, "never overwritten");
    home.refuses("pdn convert games.pdn --out clean.pdn", 1, "1 of 3");
    for part in ["{mine}", "1. c3-c5 *", "1. c3-b4 *"] {
        assert!(home.read("clean.pdn").contains(part), "{part}");
    }
}

#[test]
fn annotation_marks_the_blunder_and_keeps_the_rest() {
    let home = Home::new();
    let game = "[White \"<script>alert(1)</script>\"]\n\
                1. c3-d4 {mine} d6-c5 2. g3-f4 f6-g5 3. d4-e5 g7-f6 4. e5:g7 h8:f6 \
                5. e3-d4 g5:e3 *";
    home.write("games.pdn", game);
    home.refuses("annotate games.pdn --html games.pdn", 1, "never overwritten");
    let summary = home.text("annotate games.pdn --depth 8 --html page.html");
    assert!(summary.contains("  Black: moves 5,"), "{summary}");
    let pdn = home.read("games-annotated.pdn");
    assert!(pdn.contains("{mine}") && pdn.replace('\n', " ").contains("?? {Blunder: "), "{pdn}");
    let page = home.read("page.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert!(page.contains("<figure"));
    assert_eq!(home.json("pdn check games-annotated.pdn")["plies"], 10);
}

#[test]
fn a_killed_annotation_keeps_its_finished_games() {
    let home = Home::new();
    let mut annotation = home.start("annotate - --time 0.02 --out notes.pdn");
    // The third game has no end yet, so the run is waiting for it when it is killed.
    let finished = "[Event \"finished\"]\n1. c3-d4 f6-e5 *\n".repeat(2);
    annotation.send(finished + "[Event \"unfinished\"]\n1. c3-d4");
    annotation.until("Game 2");
    drop(annotation);
    assert_eq!(home.text("pdn check notes.pdn --json").lines().count(), 2);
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

#[test]
fn a_book_has_one_builder_whose_claim_ends_with_it() {
    let home = Home::new();
    let first = home.start("book build --out my.book --positions 100000000 --nodes 200");
    wait_until(|| home.path("my.book").exists());
    let second = "book build --out ./my.book --positions 1 --nodes 200";
    home.refuses(second, 1, "my.book: another process is writing it");
    drop(first);
    home.text(second);
    assert!(!home.path(".damka-lock-my.book").exists());
}

#[test]
fn a_book_is_seeded_from_standard_input() {
    let home = Home::new();
    let mut build = home.start("book build --out my.book --seed - --positions 1 --nodes 200");
    build.send("a3-b4 h6-g5 b4-a5");
    assert_eq!(build.finish().0, 0);
    assert!(home.text("book --file my.book --moves 'a3-b4 h6-g5'").contains("playable"));
}

#[test]
fn no_message_passes_on_control_characters() {
    let home = Home::new();
    home.write("games.pdn", "[GameType \"\x1b[2J\"]\n1. c3-d4 \x1b[2J\u{9b}2J\x07 *");
    for line in ["pdn check games.pdn", "analyze --batch games.pdn", "analyze --pdn '\x1b[2J'"] {
        let message = home.run(line).stderr.replace('\n', "");
        assert!(message.contains("error") && !message.contains(char::is_control), "{message:?}");
    }
}

/// The limit on memory is below one thread's stack. Root is not bound by a limit on processes, and
/// a larger limit would let some threads start and then run out of memory.
#[test]
#[cfg(target_os = "linux")]
fn threads_that_the_system_refuses_are_named_as_the_cause() {
    let home = Home::new();
    home.write("game.pdn", "1. c3-d4 *");
    for line in ["annotate game.pdn", "book build --out my.book --positions 1", "perft 2"] {
        let output = home.limited("-d 7000", &format!("{line} --threads 2")).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {stderr}");
        assert_eq!(stderr, "error: cannot use so many threads; the system would not start them\n");
    }
}
