use damka_board::{Game, Status};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{convert, parse, rows, set, variants};
use crate::position::{Move, Position};
use crate::state::State;
use crate::variant::{VARIANTS, Variant};

fn perft(variant: &Variant, position: Position, depth: u32) -> u64 {
    let moves = variant.moves(position);
    if depth == 1 {
        return moves.len() as u64;
    }
    moves.iter().map(|&played| perft(variant, position.after(played), depth - 1)).sum()
}

fn convert_move(played: damka_board::Move) -> Move {
    let (from, to) = (set([played.from()]), set([played.to()]));
    Move { from, to, captured: set(played.captured()), crowns: played.crowns() }
}

#[test]
fn perft_matches_the_recorded_counts() {
    let start = rows("board/tests/data/start-perft.tsv");
    for variant in &VARIANTS {
        for row in rows(&format!("board/tests/data/{}.tsv", variant.name)) {
            let counts = [1, 3, 5].map(|depth| perft(variant, parse(&row[0]), depth).to_string());
            assert_eq!(counts, row[1..], "{} {}", variant.name, row[0]);
        }
        let row = start.iter().find(|row| row[0] == variant.name && row[1] == "8").unwrap();
        assert_eq!(perft(variant, parse("W:W21-32:B1-12"), 8).to_string(), row[2]);
    }
}

#[test]
fn moves_stages_and_fens_hold_along_random_games() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (variant, theirs) in variants() {
        for row in rows(&format!("board/tests/data/{}.tsv", variant.name)) {
            let mut game = Game::from_fen(theirs, &row[0]).unwrap();
            for _ in 0..40 {
                let (position, fen) = (convert(game.position()), game.fen());
                let legal = game.position().legal_moves(theirs);
                let mut expected: Vec<_> = legal.iter().copied().map(convert_move).collect();
                expected.sort_by_key(|it| (it.from, it.to, it.captured, it.crowns));
                assert!(variant.moves(position)[..] == expected, "{} {fen}", variant.name);
                assert_eq!(variant.has_move(position), !legal.is_empty(), "{fen}");
                assert_eq!(variant.fen(position), fen);

                let Some(&choice) = legal.choose(&mut random) else { break };
                game.push(choice);
                let played = convert_move(choice);
                let next = position.after(played);
                assert_eq!(variant.fen(next), game.fen());
                let keeps_stage = played.captured == 0 && position.kings & played.from != 0;
                assert!(next.stage() <= position.stage(), "{fen}");
                assert_eq!(next.stage() == position.stage(), keeps_stage, "{fen}");
            }
        }
    }
}

#[test]
fn each_limit_draws_on_the_recorded_ply() {
    for row in rows("board/tests/data/draws.tsv") {
        let mut game = Game::from_fen(damka_board::Variant::Russian, &row[1]).unwrap();
        game.play_text(&row[2]).unwrap();
        let mut state = State::new(parse(&row[1]));
        for &played in game.moves() {
            assert!(state.plies_left(&VARIANTS[0]) > 0, "{}", row[0]);
            state = state.after(convert_move(played), &VARIANTS[0]);
        }
        assert_eq!(state.plies_left(&VARIANTS[0]) == 0, row[0] != "threefold repetition");
    }
}

#[test]
fn the_limits_end_random_games_when_damka_does() {
    let starts =
        ["W:WKc1,Ke1,Kg1:BKh8", "B:WKc1,Ke1,g1:BKh8", "W:WKc1,g1:BKb8", "W:WKc1,a1:BKb8,h8"];
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (variant, theirs) in variants() {
        let mut draws = 0;
        for start in starts.repeat(30) {
            let mut game = Game::from_fen(theirs, start).unwrap();
            let mut state = State::new(parse(start));
            while game.status() == Status::Playing {
                assert!(state.plies_left(variant) > 0, "{}", state.describe(variant));
                // Avoiding captures and repetitions lets most games reach a limit.
                let mut legal = game.legal_moves();
                legal.shuffle(&mut random);
                let is_dull = |&played: &damka_board::Move| {
                    let next = game.position().after(played);
                    !game.positions().contains(&next) && !variant.can_capture(convert(&next))
                };
                let played = legal.iter().copied().find(is_dull).unwrap_or(legal[0]);
                state = state.after(convert_move(played), variant);
                game.push(played);
            }
            let occurrences = game.positions().iter().filter(|&it| it == game.position()).count();
            if variant.has_move(state.position) && occurrences < 3 {
                assert_eq!(state.plies_left(variant), 0, "{}", state.describe(variant));
                draws += 1;
            }
        }
        assert!(draws > 30, "{} had {draws} draws", variant.name);
    }
}

#[test]
fn the_data_can_express_italian_and_spanish_captures() {
    let italian = Variant {
        men_capture_kings: false,
        priority: |by_king, victims| {
            let ranks = [victims.ilog2(), by_king.into(), victims.count_ones()];
            ranks.iter().fold(0, |sum, &rank| sum << 8 | u64::from(rank)) << 32 | u64::from(victims)
        },
        ..VARIANTS[3]
    };
    let spanish = Variant {
        kings_fly: true,
        priority: |_, victims| u64::from(victims.ilog2() << 8 | victims.count_ones()),
        ..VARIANTS[3]
    };
    let victims = |variant: &Variant, fen| -> Vec<u32> {
        let moves = variant.moves(parse(fen));
        moves.iter().map(|played| played.captured.trailing_zeros() + 1).collect()
    };
    // A man may take the king on 18 or the man on 17.
    assert_eq!(victims(&VARIANTS[3], "W:W22:B17,K18"), [17, 18]);
    assert_eq!(victims(&italian, "W:W22:B17,K18"), [17]);
    assert_eq!(victims(&spanish, "W:W22:B17,K18"), [18]);
    // A king may take a man and then a king, or a king and then a man.
    assert_eq!(victims(&VARIANTS[3], "W:WK23:B18,K9,K19,11").len(), 2);
    assert_eq!(victims(&italian, "W:WK23:B18,K9,K19,11"), [11]);
}
