//! A changed program, script or network makes another match.

use std::fs;
use std::process::Command;

use damka_board::Variant;
use damka_engine::Network;

use crate::common::{DAMKA, Home, Running};
use crate::scripts::{write_flaky_engine, write_program, write_rogue_engine};

const SHORT: &str = "--depth 1 --max-plies 0 --games 2 --concurrency 1";

/// Another process writes the copy. A file that this one had open for writing could not be run
/// while another test's child is starting.
fn copy_damka(home: &Home, name: &str) {
    assert!(Command::new("cp").arg(DAMKA).arg(home.path(name)).status().unwrap().success());
}

/// Changes a program or script as a new build would, and leaves it working.
fn rebuild(home: &Home, name: &str) {
    let mut append = Command::new("sh");
    append.args(["-c", "echo >> \"$0\""]).arg(home.path(name));
    assert!(append.status().unwrap().success());
}

/// Whether the command finds games of an earlier run.
fn is_resumed(home: &Home, command: &str) -> bool {
    let outcome = home.run(command);
    assert_eq!(outcome.status, 0, "{command}: {}", outcome.stderr);
    outcome.stderr.contains("An earlier run played")
}

/// Asserts that a match with these `engines` is resumed until `change` alters their `file`.
fn assert_change_makes_another_match(home: &Home, engines: &str, file: &str, change: impl Fn()) {
    let command = format!("match {engines} {SHORT}");
    assert!(!is_resumed(home, &command), "{command}");
    assert!(is_resumed(home, &command), "{command}");
    home.text(&format!("{command} --out m"));
    change();
    assert!(!is_resumed(home, &command), "{command}");
    let cause = format!("other engines (engine 1 differs in its file {file})");
    home.refuses(&format!("{command} --out m"), 1, &cause);
    fs::remove_dir_all(home.path("m")).unwrap();
}

#[test]
fn a_rebuilt_program_is_another_engine_however_it_is_started() {
    let home = Home::new();
    copy_damka(&home, "new");
    home.write("wrapper.sh", "./new hub | cat");
    for engine in ["./new", "new --dir 1:.", "'env ./new'", "'sh wrapper.sh'"] {
        let engines = format!("--engine {engine}");
        assert_change_makes_another_match(&home, &engines, "new", || rebuild(&home, "new"));
    }
}

#[test]
fn a_changed_script_or_a_file_that_it_loads_makes_another_engine() {
    let home = Home::new();
    write_rogue_engine(&home, "exit");
    home.write("declaring.sh", "echo 'param name=weights value=data'; . ./rogue.sh");
    home.write("data", "weights");
    for (engines, file) in [
        ("--engine 'sh rogue.sh'", "rogue.sh"),
        ("--engine 'sh rogue.sh data'", "data"),
        ("--engine 'sh rogue.sh --weights=data'", "data"),
        ("--engine 'sh rogue.sh' --reads 1:data", "data"),
        ("--engine 'sh declaring.sh'", "data"),
    ] {
        assert_change_makes_another_match(&home, engines, file, || rebuild(&home, file));
    }
    home.refuses("match --reads missing", 1, "missing: No such file");
}

#[test]
fn the_modules_of_a_python_script_are_its_files_too() {
    let home = Home::new();
    write_rogue_engine(&home, "exit");
    write_program(&home, "python3", ". ./rogue.sh");
    home.write("engine.py", "import search\n");
    home.write("search.py", "");
    for engines in ["--engine './python3 engine.py'", "--engine './python3 -m engine'"] {
        assert_change_makes_another_match(&home, engines, "search.py", || {
            rebuild(&home, "search.py");
        });
    }
}

