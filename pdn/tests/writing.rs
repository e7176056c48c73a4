//! What is written has to suit strict readers, and still read back whole.

use damka_board::{Game, Variant};
use damka_pdn::{Item, Reader, Record};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn read(text: &str) -> Record {
    Reader::new(text.as_bytes(), None).unwrap().next().expect(text).expect(text)
}

fn move_text(written: &str) -> &str {
    written.split_once("\n\n").unwrap().1.trim_end()
}

/// Whether lidraughts' grammar takes `text`, which is a game's moves and result.
fn suits_lidraughts(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().starts_with('%')).collect();
    let text = lines.join("\n");
    let (moves, result) = text.rsplit_once([' ', '\n']).unwrap_or(("", &text));
    let results = ["*", "1-0", "0-1", "2-0", "0-2", "1-1", "1/2-1/2", "½-½"];
    results.contains(&result) && after_line(moves).is_some_and(|rest| rest.trim().is_empty())
}

fn after_line(mut text: &str) -> Option<&str> {
    loop {
        text = after_all(text, |text| after_comment(text).or(after_number(text)));
        let Some(rest) = after_move(text) else { return Some(text) };
        text = rest;
        for after_one in [after_nag, after_comment, after_nag, after_variation] {
            text = after_all(text, after_one);
        }
    }
}

fn after_all(mut text: &str, after_one: fn(&str) -> Option<&str>) -> &str {
    while let Some(rest) = after_one(text.trim_start()) {
        text = rest;
    }
    text.trim_start()
}

fn after_digits(text: &str) -> Option<&str> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    Some(text.strip_prefix(is_digit)?.trim_start_matches(is_digit))
}

fn after_number(text: &str) -> Option<&str> {
    Some(after_digits(text)?.strip_prefix('.')?.trim_start_matches('.'))
}

fn after_move(text: &str) -> Option<&str> {
    let length = text.find(|letter| !matches!(letter, 'a'..='h' | '0'..='9' | '-' | 'x' | ':'));
    let (squares, rest) = text.split_at(length.unwrap_or(text.len()));
    let signs = rest.chars().take(2).take_while(|sign| matches!(sign, '!' | '?')).count();
    squares.contains(['-', 'x', ':']).then_some(&rest[signs..])
}

fn after_nag(text: &str) -> Option<&str> {
    after_digits(text.strip_prefix('$')?)
}

/// To this grammar, a set-up is a comment.
fn after_comment(text: &str) -> Option<&str> {
    let between = |start, end| Some(text.strip_prefix(start)?.split_once(end)?.1);
    between("{", "}").or(between("/FEN \"", "\"/"))
}

fn after_variation(text: &str) -> Option<&str> {
    after_line(text.strip_prefix('(')?)?.strip_prefix(')')
}

#[test]
fn what_lidraughts_refuses_is_written_in_a_form_that_it_takes() {
    for (refused, written) in [
        (
            "1. c3-d4 (1. a3-b4) {or} (1. g3-h4) {so} *",
            "1. c3-d4 (1. a3-b4) ({or} 1. g3-h4) {so} *",
        ),
        ("1. c3-d4 %note\nf6-g5 *", "1. c3-d4\n%note\nf6-g5 *"),
        ("1. c3-d4 {a} ! (1. a3-b4) $14 *", "1. c3-d4! $14 {a} (1. a3-b4) *"),
        ("1. c3-d4(?) f6-g5!!! *", "1. c3-d4 {(?)} f6-g5 {!!!} *"),
        ("$10 (1. a3-b4) 1. c3-d4 *", "{$10} 1. c3-d4 (1. a3-b4) *"),
        ("1. c3-d4 {some 50\n% of games} *", "1. c3-d4 {some 50 % of games} *"),
        ("(a study) 1. c3-d4 *", "{a study} 1. c3-d4 *"),
        ("1. c3-d4 1/2", "1. c3-d4 1/2-1/2"),
    ] {
        assert!(!suits_lidraughts(refused), "{refused}");
        assert_eq!(move_text(&read(&format!("[GameType \"25\"]\n{refused}")).to_string()), written);
        assert!(suits_lidraughts(written), "{written}");
    }
}

#[test]
fn a_double_forfeit_is_kept_in_its_tag() {
    let written = read("1. c3-d4 0-0").to_string();
    assert!(suits_lidraughts(move_text(&written)), "{written}");
    assert_eq!(read(&written).tag("Result"), Some("0-0"));
}

#[test]
fn a_tag_at_which_lidraughts_stops_comes_after_the_rules() {
    let written = read("[Event \"Cup [final]\"] [Тур \"1\"] [White \"A\"] 1. c3-d4 *").to_string();
    let tags = "[White \"A\"]\n[GameType \"25\"]\n[Event \"Cup [final]\"]\n[Тур \"1\"]\n";
    assert!(written.starts_with(tags), "{written}");
}

/// At least one move, with notes of every kind in any order.
fn random_line(mut game: Game, depth: u32, rng: &mut ChaCha8Rng) -> Vec<Item> {
    let mut items = Vec::new();
    let mut before_last_move = game.clone();
    for moves_left in (0..=rng.random_range(1..4)).rev() {
        for _ in 0..rng.random_range(0..4) {
            let word = format!("w{}", rng.random::<u32>());
            items.push(match rng.random_range(0..6) {
                0 => Item::Strength(["!", "?!", "(!)", "???"].choose(rng).unwrap().to_string()),
                1 => Item::Nag(rng.random_range(0..20)),
                2 => Item::LineComment(word),
                3 | 4 if depth < 2 => {
                    Item::Variation(random_line(before_last_move.clone(), depth + 1, rng))
                }
                _ => Item::Comment(word),
            });
        }
        if moves_left > 0 {
            let mv = *game.legal_moves().choose(rng).unwrap();
            before_last_move = game.clone();
            game.push(mv);
            items.push(Item::Move(mv));
        }
    }
    items
}

/// Each note's text and each move with its position, in no order.
fn contents(items: &[Item], mut game: Game) -> Vec<String> {
    let mut all = Vec::new();
    let mut before_last_move = game.clone();
    for item in items {
        match item {
            Item::Move(mv) => {
                before_last_move = game.clone();
                game.play(*mv).unwrap();
                all.push(format!("{:?}", game.moves()));
            }
            Item::Variation(inner) => all.extend(contents(inner, before_last_move.clone())),
            Item::Strength(text) | Item::Comment(text) | Item::LineComment(text) => {
                all.push(text.clone());
            }
            Item::Nag(number) => all.push(format!("${number}")),
            other => panic!("{other:?}"),
        }
    }
    all.sort();
    all
}

#[test]
fn notes_in_any_order_suit_lidraughts_and_read_back_whole() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for &variant in Variant::ALL.iter().cycle().take(400) {
        let game = Game::new(variant);
        let mut record = Record::new(&game);
        record.items = random_line(game.clone(), 0, &mut rng);
        let whole = contents(&record.items, game.clone());
        for written in [record.to_string(), format!("{record:#}")] {
            assert!(suits_lidraughts(move_text(&written)), "{written}");
            let reread = read(&written);
            assert_eq!(reread.games(), record.games(), "{written}");
            assert_eq!(contents(&reread.items, game.clone()), whole, "{written}");
            assert_eq!(read(&reread.to_string()).items, reread.items, "{written}");
        }
    }
}
