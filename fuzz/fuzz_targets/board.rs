//! A FEN on the first line, and moves after it.
#![no_main]

use damka_board::{Game, Position, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let variant = Variant::ALL[text.len() % Variant::ALL.len()];
    let (fen, moves) = text.split_once('\n').unwrap_or((text, text));
    let mut game = Game::from_fen(variant, fen).unwrap_or_else(|_| Game::new(variant));
    let _ = game.play_text(moves);
    let position = game.position();
    assert_eq!(Position::from_fen(variant, &game.fen()), Ok(*position));
    for mv in game.legal_moves() {
        assert_eq!(position.parse_move(variant, &position.move_text(variant, mv)), Ok(mv));
    }
});
