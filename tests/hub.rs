//! The protocol, as real clients use it and misuse it.

mod common;

use common::Home;

#[test]
fn the_handshake_declares_what_clients_look_for() {
    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("hub\nset-param name=tt-size value=20\nset-param name=initial-time value=60\ninit\nstop\nping");
    let text = engine.until("pong");
    assert!(
        text.starts_with("id name=Damka version=") && text.ends_with("wait\nready\npong\n"),
        "{text}"
    );
    for name in "variant notation threads hash ponder lines move-overhead book book-ply endgame-dir bb-size skill".split(' ') {
        assert!(text.contains(&format!("param name={name} value=")), "{name}");
    }
}

#[test]
fn odd_clocks_all_get_a_move() {
    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("set-param name=variant value=english\nset-param name=book value=false\npos pos=Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=09-13 22-17");
    for level in [
        "time=-1.5 inc=2",
        "time=1 inc=-0.1",
        "time=-2 inc=2",
        "move-time=1e-05",
        "time=0,500",
        "time=1e300\nlevel depth=2",
        "nodes=0",
    ] {
        engine.send(format!("level {level}\ngo think"));
        let text = engine.until("done");
        assert!(text.contains("done move=13x22x17") && !text.contains("error"), "{level}: {text}");
    }
}

#[test]
fn a_go_that_cannot_search_still_gets_its_done() {
    let home = Home::new();
    let mut engine = home.start("hub");
    let long = format!("pos start moves={}", "22-18 ".repeat(20_000));
    for (pos, cause) in [
        ("pos fen=\"B:W32:B\"", "over"),
        ("pos pos=Wxyz", "32 of"),
        ("pos start moves=10-14", "pydraughts"),
        (&long, "longer than"),
    ] {
        engine.send(format!("{pos}\ngo ponder"));
        let text = engine.until("done");
        assert!(
            text.starts_with("error") && text.contains(cause) && text.ends_with("done move=0-0\n"),
            "{text}"
        );
    }
}

#[test]
fn rubbish_leaves_the_engine_usable() {
    let home = Home::new();
    let mut engine = home.start("hub --notation algebraic");
    engine.send(b"\xff\xfe\x00 = \"\nset-param\nlevel depth=deep\nset-param name=hash value=99999999999\nset-param name=threads value=-4");
    engine.send("x".repeat(300_000));
    engine.send("pos fen=\"W:Wb6:Bc7,g5\"\nlevel depth=3\ngo think");
    let text = engine.until("done");
    assert!(
        text.matches("error message").count() == 4
            && text.contains("score=99.99")
            && text.ends_with("done move=b6xh4xc7xg5\n"),
        "{text}"
    );
}

#[test]
fn pondering_holds_its_answer_until_the_hit() {
    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("pos fen=W:Wb6:Bc7,g5\nlevel time=1\ngo ponder");
    engine.until("info depth=5");
    engine.send("ping");
    assert!(!engine.until("pong").contains("done"));
    engine.send("ponder-hit");
    engine.until("done");
}

#[test]
fn every_go_gets_one_done_and_the_end_of_input_ends_the_search() {
    let home = Home::new();
    let mut engine = home.start("hub");
    engine.send("set-param name=threads value=2\nlevel infinite\ngo analyze");
    engine.until("info");
    engine.send("stop\nstop");
    engine.until("done");
    engine.send("go analyze\ngo ponder\ngo analyze");
    engine.until("done");
    engine.until("done");
    let (status, rest) = engine.finish();
    assert_eq!((status, rest.matches("done move=").count()), (0, 1));
}

#[test]
fn book_and_table_parameters_take_effect() {
    let home = Home::new();
    home.text("endgame build --pieces 2 --dir 'my tables'");
    let mut engine = home.start("hub");
    let mut answer = |lines: &str| {
        engine.send(format!("{lines}\nlevel depth=1\ngo think"));
        engine.until("done")
    };
    assert!(answer("pos start").contains("depth=0"));
    assert!(!answer("set-param name=book-ply value=0").contains("depth=0"));
    assert!(
        answer("set-param name=endgame-dir value=my tables\npos fen=W:Wh4:Bb8")
            .contains("score=99.87")
    );
    assert!(!answer("set-param name=bb-size value=0").contains("score=99"));
    home.write("my tables/russian/1m0k-1m0k.dtm", "rubbish");
    let text = answer("set-param name=bb-size value=6");
    assert!(text.contains("1m0k-1m0k.dtm") && text.contains("done move=20-16"), "{text}");
}
