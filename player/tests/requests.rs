//! What a player answers.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use common::{MAN_AGAINST_MAN, named_move, options, player, russian, start, tables};
use damka_player::{
    BookChoice, Chances, Clock, Game, Limits, Options, Request, Status, Variant, Verdict,
};
use damka_words::error;
use serde_json::json;

#[test]
fn play_takes_the_book_and_analysis_does_not() {
    let mut player = player(options());
    let played = player.play(&start(), Limits::depth(3)).unwrap();
    assert!(played.from_book && played.nodes == 0);
    assert_eq!(serde_json::to_value(&played).unwrap()["from_book"], true);
    let analysed = player.analyze(&start(), Limits::depth(3)).unwrap();
    assert!(!analysed.from_book && analysed.depth == 3);
}

#[test]
fn the_seed_decides_the_book_move() {
    let first_move = |seed: u64| {
        player(options().with_seed(seed)).play(&start(), Limits::depth(1)).unwrap().best()
    };
    assert_eq!(first_move(5), first_move(5));
    assert!((1..20).map(first_move).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn the_book_ends_where_the_options_say() {
    let mut game = start();
    game.play_text("c3-d4 f6-g5").unwrap();
    let uses_book = |options| player(options).play(&game, Limits::depth(1)).unwrap().from_book;
    assert!(
        uses_book(Options { book_plies: 3, ..options() }) && uses_book(options().with_skill(3))
    );
    assert!(!uses_book(Options { book_plies: 2, ..options() }));
    assert!(!uses_book(options().with_skill(2)));
    assert!(!uses_book(options().with_book(BookChoice::Off)));
    assert!(!uses_book(options().with_book(damka_player::Book::new(Variant::Russian))));
    assert!(uses_book(options().with_book(damka_player::Book::new(Variant::Pool))));
}

#[test]
fn only_the_moves_asked_for_are_considered() {
    let game = start();
    let wanted = ["g3-h4", "a3-b4", "g3-h4"].map(|text| named_move(&game, text));
    let request = Request::new(Limits::depth(6)).only(wanted);
    let analysis = player(options().with_lines(7)).analyze(&game, request).unwrap();
    let first_moves: Vec<_> = analysis.lines.iter().map(|line| line.pv[0]).collect();
    assert_eq!(first_moves.len(), 2);
    assert_eq!(HashSet::from_iter(first_moves), HashSet::from(wanted));

    for mv in game.legal_moves() {
        let request = Request::new(Limits::depth(1)).only([mv]);
        assert_eq!(player(options()).play(&game, request).unwrap().best(), Some(mv));
    }
}

#[test]
fn moves_that_cannot_be_considered_are_refused() {
    let mut player = player(options());
    let none = Request::new(Limits::depth(1)).only([]);
    assert_eq!(player.analyze(&start(), none), Err(error!(NoMovesToConsider)));
    let foreign = named_move(&russian(MAN_AGAINST_MAN), "h4-g5");
    let error = player.play(&start(), Request::new(Limits::depth(1)).only([foreign])).unwrap_err();
    assert!(error.to_string().starts_with("h4-g5 is illegal; the legal moves are"), "{error}");
}

#[test]
fn the_tables_rate_the_moves_asked_for_within_the_move_limits() {
    let (_folder, tables) = tables(3);
    let mut player = player(options().with_tables(tables).with_lines(20));
    let mut game = russian("W:Wa7,Kd8:BKg1");
    let all = player.analyze(&game, Limits::depth(1)).unwrap();
    let drawing = all.lines.iter().find(|line| line.chances == Chances::DRAW).unwrap();
    let request = Request::new(Limits::depth(1)).only([drawing.pv[0]]);
    let narrowed = player.analyze(&game, request).unwrap();
    assert_eq!(narrowed.lines, std::slice::from_ref(drawing));
    assert!(matches!(narrowed.tables.unwrap().verdict, Verdict::Win(_)));

    // Two plies before the limit, every move that the tables call a win comes too late.
    game.play_text("d8-h4 g1-h2 h4-g5 h2-g1 g5-f6 g1-h2 f6-d8 h2-g1").unwrap();
    for mv in game.legal_moves().into_iter().filter(|mv| !mv.crowns()) {
        let analysis = player.analyze(&game, Request::new(Limits::depth(1)).only([mv])).unwrap();
        assert!(analysis.lines[0].score.men() <= 0.0, "{mv:?}");
    }
}

#[test]
fn a_drawn_game_is_analysed_only_on_request_but_always_played() {
    let mut game = russian("W:WKc1:BKb8");
    game.play_text("c1-a3 b8-a7 a3-c1 a7-b8 c1-a3 b8-a7 a3-c1 a7-b8").unwrap();
    assert!(matches!(game.status(), Status::Drawn(_)));
    let mut player = player(options());
    let limits = Limits::depth(2);
    assert_eq!(player.analyze(&game, limits).unwrap().best(), None);
    assert!(player.analyze(&game, Request::new(limits).even_if_drawn()).unwrap().best().is_some());
    assert!(player.play(&game, limits).unwrap().best().is_some());
    for won in ["B:Wc3:B", "B:W:B1", "W:Wh2:Bg3,f4"] {
        assert_eq!(player.play(&russian(won), limits).unwrap().lines, [], "{won}");
    }
}

#[test]
fn play_spends_no_time_on_a_lone_move() {
    let mut game = start();
    game.play_text("c3-d4 f6-e5").unwrap();
    let hour = Duration::from_secs(3600);
    let mut player = player(options().with_book(BookChoice::Off));
    for limits in [Limits::move_time(hour), Limits::clock(Clock::new(hour, hour))] {
        assert_eq!(player.play(&game, limits.with_depth(9)).unwrap().depth, 5);
    }
    assert_eq!(player.analyze(&game, Limits::move_time(hour).with_depth(9)).unwrap().depth, 9);

    let one_of_seven = [named_move(&start(), "a3-b4")];
    let request = Request::new(Limits::move_time(hour).with_depth(9)).only(one_of_seven);
    assert_eq!(player.play(&start(), request).unwrap().depth, 9);
}

#[test]
fn the_overhead_comes_off_the_clock() {
    let hour = Duration::from_secs(3600);
    let limits = Limits::clock(Clock::new(hour, Duration::ZERO)).with_depth(6);
    let depth_with = |move_overhead| {
        player(Options { move_overhead, ..options() }).analyze(&start(), limits).unwrap().depth
    };
    assert_eq!([Duration::ZERO, hour].map(depth_with), [6, 1]);
}

#[test]
fn an_analysis_serialises_to_the_released_fields() {
    let (_folder, tables) = tables(2);
    let game = Game::from_fen(Variant::English, "B:W18:B14").unwrap();
    let mut analysis =
        player(options().with_tables(tables)).analyze(&game, Limits::depth(1)).unwrap();
    analysis.elapsed = Duration::from_millis(250);
    let expected = json!({
        "fen": "B:W18:B14",
        "status": "playing",
        "reason": null,
        "best": "14x23",
        "depth": 1,
        "nodes": 1,
        "seconds": 0.25,
        "lines": [{
            "score": 99.99,
            "plies_to_win": 1,
            "proven": true,
            "pv": ["14x23"],
            "chances": { "win": 1.0, "draw": 0.0, "loss": 0.0 },
        }],
        "tables": { "result": "win", "plies": 1, "spoiled": false, "proven": true },
    });
    assert_eq!(serde_json::to_string(&analysis).unwrap(), expected.to_string());
}
