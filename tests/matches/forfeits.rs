//! Engines that fail: now and then, which loses games, or so often that no result is earned.

use serde_json::{Value, json};

use crate::common::{DAMKA, Home};
use crate::scripts::{wait_until_no_rogue_runs, write_flaky_engine, write_rogue_engine};

const FLAKY_MATCH: &str = "match --engine 'sh flaky.sh' --option hash=1 --depth 1 --max-plies 4 \
                           --openings random --concurrency 1 --out m";

/// A match of two games between Damka and `rogue.sh`, which is the second engine.
fn match_with_rogue(limit: &str) -> String {
    format!(
        "match --engine '{DAMKA}' --engine 'sh rogue.sh' --depth 1:1 {limit} \
         --games 2 --concurrency 1 --allow-forfeits --out m"
    )
}

fn assert_rogue_forfeited_both_games(home: &Home, report: &Value, cause: &str) {
    assert_eq!(report["wins"], 2, "{report}");
    assert_eq!(report["forfeits"], json!([0, 2]), "{report}");
    assert_eq!(report["engines"][1]["forfeits_by_cause"], json!({ cause: 2 }));
    assert!(home.read("m/games.pdn").contains(&format!("forfeits ({cause})")));
    // It starts once to be checked, and once for each game.
    assert!(home.read("pids").lines().count() >= 3);
    wait_until_no_rogue_runs(home);
}

#[test]
fn each_fault_loses_the_game_with_its_reason_and_the_engine_is_restarted() {
    for (on_go, limit, cause) in [
        ("echo boom >&2; exit 3", "--depth 2:1", "crash"),
        ("sleep 1000 >/dev/null & echo $! >> pids; exit 3", "--depth 2:1", "crash"),
        ("yes 'info depth=1'", "--depth 2:1", "flood"),
        ("yes | tr -d '\\n'", "--depth 2:1", "flood"),
        ("echo 'done move=1-32'", "--depth 2:1", "illegal move"),
        ("exec sleep 1000", "--clock 2:0.05+0", "time"),
        ("exec sleep 1000", "--move-time 2:0.05", "time"),
    ] {
        let home = Home::new();
        write_rogue_engine(&home, on_go);
        let report = home.json(&match_with_rogue(limit));
        assert_rogue_forfeited_both_games(&home, &report, cause);
    }
}

/// The timeout also binds the engines' start and Damka's moves. So where a slow machine has made
/// those too late, a longer one is tried.
#[test]
fn a_hung_engine_loses_the_game_and_is_restarted() {
    for seconds in [1, 8, 64] {
        let home = Home::new();
        write_rogue_engine(&home, "sleep 1000 & echo $! >> pids; echo hung >> hangs; wait");
        let command = match_with_rogue(&format!("--depth 2:1 --timeout {seconds} --json"));
        let outcome = home.run(&command);
        if home.read("hangs").lines().count() == 2 {
            let report = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
            return assert_rogue_forfeited_both_games(&home, &report, "hang");
        }
    }
    panic!("the engine was not asked for a move in both games");
}

