//! The plug-in through the bridge, by both interfaces.

mod common;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use common::{DAMKA, Home};
use serde_json::json;

/// Cargo builds the library beside this test, since the plug-in is a dev-dependency.
fn install(home: &Home, name: &str) {
    let built = std::env::current_exe()
        .unwrap()
        .with_file_name(format!("{DLL_PREFIX}damka_plugin{DLL_SUFFIX}"));
    std::fs::copy(built, home.path(name)).unwrap();
}

#[test]
fn it_plays_whole_games() {
    for (interface, variant) in
        [("checkerboard", "russian"), ("checkerboard", "english"), ("kallisto", "russian")]
    {
        let (home, library) = (Home::new(), format!("damka-{variant}{DLL_SUFFIX}"));
        install(&home, &library);
        let engine = format!("\"'{DAMKA}' bridge {interface} {library}\"");
        let report = home.json(&format!("match --engine {engine} --variant {variant} --move-time 1:0.03 --depth 2:1 --option 2:skill=1 --option hash=4 --margin 60 --games 2 --out m"));
        assert!(
            report["wins"] != 0 && report["forfeits"] == json!([0, 0]),
            "{interface}: {report}"
        );
        assert_eq!(home.read("m/games.pdn").matches("[Termination \"normal\"]").count(), 2);
    }
}

#[test]
fn it_reports_its_search_and_heeds_the_stop_flag() {
    for interface in ["checkerboard", "kallisto"] {
        let home = Home::new();
        install(&home, "damka.lib");
        let mut engine = home.start(&format!("bridge {interface} damka.lib"));
        engine.send("pos fen=W:W21-32:B1-10\nlevel infinite\ngo analyze");
        let info = engine.until("info");
        assert!(
            info.contains("depth=") && info.contains("score=") && !info.contains("score=-"),
            "{info}"
        );
        engine.send("stop");
        assert!(!engine.until("done").contains("0-0"));
    }
}
