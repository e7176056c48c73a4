//! `damka solve`

mod common;

use common::Home;
use serde_json::{Value, json};

const COMPOSITION: &str = "W:We1,f2,b4,b6,d6,c7:BKa1,Kc1,b2,f4,e5,b8";

#[test]
fn json_has_the_result_the_line_the_duals_and_each_first_move() {
    let solution = Home::new().json(&format!("solve {COMPOSITION} --nodes 1000000"));
    assert_eq!([&solution["result"], &solution["plies"]], [&json!("win"), &json!(9)]);
    assert_eq!(solution["line"][0], "c7-d8");
    assert!(solution["duals"].as_array().unwrap().iter().any(|dual| dual["ply"] == 4));
    let key = json!({"move": "c7-d8", "result": "win", "at_least": "win", "at_most": "win"});
    let moves = solution["moves"].as_array().unwrap();
    assert!(moves.len() == 8 && moves.contains(&key), "{moves:?}");
}

#[test]
fn half_a_proof_is_unknown_and_says_what_is_known() {
    let home = Home::new();
    home.text("endgame build --pieces 3");
    let command = "solve W:Wc3,h2:Bd4,b8 --nodes 1";
    assert_eq!(home.json(command)["result"], "unknown");
    assert!(home.text(command).contains("nothing is proved"));

    // Four kings cannot lose to one, but to prove the win takes longer.
    let command = "solve W:WKa1,Kc1,Ke1,Kg1:BKb8 --nodes 3000";
    let solution = home.json(command);
    let fields = ["result", "at_least", "at_most", "plies"].map(|name| solution[name].clone());
    assert_eq!(fields, [json!("unknown"), json!("draw"), json!("win"), Value::Null]);
    assert!(home.text(command).contains("proved to be at least a draw for White"));
}

#[test]
fn the_text_and_the_pdn_mark_only_moves_and_show_the_other_moves() {
    let home = Home::new();
    let text = home.text("solve W:Wb4:Bf8 --nodes 500000 --out solution.pdn");
    assert!(text.contains("Proved: a win for White.\nLine of 13 plies: b4-"), "{text}");
    assert!(text.contains("! "), "{text}");
    let pdn = home.read("solution.pdn");
    assert!(
        pdn.contains("[Result \"1-0\"]") && pdn.contains('!') && pdn.contains("{dual}"),
        "{pdn}"
    );
    home.text("pdn check solution.pdn");
}

#[test]
fn a_batch_goes_on_past_a_bad_line_and_writes_every_solution() {
    let home = Home::new();
    home.write("list.txt", format!("{COMPOSITION} The \"key\" move\nW:Wz9:Bb8\nW:Wh4:Bb8\n"));
    let outcome = home.run("solve --batch list.txt --nodes 1000000 --out all.pdn --json");
    assert!(outcome.status == 1 && outcome.stderr.contains("line 2"), "{}", outcome.stderr);
    let rows = outcome.stdout.lines().map(|row| serde_json::from_str::<Value>(row).unwrap());
    let found: Vec<_> = rows.map(|row| [row["name"].clone(), row["result"].clone()]).collect();
    assert_eq!(found, [["The \"key\" move", "win"], ["", "win"]]);
    // Each set-up is solved again, and not the end of its solution.
    let again = home.text("solve --batch all.pdn --nodes 1000000");
    let results: Vec<_> = again.lines().map(|row| row.split('\t').nth(1)).collect();
    assert_eq!(results, [Some("win"); 2]);
}

#[test]
fn bad_arguments_are_refused_before_any_work() {
    let home = Home::new();
    home.write("list.txt", COMPOSITION);
    home.refuses("solve --batch list.txt --out ./list.txt", 1, "list.txt is the input");
    assert_eq!(home.read("list.txt"), COMPOSITION);
    home.refuses("solve --out missing/solution.pdn", 1, "missing/solution.pdn");
    home.refuses("solve W:Wz9:Bb8", 1, "FEN");
    home.refuses("solve --time 0", 2, "--time");
    home.refuses("solve --hash 0", 2, "--hash");
    home.refuses("solve --nodes 0 --lang ru", 2, "«0» — не целое число от 1");
}

#[test]
fn a_batch_keeps_a_problems_tags_comments_and_authors_line() {
    let home = Home::new();
    let problem = "[Event \"No. 1\"] [White \"Sokov\"] [Annotator \"Ann\"] [FEN \"W:Wb4:Bf8\"] \
                   {First prize} 1. b4-a5! {the key} f8-e7 (1... f8-g7) 1/2-1/2";
    home.write("problem.pdn", format!("{problem}\n[Event \"Game\"] 1. c3-d4 {{bold}} *"));
    let solved = |nodes| {
        home.text(&format!("solve --batch problem.pdn --nodes {nodes} --out solved.pdn"));
        home.text("pdn check solved.pdn");
        home.read("solved.pdn").replace('\n', " ")
    };
    let proved = solved(200_000);
    for part in [
        "[White \"Sokov\"] [Annotator \"Ann, Damka\"]",
        "[Result \"1-0\"] [OriginalResult \"1/2-1/2\"]",
        "First prize",
        "The line that was given:",
        "1. b4-a5! {the key} f8-e7 (1... f8-g7))",
        "1. c3-d4 {bold",
    ] {
        assert!(proved.contains(part), "{part}: {proved}");
    }
    assert!(solved(1).contains("1. b4-a5! {the key} f8-e7 (1... f8-g7) 1/2-1/2"));
}

#[test]
fn a_name_in_a_batchs_table_is_no_formula() {
    let home = Home::new();
    home.write("list.txt", "W:Wb4:Bf8\t=1+1\nW:Wb4:Bf8\t@A1\nW:Wb4:Bf8\tA=B\n");
    for line in ["solve --batch list.txt --nodes 1", "analyze --batch list.txt --depth 1"] {
        let table = home.text(line);
        let names: Vec<_> = table.lines().filter_map(|row| row.rsplit('\t').next()).collect();
        assert_eq!(names, ["'=1+1", "'@A1", "A=B"], "{line}");
    }
}

#[test]
fn a_certificate_is_written_only_if_something_is_proved() {
    let home = Home::new();
    home.text(&format!("solve {COMPOSITION} --nodes 1000000 --certificate win.cert"));
    assert_eq!(home.checked("win.cert"), "White wins");

    let proof = std::fs::read(home.path("win.cert")).unwrap();
    let outcome = home.run("solve --nodes 1000 --certificate win.cert");
    assert!(
        outcome.status == 0 && outcome.stderr.contains("win.cert is not written"),
        "{}",
        outcome.stderr
    );
    assert_eq!(std::fs::read(home.path("win.cert")).unwrap(), proof);

    home.refuses("solve W:Wa1:Bb2,c3 --certificate over.cert", 1, "nothing to prove");
    home.refuses("solve --certificate missing/proof.cert", 1, "missing/proof.cert");
    home.refuses("solve --batch list.txt --certificate all.cert", 2, "--certificate");
}

#[test]
fn a_certificate_that_shows_less_than_the_tables_know_says_so() {
    let home = Home::new();
    home.text("endgame build --pieces 3");
    let moves = "f2-g1 d2-a5 g1-c5 a5-c7 c5-b4 f4-h6 b4-a3 c7-g3";
    let line =
        format!("solve B:WKd2,Kf4:BKf2 --moves '{moves}' --nodes 1000000 --certificate late.cert");
    assert_eq!(home.json(&line)["result"], "draw");
    assert_eq!(home.run(&line).stderr.contains("proves only"), home.checked("late.cert") != "draw");
}
