//! One line, read as each kind of command.
#![no_main]

use damka_board::Variant;
use damka_protocol::wire::{Level, Message, Notation};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_line(bytes));

fn check_line(bytes: &[u8]) {
    let Some(message) = Message::parse(&String::from_utf8_lossy(bytes)) else { return };
    assert!(!message.to_string().contains(['\n', '\r', '\t']));

    // A level may be refused, but it must not panic.
    let mut level = Level::default();
    let _ = level.add(&message);
    level.limits();

    let variant = Variant::ALL[bytes.len() % Variant::ALL.len()];
    let notation = Notation::ALL[bytes.len() % Notation::ALL.len()];
    if let Ok(game) = notation.read_game(variant, &message) {
        let sent = Message::parse(&notation.game_message(&game).to_string()).unwrap();
        assert_eq!(notation.read_game(variant, &sent), Ok(game));
    }
}
