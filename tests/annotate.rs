//! `damka annotate`: its files, its page, and the games that end oddly.

mod common;

use std::fs;

use common::{Home, Running};

/// A game with a blunder in it.
const MOVES: &str =
    "1. c3-d4 d6-c5 2. g3-f4 f6-g5 3. d4-e5 g7-f6 4. e5:g7 h8:f6 5. e3-d4 g5:e3 *\n";

#[test]
fn names_events_comments_and_the_file_name_stay_text() {
    let home = Home::new();
    let tags = ["White", "Black", "Event", "Site", "Date"];
    let mut pdn = String::new();
    for tag in tags {
        pdn += &format!("[{tag} \"<u>{tag} & 'co'\"]\n");
    }
    pdn += "{<u>comment & \"co\"} ";
    pdn += MOVES;
    // Windows allows no angle bracket in a file's name.
    home.write("&copy;.pdn", pdn);
    home.text("annotate '&copy;.pdn' --depth 2 --html page.html");

    let page = home.read("page.html");
    assert!(!page.contains("<u>"), "{page}");
    for tag in tags {
        assert!(page.contains(&format!("&lt;u&gt;{tag} &amp; &#39;co&#39;")), "{tag}: {page}");
    }
    assert!(page.contains("<i>&lt;u&gt;comment &amp; &quot;co&quot;</i>"), "{page}");
    assert!(page.contains("<title>&amp;copy;.pdn</title>"), "{page}");
}

#[test]
fn the_graph_and_the_moves_link_to_each_diagram() {
    let home = Home::new();
    home.write("games.pdn", MOVES.repeat(2));
    home.text("annotate games.pdn --depth 8 --html page.html");
    let page = home.read("page.html");
    assert_eq!(page.matches("<!doctype html>").count(), 1);
    assert_eq!(page.matches("<section>").count(), 2);

    let figures: Vec<&str> = page.split("<figure id=\"").skip(1).collect();
    assert!(figures.len() >= 2, "{page}");
    for figure in figures {
        let (anchor, rest) = figure.split_once('"').unwrap();
        assert_eq!(page.matches(&format!("href=\"#{anchor}\"")).count(), 2, "{anchor}");
        assert!(rest.contains("<svg class=\"board\""), "{anchor}");
    }
}

#[test]
fn default_names_never_replace_a_file() {
    let home = Home::new();
    home.write("games.pdn", MOVES);
    home.write("games-annotated.pdn", "mine");
    home.text("annotate games.pdn --depth 1 --html");
    assert_eq!(home.read("games-annotated.pdn"), "mine");
    assert!(home.read("games-annotated-2.pdn").contains("1. c3-d4"));
    assert!(home.read("games-annotated.html").contains("<section>"));
    home.refuses("annotate games.pdn --out both --html both", 1, "the same file");
}

#[test]
fn a_faulty_game_is_copied_and_the_rest_are_annotated() {
    let home = Home::new();
    home.write("games.pdn", format!("[Event \"bad\"]\n1. c3-c5 *\n\n[Event \"good\"]\n{MOVES}"));
    home.refuses("annotate games.pdn --depth 1 --out notes.pdn --html page.html", 1, "1 of 2");
    let notes = home.read("notes.pdn");
    assert!(notes.starts_with("[Event \"bad\"]\n1. c3-c5 *\n\n"), "{notes}");
    assert!(notes.contains("[Annotator \"Damka"), "{notes}");
    let page = home.read("page.html");
    assert!(page.starts_with("<!doctype html>"), "{page}");
    assert_eq!(page.matches("<section>").count(), 1);
}

#[test]
fn notes_depend_neither_on_the_threads_nor_on_earlier_notes() {
    let home = Home::new();
    home.write("games.pdn", MOVES);
    home.text("annotate games.pdn --depth 8 --threads 1 --out once.pdn");
    home.text("annotate once.pdn --depth 8 --threads 3 --out twice.pdn");
    assert!(home.read("once.pdn").contains("??"));
    assert_eq!(home.read("once.pdn"), home.read("twice.pdn"));
}

#[test]
fn a_game_that_goes_on_past_a_draw_is_still_judged() {
    let home = Home::new();
    // The position comes a third time, and then White puts its only king where it is taken.
    let shuffle = "c1-d2 h8-g7 d2-c1 g7-h8 ".repeat(2);
    let game = format!("[GameType \"25\"]\n[FEN \"W:WKc1:BKh8\"]\n{shuffle} c1-b2 h8:a1 *");
    home.write("games.pdn", game);
    home.text("annotate games.pdn --depth 6 --out notes.pdn");
    let notes = home.read("notes.pdn").replace('\n', " ");
    assert!(notes.contains("c1-b2?? {Blunder"), "{notes}");
    assert!(notes.contains("(5. c1-"), "the better line is missing: {notes}");
}

