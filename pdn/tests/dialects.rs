//! Games as people and other programs write them, and what is left of a faulty one.

mod common;

use common::{moves, only_game, read, read_as, sound};
use damka_board::{Color, Position, Status, Variant};
use damka_pdn::{Fault, Item};

#[test]
fn names_and_result_stay_with_the_moves_when_white_starts_in_pool() {
    let mut record = sound(
        r#"[White "A"] [Black "B"] [GameType "23,W,8,8,A0,0"] 1. g3-h4 b6-a5 2. h4-g5 f6xh4 0-2"#,
    );
    assert_eq!(
        record.to_string(),
        "[White \"A\"]\n[Black \"B\"]\n[GameType \"23,W,8,8,N2,0\"]\n\
         [FEN \"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12\"]\n\n\
         1. 24-20 9-13 2. 20-16 11x20 0-2\n"
    );
    record.set_result(Some(Color::Black));
    assert_eq!(record.result, "0-1");
}

#[test]
fn every_corner_and_first_mover_gives_the_same_opening() {
    let white_first = "1. 22-18 11-15 *";
    let black_first = "1. 11-15 22-18 *";
    for (details, written, converted) in [
        ("W,8,8,N2,0", "22-18 11-15", white_first),
        ("W,8,8,N1,0", "11-15 22-18", white_first),
        ("W,8,8,N1,0", "22-18 11-15", white_first),
        ("W,8,8,N0,0", "10-14 23-19", white_first),
        ("W,8,8,N3,0", "23-19 10-14", white_first),
        ("W,8,8,N2,1", "23-19 10-14", white_first),
        ("w, 8, 8, a0", "c3-d4 f6-e5", white_first),
        ("W,8,8,A0,0", "11-15 22-18", white_first),
        ("B,8,8,N1,0", "11-15 22-18", black_first),
        ("B,8,8,N2,0", "22-18 11-15", black_first),
        ("B,8,8,A0,0", "cd4 fe5", black_first),
        ("B,8,8,A1,1", "c3-d4 f6-e5", black_first),
        ("B,8,8,A3,0", "f6-e5 c3-d4", black_first),
    ] {
        let record = sound(&format!("[GameType \"23,{details}\"] 1. {written} *"));
        assert_eq!(moves(&record), converted, "{details}");
    }
    let russian = sound("[GameType \"25,B,8,8,A0,0\"] 1. c3-d4 *");
    assert!(russian.to_string().starts_with("[GameType \"25,B,8,8,A3,0\"]"));
    assert_eq!(moves(&russian), "1. f6-e5 *");
}

#[test]
fn a_fen_follows_the_tags_corner() {
    let record = sound("[GameType \"21,B,8,8,A0,0\"] [FEN \"B:Wh8:Ba1\"] 1. a1-b2 *");
    assert_eq!(record.start.fen(record.variant), "B:W29:B4");
    assert!(record.to_string().starts_with("[GameType \"21\"]"));
}

#[test]
fn a_tag_with_another_board_size_is_refused() {
    let error = only_game("[GameType \"25,W,10,8,A0,0\"] 1. c3-d4 *").unwrap_err();
    assert_eq!(error.fault, Fault::Unsupported);
}

#[test]
fn white_may_start_an_english_game() {
    let text = "1. 22-18 11-15 2. 18x11 8x15 *";
    for tags in ["", "[GameType \"23,W,8,8,N1,0\"]"] {
        let record = read_as(&format!("{tags} {text}"), Some(Variant::English)).remove(0).unwrap();
        assert_eq!(record.start.turn(), Color::White);
        assert!(record.to_string().starts_with("[GameType \"21,W,8,8,N2,0\"]"));
        assert_eq!(moves(&record), text);
    }
}

#[test]
fn a_bad_variation_leaves_the_main_line_and_its_own_text() {
    for (variation, fault, kept) in [
        ("2... g5-h4 3. b2-b4", Fault::Rules, "2... g5-h4 {3. b2-b4}"),
        (
            "2... g5-h4 3. b2=c3 {oh} (3. h2-g3)",
            Fault::Syntax,
            "2... g5-h4 {3. b2=c3 oh (3. h2-g3)}",
        ),
        ("2... g5-h4 (2... a1-b2) 3. b2-c3", Fault::Rules, "2... g5-h4 ({2... a1-b2}) 3. b2-c3"),
    ] {
        let game = |inner| format!("1. c3-d4 f6-g5 2. g3-f4 g7-f6 ({inner}) 3. b2-c3 1-0");
        let error = only_game(&format!("[White \"A\"] {}", game(variation))).unwrap_err();
        assert_eq!(error.fault, fault, "{error}");
        assert!(error.main_line_is_sound, "{error}");
        let partial = error.partial.unwrap();
        assert_eq!(partial.tag("White"), Some("A"));
        assert_eq!(moves(&sound(&partial.to_string())), game(kept));
    }
}

