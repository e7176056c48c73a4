//! Tests of the rules and of the table reader. Those of certificates are in `tests/check`.

mod rules;
mod tables;

use std::path::{Path, PathBuf};

use crate::position::{Position, Side};
use crate::variant::{VARIANTS, Variant};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The fields of each line after a file's first.
fn rows(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(in_repository(path)).unwrap();
    let rows: Vec<_> =
        text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// Each variant, with Damka's own of that number.
fn variants() -> impl Iterator<Item = (&'static Variant, damka_board::Variant)> {
    VARIANTS.iter().map(|it| (it, damka_board::Variant::from_game_type(it.game_type).unwrap()))
}

fn set(squares: impl IntoIterator<Item = damka_board::Square>) -> u32 {
    squares.into_iter().map(|square| 1 << (square.number() - 1)).sum()
}

fn convert(position: &damka_board::Position) -> Position {
    let having = |test: &dyn Fn(damka_board::Piece) -> bool| {
        set(position.pieces().filter(|&(_, piece)| test(piece)).map(|(square, _)| square))
    };
    Position {
        mover: having(&|piece| piece.color == position.turn()),
        other: having(&|piece| piece.color != position.turn()),
        kings: having(&|piece| piece.king),
        side: if position.turn() == damka_board::Color::White { Side::White } else { Side::Black },
    }
}

fn parse(fen: &str) -> Position {
    convert(&damka_board::Position::from_fen(damka_board::Variant::Russian, fen).unwrap())
}