/// The report of a command that must fail and name each of `causes`.
fn refused_report(home: &Home, command: &str, causes: &[&str]) -> Value {
    let outcome = home.run(&format!("{command} --json"));
    assert_eq!(outcome.status, 1, "{command}: {}", outcome.stderr);
    let (_, error) = outcome.stderr.split_once("error: ").unwrap();
    for cause in causes {
        assert!(error.contains(cause), "{command}: {error}");
    }
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn an_engine_that_fails_on_every_go_stops_the_match_with_its_last_words() {
    for (on_go, cause) in [
        (
            "echo 'no such net' >&2; echo 'a hint' >&2; exit 3",
            "3, after saying: no such net | a hint",
        ),
        ("echo 'error message=\"no board\"'; exit 3", "after saying: no board"),
        ("echo 'error message=lost'; echo 'done move=0-0'", "after saying: lost"),
    ] {
        let home = Home::new();
        write_rogue_engine(&home, on_go);
        let command = format!("match --engine '{DAMKA}' --engine 'sh rogue.sh' --depth 1");
        // The second run must not add up to a verdict either.
        for _ in 0..2 {
            let causes = ["Rogue keeps failing: it forfeited 3 games in a row", cause];
            let report = refused_report(&home, &format!("{command} --sprt 0,50 --out m"), &causes);
            assert_eq!(report["games"], 0);
            assert_eq!(report["sprt"]["decision"], Value::Null);
        }
        assert_eq!(home.json("report m")["sprt"]["decision"], Value::Null);
        let gauntlet = format!("{command} --engine '{DAMKA}' --gauntlet --max-plies 4");
        refused_report(&home, &gauntlet, &["Rogue keeps failing"]);
    }
}

#[test]
fn the_games_that_stopped_a_match_are_played_again() {
    let home = Home::new();
    write_flaky_engine(&home, "game >= 3 && game <= 5", "exit");
    let command = format!("{FLAKY_MATCH} --games 8");
    assert_eq!(refused_report(&home, &command, &["The last was game 5 (crash)"])["games"], 2);
    let report = home.json(&command);
    assert_eq!(report["draws"], 8);
    assert_eq!(report["forfeits"], json!([0, 0]));
}

#[test]
fn an_engine_that_has_played_no_game_to_the_end_earns_no_result() {
    let home = Home::new();
    write_rogue_engine(&home, "exit 3");
    let rogue = "--engine 'sh rogue.sh'";
    for games in [2, 4] {
        let cause = format!("Rogue keeps failing: it has forfeited {games} of its {games} games");
        for command in [&format!("match {rogue} --depth 1 --games {games} --out m"), "report m"] {
            assert_eq!(refused_report(&home, command, &[&cause])["games"], games);
        }
    }
    let both = format!("match {rogue} {rogue} --depth 1 --games 2");
    refused_report(&home, &both, &["forfeited 1 of its 2 games, and played none to the end"]);
}

#[test]
fn a_match_that_began_with_two_forfeits_can_be_extended() {
    let home = Home::new();
    write_flaky_engine(&home, "game <= 2", "exit");
    refused_report(&home, &format!("{FLAKY_MATCH} --games 2"), &["played none to the end"]);
    assert_eq!(home.json(&format!("{FLAKY_MATCH} --games 6"))["draws"], 4);
}

/// The engine crashes in the last game of every twelve, which it knows by its seed. Its other games
/// wait for five of those crashes, and they all run at once.
#[test]
fn crashes_that_only_finish_first_are_neither_a_streak_nor_too_many() {
    let home = Home::new();
    home.write("won.txt", "W:Wc3:Bd4\n");
    let script = r#"while read -r command rest; do
        case $command in
            hub) echo 'param name=seed value=0 type=int'; echo wait;;
            set-param) seed=${rest##*=};;
            init) echo ready;;
            ping) echo pong;;
            go) echo $seed >> seeds
                if grep -qx $seed fatal; then echo >> crashes; exit; fi
                while [ -s fatal ] && [ $(wc -l < crashes) -lt 5 ]; do sleep 0.2; done
                echo 'done move=22x15x18';;
        esac
    done"#;
    home.write("seeded.sh", script);
    home.write("crashes", "");
    home.write("fatal", "");
    let command = "match --engine 'sh seeded.sh' --engine 'sh seeded.sh' --openings won.txt \
                   --depth 1 --games 60";
    home.text(&format!("{command} --concurrency 1 --out sound"));
    let seeds = home.read("seeds");
    home.write("fatal", seeds.split_inclusive('\n').skip(11).step_by(12).collect::<String>());

    let command = format!("{command} --concurrency 60 --out m");
    assert_eq!(home.json(&command)["forfeits"], json!([0, 5]));
    // A run that has only those games to play does not take them for a streak either.
    let journal = home.read("m/journal.jsonl");
    let sound = journal.split_inclusive('\n').filter(|line| !line.contains("(crash)"));
    home.write("m/journal.jsonl", sound.collect::<String>());
    assert_eq!(home.json(&command)["forfeits"], json!([0, 5]));
    assert_eq!(home.read("crashes").lines().count(), 10);
}