#[test]
fn a_game_is_usable_up_to_its_first_bad_move() {
    for bad in
        ["2. a1-b2 *", "2. oops b6-a5 *", "2. g3=f4 *", "(1... b6-a5", "} *", "(a1-b2) a1-b2"]
    {
        let error = only_game(&format!("[White \"A\"] 1. c3-d4 f6-g5 {bad}")).unwrap_err();
        assert!(!error.cause.to_string().contains("in a variation"), "{error}");
        assert!(!error.main_line_is_sound, "{error}");
        let partial = error.partial.expect(bad);
        assert_eq!(partial.plies(), 2, "{bad}");
        assert_eq!(partial.tag("White"), Some("A"));
    }
}

#[test]
fn a_typing_mistake_does_not_hide_the_next_untagged_game() {
    let games = read("1. c3-d4 oops *\n1. c3-b4 *");
    assert!(matches!(games[..], [Err(_), Ok(_)]), "{games:?}");
}

#[test]
fn the_result_settles_an_ambiguous_last_capture() {
    let game = "[GameType \"21\"] [FEN \"B:WK5:B6,10,11,17,18,19,25,26,27\"] 1. 6-9 5x32";
    for text in [format!("{game} 0-1"), format!("[Result \"0-2\"] {game} {{end}}")] {
        assert_eq!(sound(&text).game().status(), Status::Won(Color::White));
    }
    for result in ["*", "1-0", "1/2-1/2"] {
        let error = only_game(&format!("{game} {result}")).unwrap_err();
        assert!(error.cause.to_string().contains("ambiguous"), "{error}");
    }
}

#[test]
fn book_notation_is_read_and_its_words_are_kept() {
    for (book, clean) in [
        ("1. c3-d4 f6-g5 X", "1. c3-d4 f6-g5 {X} *"),
        ("1. c3-d4 f6-g5 ×.", "1. c3-d4 f6-g5 {×.} *"),
        ("1. c3-d4 f6-g5 x 0-2", "1. c3-d4 f6-g5 {x} 0-2"),
        ("1. c3-d4± f6-g5= 2. b2-сЗ+-", "1. c3-d4 {±} f6-g5 {=} 2. b2-c3 {+-} *"),
        ("1. сЗ - d4 fe5 2. d4 × f6", "1. c3-d4 f6-e5 2. d4:f6 *"),
        ("1. cd4 fg5 (или 1... ba5)", "1. c3-d4 f6-g5 ({или} 1... b6-a5) *"),
        (
            "1. cd4 fg5 (Или, за 1... ba5 и т. д.)",
            "1. c3-d4 f6-g5 ({Или, за} 1... b6-a5 {и т. д.}) *",
        ),
        ("1. h4 a5!", "1. g3-h4 b6-a5! *"),
    ] {
        assert_eq!(moves(&sound(book)), clean);
    }
    assert!(only_game("1. d4").unwrap_err().cause.to_string().contains("ambiguous"));
    assert_eq!(moves(&sound("[FEN \"W:Wb4:Bh8\"] 1. a5")), "1. b4-a5 *");
}

#[test]
fn an_unclosed_comment_does_not_swallow_the_next_game() {
    let first = "[White \"A\"]\n1. c3-d4 f6-e5 {oops *";
    for second in [
        "[White \"B\"]\n1. c3-b4 b6-a5 {fine} *",
        "[White \"B\"]\n1. c3-b4 b6-a5 *",
        "1. c3-b4 b6-a5 {fine} *",
    ] {
        let games = read(&format!("{first}\n{second}"));
        let [Err(error), Ok(next)] = &games[..] else { panic!("{games:?}") };
        assert_eq!(error.to_string(), "line 2, game 1: a comment is never closed");
        assert_eq!(error.text, first);
        assert_eq!(*next, sound(second));
    }
}

#[test]
fn a_closed_comment_may_quote_a_game() {
    let quoted = "compare\n[White \"B\"]\n1. c3-b4 *\n1. a3-b4 *";
    let record = sound(&format!("1. c3-d4 {{{quoted}}} f6-e5 {{fine}} *"));
    assert_eq!(record.items[1], Item::Comment(quoted.to_owned()));
}

