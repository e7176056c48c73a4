//! No command destroys a file that it finds in its way, or leaves its hidden files behind.

mod common;

use common::{Home, wait_until};

const GAME: &str = "[FEN \"W:Wb6,a1:Bc7,g5,h8\"] 1. b6:h4 *\n";
const MINE: &str = "[Event \"Years of work\"] 1. g3-h4 *\n";

fn hidden_files(home: &Home) -> Vec<String> {
    let entries = std::fs::read_dir(home.path("")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with(".damka-")).collect()
}

#[test]
fn a_file_that_the_command_did_not_write_or_that_was_changed_is_kept() {
    for (line, extension) in [
        ("games game.pdn --out", "pdn"),
        ("pdn convert game.pdn --out", "pdn"),
        ("solve --batch game.pdn --nodes 100 --out", "pdn"),
        ("solve W:Wb4:Bf8 --nodes 100 --out", "pdn"),
        ("annotate game.pdn --depth 1 --out", "pdn"),
        ("annotate game.pdn --depth 1 --html", "html"),
        ("diagram --out", "svg"),
    ] {
        let home = Home::new();
        let [name, first, second] =
            ["keep", "keep-old", "keep-old-2"].map(|stem| format!("{stem}.{extension}"));
        let line = format!("{line} {name}");
        home.write("game.pdn", GAME);
        home.write(&name, MINE);
        home.refuses(&line, 0, &format!("{first}."));
        assert_eq!(home.read(&first), MINE, "{line}");

        home.write("game.pdn", GAME.replace("a1", "c1"));
        assert!(!home.run(&line).stderr.contains("kept"), "{line}");
        assert!(!home.path(&second).exists(), "{line}");

        let edited = home.read(&name) + "{my note}";
        home.write(&name, &edited);
        home.refuses(&line, 0, &format!("{second}."));
        assert_eq!(home.read(&second), edited, "{line}");
    }
}

#[test]
fn what_a_command_made_of_other_games_is_kept() {
    let home = Home::new();
    home.write("a.pdn", MINE);
    home.write("b.pdn", GAME);
    home.text("games a.pdn --out keep.pdn");
    home.text("games b.pdn --out keep.pdn");
    assert!(home.read("keep-old.pdn").contains("Years of work"));
    home.text(
        "games b.pdn --moves b6:h4 --position W:Wb6,a1:Bc7,g5,h8 --captures x --out keep.pdn",
    );
    assert!(home.read("keep-old-2.pdn").contains("b6:h4"));

    for game in [MINE, GAME] {
        let mut convert = home.start("pdn convert - --out piped.pdn");
        convert.send(game);
        assert_eq!(convert.finish().0, 0);
    }
    assert!(home.read("piped-old.pdn").contains("Years of work"));
}

#[test]
fn a_run_with_faults_does_not_destroy_the_work_of_a_sound_one() {
    let home = Home::new();
    let solve = |list| {
        home.write("list.txt", list);
        home.run("solve --batch list.txt --nodes 100 --out proofs.pdn");
        home.read("proofs.pdn")
    };
    let proofs = solve("W:Wb4:Bf8\nW:Wh4:Bb8");
    assert_eq!(solve("W:Wb4:Bf9"), proofs);
    solve("W:Wb4:Bf9\nW:Wh4:Bb8");
    assert_eq!(home.read("proofs-old.pdn"), proofs);
}

#[test]
fn a_users_notes_on_a_matchs_games_are_kept() {
    let home = Home::new();
    let play = |games| home.run(&format!("match --nodes 50 --games {games} --out m")).stderr;
    assert!(!(play(2) + &play(4) + &play(4)).contains("kept"));
    let played = home.read("m/games.pdn");
    let edited = played.replacen("1. ", "{my note} 1. ", 1);
    home.write("m/games.pdn", &edited);
    assert!(play(4).contains("games-old.pdn"));
    assert_eq!([home.read("m/games.pdn"), home.read("m/games-old.pdn")], [played, edited]);

    home.write("all.pdn", MINE);
    home.refuses("report m --pdn all.pdn", 0, "all-old.pdn");
    assert_eq!(home.read("all-old.pdn"), MINE);
}

#[test]
fn a_book_goes_on_only_at_its_own_nodes() {
    let home = Home::new();
    home.text("book build --out my.book --positions 1 --nodes 200");
    home.refuses("book build --out my.book --positions 2 --nodes 300", 1, "built with --nodes 200");
    home.text("book build --out my.book --positions 2");
    home.text("book build --out whole.book --positions 2 --nodes 200");
    let bytes = |name| std::fs::read(home.path(name)).unwrap();
    assert_eq!(bytes("my.book"), bytes("whole.book"));

    home.write("old.book", include_bytes!("../openings/tests/data/version-2.book"));
    home.refuses("book build --out old.book --positions 4 --nodes 50", 0, "does not record");
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_no_hidden_file() {
    for line in ["pdn convert - --out out.pdn", "book build --out my.book --seed -"] {
        let home = Home::new();
        let mut running = home.start(line);
        wait_until(|| !hidden_files(&home).is_empty());
        running.interrupt();
        wait_until(|| running.child.try_wait().unwrap().is_some());
        assert_eq!(hidden_files(&home), [""; 0], "{line}");
    }
}

#[test]
fn any_writer_in_the_folder_clears_what_a_killed_one_has_left() {
    let home = Home::new();
    let [killed, _alive] = ["killed", "alive"].map(|name| {
        let mut running = home.start(&format!("pdn convert - --out {name}.pdn"));
        running.send(GAME.repeat(2));
        wait_until(|| home.path(&format!(".damka-partial-{name}.pdn")).exists());
        running
    });
    drop(killed);
    home.text("diagram --out board.svg");
    let mut left = hidden_files(&home);
    left.sort();
    assert_eq!(left, [".damka-lock-alive.pdn", ".damka-partial-alive.pdn"]);
}