#[test]
fn an_engine_with_no_known_file_brings_a_warning() {
    let home = Home::new();
    write_rogue_engine(&home, "exit");
    let command = format!(r#"match --engine "sh -c '. ./rogue.sh'" {SHORT}"#);
    let warns = |command: &str| home.run(command).stderr.contains("none of its files is known");
    assert!(warns(&command));
    assert!(!warns(&format!("{command} --reads 1:rogue.sh")));
}

#[test]
fn a_changed_network_makes_another_engine() {
    let home = Home::new();
    let write = |variant| home.write("next.net", Network::built_in(variant).to_bytes());
    write(Variant::Russian);
    assert_change_makes_another_match(&home, "--option 1:network=next.net", "next.net", || {
        write(Variant::English);
    });
}

/// Runs the copy of Damka called `program`, and gives its exit status.
fn run_copy(home: &Home, program: &str, line: &str) -> i32 {
    let mut command = Command::new(home.path(program));
    command.env("LANGUAGE", "en");
    command.args(line.split(' ')).current_dir(home.path("")).env("DAMKA_HOME", home.path(""));
    Running::start(command).finish().0
}

#[test]
fn shards_add_up_if_damka_is_the_same_binary_wherever_it_is_kept() {
    let home = Home::new();
    let shard = |index, folder| {
        format!("match --depth 1 --max-plies 0 --games 4 --shard {index}/2 --out {folder}")
    };
    home.text(&shard(1, "here"));
    copy_damka(&home, "elsewhere");
    assert_eq!(run_copy(&home, "elsewhere", &shard(2, "there")), 0);
    assert_eq!(home.json("report here there")["games"], 4);

    rebuild(&home, "elsewhere");
    assert_eq!(run_copy(&home, "elsewhere", &shard(2, "there")), 1);
    assert_eq!(run_copy(&home, "elsewhere", &shard(2, "rebuilt")), 0);
    home.refuses("report here rebuilt", 1, "other engines (engine 1 differs in its file ");
}

#[test]
fn a_file_that_is_written_again_unchanged_or_that_the_engine_writes_does_not_count() {
    let home = Home::new();
    home.write("starting.sh", "echo started >> \"$1\"; . ./rogue.sh");
    home.write("declaring.sh", "echo 'param name=debug-file value=debug'; sh starting.sh debug");
    home.write("wrapper.sh", "sh starting.sh trace");
    home.write("both", "");
    home.write("numbering.sh", "echo $$ > run-$$; sh rogue.sh run-$$");
    for (engines, output) in [
        ("--engine 'sh rogue.sh debug.log'", "debug.log"),
        ("--engine 'sh rogue.sh --log-file notes'", "notes"),
        ("--engine 'sh rogue.sh scores' --writes scores", "scores"),
        ("--engine 'sh starting.sh starts'", "starts"),
        ("--engine 'sh declaring.sh'", "debug"),
        ("--engine 'sh wrapper.sh'", "trace"),
        ("--engine 'sh numbering.sh'", "unused"),
        ("--engine 'sh rogue.sh' --reads rogue.sh --reads both --writes both", "both"),
    ] {
        for run in 0..3 {
            write_rogue_engine(&home, "exit");
            assert_eq!(
                is_resumed(&home, &format!("match {engines} {SHORT}")),
                run > 0,
                "{engines}"
            );
            rebuild(&home, output);
        }
    }
}

#[test]
fn what_a_wrapper_builds_as_it_starts_still_counts() {
    let home = Home::new();
    write_rogue_engine(&home, "exit");
    home.write("source", "");
    home.write("make.sh", "cmp -s source made || cp source made; sh rogue.sh made");
    assert_change_makes_another_match(&home, "--engine 'sh make.sh'", "made", || {
        rebuild(&home, "source");
    });
    copy_damka(&home, "new");
    home.write("always.sh", "touch new; ./new hub");
    assert_change_makes_another_match(&home, "--engine 'sh always.sh'", "new", || {
        rebuild(&home, "new");
    });
}

#[test]
fn a_program_behind_a_wrapper_counts_in_a_folder_of_the_system_unless_it_is_a_tool() {
    let home = Home::new();
    write_rogue_engine(&home, "exit");
    home.write("wrapper.sh", r"find . -maxdepth 0 -exec sh rogue.sh \; | cat");
    home.text(&format!("match --engine 'sh wrapper.sh' {SHORT} --out m"));
    let journal = home.read("m/journal.jsonl");
    assert!(journal.contains(r#""name":"find""#), "{journal}");
    assert!(!journal.contains(r#""name":"cat""#), "{journal}");
}

#[test]
fn the_advice_to_give_writes_lets_the_match_go_on() {
    for out in ["", "--out m"] {
        let home = Home::new();
        fs::create_dir_all(home.path("eng/fixed")).unwrap();
        write_flaky_engine(&home, "game == 2", "echo >> learn.dat; exit");
        home.write("eng/learn.dat", "learnt");
        home.write("eng/fixed/learn.dat", "a namesake");
        let command = format!(
            "match --engine 'sh ../flaky.sh learn.dat fixed/learn.dat' --dir 1:eng --depth 1 \
             --max-plies 4 --games 4 --concurrency 1 {out}"
        );
        home.refuses(&command, 1, "give --writes eng/learn.dat");
        let command = format!("{command} --writes eng/learn.dat");
        assert!(is_resumed(&home, &command), "{command}");
        if !out.is_empty() {
            home.text(&command.replace(out, "--out n"));
            assert_eq!(home.json("report m n")["games"], 4);
            rebuild(&home, "eng/fixed/learn.dat");
            home.refuses(&command, 1, "engine 1 differs in its file learn.dat");
        }
    }
}

#[test]
fn a_directory_is_the_same_however_it_is_spelled() {
    let home = Home::new();
    fs::create_dir(home.path("eng")).unwrap();
    write_rogue_engine(&home, "exit");
    let command = |dir| format!("match --engine 'sh ../rogue.sh' --dir 1:{dir} {SHORT}");
    assert!(!is_resumed(&home, &command("eng")));
    for dir in ["eng/", "./eng", "eng//."] {
        assert!(is_resumed(&home, &command(dir)), "{dir}");
    }
}

#[test]
fn an_engine_that_is_rebuilt_during_a_match_plays_no_game_of_it() {
    let home = Home::new();
    write_flaky_engine(&home, "game == 2", "echo >> flaky.sh; exit");
    let command = "match --engine 'sh flaky.sh' --depth 1 --max-plies 4 --concurrency 1 --out m";
    home.refuses(command, 1, "its file flaky.sh has changed during the match");
    assert_eq!(home.json("report m")["games"], 1);
}

#[test]
fn an_engine_runs_in_its_own_directory_and_its_paths_start_there() {
    let home = Home::new();
    fs::create_dir(home.path("its home")).unwrap();
    home.write("its home/own.net", Network::built_in(Variant::Russian).to_bytes());
    write_program(&home, "its home/my engine", &format!("echo >> started; exec '{DAMKA}'"));
    let engine = "--engine './my engine' --option 1:network=own.net";
    home.refuses(&format!("match {engine} --dir 1:nowhere"), 1, "there is no folder nowhere");
    assert_change_makes_another_match(
        &home,
        &format!("{engine} --dir '1:its home'"),
        "own.net",
        || {
            home.write("its home/own.net", Network::built_in(Variant::English).to_bytes());
        },
    );
    assert!(home.path("its home/started").exists() && !home.path("started").exists());
}
