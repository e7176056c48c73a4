//! The protocol, as real clients use it and misuse it.

mod common;

use std::collections::HashMap;

use common::{Home, Running, wait_until};
use damka_api::{Kind, NamedOption, OPTIONS, Settings};
use damka_board::{Game, Variant};
use damka_protocol::wire::{Message, Notation, Param};

/// White's only move takes both black men.
const FORCED_WIN: &str = "pos fen=\"W:Wb6:Bc7,g5\"";

/// Sends `lines`, of which the last is a `go`, and gives the output up to its `done`.
fn search(engine: &mut Running, lines: &str) -> String {
    engine.send(lines);
    engine.until("done")
}

fn messages(text: &str, command: &str) -> Vec<Message> {
    let all = text.lines().filter_map(Message::parse);
    all.filter(|message| message.command() == command).collect()
}

/// The value of `name` in the last line of `text` that has this command.
fn last_value(text: &str, command: &str, name: &str) -> String {
    let last = messages(text, command).pop().unwrap();
    last.get(name).unwrap().to_owned()
}

fn handshake(engine: &mut Running) -> String {
    engine.send("hub");
    engine.until("wait")
}

#[test]
fn the_handshake_declares_what_clients_look_for() {
    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("hub\nset-param name=tt-size value=20\nset-param name=initial-time value=60");
    engine.send("init\nstop\nping");
    let text = engine.until("pong");
    assert!(text.starts_with("id name=Damka version="), "{text}");
    let expected = [
        "param name=variant value=russian type=enum values=\"russian brazilian pool english\"",
        "param name=notation value=standard type=enum values=\"standard pydraughts algebraic\"",
        "param name=ponder value=false type=bool",
        "param name=threads value=1 type=int min=1 max=256",
        "param name=hash value=64 type=int min=1 max=65536",
        "param name=lines value=1 type=int min=1 max=1000",
        "param name=move-overhead value=20 type=int min=0 max=10000",
        "param name=book value=true type=bool",
        "param name=book-ply value=60 type=int min=0 max=1000",
        "param name=book-file value=default type=string",
        "param name=tables value=true type=bool",
        "param name=endgame-dir value=default type=string",
        "param name=bb-size value=8 type=int min=0 max=8",
        "param name=skill value=8 type=int min=0 max=8",
        "param name=seed value=0 type=int min=0 max=2147483647",
        "param name=network value=default type=string",
        "param name=ambitious value=true type=bool",
        "param name=search-params value=default type=string",
        "wait",
        "ready",
        "pong",
    ];
    // A new option of the player adds a line, and needs no change here.
    let lines = text.lines().filter(|line| expected.contains(line));
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

/// The value of each parameter, as the handshake shows it.
fn values(engine: &mut Running) -> HashMap<String, String> {
    let params = messages(&handshake(engine), "param").into_iter().map(Param);
    params.map(|param| (param.name().to_owned(), param.value().to_owned())).collect()
}

#[test]
fn every_option_of_the_player_is_a_parameter_and_a_flag() {
    let home = Home::new();
    let mut engine = home.start("hub");
    let mut expected = values(&mut engine);
    assert_eq!(expected.len(), OPTIONS.len() + ["variant", "notation", "ponder"].len());
    let mut flags = String::new();
    for option @ NamedOption { name, .. } in OPTIONS {
        let default = option.get(&Settings::default());
        assert_eq!(expected[*name], default);
        let other = match &option.kind {
            Kind::Switch { .. } => (default == "false").to_string(),
            Kind::Number { range, .. } => (range.start() + 1).to_string(),
            _ => default,
        };
        engine.send(format!("set-param name={name} value={other}"));
        flags += &format!(" --{name} {other}");
        expected.insert(name.to_string(), other);
    }
    assert_eq!(values(&mut engine), expected);
    assert_eq!(values(&mut home.start(&format!("hub{flags}"))), expected);
    assert_eq!(values(&mut home.start(&flags)), expected);

    home.refuses("hub --network missing.net", 1, "--network: missing.net");
    home.refuses("bridge kallisto mock.dll --hash 1", 2, "--hash");
}

#[test]
fn a_bad_value_gets_an_error_and_changes_nothing() {
    let home = Home::new();
    let mut engine = home.start("hub");
    let before = handshake(&mut engine);
    let params = messages(&before, "param");
    for param in &params {
        let name = param.get("name").unwrap();
        engine.send(format!("set-param name={name} value=-1\nping"));
        let text = engine.until("pong");
        assert!(text.starts_with(&format!("error message=\"{name}: ")), "{text}");
    }
    assert_eq!(handshake(&mut engine), before);
}

#[test]
fn odd_clocks_all_get_a_move() {
    let mut game = Game::new(Variant::English);
    game.play_text("9-13").unwrap();
    assert_eq!(game.legal_moves().len(), 7);

    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("set-param name=variant value=english\nset-param name=book value=false");
    engine.send("pos pos=Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=09-13");
    for level in [
        "time=-1.5 inc=2",
        "time=1 inc=-0.1",
        "time=-2 inc=2",
        "time=-5",
        "move-time=1e-05",
        "time=0,500",
        "time=1e300\nlevel depth=2",
        "nodes=0",
    ] {
        let text = search(&mut engine, &format!("level {level}\ngo think"));
        assert!(!text.contains("error"), "{level}: {text}");
        let best = last_value(&text, "done", "move");
        let read = Notation::Standard.read_move(game.variant(), game.position(), &best);
        assert!(read.is_ok(), "{level}: {text}");
    }
}

#[test]
fn a_go_that_cannot_search_still_gets_its_done() {
    let home = Home::new();
    let mut engine = home.start("hub");
    let too_long = format!("pos start moves={}", "22-18 ".repeat(20_000));
    for (pos, cause) in [
        ("pos fen=\"B:W32:B\"", "over"),
        ("pos fen=\"W:W32:B\"", "over"),
        ("pos pos=Wxyz", "32 of"),
        ("pos start moves=10-14", "pydraughts"),
        (&too_long, "longer than"),
    ] {
        let text = search(&mut engine, &format!("{pos}\ngo ponder"));
        assert!(text.starts_with("error") && text.contains(cause), "{text}");
        assert!(text.ends_with("done move=0-0\n"), "{text}");
    }
}

#[test]
fn a_game_that_is_drawn_by_rule_still_gets_a_move() {
    let home = Home::new();
    let mut engine = home.start("hub --notation algebraic");
    let repetitions = "c1-d2 b8-a7 d2-c1 a7-b8 ".repeat(2);
    engine.send(format!("pos fen=W:WKc1:BKb8 moves={repetitions}\nlevel depth=2"));
    for go in ["go analyze", "go think"] {
        let text = search(&mut engine, go);
        assert!(text.contains("done move=c1-") && !text.contains("error"), "{text}");
    }
}

#[test]
fn rubbish_leaves_the_engine_usable() {
    let home = Home::new();
    let mut engine = home.start("hub --notation algebraic");
    engine.send(b"\xff\xfe\x00 = \"\nset-param\nlevel depth=deep");
    engine.send("set-param name=hash value=99999999999\nset-param name=threads value=-4");
    engine.send("x".repeat(300_000));
    let text = search(&mut engine, &format!("{FORCED_WIN}\nlevel depth=3\ngo think"));
    assert_eq!(messages(&text, "error").len(), 4, "{text}");
    assert_eq!(last_value(&text, "info", "score"), "99.99");
    assert!(text.ends_with("done move=b6xh4xc7xg5\n"), "{text}");
}

/// From outside, an answer that is held back looks like one that is slow. So the holding itself is
/// tested in protocol/src/server/session.rs, and this checks only that both commands end it.
#[test]
fn a_hit_or_a_stop_ends_the_pondering() {
    let home = Home::new();
    let mut engine = home.start("hub");
    for release in ["ponder-hit", "stop"] {
        engine.send(format!("{FORCED_WIN}\nlevel time=1\ngo ponder"));
        engine.until("info depth=5");
        engine.send("ping");
        assert!(!engine.until("pong").contains("done"));
        assert_eq!(search(&mut engine, release), "done move=9x20x6x16\n");
    }
}

#[test]
fn every_go_gets_one_done_and_the_end_of_input_ends_the_search() {
    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("set-param name=threads value=2\nlevel infinite\ngo analyze");
    engine.until("info");
    engine.send("stop\nstop");
    engine.until("done");
    engine.send("go analyze\ngo ponder\ngo analyze");
    engine.until("done");
    engine.until("done");
    engine.until("info");
    // Whether the last `done` comes in the time given at the end depends on the machine. So that
    // reply is tested in protocol/src/server/mod.rs, with no limit on the time.
    let (status, _) = engine.finish();
    assert_eq!(status, 0);
}

#[test]
fn a_search_that_the_end_of_input_cuts_short_gets_a_warning() {
    let home = Home::new();
    for (script, is_cut_short) in [
        ("go analyze\n", true),
        ("go analyze\nstop\n", false),
        ("go analyze\nquit\n", false),
        ("hub\n", false),
    ] {
        home.write("script", script);
        let input = std::fs::File::open(home.path("script")).unwrap();
        let output = home.command("hub").stdin(input).output().unwrap();
        assert!(output.status.success());
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            stderr.contains("the end of input cut a search short"),
            is_cut_short,
            "{script}"
        );
    }
}