#[test]
fn a_few_forfeits_are_losses_and_are_explained() {
    let home = Home::new();
    write_flaky_engine(&home, "game == 2 || game == 3 || game == 8", "echo boom >&2; exit");
    let outcome = home.run(&format!("{FLAKY_MATCH} --games 8"));
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    assert!(outcome.stderr.contains("was game 8 (crash)"), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("after saying: boom"), "{}", outcome.stderr);
    let report = home.json("report m");
    assert_eq!([&report["draws"], &report["losses"]], [5, 3]);
}

#[test]
fn an_engine_that_fails_with_one_colour_stops_the_match_unless_that_is_allowed() {
    let home = Home::new();
    write_flaky_engine(&home, "game % 2", "exit");
    let causes = ["keeps failing: it has forfeited 5 of its 10 games"];
    for command in [FLAKY_MATCH, FLAKY_MATCH, "report m"] {
        assert_eq!(refused_report(&home, command, &causes)["games"], 10);
    }
    for command in [FLAKY_MATCH, "report m"] {
        assert_eq!(home.json(&format!("{command} --allow-forfeits"))["forfeits"], json!([10, 0]));
    }
}

#[test]
fn shards_that_are_too_short_to_show_a_failing_engine_show_it_together() {
    let home = Home::new();
    write_flaky_engine(&home, "game % 2", "exit");
    for shard in 1..=3 {
        let engines =
            "--engine 'sh flaky.sh' --option hash=1 --depth 1 --max-plies 4 --concurrency 1";
        home.text(&format!("match {engines} --games 12 --shard {shard}/3 --out {shard}"));
    }
    refused_report(&home, "report 1 2 3", &["keeps failing: it has forfeited 6 of its 12"]);
}

#[test]
fn an_sprt_gives_no_verdict_that_rests_on_forfeits() {
    let home = Home::new();
    write_rogue_engine(&home, "exit 3");
    let rules = "--depth 1 --openings random --sprt 0,100 --allow-forfeits";
    for (folder, engines) in [
        ("pass", format!("--engine '{DAMKA}' --engine 'sh rogue.sh'")),
        ("fail", "--engine 'sh rogue.sh'".to_owned()),
    ] {
        let report = format!("report {folder} --allow-forfeits");
        for command in [&format!("match {engines} {rules} --out {folder}"), &report] {
            let sprt = &refused_report(&home, command, &["the SPRT has no verdict"])["sprt"];
            assert_eq!(sprt["decision"], Value::Null);
            assert!(sprt["llr"].as_f64().unwrap().abs() > 2.94);
        }
        assert!(home.run(&report).stdout.ends_with("no verdict: it rests on forfeits\n"));
    }
}

#[test]
fn one_forfeit_does_not_take_away_an_earned_verdict() {
    let home = Home::new();
    write_flaky_engine(&home, "game == 1", "exit");
    let report = home.json(&format!(
        "match --engine '{DAMKA}' --engine 'sh flaky.sh' --option hash=1 --depth 1:6 --depth 2:1 \
         --sprt 0,100 --win-score 2 --concurrency 1"
    ));
    assert_eq!(report["forfeits"], json!([0, 1]));
    assert_eq!(report["sprt"]["decision"], "H1");
}

/// A slow machine only makes the engine later.
#[test]
fn an_engine_that_is_late_on_every_move_loses_on_time() {
    let home = Home::new();
    write_flaky_engine(&home, "game > 0", "sleep 0.11");
    let command = "match --engine 'sh flaky.sh' --option hash=1 --move-time 1:0.02 --depth 2:1";
    let advice = ["--margin", "--concurrency"];
    for command in [&format!("{command} --games 1 --out m"), "report m"] {
        let report = refused_report(&home, command, &advice);
        assert_eq!(report["engines"][0]["forfeits_by_cause"], json!({ "time": 1 }));
    }
    refused_report(
        &home,
        &format!("{command} --out n"),
        &["3 games in a row", advice[0], advice[1]],
    );
}
