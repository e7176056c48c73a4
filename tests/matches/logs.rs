//! What becomes of an engine's standard error, and of its traffic.

use crate::common::Home;
use crate::scripts::write_flaky_engine;

const COMMAND: &str =
    "match --engine 'sh flaky.sh' --depth 1 --max-plies 2 --games 2 --concurrency 1";

fn home_with_talking_engine() -> Home {
    let home = Home::new();
    write_flaky_engine(&home, "game > 0", "echo pondering >&2");
    home
}

/// The lines of a log, without their times.
fn lines(home: &Home, file: &str) -> Vec<String> {
    home.read(file).lines().map(|line| line.split_once("Z ").unwrap().1.to_owned()).collect()
}

fn ponderings(home: &Home, file: &str) -> usize {
    lines(home, file).iter().filter(|line| line.ends_with(" engine 1 ! pondering")).count()
}

#[test]
fn standard_error_is_kept_in_the_folder_or_where_the_user_says() {
    let home = home_with_talking_engine();
    let messages = home.run(&format!("{COMMAND} --out m")).stderr;
    assert!(messages.contains("#1 is in m/stderr-1.log"), "{messages}");
    assert_eq!(ponderings(&home, "m/stderr-1.log"), 2);
    assert_eq!(lines(&home, "m/stderr-1.log").len(), 2);
    assert!(!home.path("m/stderr-2.log").exists());

    home.write("own.txt", "2020-01-01T00:00:00Z an earlier line\n");
    home.text(&format!("{COMMAND} --stderr 1:own.txt --out n"));
    assert_eq!(lines(&home, "own.txt")[0], "an earlier line");
    assert_eq!(ponderings(&home, "own.txt"), 2);
    assert!(!home.path("n/stderr-1.log").exists());
}

#[test]
fn the_traffic_is_logged_by_game_and_engine() {
    let home = home_with_talking_engine();
    home.text(&format!("{COMMAND} --log m/all.txt --out m"));
    let all = lines(&home, "m/all.txt");
    assert_eq!(all[0], "game 0 engine 1 > hub");
    assert_eq!(ponderings(&home, "m/all.txt"), 2);
    for source in ["game 1 engine 1", "game 1 engine 2", "game 2 engine 1", "game 2 engine 2"] {
        let place =
            |text| all.iter().position(|line| line.starts_with(&format!("{source} {text}")));
        assert!(place("> go think").unwrap() < place("< done move=").unwrap(), "{source}");
    }

    home.text(&format!("{COMMAND} --log 2:second.txt --out n"));
    let second = home.read("second.txt");
    assert!(second.contains(" engine 2 < ready") && !second.contains(" engine 1 "), "{second}");
}

#[test]
fn a_log_that_cannot_be_written_is_an_error() {
    let home = home_with_talking_engine();
    home.refuses(&format!("{COMMAND} --log flaky.sh/log"), 1, "flaky.sh/log: ");
    home.refuses(&format!("{COMMAND} --log /dev/full"), 1, "/dev/full: No space left");
    home.refuses(&format!("{COMMAND} --stderr m/journal.jsonl --out m"), 1, "needs that name");
}

#[test]
fn an_engine_that_cannot_start_is_quoted() {
    let home = Home::new();
    home.write("broken.sh", "echo 'cannot open weights' >&2; echo 'giving up' >&2; exit 2");
    home.refuses("match --engine 'sh broken.sh'", 1, "saying: cannot open weights | giving up");
}
