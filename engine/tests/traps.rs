//! An ambitious side sets traps, and only with sound moves.

mod common;

use common::{engine_with_hash, russian};
use damka_board::Game;
use damka_engine::Limits;

/// Level positions with several drawing moves, of which one makes the natural reply lose.
const TRAPS: [&str; 8] = [
    "B:Wg1,d2,a3,e3,h4:Bd6,f6,h6,c7,f8",
    "W:Wc1,g1,b2,d2,h2,a3,g3,h4:Bf4,e5,d6,f6,c7,g7,d8,f8",
    "B:We1,g1,h2,a3,c3,d4:Bh4,g5,b6,e7,d8,f8",
    "W:Wg1,d2,h2,a3,e3,b4,f4,h4:Bc5,d6,f6,h6,c7,g7,b8,d8",
    "W:We1,a3,c3,e3,g3,b4:Bc5,e5,d6,h6,a7,c7",
    "W:We1,g1,d2,c3,d4,f4,h4:Ba3,a5,h6,e7,g7,b8,f8",
    "W:Wd2,f2,e3,b4:Bd6,h6,c7,b8",
    "W:We1,d2,c3,e3,f4,h4:Ba5,c5,d6,f6,h6,a7",
];
const NODES: u64 = 50_000;

/// Plays an ambitious side's move, and gives the score that it reports.
fn play_ambitiously(game: &mut Game, params: &str) -> i32 {
    let mut engine = engine_with_hash(1);
    engine.tuning.params = params.parse().unwrap();
    engine.set_ambitious_side(Some(game.position().turn()));
    let report = engine.search(game, &Limits::nodes(NODES));
    game.play(report.best().unwrap()).unwrap();
    report.lines[0].score.hundredths()
}

fn analysed_score(game: &Game) -> i32 {
    engine_with_hash(1).search(game, &Limits::nodes(NODES)).lines[0].score.hundredths()
}

#[test]
fn a_short_sighted_opponent_goes_wrong_more_often_against_traps() {
    let mistakes = |params| {
        let is_mistake = |fen: &&str| {
            let mut game = russian(fen);
            play_ambitiously(&mut game, params);
            let reply = engine_with_hash(1).search(&game, &Limits::depth(4)).best().unwrap();
            game.play(reply).unwrap();
            analysed_score(&game) > 50
        };
        TRAPS.into_iter().filter(is_mistake).count()
    };
    assert!(mistakes("default") >= mistakes("most_trap_bonus=0") + TRAPS.len() / 2);
}

#[test]
fn a_trap_risks_nothing_and_adds_nothing_to_the_score() {
    for fen in TRAPS {
        let mut game = russian(fen);
        let reported = play_ambitiously(&mut game, "default");
        assert!(reported.abs() < 8, "{fen}: {reported}");
        let for_opponent = analysed_score(&game);
        assert!(for_opponent < 10, "{fen}: {for_opponent}");
    }
}
