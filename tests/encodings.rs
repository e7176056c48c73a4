//! The commands read games and openings in the encodings that players' files have.

mod common;

use common::Home;
use encoding_rs::{Encoding, IBM866, KOI8_R, UTF_8, WINDOWS_1251, WINDOWS_1252};

// These are as `pdn convert` writes them, so a file that is read right comes out the same.
const RUSSIAN: &str = "\
[Event \"Первенство клуба\"]
[White \"Иванов П.\"]
[Black \"Смирнова Е.\"]
[GameType \"25\"]

1. c3-d4 b6-a5 {лучше было разменяться} 2. b2-c3 1-0

";
const ACCENT_IN_COMMENT: &str = "[GameType \"26\"]\n\n1. c3-d4 {é melhor} b6-a5 *\n\n";
const ACCENT_IN_NAME: &str = "[White \"É. Silva\"]\n[GameType \"26\"]\n\n1. c3-d4 b6-a5 *\n\n";

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, ..) = encoding.encode(text);
    bytes.into_owned()
}

fn utf_16_le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf_16_be(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn convert(bytes: &[u8], flags: &str) -> String {
    let home = Home::new();
    home.write("games.pdn", bytes);
    home.text(&format!("pdn convert games.pdn {flags}"))
}

#[test]
fn a_russian_game_is_read_in_each_of_its_encodings() {
    for encoding in [UTF_8, WINDOWS_1251, IBM866, KOI8_R] {
        assert_eq!(convert(&encode(RUSSIAN, encoding), ""), RUSSIAN, "{}", encoding.name());
    }
}

#[test]
fn a_single_accent_is_read_as_windows_1252() {
    for game in [ACCENT_IN_COMMENT, ACCENT_IN_NAME] {
        assert_eq!(convert(&encode(game, WINDOWS_1252), ""), game);
    }
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let marked = format!("\u{feff}{RUSSIAN}");
    for bytes in [encode(&marked, UTF_8), utf_16_le(&marked), utf_16_be(&marked)] {
        assert_eq!(convert(&bytes, ""), RUSSIAN);
        assert_eq!(convert(&bytes, "--encoding utf-16"), RUSSIAN);
    }
}

#[test]
fn the_flag_overrides_the_guess() {
    let bytes = encode(ACCENT_IN_COMMENT, WINDOWS_1252);
    assert!(convert(&bytes, "--encoding windows-1251").contains("{й melhor}"));
    assert_eq!(convert(&utf_16_le(RUSSIAN), "--encoding utf-16le"), RUSSIAN);
    assert_eq!(convert(&utf_16_be(RUSSIAN), "--encoding UTF-16BE"), RUSSIAN);
}

#[test]
fn each_command_takes_the_flag_and_refuses_an_unknown_name() {
    let home = Home::new();
    // With no byte-order mark, these cannot be read without the flag.
    home.write("games.pdn", utf_16_le(RUSSIAN));
    home.write("list.txt", utf_16_le("c3-d4 b6-a5\tКол\n"));
    for command in [
        "pdn check games.pdn",
        "pdn convert games.pdn",
        "annotate games.pdn --depth 1",
        "book build --out first.book --positions 1 --nodes 10 --seed games.pdn",
        "book build --out second.book --positions 1 --nodes 10 --seed list.txt",
    ] {
        assert_eq!(home.run(command).status, 1, "{command}");
        home.text(&format!("{command} --encoding utf-16le"));
        let misspelt = format!("{command} --encoding klingon");
        home.refuses(&misspelt, 2, "no encoding is called 'klingon'");
    }
}

#[test]
fn text_that_cannot_be_decoded_is_reported_with_its_line() {
    let home = Home::new();
    home.write("sound.pdn", RUSSIAN);
    assert_eq!(home.run("pdn convert sound.pdn").stderr, "");
    home.write("mixed.pdn", [RUSSIAN.as_bytes(), &encode(RUSSIAN, WINDOWS_1251)].concat());
    let message = home.run("pdn convert mixed.pdn --encoding utf-8").stderr;
    assert!(message.contains("mixed.pdn: line 8: some text could not be decoded"), "{message}");
}

#[test]
fn a_guess_other_than_utf_8_is_announced() {
    let home = Home::new();
    home.write("games.pdn", encode(RUSSIAN, IBM866));
    let message = home.run("pdn check games.pdn").stderr;
    assert!(message.contains("games.pdn: it is not UTF-8, and is read as IBM866"), "{message}");
    assert_eq!(home.run("pdn check games.pdn --encoding IBM866").stderr, "");
}

#[test]
fn a_list_of_openings_gets_the_same_notices_in_the_users_language() {
    let home = Home::new();
    home.write("list.txt", encode("Дебюты первенства клуба\nc3-d4\tГородская партия\n", IBM866));
    let message = home.run("analyze --batch list.txt --depth 1 --lang ru").stderr;
    for notice in ["list.txt: строка 1: пропущен текст", "list.txt: файл не в UTF-8"]
    {
        assert!(message.contains(notice), "{message}");
    }
}
