//! Ballots that place men freely, or pass a turn.

use damka_board::Variant::{self, Brazilian, English, Russian};
use damka_board::{Error, Game, Position};

fn play(variant: Variant, moves: &str) -> Result<Game, Error> {
    let mut game = Game::new(variant);
    game.play_text(moves).map(|()| game)
}

fn position(fen: &str) -> Position {
    Position::from_fen(Russian, fen).unwrap()
}

#[test]
fn a_ballot_is_the_games_set_up() {
    for (moves, start, plies) in [
        ("g3-f4 ---", "W:Wa1-e3,f4:Bb6-h8", 0),
        ("g3-f4 —", "W:Wa1-e3,f4:Bb6-h8", 0),
        ("1. ----- a7-c5 2. g3-h4", "W:Wa1-g3:Bc5,b6-h6,c7-h8", 1),
        ("c3-e5 h6-a5", "W:Wa1-a3,e3,g3,e5:Ba5,b6-f6,a7-h8", 0),
        ("1. b2-a5 g7-e5 2. c3-d4 *", "W:Wa1-g1,d2-g3,a5:Be5,b6-e7,b8-h8", 1),
        ("g3-h4 a7-g5", "W:Wa1-e3,h4:Bg5,b6-h6,c7-h8", 0),
        ("g3-h6 h6-a5", "W:Wa1-e3,h6:Ba5,b6-f6,a7-h8", 0),
        ("a1-a5 f6-g5", "B:Wc1-g3,a5:Bb6-h8", 1),
    ] {
        for variant in [Russian, Brazilian] {
            let game = play(variant, moves).expect(moves);
            assert_eq!(game.positions()[0], position(start), "{moves}");
            assert_eq!(game.moves().len(), plies, "{moves}");
        }
    }
}

#[test]
fn any_other_illegal_move_is_an_error() {
    for (moves, fault) in [
        ("c3-e5", "ply 1: c3-e5 is illegal"),
        ("c3-e5 f6-g5", "ply 1: c3-e5 is illegal"),
        ("c3-d4 f6-b4", "ply 2: f6-b4 is illegal"),
        ("e1-e5 h6-a5", "ply 1: e1-e5 is illegal"),
        ("c3-e5 a7-e5", "ply 1: c3-e5 is illegal"),
        ("c3-e5 h6-a5 a1-d4", "ply 3: a1-d4 is illegal"),
        ("c3-d4 f6-g5 g3-f4 ---", "ply 4: a turn can be passed only"),
    ] {
        let error = play(Russian, moves).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{moves}: {error}");
    }
    assert!(play(English, "11-15 ---").is_err());
}

#[test]
fn dashes_before_a_reply_only_hold_a_place() {
    let mut game = Game::from_fen(Russian, "B:Wc3:Bf6").unwrap();
    game.play_text("1. --- f6-g5").unwrap();
    assert_eq!(game.fen(), "W:Wc3:Bg5");
    assert_eq!(play(Russian, "1. c3-d4 1. --- f6-g5"), play(Russian, "c3-d4 f6-g5"));
    assert_eq!(play(Russian, "e3-d4 --- dc5"), play(Russian, "e3-d4 --- d4-c5"));
}
