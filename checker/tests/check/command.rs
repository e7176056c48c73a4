//! The command's output and exit status.

use std::fs;
use std::process::Command;

use damka_board::Variant;
use serde_json::{Value, json};

use crate::table_writer::TableCopy;
use crate::writer::*;

/// Runs the command with `input` as stdin and as `proof.cert`. Returns its status, stdout and stderr.
fn run(args: &[&str], input: &[u8]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.cert");
    fs::write(&path, input).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_damka-check"))
        .args(args)
        .current_dir(folder.path())
        .env("DAMKA_HOME", TABLES.parent().unwrap())
        .stdin(fs::File::open(path).unwrap())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn draw() -> Vec<u8> {
    let writer = Writer::new(Variant::Pool, &[State::new("B:WKe3:BKb8", [0; 3])]);
    writer
        .certificate(State::new(KINGS, [7, 0, 0]), &[WHITE_NEVER_LOSES, BLACK_HOLDS_OUT], 2)
        .bytes()
}

#[test]
fn it_says_what_was_proved_and_trusted() {
    let expected = format!(
        "Variant:  pool
Position: W:WK30:BK1
Given:    the count of king moves is 7
Given:    B:WK23:BK1 occurred twice
Proved:   White never loses, even with no move limits
Proved:   Black does not lose before a move limit draws the game
Result:   draw
Walked:   2 states and 1 choices
Trusted:  the .wdl tables of up to 2 pieces in {}
",
        TABLES.parent().unwrap().join("endgames").join("pool").display()
    );
    assert_eq!(run(&["proof.cert"], &draw()), (0, expected.clone(), String::new()));
    let checked = run(&["-", "--tables", "--threads", "1"], &draw());
    assert_eq!(checked, (0, expected.replace("Trusted", "Checked"), String::new()));

    let win = Writer::russian().race_in_two_parts().bytes();
    assert!(run(&["-", "--endgame-dir", "nowhere"], &win).1.ends_with("Trusted:  no tables\n"));
}

#[test]
fn json_says_the_same() {
    let mut found: Value = serde_json::from_str(&run(&["-", "--json"], &draw()).1).unwrap();
    assert!(found["tables"]["folder"].take().as_str().unwrap().ends_with("pool"));
    let expected = json!({
        "variant": "pool", "fen": "W:WK30:BK1", "counts": [7, 0, 0], "repeated": ["B:WK23:BK1"],
        "claims": [
            { "claimant": "white", "aim": "never-loses" },
            { "claimant": "black", "aim": "holds-out" },
        ],
        "result": "draw", "states": 2, "choices": 1,
        "tables": { "folder": null, "wdl": 2, "dtm": 0, "checked": false },
    });
    assert_eq!(found, expected);
}

#[test]
fn only_the_tables_flag_exposes_a_proof_from_wrong_tables() {
    let copy = TableCopy::new(Variant::Russian);
    copy.write("wdl", &[0; 28 * 28]);
    let lie = Writer::russian().certificate(State::new(RACE, [0; 3]), &[BLACK_NEVER_LOSES], 2);
    let folder = copy.folder.path().to_str().unwrap();
    assert_eq!(run(&["-", "--endgame-dir", folder], &lie.bytes()).0, 0);
    let (status, out, error) = run(&["-", "--endgame-dir", folder, "--tables"], &lie.bytes());
    assert_eq!((status, &out[..]), (1, ""));
    assert!(error.contains("1m0k-1m0k.wdl has 0 for "), "{error}");
}

#[test]
fn tables_are_checked_without_a_certificate_as_far_as_they_have_distances() {
    let (status, out, _) = run(&["--tables", "--variant", "english", "--pieces", "2"], &[]);
    assert_eq!(status, 0);
    assert!(out.contains("Checked:  the .dtm tables of up to 2 pieces in "), "{out}");

    let copy = TableCopy::new(Variant::Russian);
    let folder = copy.folder.path().to_str().unwrap();
    let check = || run(&["--tables", "--pieces", "2", "--endgame-dir", folder], &[]);
    fs::remove_file(copy.path("0m1k-0m1k.dtm")).unwrap();
    let (status, _, error) = check();
    assert!(status == 1 && error.contains("0m1k-0m1k.dtm"), "{error}");

    for material in ["1m0k-1m0k", "1m0k-0m1k", "0m1k-1m0k"] {
        fs::remove_file(copy.path(&format!("{material}.dtm"))).unwrap();
    }
    let (status, out, _) = check();
    assert_eq!((status, out.contains(".wdl"), out.contains(".dtm")), (0, true, false));
}

#[test]
fn stored_tables_of_version_2_pass_the_check() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../endgame/tests/data/version-2/russian");
    let copy = TableCopy::new(Variant::Russian);
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path("").join(file.file_name())).unwrap();
    }
    let folder = copy.folder.path().to_str().unwrap();
    let (status, _, error) = run(&["--tables", "--pieces", "2", "--endgame-dir", folder], &[]);
    assert_eq!(status, 0, "{error}");
}

#[test]
fn refusals_exit_with_1_and_bad_usage_with_2() {
    for (args, status, cause) in [
        (&["missing.cert"][..], 1, "missing.cert: "),
        (&["-", "--json", "--endgame-dir", "nowhere"], 1, "0m1k-0m1k.wdl: "),
        (&["-", "--memory", "0"], 1, "--memory"),
        (&["--tables", "--pieces", "2", "--endgame-dir", "nowhere"], 1, "cannot read "),
        (&[], 2, "<FILE|"),
        (&["--tables"], 2, "<FILE|--pieces <N>>"),
        (&["--pieces", "3"], 2, "--tables"),
        (&["--tables", "--pieces", "9"], 2, "9"),
        (&["--tables", "--pieces", "2", "--variant", "chess"], 2, "chess"),
        (&["-", "--variant", "pool"], 2, "--variant"),
        (&["-", "--threads", "0"], 2, "--threads"),
    ] {
        let (found, out, error) = run(args, &draw());
        assert_eq!((found, &out[..]), (status, ""), "{args:?}");
        assert!(error.contains(cause), "{args:?}: {error}");
    }
}
