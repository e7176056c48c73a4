//! Lines, and the three ways to write moves.

use damka_board::Game;
use damka_board::Variant::{self, English, Russian};
use damka_protocol::{Message, Notation};

fn game(notation: Notation, variant: Variant, line: &str) -> Result<Game, String> {
    notation.parse_game(variant, &Message::parse(line).unwrap())
}

#[test]
fn values_are_read_with_or_without_quotes() {
    let message = Message::parse("set-param name=endgame-dir value=/my tables/a=b\r").unwrap();
    assert_eq!(
        (message.get("name"), message.get("value")),
        (Some("endgame-dir"), Some("/my tables/a=b"))
    );
    let message =
        Message::parse("level  time = 180,000 inc= infinite=\"a b\" move-time=1e-05 flag").unwrap();
    assert_eq!(
        (message.number("time"), message.number("inc"), message.number("move-time")),
        (Some(180.0), None, Some(1e-5))
    );
    assert!(message.has("flag") && Message::parse(" \t").is_none());
}

#[test]
fn no_value_can_end_its_line_or_trip_a_client() {
    assert_eq!(
        Message::new("id").with("name", "a=\"b\"\n\tquit").to_string(),
        "id name=\"a:'b'  quit\""
    );
}

#[test]
fn pydraughts_numbers_its_own_way() {
    let first = Game::new(Russian).position().parse_move(Russian, "c3-d4").unwrap();
    assert_eq!(
        Notation::ALL.iter().map(|it| it.move_text(Russian, first)).collect::<Vec<_>>(),
        ["22-18", "10-14", "c3-d4"]
    );
    let english =
        game(Notation::Pydraughts, English, "pos pos=WBeeeeeeeeeeeeebeeeweeeeeeeeeeeeW").unwrap();
    assert_eq!(english.fen(), "B:W18,K32:BK1,14");
    assert_eq!(Notation::Pydraughts.move_text(English, english.legal_moves()[0]), "14x23x18");
}

#[test]
fn a_history_in_another_notation_is_named_and_not_guessed() {
    assert!(
        game(Notation::Standard, Russian, "pos start moves=\"10-14\"")
            .unwrap_err()
            .contains("fit the pydraughts notation")
    );
}

#[test]
fn every_game_survives_its_message() {
    for (&variant, &notation) in
        Variant::ALL.iter().flat_map(|variant| Notation::ALL.iter().map(move |it| (variant, it)))
    {
        let mut played = Game::new(variant);
        while let Some(&mv) = played
            .legal_moves()
            .iter()
            .cycle()
            .nth(played.moves().len())
            .filter(|_| played.moves().len() < 80)
        {
            played.play(mv).unwrap();
        }
        assert_eq!(
            game(notation, variant, &notation.game_message(&played).to_string()),
            Ok(played)
        );
    }
}
