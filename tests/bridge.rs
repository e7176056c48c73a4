//! The bridge, with mock libraries that behave as real ones do.

mod common;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use common::{DAMKA, Home, Running};

/// Builds a mock from tests/libraries as the file `name`.
fn build(home: &Home, source: &str, name: &str, flags: &[&str]) {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/libraries");
    let library = home.path(name);
    std::fs::create_dir_all(library.parent().unwrap()).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=cdylib"]).args(flags);
    rustc.arg(sources.join(source)).arg("-o").arg(library);
    assert!(rustc.status().unwrap().success());
}

fn start_kallisto(home: &Home, flags: &str) -> Running {
    home.start(&format!("bridge kallisto mock.dll --notation algebraic {flags}"))
}

/// Sends `lines` and a `go`, and gives the output up to its `done`.
fn think(engine: &mut Running, lines: &str) -> String {
    engine.send(format!("{lines}\ngo think"));
    engine.until("done")
}

#[test]
fn a_library_that_returns_null_plays_its_last_reported_move_and_is_set_up_afresh() {
    for flags in [&[][..], &["--cfg", "text_reports"]] {
        let home = Home::new();
        build(&home, "kallisto.rs", "mock.dll", flags);
        let mut engine = start_kallisto(&home, "");
        home.write("reports", "a3b4 b6a5\nc3d4 f6g5\n\n");
        let text = think(&mut engine, "level move-time=0.01");
        assert!(text.ends_with("done move=c3-d4\n") && !text.contains("error"), "{text}");

        home.write("calls", "");
        home.write("reports", "g3h4");
        let text = think(&mut engine, "pos start moves=c3-d4 b6-a5");
        assert!(text.ends_with("done move=g3-h4\n"), "{text}");
        let set_up = "board bbbbbbbbbbbb........wwwwwwwwwwwww\nmove c3d4\nmove b6a5\n";
        assert_eq!(home.read("calls"), format!("{set_up}control 1 0\ntime 200 200\n"));

        // A report of the last search does not count in this one.
        home.write("reports", "");
        let text = think(&mut engine, "pos start");
        assert!(text.contains("returned no move") && text.ends_with("done move=0-0\n"), "{text}");
        assert_eq!(think(&mut engine, "pos fen=W:Wa1:Bh8"), "done move=a1-b2\n");
    }
}

#[test]
fn with_its_own_time_a_library_gets_the_real_clock_and_only_the_client_stops_it() {
    let home = Home::new();
    build(&home, "kallisto.rs", "mock.dll", &[]);
    let mut engine = start_kallisto(&home, "--own-time");
    home.write("reports", "c3d4");
    engine.send("level time=0 inc=0.015625\ngo think");
    engine.until("info");
    // The whole clock runs out. A slow machine only makes the wait longer.
    std::thread::sleep(Duration::from_millis(100));
    home.write("answer", "a3b4");
    assert_eq!(engine.until("done"), "done move=a3-b4\n");
    assert_eq!(home.read("calls"), "new game\ncontrol 1 15\ntime 15 15\n");

    home.write("answer", "");
    for (go, release) in
        [("go think", "stop"), ("go ponder", "ponder-hit"), ("level depth=3 time=9\ngo think", "")]
    {
        engine.send(go);
        engine.until("info");
        engine.send(release);
        assert_eq!(engine.until("done"), "done move=c3-d4\n", "{go}");
    }
}

#[test]
fn a_checkerboard_library_is_told_its_time() {
    let home = Home::new();
    build(&home, "checkerboard.rs", "mock.dll", &[]);
    for (flags, level, told) in [
        ("", "time=100", "5 s, info 2, clock 0+0"),
        ("--own-time", "move-time=3", "3 s, info 0, clock 0+0"),
        ("--own-time", "time=60", "3 s, info 4, clock 60000+0"),
        ("--own-time", "time=100 inc=2", "7 s, info 8, clock 10200+200"),
        ("--own-time", "time=10000", "500 s, info 12, clock 65535+0"),
    ] {
        let mut engine = home.start(&format!("bridge checkerboard mock.dll {flags}"));
        think(&mut engine, &format!("level {level}"));
        assert_eq!(home.read("time"), told);
    }
}

#[test]
fn a_rebuilt_library_is_another_engine_in_a_match() {
    let home = Home::new();
    let command = format!(
        r#"match --engine "'{DAMKA}' bridge kallisto mock.dll" --max-plies 0 --games 2 --out m"#
    );
    build(&home, "kallisto.rs", "mock.dll", &[]);
    home.text(&command);
    home.text(&command);
    build(&home, "kallisto.rs", "mock.dll", &["--cfg", "text_reports"]);
    home.refuses(&command, 1, "engine 1 differs in its file mock.dll");
}

#[test]
fn a_checkerboard_library_works_in_checkerboards_folder_or_else_in_its_own() {
    let home = Home::new();
    for (library, folder) in [("gui/Engines/mock.dll", "gui"), ("loose/mock.dll", "loose")] {
        build(&home, "checkerboard.rs", library, &[]);
        let mut engine = home.start(&format!("bridge checkerboard {library}"));
        engine.send("init");
        engine.until("ready");
        assert!(home.path(folder).join("time").exists(), "{library}");
    }
}
