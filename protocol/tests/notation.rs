//! Lines, and the three ways to write moves.

use damka_board::Game;
use damka_board::Variant::{self, English, Russian};
use damka_protocol::{Message, Notation};
use damka_words::Code;

fn message(line: &str) -> Message {
    Message::parse(line).unwrap()
}

/// Up to 80 plies, each chosen by a fixed rule.
fn some_game(variant: Variant) -> Game {
    let mut game = Game::new(variant);
    for ply in 0..80 {
        let moves = game.legal_moves();
        if moves.is_empty() {
            break;
        }
        game.play(moves[ply % moves.len()]).unwrap();
    }
    game
}

#[test]
fn values_are_read_with_or_without_quotes() {
    let set_param = message("set-param name=endgame-dir value=/my tables/a=b\r");
    assert_eq!(set_param.get("name"), Some("endgame-dir"));
    assert_eq!(set_param.get("value"), Some("/my tables/a=b"));

    let level = message("level  time = 180,000 inc= infinite=\"a b\" move-time=1e-05 flag");
    assert_eq!(level.number("time"), Some(180.0));
    assert_eq!(level.number("inc"), None);
    assert_eq!(level.number("move-time"), Some(1e-5));
    assert!(level.has("flag"));
    assert_eq!(Message::parse(" \t"), None);
}

#[test]
fn no_value_can_end_its_line_or_trip_a_client() {
    let id = Message::new("id").with("name", "a=\"b\"\n\tquit");
    assert_eq!(id.to_string(), "id name=\"a:'b'  quit\"");
}

#[test]
fn pydraughts_numbers_its_own_way() {
    let first = Game::new(Russian).position().parse_move(Russian, "c3-d4").unwrap();
    assert_eq!(Notation::Standard.move_text(Russian, first), "22-18");
    assert_eq!(Notation::Pydraughts.move_text(Russian, first), "10-14");
    assert_eq!(Notation::Algebraic.move_text(Russian, first), "c3-d4");

    let pos = message("pos pos=WBeeeeeeeeeeeeebeeeweeeeeeeeeeeeW");
    let english = Notation::Pydraughts.read_game(English, &pos).unwrap();
    assert_eq!(english.fen(), "B:W18,K32:BK1,14");
    assert_eq!(Notation::Pydraughts.move_text(English, english.legal_moves()[0]), "14x23x18");
}

#[test]
fn a_history_in_another_notation_is_named_and_not_guessed() {
    let pos = message("pos start moves=\"10-14\"");
    let error = Notation::Standard.read_game(Russian, &pos).unwrap_err();
    assert!(error.to_string().contains("fit the pydraughts notation"));
    assert_eq!(error.code(), Code::OtherNotationFits);
    assert!(error.to_string().starts_with("ply 1: 10-14 is illegal"), "{error}");
}

#[test]
fn errors_name_moves_in_the_clients_notation() {
    for (line, expected) in [
        ("pos", "pos needs pos, fen, start or moves"),
        ("pos pos=Wxyz", "'Wxyz' is not W or B and then 32 of w, b, W, B and e"),
        ("pos fen=W:Wh4:Bb8 moves=1-2", "ply 1: 1-2 is illegal; the legal moves are 20-16"),
        (
            "pos fen=B:Wh4:B moves=1-2",
            "ply 1: 1-2 is illegal; the game is over and there is no legal move",
        ),
        ("pos fen=W:WKc3,Kc5:Bh2 moves=cd4", "ply 1: cd4 is ambiguous; it could be 14-18 or 22-18"),
    ] {
        let error = Notation::Standard.read_game(Russian, &message(line)).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
    assert_eq!("Algebraic".parse(), Ok(Notation::Algebraic));
    assert_eq!("chess".parse::<Notation>().unwrap_err().code(), Code::UnknownNotation);
}

#[test]
fn every_game_survives_its_message() {
    for &variant in Variant::ALL {
        let game = some_game(variant);
        for notation in Notation::ALL {
            let sent = message(&notation.game_message(&game).to_string());
            assert_eq!(notation.read_game(variant, &sent).as_ref(), Ok(&game));
        }
    }
}
