//! Positions and moves as people type them.

use damka_board::Variant::Russian;
use damka_board::{Game, Position};

#[test]
fn every_spelling_of_a_fen_gives_the_same_position() {
    let clean = Position::from_fen(Russian, "W:Wa1,c1,Ke3:Bb8,d8").unwrap();
    for typed in [
        "w:wA1,C1,kE3:bB8,D8",
        " W : W a1, c1, K e3 : B b8, d8 . ",
        "[FEN \"W:Wa1,c1,Ke3:Bb8,d8.\"]",
        "W:Bb8,d8:Wa1,c1,Ke3",
        "W:W29-30,K23:B1–2",
        "W:Wa1,c1,Ke3:Bb8,d8:H0:F1",
        "?:Wа1,с1,Ке3:Вb8,d8",
        "\u{feff}W:Wa1,c1,Ke3:Bb8,d8\r\n",
    ] {
        assert_eq!(Position::from_fen(Russian, typed), Ok(clean), "{typed}");
    }
}

#[test]
fn a_stray_turn_before_a_whole_fen_is_passed_over() {
    let read = |fen| Position::from_fen(Russian, fen).unwrap();
    assert_eq!(read("W:B:W21-32:B1-12"), read("B:W21-32:B1-12"));
    assert_eq!(read("W:W:W21-32:B1-12"), Position::start(Russian));
    assert_eq!(read("W:B:W21:H0:F1"), read("W:W21:B"));
}

#[test]
fn a_lone_end_square_must_fit_one_move() {
    let start = Position::start(Russian);
    assert_eq!(start.parse_move(Russian, "h4"), start.parse_move(Russian, "g3-h4"));
    for (text, cause) in [("d4", "ambiguous"), ("a5", "illegal"), ("20", "not a move")] {
        let error = start.parse_move(Russian, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_fen_is_refused_by_name() {
    for (fen, cause) in [
        ("W:Wb3:Bf6", "b3 is a light square"),
        ("W:Wc3:Bc3", "c3 (22) is used twice"),
        ("W:Wb8:Bf6", "b8 (1) stands on its crowning rank"),
        ("W:W20-32:B1", "White has 13 pieces"),
        ("W:W33:B1", "'33' is not a square"),
        ("W:Wc3", "Black's pieces are missing"),
        ("", "no side to move"),
        (&"W".repeat(5000), "longer than 4096"),
    ] {
        let error = Position::from_fen(Russian, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_spelling_of_a_move_list_gives_the_same_game() {
    let play = |text| {
        let mut game = Game::new(Russian);
        game.play_text(text).map(|()| game.fen())
    };
    let clean = play("c3-d4 f6-e5 d4:f6").unwrap();
    for typed in [
        "1. cd4 fe5 2. d:f6",
        "1.C3-D4 F6-E5 2.D4xF6 *",
        "с3—d4, f6–е5, d4хf6!",
        "22-18 11-15 18x11",
        "1 22-18 11 - 15 2 18x11 0.5-0.5",
        "1 c3-d4 f6-e5 2 d4:f6 1:0",
        "1) c3-d4\u{200b} f6-e5 \u{2060} 2) d4:f6",
        "1. c3-d4 [weak] f6-e5 (1... b6-a5 {:-)} [2. b2-c3]) 2. d4:f6",
        "1. c3-d4= f6-e5!+- 2. d4:f6 ± X.",
        "1. сЗ-d4 fe5 2. f6 ×.",
        "c3d4\nf6 - e5\td4-f6",
    ] {
        assert_eq!(play(typed), Ok(clean.clone()), "{typed}");
    }
}

#[test]
fn a_bad_move_lists_the_choices_and_changes_nothing() {
    let mut game = Game::new(Russian);
    let error = game.play_text("c3-d4 f6-e5 a3-b4").unwrap_err().to_string();
    assert_eq!(error, "ply 3: a3-b4 is illegal; the legal moves are d4:f6");
    assert!(game.moves().is_empty());
    let two_ways = Position::from_fen(Russian, "W:Wc3:Bb4,d4,b6,f6,d6").unwrap();
    let error = two_ways.parse_move(Russian, "c3:g7").unwrap_err().to_string();
    assert!(
        error.contains("ambiguous")
            && error.contains("c3:e5:g7")
            && error.contains("c3:a5:c7:e5:g7"),
        "{error}"
    );
}

#[test]
fn a_move_of_another_position_is_refused_in_the_variants_notation() {
    let english = damka_board::Variant::English;
    let capture = Position::from_fen(english, "B:W18:B14").unwrap().legal_moves(english)[0];
    let error = Position::start(english).try_after(english, capture).unwrap_err().to_string();
    assert!(error.starts_with("14x23 is illegal; the legal moves are 9-13, "), "{error}");
}

#[test]
fn a_number_after_a_fen_never_becomes_a_piece() {
    for fen in ["W:Wb4:Bf8 12", "W:Wb4:Bf8,12", "W:Wb4:B 12", "W:W17:B3 12", "W:W17,18:B3,4. 12"] {
        let error = Position::from_fen(Russian, fen).unwrap_err().to_string();
        assert!(error.starts_with("'12' is not written as"), "{fen}: {error}");
    }
    assert!(Position::from_fen(Russian, "W:W17:B3,1-1").is_err());
    let clean = Position::from_fen(Russian, "W:W17,18:B3,4");
    for spaced in ["W:W17 18:B3 4", "W:Wb4 d4:Bf8 h8", "W:W17, 18:B3 , 4"] {
        assert_eq!(Position::from_fen(Russian, spaced), clean, "{spaced}");
    }
}

#[test]
fn a_list_of_moves_hides_no_mistake() {
    for list in ["22 18 11-15", "c3-d4 2", "[c3-d4, f6-g5]", "c3-d4 (f6-g5", "c3-d4 {f6-g5"] {
        assert!(Game::new(Russian).play_text(list).is_err(), "{list}");
    }
}
