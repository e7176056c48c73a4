//! The plug-in through the bridge, by both interfaces.

mod common;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use common::{DAMKA, Home};
use serde_json::json;

/// Cargo builds the library beside this test, since the plug-in is a dev-dependency.
fn install(home: &Home, name: &str) {
    let test_program = std::env::current_exe().unwrap();
    let built = test_program.with_file_name(format!("{DLL_PREFIX}damka_plugin{DLL_SUFFIX}"));
    std::fs::copy(built, home.path(name)).unwrap();
}

/// The bridge stops the plug-in only once it has reported depth 8, so a slow machine does not make
/// it weaker. Its opponent is Damka's lowest level at depth 1.
fn beats_a_beginner(interface: &str, variant: &str) {
    let home = Home::new();
    let library = format!("damka-{variant}{DLL_SUFFIX}");
    install(&home, &library);
    let report = home.json(&format!(
        "match --engine \"'{DAMKA}' bridge {interface} {library}\" --variant {variant} \
         --depth 1:8 --depth 2:1 --option 2:skill=1 --option hash=4 --margin 60 --games 2 --out m"
    ));
    assert_ne!(report["wins"], 0, "{report}");
    assert_eq!(report["losses"], 0, "{report}");
    assert_eq!(report["forfeits"], json!([0, 0]), "{report}");
    assert_eq!(home.read("m/games.pdn").matches("[Termination \"normal\"]").count(), 2);
}

#[test]
fn it_plays_whole_games() {
    beats_a_beginner("checkerboard", "russian");
    beats_a_beginner("checkerboard", "english");
    beats_a_beginner("kallisto", "russian");
}

#[test]
fn it_reports_its_search_and_heeds_the_stop_flag() {
    for interface in ["checkerboard", "kallisto"] {
        let home = Home::new();
        install(&home, "damka.lib");
        let mut engine = home.start(&format!("bridge {interface} damka.lib"));
        // White is two men up.
        engine.send("pos fen=W:W21-32:B1-10\nlevel infinite\ngo analyze");
        // CheckerBoard's status line has no lock, so the bridge may read one that is half written.
        let mut info = engine.until("info");
        while !(info.contains("depth=") && info.contains("score=")) {
            info = engine.until("info");
        }
        assert!(!info.contains("score=-"), "{info}");
        engine.send("stop");
        assert!(!engine.until("done").contains("0-0"));
    }
}

#[test]
fn it_plays_by_a_certificate() {
    let home = Home::new();
    install(&home, "damka.lib");
    // The search needs half a million nodes to see this win.
    let fen = "W:We1,a3,g3,h4,Kb8,Kh8:BKa1,Kc1,Kf2,h2,e3,d8";
    home.text(&format!("solve {fen} --certificate won.cert --threads 1 --nodes 6000000"));
    let mut engine = home.start("bridge checkerboard damka.lib");
    engine.send("set-param name=command value=\"set certificate won.cert\"\ninit");
    engine.send(format!("pos fen={fen}\nlevel depth=2\ngo think"));
    let text = engine.until("done");
    assert!(text.contains("score=70"), "{text}");
}

#[test]
fn a_file_that_is_no_library_is_refused_by_name() {
    let home = Home::new();
    home.write("notes.txt", "no library");
    for interface in ["checkerboard", "kallisto"] {
        home.refuses(&format!("bridge {interface} notes.txt"), 1, "notes.txt: it cannot be loaded");
        home.refuses(&format!("bridge {interface} missing.dll"), 1, "missing.dll: ");
    }
}