#[test]
fn ping_stop_and_quit_are_heard_behind_any_number_of_commands() {
    let home = Home::new();
    let mut engine = home.start("hub");
    let busy = format!("level move-time=100000\ngo analyze\n{}", "pos start\n".repeat(3000));
    engine.send(format!("{busy}ping"));
    assert!(!engine.until("pong").contains("done"));
    assert!(!search(&mut engine, "stop").contains("error"));
    engine.send(format!("{busy}quit"));
    wait_until(|| engine.child.try_wait().unwrap().is_some());
}

#[test]
fn the_best_of_several_lines_comes_last() {
    let home = Home::new();
    let mut engine = home.start("hub");
    let text = search(&mut engine, "set-param name=lines value=3\nlevel depth=2\ngo analyze");
    let infos = messages(&text, "info");
    let ranks: Vec<&str> = infos.iter().filter_map(|info| info.get("line")).collect();
    assert_eq!(ranks, ["3", "2", "1", "3", "2", "1"]);
    assert!(last_value(&text, "info", "pv").starts_with(&last_value(&text, "done", "move")));
}

#[test]
fn book_and_table_parameters_take_effect() {
    let home = Home::new();
    home.text("endgame build --pieces 2 --dir 'my tables'");
    let mut engine = home.start("hub");
    let mut answer = |lines| search(&mut engine, &format!("{lines}\nlevel depth=1\ngo think"));

    assert!(answer("pos start").contains("depth=0"));
    assert!(!answer("set-param name=book value=false").contains("depth=0"));
    assert!(answer("set-param name=book value=true").contains("depth=0"));
    assert!(!answer("set-param name=book-ply value=0").contains("depth=0"));

    let with_tables = answer("set-param name=endgame-dir value=my tables\npos fen=W:Wh4:Bb8");
    assert!(with_tables.contains("score=99.87"), "{with_tables}");
    assert!(!answer("set-param name=bb-size value=0").contains("score=99"));

    home.write("my tables/russian/1m0k-1m0k.dtm", "rubbish");
    let damaged = answer("set-param name=bb-size value=6");
    assert!(damaged.contains("1m0k-1m0k.dtm") && damaged.contains("done move=20-16"), "{damaged}");

    engine.send("set-param name=bb-size value=2\ninit");
    let at_init = engine.until("ready");
    assert!(last_value(&at_init, "error", "message").contains("1m0k-1m0k.dtm"), "{at_init}");
}