#[test]
fn a_fen_needs_no_tag() {
    let start = Position::from_fen(Variant::Russian, "W:Wc3,a1:Bf6").unwrap();
    for text in [
        "W:Wc3,a1:Bf6\n1. c3-d4 f6-g5 *",
        "w:wc3,a1:bf6\n\nc3-d4 f6-g5",
        "'W:Wc3,a1:Bf6'\n1. c3-d4 f6-g5",
        "W:Wc3,a1:Bf6 White to move\n1. c3-d4 f6-g5",
        "W:Wc3,a1:Bf6\tа ну\n1. c3-d4 f6-g5",
        "W:W22,29:B11 1. c3-d4 f6-g5",
        "Position: W:Wc3,a1:Bf6 {easy}\n1. c3-d4 f6-g5",
        "[Event \"study\"]\nW:Wc3,a1:Bf6\n1. c3-d4 f6-g5",
    ] {
        let record = sound(text);
        assert_eq!(record.start, start, "{text}");
        assert_eq!(record.plies(), 2, "{text}");
    }
    assert_eq!(only_game("W:Wc3,a1:Bf6 (a study)\n1. c3-d4 f6-g5").unwrap().start, start);
    let games = read("W:Wc3:Bf6\n1. c3-d4\nB:Wc3:Bf6\nW:Wc4:Bf6");
    assert!(matches!(games[..], [Ok(_), Ok(_), Err(_)]), "{games:?}");
}

#[test]
fn moves_after_a_label_are_part_of_the_game() {
    for (first_line, label) in [
        ("Game: 1. c3-d4 f6-g5", "Game:"),
        ("Game 7: c3-d4 f6-g5", "Game 7:"),
        ("Соков - Рокитницкий 1.cd4 fg5", "Соков - Рокитницкий"),
    ] {
        let record = sound(&format!("{first_line}\n2. g3-f4 g7-f6 *"));
        assert_eq!(moves(&record), format!("{{{label}}} 1. c3-d4 f6-g5 2. g3-f4 g7-f6 *"));
    }
}

#[test]
fn titles_are_still_passed_over() {
    for title in ["W: Brown B: White 1947", "Round 1. 12-14 May", "Score: 12-8"] {
        assert_eq!(moves(&sound(&format!("{title}\n1. c3-d4 *"))), "1. c3-d4 *");
    }
    assert_eq!(moves(&sound("Opening 1. c3-d4\n\n[Event \"E\"] 1. c3-d4 *")), "1. c3-d4 *");
}

#[test]
fn letter_case_makes_no_difference() {
    for text in [
        "[Variant \"American\"] 1. c3-d4 f6-e5 2. d4xf6 g7xe5 3. b2-c3 h8-g7 4. e3-d4 b6-c5 \
         5. d4xf6 6. f6xh8 *",
        "/FEN \"W:Wc3:Bd4\"/ 1. c3 x e5 *",
        "[FEN \"B:WK14:BK1\"] *",
    ] {
        assert_eq!(sound(&text.to_uppercase()).games(), sound(text).games());
        assert_eq!(sound(&text.to_lowercase()).games(), sound(text).games());
    }
}

#[test]
fn a_square_in_a_sentence_is_no_move() {
    let record = sound("1. cd4 fg5 (1... ba5 и белые занимают c5) *");
    assert_eq!(moves(&record), "1. c3-d4 f6-g5 (1... b6-a5 {и белые занимают c5}) *");
    let record = sound("1. cd4 fg5 (если 1... ba5, то 2. c5 с угрозой на g5) *");
    assert!(moves(&record).contains("{то} 2. d4-c5 {с угрозой на g5}"), "{}", moves(&record));
}

#[test]
fn a_second_alternative_in_one_variation_is_not_taken_for_a_reply() {
    let error = only_game("1. c3-d4 f6-g5 (или 1... ba5, или 1... dc5) 2. b2-c3 *").unwrap_err();
    assert!(error.cause.to_string().contains("'1... dc5' does not follow"), "{error}");
    assert!(error.main_line_is_sound);
    assert_eq!(error.partial.unwrap().plies(), 3);
}

#[test]
fn a_line_that_starts_at_move_one_again_is_another_game() {
    let games = read("1. c3-d4 b6-a5 X\n\n1. g3-h4 h6-g5 X\n");
    let games: Vec<String> = games.into_iter().map(|game| moves(&game.unwrap())).collect();
    assert_eq!(games, ["1. c3-d4 b6-a5 {X} *", "1. g3-h4 h6-g5 {X} *"]);
    assert_eq!(sound("1. c3-d4\n1. ... b6-a5\n2. b2-c3 *").plies(), 3);
}

#[test]
fn a_title_with_moves_in_it_stays_out_of_the_game_below() {
    let titles = ["Opening: cd4 dc5", "Ballot: 1. cd4 fg5", "Diagram: a1", "After round 2. 10-14"];
    for title in titles {
        let record = sound(&format!("{title}\n1. c3-d4 f6-g5 *"));
        assert_eq!(moves(&record), "1. c3-d4 f6-g5 *", "{title}");
    }
}