#[test]
fn tables_give_their_verdict_and_a_missing_one_is_named_once() {
    let home = Home::new();
    home.text("endgame build --pieces 3");
    home.write("games.pdn", "[FEN \"W:Wc3,a1:Bd4,h8\"]\n1. c3:e5 *\n".repeat(2));
    home.text("annotate games.pdn --depth 2 --out notes.pdn");
    assert!(home.read("notes.pdn").contains("{Endgame tables: "), "{}", home.read("notes.pdn"));

    fs::remove_file(home.path("endgames/russian/2m0k-1m0k.wdl")).unwrap();
    let outcome = home.run("annotate games.pdn --depth 2 --threads 3");
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    assert_eq!(outcome.stderr.matches("2m0k-1m0k.wdl").count(), 1, "{}", outcome.stderr);
}

#[test]
fn a_faulty_game_is_annotated_up_to_its_fault_and_keeps_all_its_text() {
    let home = Home::new();
    let game = format!("[Event \"bad\"]\n{}a1-a2 {{my note}}\n\nb6-a5 1-0", MOVES.replace('*', ""));
    home.write("games.pdn", &game);
    home.refuses("annotate games.pdn --depth 8 --out notes.pdn --html page.html", 1, "1 of 1");
    let notes = home.read("notes.pdn");
    assert!(notes.contains("??"), "{notes}");
    let quoted: Vec<&str> =
        notes.lines().filter_map(|line| Some(line.split_once("% ")?.1)).collect();
    assert!(quoted.join("\n").ends_with(&game), "{notes}");
    assert_eq!(home.json("pdn check notes.pdn")["plies"], 10);
    assert!(home.read("page.html").contains("This game is faulty"));
}

#[test]
fn a_bad_variation_leaves_the_whole_main_line_to_annotate() {
    let home = Home::new();
    home.write("games.pdn", "1. c3-d4 f6-g5 2. g3-f4 g7-f6 (2... g5-h4 3. b2-b4) 3. b2-c3 *");
    let outcome = home.run("annotate games.pdn --depth 1 --out notes.pdn");
    assert!(
        outcome.status == 1 && outcome.stdout.contains("White: moves 3,"),
        "{}",
        outcome.stdout
    );
    assert!(home.read("notes.pdn").contains("(2... g5-h4 3. b2-b4)"));
}

