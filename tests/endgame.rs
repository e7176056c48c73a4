//! `damka endgame`, at small sizes.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use common::{Home, wait_until};
use serde_json::json;

/// The Russian tables in one of `home`'s folders, by name.
fn files(home: &Home, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(home.path(folder).join("russian")).unwrap() {
        let entry = entry.unwrap();
        files.insert(entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    }
    files
}

#[test]
fn a_killed_build_goes_on_and_keeps_what_was_finished() {
    let home = Home::new();
    let early_file = home.path("endgames/russian/0m1k-0m1k.wdl");
    let build = home.start("endgame build --pieces 4");
    wait_until(|| home.path("endgames/russian/2m0k-1m0k.wdl").exists());
    drop(build);
    let written = early_file.metadata().unwrap().modified().unwrap();
    home.text("endgame build --pieces 4");
    assert_eq!(early_file.metadata().unwrap().modified().unwrap(), written);
    assert!(home.text("endgame verify").contains("4 pieces are sound"));
    assert_eq!(home.json("endgame stats")[2]["longest_win"], 85);
}

#[test]
fn the_least_memory_gives_the_same_files_and_less_is_refused_at_once() {
    let home = Home::new();
    let plan = home.json("endgame plan --pieces 4 --threads 2");
    let least = plan.as_array().unwrap().iter().map(|job| job["least_memory_mb"].as_u64().unwrap());
    let least = least.max().unwrap();
    let capped = |megabytes| format!("endgame build --pieces 4 --threads 2 --memory {megabytes}");
    home.refuses(&capped(least - 1), 1, &format!("needs {least} MB of memory"));
    assert!(!home.path("endgames").exists());

    home.text(&capped(least));
    home.text("endgame build --pieces 4 --threads 1 --dir free");
    assert!(files(&home, "endgames") == files(&home, "free"));
    home.refuses("endgame verify --memory 1", 1, "MB of memory");
}

#[test]
fn distances_can_be_left_out_added_later_and_deleted_again() {
    let home = Home::new();
    let totals = home.json("endgame build --pieces 3 --no-distances");
    assert_eq!(totals[1]["wins"], 67_475);
    assert_eq!(
        (&totals[1]["longest_win"], &totals[1]["distance_bytes"]),
        (&json!(null), &json!(0))
    );
    let without = files(&home, "endgames");
    assert!(without.keys().all(|name| !name.ends_with(".dtm")));
    assert!(home.text("endgame verify").contains("3 pieces are sound"));

    let probe = home.json("endgame probe W:Wh4:Bb8");
    assert_eq!([&probe["result"], &probe["plies"]], [&json!("win"), &json!(null)]);
    assert_eq!(probe["proven"], false);
    let analysis = home.run("analyze W:Wh4:Bb8 --depth 2");
    assert!(analysis.stdout.contains("win in 13"), "{}", analysis.stdout);
    assert!(!analysis.stderr.contains("warning"), "{}", analysis.stderr);

    home.text("endgame build --pieces 3");
    home.text("endgame build --pieces 3 --dir plain");
    assert!(files(&home, "endgames") == files(&home, "plain"));
    home.text("endgame build --pieces 3 --no-distances");
    assert!(files(&home, "endgames") == files(&home, "plain"));

    for name in files(&home, "endgames").keys().filter(|name| name.ends_with(".dtm")) {
        fs::remove_file(home.path("endgames/russian").join(name)).unwrap();
    }
    home.text("endgame build --pieces 3 --no-distances");
    assert!(files(&home, "endgames") == without);
}

#[test]
fn a_table_of_a_plan_is_built_from_just_those_that_it_needs() {
    let home = Home::new();
    home.text("endgame build --pieces 4 --dir plain");
    let plain = files(&home, "plain");
    let plan = home.json("endgame plan --pieces 4");
    let jobs = plan.as_array().unwrap();
    let positions: u64 = jobs.iter().map(|job| job["positions"].as_u64().unwrap()).sum();
    assert_eq!(positions, 3_488 + 196_032 + 6_209_316);

    home.refuses("endgame build --only 1m1k-1m1k", 1, "build 0m1k-0m1k before 1m1k-1m1k");
    home.refuses("endgame build --only 9m1k", 1, "no table is called '9m1k'");
    let job = jobs.iter().find(|job| job["name"] == "1m1k-1m1k").unwrap();
    for needed in job["needs"].as_array().unwrap() {
        let needed = jobs.iter().find(|job| job["name"] == *needed).unwrap();
        for path in needed["files"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()) {
            let name = Path::new(path).file_name().unwrap().to_str().unwrap();
            fs::create_dir_all(home.path("endgames/russian")).unwrap();
            fs::write(path, &plain[name]).unwrap();
        }
    }
    let built = home.json("endgame build --only 1m1k-1m1k");
    assert_eq!(built, json!([job]));
    let made = files(&home, "endgames");
    assert!(made.contains_key("1m1k-1m1k.dtm") && !made.contains_key("0m3k-0m1k.dtm"));
    assert!(made.iter().all(|(name, bytes)| plain[name] == *bytes));
}

#[test]
fn a_sample_claims_no_more_than_it_has_checked() {
    let home = Home::new();
    home.text("endgame build --pieces 3");
    assert!(home.text("endgame verify --sample 500").contains("have no fault in this sample"));
    home.write("endgames/russian/1m0k-1m0k.wdl", "rubbish");
    home.refuses("endgame verify --sample 500", 1, "1m0k-1m0k.wdl");
}

#[test]
fn a_build_without_distances_mends_those_that_are_there() {
    let home = Home::new();
    home.text("endgame build --pieces 3");
    home.text("endgame build --pieces 4 --no-distances");
    let sound = files(&home, "endgames");
    fs::remove_file(home.path("endgames/russian/1m0k-0m1k.dtm")).unwrap();
    home.write("endgames/russian/0m2k-0m1k.dtm", "rubbish");
    home.write("endgames/russian/2m0k-1m0k.wdl", "rubbish");
    home.text("endgame build --pieces 4 --no-distances");
    assert!(files(&home, "endgames") == sound);
    home.refuses("endgame probe W:Wa1:Bb2,c3,h8", 1, "Black");
}

/// A folder in a file's place refuses the rename on any system, as an open table does on Windows.
#[test]
fn a_table_that_cannot_be_replaced_is_kept_and_the_next_build_puts_it_in_place() {
    let home = Home::new();
    home.text("endgame build --pieces 3");
    let sound = files(&home, "endgames");
    let path = |name: &str| home.path("endgames/russian").join(name);
    let written = |name: &str| path(name).metadata().unwrap().modified().unwrap();
    for build in ["endgame build --pieces 3", "endgame build --only 2m0k-1m0k"] {
        let sound_one_written = written("1m0k-2m0k.dtm");
        for name in ["2m0k-1m0k.dtm", "2m0k-1m0k.wdl", "1m0k-2m0k.wdl"] {
            fs::remove_file(path(name)).unwrap();
        }
        fs::create_dir(path("2m0k-1m0k.dtm")).unwrap();
        home.refuses(build, 1, "2m0k-1m0k.dtm.new. Close any program that uses the tables");
        let solved = written("2m0k-1m0k.dtm.new");
        home.refuses(build, 1, "it cannot be replaced");

        fs::remove_dir(path("2m0k-1m0k.dtm")).unwrap();
        home.text(build);
        assert_eq!(written("2m0k-1m0k.dtm"), solved);
        assert_eq!(written("1m0k-2m0k.dtm"), sound_one_written);
        assert!(files(&home, "endgames") == sound);
    }
}

#[test]
fn what_a_killed_build_has_left_is_cleared_and_not_trusted() {
    let home = Home::new();
    home.text("endgame build --pieces 3");
    let sound = files(&home, "endgames");
    let is_sound_after_leaving = |name: &str| {
        home.write(&format!("endgames/russian/{name}"), "half a table");
        home.text("endgame build --pieces 3");
        files(&home, "endgames") == sound
    };
    assert!(is_sound_after_leaving(".damka-partial-2m0k-2m0k.dtm.new"));
    fs::remove_file(home.path("endgames/russian/2m0k-1m0k.dtm")).unwrap();
    assert!(is_sound_after_leaving("2m0k-1m0k.dtm.new"));
}
