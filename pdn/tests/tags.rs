//! What the tags say of a game's rules, players and result.

mod common;

use common::{only_game, read, read_as, sound};
use damka_board::Variant::{Brazilian, English, Pool, Russian};
use damka_pdn::{Fault, Reader};

#[test]
fn a_variant_tag_of_other_rules_is_never_read_as_russian() {
    for name in ["Giveaway", "Antidraughts", "Russian give-away", "Поддавки", "Столбовые шашки"]
    {
        for game_type in ["", "[GameType \"25\"]"] {
            for forced in [None, Some(Russian)] {
                let text = format!("{game_type} [Variant \"{name}\"] 1. c3-d4 *");
                let error = read_as(&text, forced).remove(0).unwrap_err();
                assert_eq!(
                    error.cause.to_string(),
                    format!("the variant '{name}' is not supported")
                );
                assert!(error.fault == Fault::Unsupported && error.partial.is_none());
            }
        }
    }
}

#[test]
fn a_variant_tag_names_a_variant_or_nothing() {
    for (name, variant) in [
        ("American Pool", Pool),
        ("American/English", English),
        ("Бразильские шашки", Brazilian),
        ("Russian 8x8", Russian),
        ("From Position", Russian),
        ("?", Russian),
        ("English 3-move", English),
    ] {
        let record = sound(&format!("[Variant \"{name}\"] [FEN \"W:Wc3:Bf6\"] *"));
        assert_eq!((record.variant, record.tag("Variant")), (variant, Some(name)));
    }
}

#[test]
fn tags_that_are_in_doubt_are_refused_until_the_caller_corrects_them() {
    for (name, cause) in [
        ("Brazilian", "its GameType tag says russian, and its Variant tag brazilian"),
        ("Ugolki", "the variant 'Ugolki' is not known"),
        ("Russian 10x8", "the variant 'Russian 10x8' is not known"),
    ] {
        let text = format!("[GameType \"25\"] [Variant \"{name}\"] 1. c3-d4 *");
        assert_eq!(only_game(&text).unwrap_err().cause.to_string(), cause);
        let corrected = read_as(&text, Some(Russian)).remove(0).unwrap();
        let corrected = sound(&corrected.to_string());
        assert_eq!((corrected.variant, corrected.tag("OriginalVariant")), (Russian, Some(name)));
    }
}

#[test]
fn an_expected_variant_is_for_the_games_that_name_none() {
    let text = "1. c3-d4 * [GameType \"26\"] * [GameType \"21\"] * [GameType \"22\"] *";
    let reader = Reader::new(text.as_bytes(), None).unwrap().expecting(Some(Brazilian));
    let games: Vec<_> = reader
        .map(|game| game.map(|record| record.variant).map_err(|error| error.cause.to_string()))
        .collect();
    assert_eq!(games[..2], [Ok(Brazilian), Ok(Brazilian)]);
    assert_eq!(games[2], Err("it is a game of english, not of brazilian".to_owned()));
    assert!(games[3].as_ref().unwrap_err().starts_with("GameType 22 is not supported"));
}

#[test]
fn a_bare_problem_has_the_rules_of_the_last_game_that_wrote_its_squares_so() {
    let (numbered, named) = ("[FEN \"B:W21:B1\"] *", "[FEN \"W:Wb4:Bf8\"] *");
    let games = ["[GameType \"26\"] *", numbered, named, "[GameType \"25\"]", numbered, numbered];
    let games = read(&games.join("\n"));
    let variants: Vec<_> = games.into_iter().map(|game| game.unwrap().variant).collect();
    assert_eq!(variants, [Brazilian, English, Brazilian, Russian, Russian]);
}

#[test]
fn p1_and_p2_name_the_first_and_second_mover() {
    for (game_type, white, black) in [("25", "A", "B"), ("21", "B", "A")] {
        let record = sound(&format!("[P1 \"A\"] [P2 \"B\"] [GameType \"{game_type}\"] 1. c3-d4 *"));
        assert_eq!(record.tag("White"), Some(white));
        assert_eq!(record.tag("Black"), Some(black));
    }
    assert_eq!(sound("[P1 \"A\"] [White \"C\"] 1. c3-d4 *").tag("White"), Some("C"));
}

#[test]
fn red_and_the_tags_of_other_languages_name_the_players() {
    for (tags, white, black) in [
        ("[Red \"Ann\"] [White \"Bob\"]", "Bob", "Ann"),
        ("[Red \"Ann\"] [Black \"Bob\"]", "Ann", "Bob"),
        ("[Bianco \"Ann\"] [NERO \"Bob\"]", "Ann", "Bob"),
        ("[Белые \"Ann\"] [Чёрные \"Bob\"]", "Ann", "Bob"),
    ] {
        let record = sound(&format!("{tags} 1. 11-15 *"));
        assert_eq!([record.tag("White"), record.tag("Black")], [Some(white), Some(black)]);
    }
    assert_eq!(sound("[Risultato \"0-2\"] 1. 11-15").result, "0-2");
}

#[test]
fn a_result_may_have_any_usual_spelling_in_the_tag_or_after_the_moves() {
    for (written, clean) in [
        ("1:0", "1-0"),
        ("0–2", "0-2"),
        ("0.5-0.5", "1/2-1/2"),
        ("0,5:0,5", "1/2-1/2"),
        ("½-½", "1/2-1/2"),
    ] {
        let tag = format!("[Result \"{written}\"]");
        for (tag, end) in [(&*tag, ""), (&tag, "*"), (&tag, written), ("", written)] {
            let record = sound(&format!("{tag} 1. c3-d4 {end}"));
            assert_eq!(record.result, clean, "{tag} {end}");
            assert_eq!(record.tag("Result"), (!tag.is_empty()).then_some(clean));
        }
    }
}

#[test]
fn two_results_that_disagree_are_a_fault_and_count_as_neither() {
    let error = only_game("[Result \"1-0\"] 1. c3-d4 0-1").unwrap_err();
    assert_eq!(error.cause.to_string(), "the Result tag says 1-0, but the moves end with 0-1");
    assert!(error.main_line_is_sound);
    assert_eq!(sound(&error.partial.unwrap().to_string()).result, "*");
    assert_eq!(sound("[Result \"1-0\"] 1. c3-d4 2-0").result, "2-0");
    assert_eq!(sound("[Result \"*\"] 1. c3-d4 0-1").result, "0-1");
}

#[test]
fn a_stored_game_opens_as_it_was_written() {
    let text = "[Variant \"Giveaway\"]\n[Result \"1-0\"]\n[GameType \"25\"]\n\n1. c3-d4 0-1\n";
    assert_eq!(Reader::of_stored(text).unwrap().next().unwrap().unwrap().to_string(), text);
}
