//! `damka prove`

mod common;

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use common::{Home, wait_until};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

const DRAW: &str = "W:Wa3,c3,e3,h2:Bb6,d6,f6,h8";
const LONGER_DRAW: &str = "W:Wa1,c3,e3,h2:Bb6,d6,f8,h8";
const WIN: &str = "W:Wa1,c1,e1,g1,h2:Bb8,d8,f8";

fn home() -> Home {
    let home = Home::new();
    home.text("endgame build --pieces 4");
    home
}

fn checked(home: &Home, folder: &str) -> String {
    home.checked(&format!("{folder}/proof.cert"))
}

/// The files of the jobs that are handed out, and of their results.
fn jobs_of(status: &Value) -> Vec<[String; 2]> {
    let files = |job: &Value| ["file", "result"].map(|name| job[name].as_str().unwrap().to_owned());
    status["jobs"].as_array().unwrap().iter().map(files).collect()
}

/// A gzipped file of the repository.
fn unpacked(path: &str) -> Vec<u8> {
    let packed = fs::File::open(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_draw_and_a_win_are_proved_in_jobs_and_not_proved_again() {
    let home = home();
    for (fen, result, by_checker) in [(DRAW, "draw", "draw"), (WIN, "win", "White wins")] {
        let line = format!("prove {fen} --dir {result} --job-nodes 10000");
        let status = home.json(&line);
        assert_eq!(
            (&status["result"], checked(&home, result)),
            (&result.into(), by_checker.to_owned())
        );
        assert!(status["jobs_done"].as_u64().unwrap() > 0, "{status}");

        assert_eq!(home.json(&line), status);
        fs::remove_file(home.path(result).join("proof.cert")).unwrap();
        assert_eq!(home.json(&line)["result"], result);
        assert_eq!(checked(&home, result), by_checker);
    }
}

#[test]
fn a_combination_is_proved_by_the_searchs_hints() {
    let home = home();
    // White is two men down, and wins by a combination.
    let status =
        home.json("prove W:We1,f2,b4,b6,d6,c7:BKa1,Kc1,b2,f4,e5,b8 --dir proof --job-nodes 300000");
    assert_eq!((&status["result"], &*checked(&home, "proof")), (&"win".into(), "White wins"));
}

#[test]
fn a_proof_that_is_killed_twenty_times_ends_with_the_same_result() {
    let home = home();
    let line = &format!("prove {LONGER_DRAW} --dir proof --job-nodes 2000");
    let files = || fs::read_dir(home.path("proof/jobs")).map_or(0, Iterator::count);
    let ends_as_a_draw = || {
        let status = home.json(&line.replace("2000", "500000"));
        assert_eq!((&status["result"], &*checked(&home, "proof")), (&"draw".into(), "draw"));
    };
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut kills = 0;
    while kills < 20 {
        let before = files();
        let mut child =
            home.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // Some kills come while it starts, and the others once it has got further.
        wait_until(|| kills % 3 == 0 || files() != before || child.try_wait().unwrap().is_some());
        std::thread::sleep(Duration::from_micros(rng.random_range(0..40_000)));
        child.kill().unwrap();
        if child.wait().unwrap().success() {
            // How far it gets depends on the machine, so a new proof takes the other kills.
            ends_as_a_draw();
            fs::remove_dir_all(home.path("proof")).unwrap();
        } else {
            kills += 1;
        }
    }
    ends_as_a_draw();
}

#[test]
fn lost_repeated_and_forged_jobs_do_no_harm() {
    let home = home();
    let hand_out = format!("prove {LONGER_DRAW} --dir proof --job-nodes 5000 --hand-out 3");
    let jobs = jobs_of(&home.json(&hand_out));
    let [[first, first_result], [second, second_result], _] = &jobs[..] else { panic!("{jobs:?}") };
    assert_eq!(jobs_of(&home.json(&hand_out)), jobs);
    for job in [first, second, first] {
        home.text(&format!("prove --job {job}"));
    }

    // The result claims the other job's leaves, with its own proofs.
    let [own, other] = [first_result, second_result].map(|path| fs::read(home.path(path)).unwrap());
    let line_end = |bytes: &[u8]| bytes.iter().position(|&byte| byte == b'\n').unwrap();
    let mut flipped = own.clone();
    flipped[own.len() - 9] ^= 1;
    for (forged, cause) in [
        ([&other[..line_end(&other)], &own[line_end(&own)..]].concat(), "has not proved"),
        (flipped, "damaged"),
        (own[..own.len() / 2].to_vec(), "damaged"),
    ] {
        home.write(first_result, forged);
        home.refuses(&hand_out, 1, cause);
        assert_eq!(jobs_of(&home.json(&hand_out))[0], jobs[0]);
    }

    assert_eq!(home.json(&hand_out)["jobs_done"], 1);
    fs::remove_file(home.path(second_result)).unwrap();
    let status = home.json(&hand_out);
    assert_eq!((&status["jobs_done"], jobs_of(&status)), (&0.into(), jobs));
    assert_eq!(home.json(&format!("prove {LONGER_DRAW} --dir proof"))["result"], "draw");
    assert_eq!(checked(&home, "proof"), "draw");
}

#[test]
fn a_result_does_not_count_without_the_tables_to_check_it_and_is_kept() {
    let home = home();
    let hand_out = format!("prove {DRAW} --dir proof --job-nodes 5000 --hand-out 1");
    let [job, _] = &jobs_of(&home.json(&hand_out))[0];
    home.text(&format!("prove --job {job}"));
    fs::create_dir(home.path("empty")).unwrap();
    home.refuses(&format!("{hand_out} --endgame-dir empty"), 1, "tables of 4 pieces");
    assert_eq!(home.json(&hand_out)["jobs_done"], 1);
}

#[test]
fn tables_that_are_smaller_or_not_whole_leave_no_trace_in_a_proof() {
    let home = home();
    let hand_out = format!("prove {DRAW} --dir proof --job-nodes 5000 --hand-out 1");
    let [job, result] = &jobs_of(&home.json(&hand_out))[0];
    let run = format!("prove --job {job}");
    fs::create_dir(home.path("empty")).unwrap();
    home.refuses(&format!("{run} --endgame-dir empty"), 1, "tables of 4 pieces");

    let tables = fs::read_dir(home.path("endgames/russian")).unwrap().map(|it| it.unwrap().path());
    let table = &tables.max_by_key(|path| path.metadata().unwrap().len()).unwrap();
    let whole = fs::read(table).unwrap();
    let refuses_without_the_table = |line: &str| {
        fs::write(table, &whole[..20]).unwrap();
        home.refuses(line, 1, "not whole");
        fs::write(table, &whole).unwrap();
    };
    refuses_without_the_table(&run);
    assert!(!home.path(result).exists());
    home.text(&run);
    refuses_without_the_table(&hand_out);
    assert_eq!(home.json(&hand_out)["jobs_done"], 1);
}

#[test]
fn the_results_alone_restore_a_damaged_folder() {
    let home = home();
    let line = &format!("prove {DRAW} --dir proof --job-nodes 10000");
    let jobs_done = home.json(line)["jobs_done"].as_u64().unwrap();

    let certificate = fs::read(home.path("proof/proof.cert")).unwrap();
    home.write("proof/proof.cert", &certificate[..certificate.len() / 2]);
    assert_eq!((&home.json(line)["result"], &*checked(&home, "proof")), (&"draw".into(), "draw"));

    let database = fs::read(home.path("proof/proof.redb")).unwrap();
    let mut overwritten = database.clone();
    overwritten[4096..].fill(0xA5);
    for damaged in [&database[..database.len() / 2], &overwritten, b"not a database", b""] {
        home.write("proof/proof.redb", damaged);
        home.refuses(line, 1, "delete it");
    }
    for name in ["proof.redb", "proof.cert", "jobs/000001.job"] {
        fs::remove_file(home.path("proof").join(name)).unwrap();
    }
    let status = home.json(&format!("{line} --hand-out 1"));
    assert_eq!(status["jobs_done"], jobs_done);
    assert_eq!((&home.json(line)["result"], &*checked(&home, "proof")), (&"draw".into(), "draw"));
}

#[test]
fn the_estimate_is_near_the_work_that_the_proof_then_takes() {
    let home = home();
    let settings = format!("{DRAW} --job-nodes 500000 --threads 1");
    let estimate = home.json(&format!("prove {settings} --estimate"));
    let nodes = home.json(&format!("prove {settings} --dir proof"))["nodes"].as_f64().unwrap();
    // A few hard leaves weigh more in so small a proof than the interval allows for.
    let [least, most] = [0, 1].map(|end| estimate["interval"][end].as_f64().unwrap());
    let (least, most) = (least / 5.0, most * 5.0);
    assert!(
        estimate["expected"] == "draw" && (least..most).contains(&nodes),
        "{estimate}: {nodes}"
    );
}

#[test]
fn a_folder_keeps_to_its_problem_and_has_one_writer() {
    let home = home();
    home.text(&format!("prove {DRAW} --dir proof --hand-out 1"));
    home.refuses(&format!("prove {WIN} --dir proof"), 1, "W:Wh2,a3,c3,e3:Bb6,d6,f6,h8");
    home.refuses(&format!("prove {DRAW} --variant pool --dir proof"), 1, "another problem");
    home.refuses("prove W:Wa1:Bb2,c3 --dir over", 1, "nothing to prove");
    home.refuses("prove --dir proof/proof.redb", 1, "not a folder");
    home.refuses("prove", 2, "--dir");
    home.refuses("prove --estimate --hand-out 1", 2, "--hand-out");
    home.write("other.job", r#"{"version":2}"#);
    home.refuses("prove --job other.job", 1, "version is 2");

    let running = home.start("prove W:Wa1,c1,e1,g1,b2,d2,f2:Ba7,c7,e7,g7,b8,d8,f8 --dir busy");
    wait_until(|| home.path("busy/proof.redb").exists());
    home.refuses("prove --dir busy", 1, "another process");
    running.interrupt();
    assert_eq!(running.finish().0, 1);
}

#[test]
fn a_folder_without_its_database_keeps_to_its_problem() {
    let home = home();
    home.text(&format!("prove {DRAW} --dir proof --job-nodes 10000"));
    fs::remove_file(home.path("proof/proof.redb")).unwrap();
    fs::rename(home.path("proof/proof.cert"), home.path("aside.cert")).unwrap();
    home.refuses(&format!("prove {WIN} --dir proof"), 1, "another problem");

    fs::remove_dir_all(home.path("proof/jobs")).unwrap();
    fs::rename(home.path("aside.cert"), home.path("proof/proof.cert")).unwrap();
    home.refuses(&format!("prove {WIN} --dir proof"), 1, "another problem");
    assert_eq!(home.json(&format!("prove {DRAW} --dir proof"))["result"], "draw");
}

#[test]
fn a_certificate_that_the_database_does_not_know_is_checked() {
    let home = home();
    home.text(&format!("solve {DRAW} --certificate true.cert"));
    let line = &format!("prove {DRAW} --dir proof");
    let sound = fs::read(home.path("true.cert")).unwrap();
    fs::create_dir(home.path("proof")).unwrap();
    home.write("proof/proof.cert", without_choices(&sound));
    home.refuses(line, 1, "proof.cert: part 1: it lacks a move");

    home.write("proof/proof.cert", sound);
    let without_tables = &format!("{line} --endgame-dir empty");
    fs::create_dir(home.path("empty")).unwrap();
    home.refuses(without_tables, 1, "tables of 4 pieces");
    let status = home.json(line);
    assert_eq!((&status["result"], &status["jobs_done"]), (&"draw".into(), &0.into()));
    assert_eq!(home.json(without_tables), status);
}

/// The first part has lost its choices, but its checksum is right.
fn without_choices(certificate: &[u8]) -> Vec<u8> {
    let number =
        |at: usize| u32::from_le_bytes(certificate[at..][..4].try_into().unwrap()) as usize;
    let after_record = |start| start + 8 + number(start);
    let after_list = |start| start + 4 + 16 * number(start);
    let start = after_record(10);
    let part = &certificate[start + 4..after_list(after_list(start + 8)) + 8];
    let [length, checksum] = [part.len() as u32, crc32fast::hash(part)].map(u32::to_le_bytes);
    [&certificate[..start], &length, part, &checksum, &certificate[after_record(start)..]].concat()
}

#[test]
fn only_a_damaged_job_is_dropped() {
    let home = home();
    let hand_out = |fen, dir| format!("prove {fen} --dir {dir} --job-nodes 5000 --hand-out 1");
    let line = &hand_out(DRAW, "proof");
    let [job, _] = &jobs_of(&home.json(line))[0];
    let [stranger, _] = &jobs_of(&home.json(&hand_out(LONGER_DRAW, "other")))[0];
    home.write(job, fs::read(home.path(stranger)).unwrap());
    home.refuses(line, 1, "000001.job: it holds the proof of another problem");
    home.write(job, r#"{"version":2}"#);
    home.refuses(line, 1, "version is 2");
    home.write(job, r#"{"vers"#);
    assert!(jobs_of(&home.json(line))[0][0].ends_with("000002.job"));
}

#[test]
fn a_folder_of_version_one_goes_on() {
    let home = home();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/proof-version-1");
    fs::create_dir_all(home.path("proof/jobs")).unwrap();
    for name in ["000001.job", "000001.result", "000002.job", "000002.result", "000003.job"] {
        fs::copy(fixture.join(name), home.path("proof/jobs").join(name)).unwrap();
    }
    home.write("proof/proof.redb", unpacked("tests/data/proof-version-1/proof.redb.gz"));

    // The database has the first result, but not the second.
    let line = format!("prove {DRAW} --dir proof");
    let status = home.json(&format!("{line} --hand-out 1"));
    assert!(status["jobs_done"] == 2 && jobs_of(&status)[0][0].ends_with("000003.job"), "{status}");
    assert_eq!((&home.json(&line)["result"], &*checked(&home, "proof")), (&"draw".into(), "draw"));
}

#[test]
fn the_kept_top_of_the_start_position_still_opens() {
    let home = Home::new();
    fs::create_dir(home.path("start")).unwrap();
    home.write("start/proof.redb", unpacked("examples/start-proof.redb.gz"));
    // Planning needs seven-piece tables, but the whole database is read before this refusal.
    let start = "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8";
    home.refuses(&format!("prove {DRAW} --dir start"), 1, start);
}