fn file_names(home: &Home) -> Vec<String> {
    let entries = fs::read_dir(home.path(".")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    // The folder is also `DAMKA_HOME`, which has this file.
    names.retain(|name| name != ".written-1");
    names.sort();
    names
}

/// Starts a run that finishes one game, and then waits for more input.
fn start_waiting(home: &Home, flags: &str) -> Running {
    let mut run = home.start(&format!("annotate - --depth 1 {flags}"));
    run.send(format!("[Event \"first\"]\n{MOVES}\n[Event \"second\"]\n1. c3-d4"));
    run.until("Game 1");
    run
}

#[test]
fn two_runs_never_share_a_file() {
    let home = Home::new();
    home.write("games.pdn", MOVES);
    let claim = damka_files::OutFile::claim(&home.path("games-annotated.pdn")).unwrap();
    home.refuses("annotate games.pdn --depth 1", 0, "Wrote games-annotated-2.pdn");
    drop(claim);

    let first = start_waiting(&home, "--out notes.pdn");
    for line in ["annotate games.pdn --out ./notes.pdn", "pdn convert games.pdn --out notes.pdn"] {
        home.refuses(line, 1, "notes.pdn: another process is writing it");
    }
    assert_eq!(first.finish().0, 0);
    home.refuses("annotate games.pdn --out both --html ./both", 1, "the same file");
    assert_eq!(file_names(&home), ["games-annotated-2.pdn", "games.pdn", "notes.pdn"]);
}

#[test]
fn an_old_file_is_replaced_only_by_a_whole_new_one() {
    let home = Home::new();
    home.write("games.pdn", MOVES);
    home.write("notes.pdn", "finished");
    home.write("page.html", "finished");
    drop(start_waiting(&home, "--out notes.pdn --html page.html"));
    assert_eq!([home.read("notes.pdn"), home.read("page.html")], ["finished", "finished"]);
    assert!(home.read("notes-unfinished.pdn").contains("[Event \"first\"]"));

    home.text("annotate games.pdn --depth 1 --out notes.pdn --html page.html");
    assert_eq!(home.json("pdn check notes.pdn")["plies"], 10);
    assert!(home.read("page.html").starts_with("<!doctype html>"));
    assert!(!home.path("notes-unfinished-2.pdn").exists());
    assert!(!home.path(".damka-lock-notes.pdn").exists());
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.write("games.pdn", MOVES.repeat(2));
    let modes = [("notes.pdn", 0o600), ("page.html", 0o440)];
    for (name, mode) in modes {
        home.write(name, "old");
        fs::set_permissions(home.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    home.text("annotate games.pdn --depth 1 --out notes.pdn --html page.html");
    for (name, mode) in modes {
        assert_ne!(home.read(name), "old");
        assert_eq!(fs::metadata(home.path(name)).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn every_game_is_annotated_though_nobody_reads_the_summaries() {
    let home = Home::new();
    home.write("games.pdn", MOVES.repeat(3));
    home.text("annotate games.pdn --depth 1 --out read.pdn");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = home.command("annotate games.pdn --depth 1 --out unread.pdn");
    let output = command.stdout(writer).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && stderr.contains("(games: 3)"), "{stderr}");
    assert_eq!(home.read("unread.pdn"), home.read("read.pdn"));
}

#[test]
fn the_blunder_is_whites_when_white_starts_in_pool() {
    let home = Home::new();
    let tags = r#"[White "A"] [Black "B"] [GameType "23,W,8,8,A0,0"]"#;
    home.write("game.pdn", format!("{tags} 1. g3-h4 b6-a5 2. h4-g5 f6xh4 0-2"));
    let summary = home.text("annotate game.pdn --depth 8");
    let line_of = |name: &str| summary.lines().find(|line| line.trim().starts_with(name)).unwrap();
    assert!(line_of("A:").contains("blunders 1"), "{summary}");
    assert!(line_of("B:").contains("blunders 0"), "{summary}");
}

fn notes(home: &Home, game: &str, flags: &str) -> String {
    home.write("game.pdn", game);
    home.text(&format!("annotate game.pdn --nodes 3000 --out notes.pdn {flags}"));
    home.text("pdn check notes.pdn");
    home.read("notes.pdn").replace('\n', " ")
}

#[test]
fn a_blunder_has_its_refutation_and_a_better_line_in_each_language() {
    let home = Home::new();
    let game = "1. c3-d4 d6-c5 2. b2-c3 f6-g5 3. g3-h4 g5-f4 4. e3:g5 h6:f4 5. h4-g5 f4:h6 *";
    let english = notes(&home, game, "");
    assert!(english.contains("h4-g5?? {Blunder: now Black wins (−+).}"), "{english}");
    assert!(english.contains("{Better: the game is equal (=)})"), "{english}");
    assert!(english.contains("{Refutation: Black wins (−+)})"), "{english}");
    assert!(!english.contains("combination") && !english.contains('%'), "{english}");

    let russian = notes(&home, game, "--lang ru --html page.html");
    assert!(russian.contains("{Грубая ошибка: теперь чёрные выигрывают (−+).}"), "{russian}");
    let page = home.read("page.html");
    assert!(page.contains("lang=\"ru\"") && page.contains("Опровержение:"), "{page}");
    home.refuses("annotate game.pdn --lang fr", 2, "expected en or ru");
}

#[test]
fn a_sacrifice_that_alone_wins_is_praised_or_missed() {
    let home = Home::new();
    let start = "[FEN \"B:Wa1,c1,e1,g1,b2,d2,a3,e3,f4,a5:Bc5,b6,d6,f6,h6,a7,e7,b8,d8,f8\"]";
    let found = notes(&home, &format!("{start} 1... f6-e5 *"), "");
    assert!(found.contains("f6-e5! {The only move: Black wins (−+). It starts a"), "{found}");
    assert!(found.contains("{Weaker: "), "{found}");
    let missed = notes(&home, &format!("{start} 1... d8-c7 *"), "");
    assert!(missed.contains("It misses a combination.} (1... f6-e5"), "{missed}");
}

#[test]
fn a_mistake_by_the_side_that_stays_ahead_reads_as_a_loss() {
    let game = "[FEN \"W:Wa1,c1,e1,g1,b2,d2,h2,e5:Bd6,h6,a7,c7,g7,f8,h8\"] 1. b2-c3 *";
    let notes = notes(&Home::new(), game, "");
    assert!(notes.contains("it gives up part of the advantage, though White is"), "{notes}");
}

#[test]
fn the_page_keeps_the_users_own_marks() {
    let home = Home::new();
    notes(&home, "1. c3-d4! d6-c5?! *", "--html page.html");
    let page = home.read("page.html");
    assert!(page.contains(">1. c3-d4!<") && page.contains(">d6-c5?!<"), "{page}");
}

#[test]
fn the_page_shows_all_of_the_users_own_notes() {
    let home = Home::new();
    let game = "1. c3-d4 $1 (1. a3-b4!? {<b>} b6-a5 (1... b6-c5) 2. b2-a3) d6-c5 $14 %aside\n*";
    notes(&home, game, "--html page.html");
    let page = home.read("page.html");
    let moves = page.split("<p class=\"moves\">").nth(1).unwrap().split("</p>").next().unwrap();
    let text: String = moves.split('<').map(|part| part.rsplit('>').next().unwrap()).collect();
    assert_eq!(
        Vec::from_iter(text.split_whitespace()).join(" "),
        "1. c3-d4! (1. a3-b4!? &lt;b&gt; b6-a5 (1... b6-c5) 2. b2-a3) 1... d6-c5 $14 aside"
    );
}

#[test]
fn a_remark_comes_before_the_users_variations() {
    let home = Home::new();
    let game = MOVES.replace("5. e3-d4", "5. e3-d4 {mine} (5. a3-b4) {after}");
    let once = notes(&home, &game, "");
    assert!(once.contains("e3-d4?? {mine} {Blunder"), "{once}");
    assert!(once.contains(") (5. a3-b4) {after} 5... g5:e3"), "{once}");
    assert_eq!(notes(&home, &home.read("notes.pdn"), ""), once);
}

#[test]
fn a_russian_note_on_a_faulty_game_has_no_english() {
    let home = Home::new();
    for (rest, fault) in [
        ("2. a1-a2 *", "строка 2, ход 2: a2 — светлое поле"),
        ("2. ход *", "строка 2, «ход» — не ход"),
    ] {
        home.write("game.pdn", format!("1. c3-d4 f6-g5\n{rest}"));
        let annotate = "annotate game.pdn --depth 1 --lang ru --out notes.pdn --html page.html";
        home.refuses(annotate, 1, "строка 2, партия 1");
        for text in [home.read("notes.pdn"), home.read("page.html")] {
            let remark = text.split("В записи партии").nth(1).unwrap().split(['}', '<']).next();
            // A square has only one letter.
            let is_latin = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphabetic);
            let latin = remark.unwrap().as_bytes().windows(2).any(is_latin);
            assert!(text.contains(fault) && !latin, "{text}");
        }
    }
}

#[test]
fn a_playable_opening_is_no_inaccuracy_but_a_bad_one_is_marked() {
    let home = Home::new();
    let games = [
        ("[GameType \"21\"] 1. 10-15 24-19 *", false),
        ("[GameType \"21\"] 1. 10-14 23-18 2. 14x23 *", false),
        ("[GameType \"21\"] 1. 9-14 23-18 2. 14x23 *", false),
        ("[GameType \"25\"] 1. c3-d4 b6-a5 2. b2-c3 d6-e5 3. g3-f4 *", false),
        ("[GameType \"21\"] 1. 9-13 22-18 2. 11-16 *", true),
    ];
    for (game, is_marked) in games {
        home.write("game.pdn", game);
        home.text("annotate game.pdn --out notes.pdn");
        assert_eq!(home.read("notes.pdn").contains('?'), is_marked, "{}", home.read("notes.pdn"));
    }
}

#[test]
fn a_mark_that_is_also_given_by_number_shows_once_on_the_page() {
    let home = Home::new();
    home.write("game.pdn", "1. c3-d4? $2 f6-g5! $5 2. b2-c3 $1 *");
    home.text("annotate game.pdn --depth 1 --html page.html");
    let page = home.read("page.html");
    for part in ["c3-d4?<", "f6-g5!<", "(!?)", "b2-c3!<"] {
        assert!(page.contains(part), "{part}: {page}");
    }
}

#[test]
fn a_remark_that_has_moved_into_a_variation_is_not_made_again() {
    let home = Home::new();
    let annotated = |game: &str| {
        home.write("game.pdn", game);
        home.text("annotate game.pdn --nodes 5000 --out notes.pdn");
        home.read("notes.pdn").replace('\n', " ")
    };
    let once = annotated(include_str!("../examples/game.pdn"));
    // As a release that put its notes after the user's variations wrote it.
    let (before, after) = once.split_once("?? {Blunder").unwrap();
    let played = before.rsplit(' ').next().unwrap();
    let again = annotated(&annotated(&format!("{before}?? ({played}) {{Blunder{after}")));
    for note in ["Blunder", "Better"] {
        assert_eq!(again.matches(note).count(), once.matches(note).count(), "{again}");
    }
}

#[test]
fn the_page_numbers_the_moves_after_a_set_up_as_the_pdn_does() {
    let home = Home::new();
    let notes = notes(&home, "1. c3-d4 /FEN \"W:Wa1,c1:Bf8,h8\"/ a1-b2 *", "--html page.html");
    assert!(notes.contains("2. a1-b2"), "{notes}");
    assert!(home.read("page.html").contains(">2. a1-b2"));
}
