//! The search against what the endgame tables know.

mod common;

use std::sync::Arc;

use common::{engine_with_hash, russian};
use damka_board::{Color, Game, Status, Variant};
use damka_endgame::{Build, Outcome, Selection, Tables, Verdict};
use damka_engine::{Engine, Limits, Score};

/// Russian tables in a folder that lasts as long as the first result.
fn tables(pieces: u32) -> (tempfile::TempDir, Arc<Tables>) {
    let folder = tempfile::tempdir().unwrap();
    damka_endgame::build(folder.path(), Variant::Russian, pieces, &|_| {}).unwrap();
    let tables = Arc::new(Tables::open(folder.path(), Variant::Russian));
    (folder, tables)
}

fn score(engine: &mut Engine, game: &Game, limits: Limits) -> Score {
    engine.search(game, &limits).lines[0].score
}

#[test]
fn distances_are_those_of_the_tables() {
    let (_folder, tables) = tables(3);
    let mut engine = engine_with_hash(4);
    for fen in ["W:Wh4:Bb8", "W:Wc3,e3:Bh8", "B:Wc3,e3:Bd8", "W:WKa1:Bb8,h6", "W:Wa3,Kd4:Bf8"] {
        let game = russian(fen);
        let expected = match tables.verdict(game.position()).unwrap() {
            Verdict::Win(plies) => Some(i32::from(plies)),
            Verdict::Loss(plies) => Some(-i32::from(plies)),
            Verdict::Draw => None,
        };
        let found = score(&mut engine, &game, Limits::nodes(2_000_000));
        assert_eq!(found.plies_to_win(), expected, "{fen}");
    }
}

#[test]
fn three_kings_on_the_long_diagonal_catch_a_perfect_lone_king() {
    let (_folder, tables) = tables(4);
    let mut engine = engine_with_hash(16);
    let mut game = russian("W:WKa1,Kc1,Ke1:BKb8");
    while game.status() == Status::Playing {
        let mv = match game.position().turn() {
            Color::White => engine.search(&game, &Limits::nodes(1_500_000)).best().unwrap(),
            Color::Black => tables.advise(&game).unwrap().moves[0].mv,
        };
        game.play(mv).unwrap();
    }
    assert_eq!(game.status(), Status::Won(Color::White));
}

#[test]
fn outcomes_alone_are_enough_to_win_and_to_hold() {
    let (_folder, truth) = tables(4);
    let folder = tempfile::tempdir().unwrap();
    let selection = Selection::up_to(Variant::Russian, 4).unwrap().without_distances();
    Build::new(folder.path(), selection).run(None, &|_| {}).unwrap();
    let mut engine = engine_with_hash(4);
    let bare = || Tables::open(folder.path(), Variant::Russian);
    let endings = [
        (bare(), "W:Wg7:Bb8,f8"),
        (bare(), "W:Wa1,c1,Kc3:Bh6"),
        (bare(), "W:WKa1:BKb8,Kh6,Ka3"),
        (bare().with_small_distances(), "W:WKa1,Kc1,Ke1:BKb8"),
    ];

    for (tables, fen) in endings {
        engine.set_tables(Some(Arc::new(tables)));
        let mut game = russian(fen);
        let outcome = truth.outcome(game.position()).unwrap();
        while game.status() == Status::Playing {
            let mv = if game.position().turn() == Color::White {
                let report = engine.search(&game, &Limits::nodes(100_000));
                let score = report.lines[0].score;
                assert!(score.is_decisive() || score.hundredths() == 0, "{fen}: {score}");
                report.best().unwrap()
            } else {
                truth.advise(&game).unwrap().moves[0].mv
            };
            game.play(mv).unwrap();
        }
        assert_ne!(game.status(), Status::Won(Color::Black), "{fen}");
        assert_eq!(game.status() == Status::Won(Color::White), outcome == Outcome::Win, "{fen}");
    }
}

#[test]
fn the_search_sees_into_the_tables() {
    let (_folder, tables) = tables(3);
    let mut engine = engine_with_hash(1);
    engine.set_tables(Some(tables));
    let score = score(&mut engine, &russian("W:Wc3,e3:Bd4,h8"), Limits::depth(1));
    assert!(score.is_decisive() && score.men() > 0.0, "{score}");
}

#[test]
fn the_search_heeds_the_move_limits() {
    let mut engine = engine_with_hash(1);
    let mut game = russian("W:Wa7,Kd8:BKg1");
    assert!(score(&mut engine, &game, Limits::depth(12)).plies_to_win().is_some());
    game.play_text("d8-h4 g1-h2 h4-g5 h2-g1 g5-f6 g1-h2 f6-d8 h2-g1").unwrap();
    assert_eq!(score(&mut engine, &game, Limits::depth(12)).hundredths(), 0);
}

#[test]
fn without_distances_a_limit_still_draws_and_no_king_is_given_away() {
    let folder = tempfile::tempdir().unwrap();
    let selection = Selection::up_to(Variant::Russian, 4).unwrap().without_distances();
    Build::new(folder.path(), selection).run(None, &|_| {}).unwrap();
    let mut engine = engine_with_hash(4);
    engine.set_tables(Some(Arc::new(Tables::open(folder.path(), Variant::Russian))));
    let mut game = russian("W:WKa1,Ke1,Kg3:BKf8");
    let moves = "a1-d4 f8-a3 g3-c7 a3-f8 e1-g3 f8-b4 c7-b8 b4-e7 g3-h2 e7-h4 h2-d6 h4-g5 d6-h2 \
                 g5-d8 h2-e5 d8-h4 e5-g7 h4-d8 d4-b2 d8-g5 b2-c3 g5-e7 c3-a5 e7-c5 a5-c3 c5-e3 \
                 c3-f6 e3-h6 g7-f8";
    game.play_text(moves).unwrap();
    let report = engine.search(&game, &Limits::depth(12));
    assert_eq!(report.lines[0].score.hundredths(), 0);
    let after = game.position().after(report.best().unwrap());
    assert!(!after.legal_moves(Variant::Russian)[0].is_capture());
}
