//! The match runner, with engines that misbehave and runs that are killed.
#![cfg(unix)]

mod common;

use common::{DAMKA, Home, wait_until};
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

const QUICK: &str = "--option hash=1 --nodes 1:300 --nodes 2:60";

/// A Hub engine that runs `on_go`, and notes each start of its own.
fn misbehaving(home: &Home, on_go: &str) {
    let script = format!(
        "echo $$ >> starts\nwhile read -r command rest; do case $command in\nhub) echo 'id name=Rogue'; echo wait;;\n\
         init) echo ready;;\nping) echo pong;;\ngo) {on_go};;\nesac; done\n"
    );
    home.write("rogue.sh", script);
}

/// An orphan that has ended stays listed until something collects it.
fn is_running(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// Everything but the measured times.
fn results(mut report: Value) -> Value {
    report["mean_move_seconds"].take();
    report["engines"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|engine| drop(engine["mean_move_seconds"].take()));
    report
}

#[test]
fn each_fault_loses_the_game_with_its_reason_and_the_engine_is_restarted() {
    for (on_go, limit, cause) in [
        ("echo boom >&2; exit 3", "--depth 2:1", "crash"),
        ("sleep 1000 & echo $! >> starts; wait", "--depth 2:1 --timeout 3", "hang"),
        ("yes 'info depth=1'", "--depth 2:1", "flood"),
        ("yes | tr -d '\\n'", "--depth 2:1", "flood"),
        ("echo 'done move=1-32'", "--depth 2:1", "illegal move"),
        ("sleep 1; echo 'done move=0-0'", "--clock 2:0.05+0", "time"),
        ("sleep 1; echo 'done move=0-0'", "--move-time 2:0.05", "time"),
    ] {
        let home = Home::new();
        misbehaving(&home, on_go);
        let report = home.json(&format!("match --engine '{DAMKA}' --engine 'sh rogue.sh' --depth 1:1 {limit} --games 2 --concurrency 1 --out m"));
        assert_eq!((&report["wins"], &report["forfeits"]), (&json!(2), &json!([0, 2])), "{on_go}");
        assert_eq!(report["engines"][1]["forfeits_by_cause"], json!({ cause: 2 }));
        assert!(home.read("m/games.pdn").contains(&format!("forfeits ({cause})")));
        assert!(home.read("starts").lines().count() >= 3);
        wait_until(|| !home.read("starts").lines().any(is_running));
    }
}

#[test]
fn no_engine_outlives_the_runner() {
    for kill in [true, false] {
        let home = Home::new();
        misbehaving(&home, "echo thinking > thinking; exec sleep 1000");
        let runner = home.start("match --engine 'sh rogue.sh' --depth 1 --out m");
        wait_until(|| home.path("thinking").exists());
        if kill {
            drop(runner);
        } else {
            runner.interrupt();
            assert_eq!(runner.finish().0, 1);
        }
        wait_until(|| !home.read("starts").lines().any(is_running));
        assert_eq!(home.json("report m")["games"], 0);
    }
}

#[test]
fn killed_runs_and_shards_both_add_up_to_the_plain_match() {
    let (home, command) = (Home::new(), format!("match {QUICK} --games 41"));
    let whole = results(home.json(&format!("{command} --out whole")));
    assert!(whole["games"] == 41 && whole["wins"].as_u64() > whole["losses"].as_u64());

    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for games in (0..40).step_by(5) {
        let runner = home.start(&format!("{command} --out killed"));
        wait_until(|| home.read("killed/journal.jsonl").lines().count() > games);
        std::thread::sleep(std::time::Duration::from_micros(rng.random_range(0..20_000)));
        drop(runner);
    }
    let journal = home.read("killed/journal.jsonl");
    home.write("killed/journal.jsonl", &journal[..journal.len() - 30]);
    assert_eq!(results(home.json(&format!("{command} --out killed"))), whole);
    assert_eq!(home.read("killed/journal.jsonl").lines().count(), 42);
    assert!(home.text("pdn check killed/games.pdn").contains("games: 41, sound: 41"));

    (1..=2)
        .for_each(|shard| drop(home.text(&format!("{command} --shard {shard}/2 --out {shard}"))));
    assert_eq!(results(home.json("report 1 2 1 --pdn all.pdn")), whole);
    assert!(home.text("pdn check all.pdn").contains("games: 41,"));
    home.refuses(&format!("{command} --seed 2 --out whole"), 1, "other settings (seed)");
    home.refuses(&format!("{command} --shard 2/2 --out 1"), 1, "shard 1/2");
}

#[test]
fn formats_adjudication_and_the_sprt() {
    let home = Home::new();
    let three = format!(
        "match --engine '{DAMKA}' --engine '{DAMKA}' --engine '{DAMKA}' --depth 1 --option hash=1 --games 2 --max-plies 4"
    );
    assert_eq!(home.json(&three)["games"], 6);
    let gauntlet =
        home.json(&format!("{three} --gauntlet --name 'A \"one\"' --variant english --out g"));
    assert_eq!((&gauntlet["draws"], &gauntlet["engines"][2]["draws"]), (&json!(4), &json!(2)));
    assert!(home.read("g/games.pdn").contains("[White \"A \\\"one\\\"\"]"));
    let test = home.json("match --option hash=1 --depth 1:6 --depth 2:1 --games 2000 --sprt 0,100 --win-score 2 --out s");
    assert!(test["sprt"]["decision"] == "H1" && test["games"].as_u64() < Some(200), "{test}");
    assert!(home.read("s/games.pdn").contains("scores call it won"));
    home.refuses("match --engine ./missing", 1, "cannot be started");
    home.refuses("match --option hsah=1", 1, "no parameter 'hsah'");
    home.refuses("match --option threads=0", 1, "threads: '0'");
}

#[test]
fn a_journal_of_version_one_still_opens() {
    let report = Home::new()
        .json(&format!("report '{}/tests/data/match-version-1'", env!("CARGO_MANIFEST_DIR")));
    assert_eq!((&report["games"], &report["pairs"]), (&json!(2), &json!([0, 0, 1, 0, 0])));
}
