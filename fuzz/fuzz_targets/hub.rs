//! One line, read as each kind of command.
#![no_main]

use damka_board::Variant;
use damka_protocol::raw::Level;
use damka_protocol::{Message, Notation};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(message) = Message::parse(&String::from_utf8_lossy(bytes)) else { return };
    assert!(!message.to_string().contains(['\n', '\r', '\t']));
    let mut level = Level::default();
    let _ = level.add(&message);
    level.limits(false);
    let (variant, notation) = (Variant::ALL[bytes.len() % 4], Notation::ALL[bytes.len() % 3]);
    if let Ok(game) = notation.parse_game(variant, &message) {
        let sent = Message::parse(&notation.game_message(&game).to_string()).unwrap();
        assert_eq!(notation.parse_game(variant, &sent), Ok(game));
    }
});