#[test]
fn lone_squares_do_not_make_a_game_english() {
    assert_eq!(only_game("1. a5").unwrap_err().fault, Fault::Rules);
}

#[test]
fn move_numbers_need_no_dot_and_pasted_text_may_have_invisible_spaces() {
    for text in [
        "1) c3-d4 f6-g5 2) b2-c3 *",
        "1)c3-d4 f6-g5 2)b2-c3",
        "1 c3-d4 f6-g5\n2 b2-c3 *",
        "[GameType \"25\"] 1 22-18 11 - 16 2 25 - 22 *",
        "\u{200b}[GameType \"25\u{200b}\"]\n1\u{200b}. c3-d4 \u{200b} f6-g5 \u{200e}2. b2-c3 *",
    ] {
        assert_eq!(moves(&sound(text)), "1. c3-d4 f6-g5 2. b2-c3 *", "{text}");
    }
    assert_eq!(read("1) c3-d4 f6-g5\n1) c3-b4 f6-g5").len(), 2);
    assert!(
        only_game("[GameType \"25\"] 1. 22 18 *").unwrap_err().cause.to_string().contains("'22'")
    );
    assert!(only_game("1. c3-d4 (as in game 2) f6-g5 *").unwrap_err().main_line_is_sound);
}

#[test]
fn square_brackets_hold_a_variation_or_a_comment() {
    for (note, clean) in [
        ("[1... b6-a5]", "(1... b6-a5)"),
        ("\n[1... b6-a5 [worse]\n2. b2-c3 (2. d4-c5)]", "(1... b6-a5 {worse} 2. b2-c3 (2. d4-c5))"),
        ("\n\n[1... b6-a5]\n\n", "(1... b6-a5)"),
        ("[weak]", "{weak}"),
        ("\n[see game 12, with a man on c5]", "{see game 12, with a man on c5}"),
        ("[%clk 1:10:05]", "{%clk 1:10:05}"),
    ] {
        let record = sound(&format!("1. c3-d4 f6-g5 {note} 2. b2-c3"));
        assert_eq!(moves(&record), format!("1. c3-d4 f6-g5 {clean} 2. b2-c3 *"));
    }
    assert!(
        only_game("1. c3-d4 [weak f6-g5 *").unwrap_err().cause.to_string().contains("never closed")
    );
    assert!(
        only_game("1. c3-d4 ] f6-g5 *")
            .unwrap_err()
            .cause
            .to_string()
            .contains("closes no variation")
    );
}

#[test]
fn a_number_after_a_bare_fen_is_no_piece() {
    let record = sound("W:Wb4:Bf8 1-1");
    assert_eq!((record.start.piece_count(), record.result.as_str()), (2, "1-1"));
    assert!(
        only_game("W:Wb4:Bf8 12").unwrap_err().cause.to_string().contains("'12' is not written as")
    );
}

#[test]
fn a_ballot_is_a_set_up_and_the_files_move_numbers_still_hold() {
    let passed = sound("1. e3-f4 --- *");
    assert_eq!(passed.game().position().turn(), Color::White);
    assert_eq!(moves(&passed), "{e3-f4 ---} *");
    assert_eq!(sound("1. e3-f4 {---} f6-e5 *").plies(), 2);
    assert_eq!(sound("1. c3-d4 {main} 1. --- f6-g5 2. b2-c3 *").plies(), 3);
    assert_eq!(sound("1. --- a7-c5 2. g3-h4 *").plies(), 1);

    let record = sound("1. b2-a5 g7-e5 {drawn} 2. c3-d4 *");
    let start = Position::from_fen(Variant::Russian, "W:Wa1-g1,d2-g3,a5:Be5,b6-e7,b8-h8");
    assert_eq!(Ok(record.start), start);
    assert_eq!(moves(&record), "{b2-a5 g7-e5 drawn} 1. c3-d4 *");
    assert_eq!(record.game_before("2").unwrap().position(), &record.start);
    let error = only_game("1. b2-a5 g7-e5 2. a1-d4 *").unwrap_err();
    assert!(error.cause.to_string().starts_with("move 2: a1-d4 is illegal"), "{error}");
    assert_eq!(only_game("1. c3-e5 f6-g5 *").unwrap_err().fault, Fault::Rules);
}

#[test]
fn each_variation_is_a_line_of_its_own() {
    let record = sound("1. cd4 (1. gh4 ba5 (1... fe5) 2. hg3) fg5 (1... ba5) 2. bc3 (2. gf4) *");
    let mut lines = Vec::new();
    record.for_each_line(2, |game| {
        lines.push(game.positions()[0].line_text(game.variant(), game.moves()).join(" "));
    });
    assert_eq!(lines, ["g3-h4 f6-e5", "g3-h4 b6-a5", "c3-d4 b6-a5", "c3-d4 f6-g5"]);
}