#[test]
fn a_network_file_replaces_the_evaluation() {
    let home = Home::new();
    home.write("my english.net", include_bytes!("../engine/networks/english.net"));
    home.write("notes.txt", "no network");
    let mut engine = home.start("hub");
    engine.send("pos fen=W:W21-32:B1-11\nlevel depth=4");
    let analyze_with = |engine: &mut Running, network: &str| {
        search(engine, &format!("set-param name=network value={network}\nnew-game\ngo analyze"))
    };
    let score = |text: &str| last_value(text, "info", "score");

    let built_in = score(&analyze_with(&mut engine, "default"));
    let replaced = score(&analyze_with(&mut engine, "my english.net"));
    assert_ne!(replaced, built_in);

    for (file, cause) in [("notes.txt", "it is not a Damka network"), ("missing.net", "os error")] {
        let text = analyze_with(&mut engine, file);
        let error = last_value(&text, "error", "message");
        assert!(error.starts_with(&format!("network: {file}: ")), "{error}");
        assert!(error.contains(cause), "{error}");
        assert_eq!(score(&text), replaced);
    }
    assert!(handshake(&mut engine).contains("name=network value=\"my english.net\""));
    assert_eq!(score(&analyze_with(&mut engine, "default")), built_in);
}

fn nodes_of_a_search(engine: &mut Running) -> f64 {
    let text = search(engine, "level depth=10\ngo analyze");
    messages(&text, "info").last().unwrap().number("nodes").unwrap()
}

