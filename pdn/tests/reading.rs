//! Dialects, faults and limits.

use damka_board::{Game, Variant};
use damka_pdn::{Error, Fault, Item, Reader, Record};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    Reader::new(text.as_ref(), None).unwrap().collect()
}

fn one(text: impl AsRef<[u8]>) -> Record {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

/// A game with every kind of item, as the writer writes it but for the line breaks.
const RICH: &str = r#"[White "Соков \"В.\""]
[GameType "25"]

{Начало} 1. c3-d4!? $14 f6-e5? (1... b6-a5 {тише} 2. b2-c3 (2. d4-c5))
%line
2. d4:f6 /FEN "W:WKc1:Bh8"/ 3. c1-b2 1-0
"#;

#[test]
fn nothing_is_lost_in_writing() {
    let record = one(RICH);
    assert_eq!(record.tag("White"), Some("Соков \"В.\""));
    assert_eq!(record.plies(), 4);
    assert_eq!(record.games().len(), 2);
    assert_eq!(record.to_string().replace('\n', " "), RICH.replace('\n', " "));
}

#[test]
fn a_mark_inside_a_variation_does_not_merge_with_its_brackets() {
    let record = one("1. c3-d4 ( ! ) *");
    assert!(matches!(record.items[1], Item::Variation(_)));
    assert_eq!(one(record.to_string()).items[1], Item::Variation(vec![Item::Comment("!".into())]));
}

#[test]
fn a_move_number_finds_the_game_before_that_move() {
    let record = one(RICH);
    let plies_before = |number| record.game_before(number).unwrap().moves().len();
    assert_eq!(["1", "1.", "1...", "1..", " 1… ", "2"].map(plies_before), [0, 0, 1, 1, 1, 2]);
    assert_eq!(record.game_before("3").unwrap(), record.game());
    for (typed, wanted) in [("9", "9."), ("3...", "3..."), ("0", "0."), ("last", "last.")] {
        let message = record.game_before(typed).unwrap_err().to_string();
        assert_eq!(message, format!("it has moves 1. to 3., and no {wanted}"));
    }
}

#[test]
fn a_game_that_starts_with_a_reply_has_no_move_one() {
    let record = one("[FEN \"B:Wc3:Bf6\"] 1... f6-g5 *");
    assert_eq!(record.game_before("1...").unwrap().position(), &record.start);
    assert!(record.game_before("1").unwrap_err().to_string().starts_with("it has moves 1... to"));
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let marked = format!("\u{feff}{RICH}");
    let (windows, ..) = encoding_rs::WINDOWS_1251.encode(RICH);
    let (dos, ..) = encoding_rs::IBM866.encode(RICH);
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        dos.into(),
        RICH.replace('\n', "\r\n").into(),
        format!("\n\n{}", RICH.replace('\n', "\n\n")).into(),
        format!("Чемпионат СССР 1947-48\n1947. Round 1\n\n{RICH}").into(),
    ] {
        assert_eq!(one(&bytes), one(RICH));
    }
}

#[test]
fn the_variant_is_worked_out_from_the_moves() {
    for (text, variant, plies) in [
        ("1. 11-15 22-18 2. 15x22 25x18 *", Variant::English, 4),
        ("1. 11-15 23-18Redlostontime. 0-1", Variant::English, 2),
        ("1.сd4 fе5 2.d4хf6 g7 : e5 1–0", Variant::Russian, 4),
        ("[FEN \"W:Wb6:Bc7,g5\"] 1. b6xd8 g5-h4 *", Variant::Brazilian, 2),
        ("[FEN \"B:W14,32:B18\"] 1. 18x9 *", Variant::Pool, 1),
    ] {
        let record = one(text);
        assert!(record.variant_inferred, "{text}");
        assert_eq!(record.variant, variant, "{text}");
        assert_eq!(record.plies(), plies, "{text}");
    }
}

#[test]
fn a_capture_may_be_written_jump_by_jump_on_a_turned_board() {
    let record = one("[Variant \"American/English\"]
        1. c3-d4 f6-e5 2. d4xf6 g7xe5 3. b2-c3 h8-g7 4. e3-d4 b6-c5 5. d4xf6 6. f6xh8 *");
    assert_eq!(record.variant, Variant::English);
    assert_eq!(record.plies(), 9);
}

#[test]
fn an_ambiguous_capture_is_settled_only_by_what_follows() {
    let start = "[FEN \"W:Wc3:Bb4,d4,b6,f6,d6,a7\"] 1. c3:g7";
    assert_eq!(one(format!("{start} b4-a3 *")).game().position().piece_count(), 5);
    assert!(
        read(format!("{start} *"))[0].as_ref().unwrap_err().cause.to_string().contains("ambiguous")
    );
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_read() {
    let deep = format!("1. c3-d4 {}", "(".repeat(100));
    let long = format!("{{{}}}", "x".repeat(70_000));
    for (bad, fault, cause) in [
        ("1. c3-d4 f6-e5 2. a3-b4 *", Fault::Rules, "line 2, game 1: move 2: a3-b4 is illegal"),
        ("1. c3-d4 c3-d4 *", Fault::Rules, "move 1...: c3-d4 is illegal"),
        ("[GameType \"20\"]\n1. 32-28 *", Fault::Unsupported, "GameType 20"),
        ("1. 32-28 19-23 2. 37-32 *", Fault::Unsupported, "larger than 8x8"),
        ("1. c3-d4 { a { b } } *", Fault::Syntax, "cannot be nested"),
        ("1. c3-d4 { lost", Fault::Syntax, "never closed"),
        ("1. c3-d4 (1. a3-b4", Fault::Syntax, "never closed"),
        ("[White oops]\n[Black \"B\"]\n1. c3-d4 *", Fault::Syntax, "not a tag"),
        ("1. c3-d4 hello *", Fault::Syntax, "'hello' is not a move"),
        (&deep, Fault::Syntax, "more than 64 deep"),
        (&long, Fault::Syntax, "longer than"),
    ] {
        let bad_game = format!("[Event \"bad\"]\n{bad}");
        let games = read(format!("{bad_game}\n\n[Event \"good\"]\n1. c3-d4 *"));
        let [Err(error), Ok(good)] = &games[..] else { panic!("{bad}: {games:?}") };
        assert_eq!(error.fault, fault, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.text, bad_game);
        assert_eq!(good.tag("Event"), Some("good"));
    }
}

#[test]
fn a_tag_or_a_comment_cannot_break_out_of_its_brackets() {
    let mut record = one("1. c3-d4 *");
    record.set_tag("White", "a\"]\n[Black \"b\\");
    record.items.push(Item::Comment("} f6-e5 {".to_owned()));
    let reread = one(record.to_string());
    assert_eq!(reread.tag("White"), Some("a\"] [Black \"b\\"));
    assert_eq!(reread.tag("Black"), None);
    assert_eq!(reread.plies(), 1);
}

fn random_game(variant: Variant, rng: &mut ChaCha8Rng) -> Game {
    let mut game = Game::new(variant);
    while let Some(&mv) = game.legal_moves().choose(rng)
        && rng.random_bool(0.99)
    {
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn random_games_survive_writing_and_reading() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for &variant in Variant::ALL.iter().cycle().take(400) {
        let game = random_game(variant, &mut rng);
        assert_eq!(one(Record::new(&game).to_string()).game(), game);
    }
}
