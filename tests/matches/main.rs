//! The match runner, with engines that misbehave and runs that are killed.
// The engines are shell scripts, and the tests look for them in /proc.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod engine_files;
mod forfeits;
mod journals;
mod logs;
mod scripts;

use std::collections::BTreeSet;
use std::time::Duration;

use common::{DAMKA, Home, wait_until};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use scripts::{wait_until_no_rogue_runs, write_rogue_engine};
use serde_json::{Value, json};

/// An odd number of quick games, which the first engine should win.
const QUICK_MATCH: &str = "match --option hash=1 --nodes 1:300 --nodes 2:60 --games 41";

fn without_times(mut report: Value) -> Value {
    report["mean_move_seconds"] = Value::Null;
    for engine in report["engines"].as_array_mut().unwrap() {
        engine["mean_move_seconds"] = Value::Null;
    }
    report
}

/// The results of [`QUICK_MATCH`], played in one run into the folder `whole`.
fn play_whole(home: &Home) -> Value {
    let whole = without_times(home.json(&format!("{QUICK_MATCH} --out whole")));
    assert_eq!(whole["games"], 41);
    assert!(whole["wins"].as_u64() > whole["losses"].as_u64());
    whole
}

/// Starts a match, and waits until an engine is in a search that never ends.
fn start_endless_search(home: &Home) -> common::Running {
    write_rogue_engine(home, "echo thinking > thinking; exec sleep 1000");
    let runner = home.start("match --engine 'sh rogue.sh' --depth 1 --out m");
    wait_until(|| home.path("thinking").exists());
    runner
}

#[test]
fn no_engine_outlives_a_killed_runner() {
    let home = Home::new();
    let runner = start_endless_search(&home);
    drop(runner);
    wait_until_no_rogue_runs(&home);
    assert_eq!(home.json("report m")["games"], 0);
}

#[test]
fn no_engine_outlives_an_interrupted_runner() {
    let home = Home::new();
    let runner = start_endless_search(&home);
    runner.interrupt();
    let (status, _output) = runner.finish();
    assert_eq!(status, 1);
    wait_until_no_rogue_runs(&home);
    assert_eq!(home.json("report m")["games"], 0);
}

/// An engine that was just being started has its runner's lock for a moment after the kill.
fn wait_until_unlocked(home: &Home, folder: &str) {
    let file = std::fs::File::open(home.path(folder).join(".lock")).unwrap();
    wait_until(|| file.try_lock().is_ok());
    // Closing is not enough, since a process that another test is starting may have a copy.
    file.unlock().unwrap();
}

#[test]
fn killed_runs_add_up_to_the_plain_match() {
    let home = Home::new();
    let whole = play_whole(&home);
    let command = format!("{QUICK_MATCH} --out killed");
    let journal_lines = || home.read("killed/journal.jsonl").lines().count();

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for games in (0..40).step_by(5) {
        let runner = home.start(&command);
        wait_until(|| journal_lines() > games);
        std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        drop(runner);
        wait_until_unlocked(&home, "killed");
    }
    // As if the last kill had come in the middle of a write.
    let journal = home.read("killed/journal.jsonl");
    home.write("killed/journal.jsonl", &journal[..journal.len() - 30]);

    assert_eq!(without_times(home.json(&command)), whole);
    assert_eq!(journal_lines(), 42);
    assert!(home.text("pdn check killed/games.pdn").contains("games: 41, sound: 41"));
    home.refuses(&format!("{QUICK_MATCH} --seed 2 --out whole"), 1, "other settings (seed)");
}

#[test]
fn shards_add_up_to_the_plain_match() {
    let home = Home::new();
    let whole = play_whole(&home);
    for shard in 1..=2 {
        home.text(&format!("{QUICK_MATCH} --shard {shard}/2 --out {shard}"));
    }
    assert_eq!(without_times(home.json("report 1 2 1 --pdn all.pdn")), whole);
    assert!(home.text("pdn check all.pdn").contains("games: 41,"));
    home.refuses(&format!("{QUICK_MATCH} --shard 2/2 --out 1"), 1, "shard 1/2");
}