#[test]
fn search_parameters_change_the_search() {
    let home = Home::new();
    let mut engine = home.start("hub");
    let mut nodes_with = |changes: &str| {
        engine.send(format!("set-param name=search-params value={changes}\nnew-game"));
        nodes_of_a_search(&mut engine)
    };
    let usual = nodes_with("default");
    let tuned = nodes_with("lmr_base=-50,futility_base=100");
    assert_ne!(tuned, usual);
    assert_eq!(nodes_with("window=30,lmr_base=201"), tuned);
    assert_eq!(nodes_with("window=30,nothing=1"), tuned);
    assert_eq!(nodes_with("default"), usual);
    assert_eq!(nodes_with("reduce_base=-50,behind_base=100"), tuned);

    // pydraughts cannot read a `=` inside a value, and a GUI may send back what it was shown.
    let shown = &values(&mut engine)["search-params"];
    assert_eq!(shown, "futility_base:100,lmr_base:-50");
    engine.send(format!("set-param name=search-params value={shown}\nnew-game"));
    assert_eq!(nodes_of_a_search(&mut engine), tuned);
}

#[test]
fn a_match_passes_search_parameters_on() {
    let home = Home::new();
    let line = "match --depth 1 --games 2 --option hash=1 --option 1:search-params=lmr_base=60";
    home.text(&format!("{line},futility_base=30 --out good"));
    home.refuses(&format!("{line},futility_base=101 --out bad"), 1, "futility_base: '101'");
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_that_the_system_refuses_leaves_the_old_one_warm() {
    let home = Home::new();
    let two_gigabytes = "-v 2000000";
    let mut engine = Running::start(home.limited(two_gigabytes, "hub"));
    let cold = nodes_of_a_search(&mut engine);
    engine.send("set-param name=hash value=2100");
    assert!(engine.until("error").contains("cannot use 2100 MB"));
    assert!(nodes_of_a_search(&mut engine) < cold);
    engine.send("set-param name=hash value=64");
    assert_eq!(nodes_of_a_search(&mut engine), cold);
}

#[test]
fn tables_built_meanwhile_are_found_when_the_variant_changes() {
    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("init");
    engine.until("ready");
    home.text("endgame build --pieces 2");
    engine.send("set-param name=variant value=pool\ninit\nset-param name=variant value=russian");
    let text = search(&mut engine, "pos fen=W:Wh4:Bb8\nlevel depth=1\ngo analyze");
    assert!(text.contains("score=99.87"), "{text}");
}