#[test]
fn three_engines_play_a_round_robin_or_a_gauntlet() {
    let home = Home::new();
    let engines = format!("--engine '{DAMKA}' ").repeat(3);
    let command = format!("match {engines} --depth 1 --option hash=1 --games 2 --max-plies 4");
    assert_eq!(home.json(&command)["games"], 6);

    let gauntlet =
        home.json(&format!(r#"{command} --gauntlet --name 'A "one"' --variant english --out g"#));
    assert_eq!(gauntlet["draws"], 4);
    assert_eq!(gauntlet["engines"][2]["draws"], 2);
    assert!(home.read("g/games.pdn").contains(r#"[White "A \"one\""]"#));
}

#[test]
fn the_sprt_stops_a_one_sided_match() {
    let home = Home::new();
    let report = home.json(
        "match --option hash=1 --depth 1:6 --depth 2:1 --games 2000 --sprt 0,100 --win-score 2 \
         --concurrency 2 --out s",
    );
    assert_eq!(report["sprt"]["decision"], "H1", "{report}");
    assert!(report["games"].as_u64().unwrap() < 200, "{report}");
    assert!(home.read("s/games.pdn").contains("scores call it won"));
}

#[test]
fn the_tables_adjudicate() {
    let home = Home::new();
    let command = "match --openings kings.txt --adjudicate-tables 2 --depth 1 --games 2 --out m";
    home.write("kings.txt", "W:WKc1:BKh8\n");
    home.refuses(command, 1, "needs `damka endgame build --variant russian --pieces 2` first");
    home.text("endgame build --pieces 2");
    assert_eq!(home.json(command)["draws"], 2);
    assert!(home.read("m/games.pdn").contains("drawn by the endgame tables"));
}

#[test]
fn bad_engines_options_and_openings_are_refused() {
    let home = Home::new();
    home.refuses("match --engine ./missing", 1, "cannot be started");
    home.refuses("match --option hsah=1", 1, "no parameter 'hsah'");
    home.refuses("match --option threads=0", 1, "threads: '0'");
    home.refuses("match --win-score 0", 2, "a number of men above 0");
    home.refuses("match --log 3:traffic", 2, "the engines are 1 to 2");
    home.refuses("match --depth 3:1", 2, "the engines are 1 to 2");
    home.write("over.txt", "c3-d4\nB:Wc3:B\n");
    let complaint = "opening 2 cannot be played. The game is over and White has won";
    home.refuses("match --openings over.txt", 1, complaint);
    home.write("empty.txt", "# none yet\n");
    home.refuses("match --openings empty.txt", 1, "empty.txt: it holds no positions");
    home.write("bad.txt", "c3-d4\nc3-c4\n");
    home.refuses("match --openings bad.txt", 1, "bad.txt: line 2");
}

/// Writes three openings, and gives a match of short games that are the same each time round.
fn repeating_match(home: &Home) -> &'static str {
    home.write("three.txt", "c3-d4\ng3-h4\nW:Wa1,c3,e3:Bb8,f6\n");
    "match --openings three.txt --option hash=1 --depth 1:4 --depth 2:1 --max-plies 20"
}

fn statistics(report: &Value) -> Value {
    json!([report["pairs"], report["elo"], report["elo_low"], report["elo_high"], report["sprt"]])
}

#[test]
fn a_repeated_pair_counts_once_however_the_match_is_played() {
    let home = Home::new();
    let command = repeating_match(&home);
    let once = home.json(&format!("{command} --games 6 --out extended"));
    assert_eq!(once["repeats"], 0);

    let live = without_times(home.json(&format!("{command} --games 21 --out live")));
    assert_eq!(live["games"], 21);
    assert_eq!(live["repeats"], 7);
    assert_eq!(live["engines"][1]["repeats"], 7);
    let results = ["wins", "draws", "losses"].map(|field| live[field].as_u64().unwrap());
    assert_eq!(results.iter().sum::<u64>(), 21);
    assert_eq!(statistics(&live), statistics(&once));
    assert!(home.text("report live").contains("left out of the statistics: 7"));

    assert_eq!(without_times(home.json(&format!("{command} --games 21 --out extended"))), live);
    for shard in 1..=2 {
        home.text(&format!("{command} --games 21 --shard {shard}/2 --out {shard}"));
    }
    assert_eq!(without_times(home.json("report 2 1")), live);

    let journal = home.read("live/journal.jsonl");
    let mut lines: Vec<&str> = journal.lines().collect();
    lines[1..].shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    home.write("live/journal.jsonl", format!("\u{feff}{}", lines.join("\r\n")));
    assert_eq!(without_times(home.json("report live")), live);
}

#[test]
fn a_match_that_only_repeats_stops_and_says_why() {
    let home = Home::new();
    let command = format!("{} --concurrency 1 --json", repeating_match(&home));
    // Three pairs are new in each, and fifty more show that nothing else will come.
    for length in ["--sprt 0,10", "--sprt 0,10", "--games 9000 --shard 2/2"] {
        let outcome = home.run(&format!("{command} {length}"));
        assert_eq!(outcome.status, 0, "{}", outcome.stderr);
        assert!(outcome.stderr.contains("only repeat their games. Use --openings random"));
        let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!(report["games"], 106);
        assert_eq!(report["repeats"], 50);
        assert_eq!(report["sprt"]["decision"], Value::Null);
    }
}

#[test]
fn repeats_do_not_soon_stop_a_match_on_the_clock() {
    let home = Home::new();
    home.write("won.txt", "W:Wc3:Bd4\n");
    let report = home.json("match --openings won.txt --option hash=1 --margin 60 --games 120");
    assert_eq!(report["games"], 120);
    assert_eq!(report["repeats"], 59);
}

/// The moves of each game in a PDN file, without comments, sorted.
fn sorted_games(home: &Home, file: &str) -> Vec<String> {
    let text = home.read(file);
    let reader = damka_pdn::Reader::new(text.as_bytes(), None).unwrap();
    let mut games: Vec<String> =
        reader.map(|record| format!("{:?}", record.unwrap().game().moves())).collect();
    games.sort();
    games
}

#[test]
fn random_openings_are_fresh_and_the_same_in_shards_of_any_length() {
    let home = Home::new();
    let command = "match --openings random --option hash=1 --depth 1 --max-plies 0";
    let whole = home.json(&format!("{command} --games 260 --out whole"));
    assert_eq!(whole["pairs"], json!([0, 0, 130, 0, 0]));

    home.text(&format!("{command} --games 20 --shard 1/2 --out 1"));
    home.text(&format!("{command} --games 260 --shard 2/2 --out 2"));
    assert_eq!(home.json("report 1 2")["games"], 140);
    home.text(&format!("{command} --games 260 --shard 1/2 --out 1"));
    home.text("report 1 2 --pdn all.pdn");
    assert_eq!(sorted_games(&home, "all.pdn"), sorted_games(&home, "whole/games.pdn"));
    let with_suite = command.replace("random", "balanced");
    home.refuses(&format!("{with_suite} --out whole"), 1, "other settings (openings)");
}

#[test]
fn a_file_called_sharp_outranks_the_suite() {
    let home = Home::new();
    let command =
        "match --openings sharp --option hash=1 --depth 1 --max-plies 0 --games 2 --out m";
    assert_eq!(home.json(command)["games"], 2);
    home.write("sharp", "c3-d4\n");
    home.refuses(command, 1, "other settings (openings)");
}

#[test]
fn an_sprt_without_a_length_runs_until_it_decides() {
    // With several games at once, the order in which they end would decide when it stops.
    let report = Home::new().json(
        "match --option hash=1 --depth 1:6 --depth 2:1 --openings random --sprt 0,50 \
         --win-score 2 --concurrency 1",
    );
    assert_eq!(report["sprt"]["decision"], "H1", "{report}");
    assert!(report["games"].as_u64().unwrap() > 20, "{report}");
}

#[test]
fn search_parameters_change_one_engines_games() {
    let home = Home::new();
    let command = "match --option hash=1 --nodes 1000 --max-plies 40 --games 6";
    let tuning = "--option 1:search-params=lmr_base=150,futility_base=0";
    home.text(&format!("{command} --out plain"));
    home.text(&format!("{command} {tuning} --out tuned"));
    let distinct_games = |file| BTreeSet::from_iter(sorted_games(&home, file)).len();
    // Equal engines play the same game with either colour.
    assert_eq!(distinct_games("plain/games.pdn"), 3);
    assert!(distinct_games("tuned/games.pdn") > 3);
    home.refuses("match --option 1:search-params=lmr_bass=1", 1, "lmr_bass");
}

#[test]
fn text_that_is_passed_over_in_the_openings_is_reported() {
    let home = Home::new();
    home.write("openings.txt", "Club openings\nc3-d4 f6-g5\n");
    let outcome = home.run("match --openings openings.txt --games 2 --depth 1 --option hash=1");
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    assert!(outcome.stderr.contains("openings.txt: line 1: text outside"), "{}", outcome.stderr);
}
