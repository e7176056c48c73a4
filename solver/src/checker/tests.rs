//! The proofs here come from three-piece tables, which the checker is not given.

use std::cell::RefCell;
use std::sync::LazyLock;

use damka_board::{Color, Position, Status, Variant};
use damka_endgame::{Tables, Verdict};
use damka_engine::Network;

use super::*;
use crate::cycles::check_without_cycles;
use crate::prover::Prover;

const VARIANT: Variant = Variant::Russian;
const WIN: Claim = Claim { side: Color::White, aim: Aim::Win };
const HOLD: Claim = Claim { side: Color::White, aim: Aim::Hold };
const WON: &str = "W:Wh4:Bb8";
const DRAWN: &str = "W:WKa1:BKb8,Kh2";

static ORACLE: LazyLock<Tables> = LazyLock::new(|| oracle(VARIANT));

fn oracle(variant: Variant) -> Tables {
    let folder = Box::leak(Box::new(tempfile::tempdir().unwrap()));
    damka_endgame::build(folder.path(), variant, 3, &|_| {}).unwrap();
    Tables::open(folder.path(), variant)
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(VARIANT, fen).unwrap();
    game.play_text(moves).unwrap();
    game
}

fn verdict_of(position: &Position, mv: Move) -> Verdict {
    ORACLE.verdict(&position.after(mv)).unwrap()
}

fn best_move(position: &Position, _: Counters) -> Option<Move> {
    position.legal_moves(VARIANT).into_iter().min_by_key(|&mv| match verdict_of(position, mv) {
        Verdict::Loss(plies) => (0, i32::from(plies)),
        Verdict::Draw => (1, 0),
        Verdict::Win(plies) => (2, -i32::from(plies)),
    })
}

fn checked(game: &Game, claim: Claim, proof: Proof) -> Result<Vec<Move>, Failure> {
    let context = Context::new(game, None, Network::built_in(game.variant()), 64 << 20);
    check(&context, game, claim, proof, &|_| true)
}

/// The positions in which the checker asks a sound proof for its move.
fn decisions(game: &Game, claim: Claim) -> Vec<Position> {
    let asked = RefCell::new(Vec::new());
    let recording = |position: &Position, counters| {
        asked.borrow_mut().push(*position);
        best_move(position, counters)
    };
    checked(game, claim, &recording).unwrap();
    asked.into_inner()
}

#[test]
fn a_sound_win_gives_its_longest_line_and_a_sound_draw_its_move() {
    assert_eq!(checked(&game(WON, ""), WIN, &best_move).unwrap().len(), 13);
    assert_eq!(checked(&game(DRAWN, ""), HOLD, &best_move).unwrap().len(), 1);
}

#[test]
fn a_proof_with_one_move_missing_illegal_or_bad_is_refused() {
    let illegal = game("W:Wa1:Bb2,d4,f6", "").legal_moves()[0];
    for (fen, claim) in [(WON, WIN), (DRAWN, HOLD)] {
        let game = game(fen, "");
        let decisions = decisions(&game, claim);
        let mut bad_moves = 0;
        for spoilt in decisions.iter().step_by(decisions.len().div_ceil(25)) {
            let with = |replacement: Option<Move>| {
                let corrupt = |position: &Position, counters| {
                    if position == spoilt { replacement } else { best_move(position, counters) }
                };
                checked(&game, claim, &corrupt)
            };
            assert_eq!(with(None), Err(Failure::NoMove));
            assert_eq!(with(Some(illegal)), Err(Failure::IllegalMove));
            let is_bad =
                |&mv: &Move| !claim.is_met_by(verdict_of(spoilt, mv).outcome(), Color::Black);
            if let Some(bad) = spoilt.legal_moves(VARIANT).into_iter().find(is_bad) {
                assert_eq!(with(Some(bad)), Err(Failure::FallsShort));
                bad_moves += 1;
            }
        }
        assert!(bad_moves >= 3, "{fen}: {bad_moves}");
    }
}

#[test]
fn a_draw_does_not_pass_for_a_win_nor_a_loss_for_a_draw() {
    assert_eq!(checked(&game(DRAWN, ""), WIN, &best_move), Err(Failure::FallsShort));
    let black_holds = Claim { side: Color::Black, aim: Aim::Hold };
    assert_eq!(checked(&game(WON, ""), black_holds, &best_move), Err(Failure::FallsShort));
}

#[test]
fn a_win_that_a_move_limit_overtakes_is_refused() {
    // White needs three plies. Nine have passed, and ten draw this ending.
    let fresh = game("W:WKg3,Kh6:BKc1", "");
    let late = game("B:WKd2,Kf4:BKf2", "f2-g1 d2-a5 g1-c5 a5-c7 c5-b4 f4-h6 b4-a3 c7-g3 a3-c1");
    assert_eq!(late.position(), fresh.position());
    assert!(checked(&fresh, WIN, &best_move).is_ok());
    assert_eq!(checked(&late, WIN, &best_move), Err(Failure::FallsShort));
}

#[test]
fn it_stops_when_it_is_told_to_and_when_its_memory_is_full() {
    let game = game(DRAWN, "");
    let with = |bytes, spend: Spend| {
        let context = Context::new(&game, None, Network::built_in(VARIANT), bytes);
        check(&context, &game, HOLD, &best_move, spend)
    };
    assert_eq!(with(64 << 20, &|_| false), Err(Failure::Stopped));
    assert_eq!(with(1000, &|_| true), Err(Failure::OutOfMemory));
}

static ENGLISH_ORACLE: LazyLock<Tables> = LazyLock::new(|| oracle(Variant::English));

/// Two kings against one in the double corner, which can only move to and fro.
fn double_corner(moves: &str) -> Game {
    let mut game = Game::from_fen(Variant::English, "W:WK18,K31:BK28").unwrap();
    game.play_text(moves).unwrap();
    game
}

/// Moves a king to and fro until `plies` king moves are counted, and then wins.
fn dawdle(plies: u8, position: &Position, counters: Counters) -> Option<(Move, u16)> {
    let distance = |mv: Move| match ENGLISH_ORACLE.verdict(&position.after(mv)) {
        Some(Verdict::Loss(plies)) => Some((mv, plies + 1)),
        _ => None,
    };
    let wins = || position.legal_moves(Variant::English).into_iter().filter_map(distance);
    let is_shuffle =
        |mv: Move| matches!((mv.from().number(), mv.to().number()), (18, 22) | (22, 18));
    match wins().find(|&(mv, _)| counters.king_plies < plies && is_shuffle(mv)) {
        Some((mv, _)) => Some((mv, 100 - u16::from(counters.king_plies))),
        None => wins().min_by_key(|&(_, plies)| plies),
    }
}

fn checked_dawdling(game: &Game, plies: u8) -> Result<Vec<Move>, Failure> {
    checked(game, WIN, &|position, counters| Some(dawdle(plies, position, counters)?.0))
}

#[test]
fn a_line_may_have_a_position_twice_but_not_three_times() {
    assert!(checked_dawdling(&double_corner(""), 4).is_ok());
    assert_eq!(checked_dawdling(&double_corner(""), 8), Err(Failure::Repeats));
    // The game's own moves count too.
    assert_eq!(checked_dawdling(&double_corner("18-22 28-24"), 8), Err(Failure::Repeats));
}

#[test]
fn a_proof_that_repeats_itself_passes_once_its_cycles_are_cut_out() {
    let mut game = double_corner("");
    assert_eq!(checked_dawdling(&game, 12), Err(Failure::Repeats));
    let memory = (64 << 20).into();
    let proof = |position: &Position, counters| dawdle(12, position, counters);
    let check = |proof: Proof| checked(&game, WIN, proof);
    for mv in check_without_cycles(proof, &memory, check).unwrap() {
        game.play(mv).unwrap();
        assert_eq!(game.repeated_positions(), []);
    }
    assert_eq!(game.status(), Status::Won(Color::White));
}

#[test]
fn a_refused_proof_is_reported_but_one_that_was_stopped_is_not() {
    let game = game(WON, "");
    let context = Context::new(&game, None, Network::built_in(VARIANT), 64 << 20);
    let without_a_proof = Prover::new(&context, WIN, 0);
    assert_eq!(without_a_proof.checked_line(&game, &|_| false), Err(Failure::Stopped));
    assert_eq!(*context.refused_proofs.lock().unwrap(), []);

    assert_eq!(without_a_proof.checked_line(&game, &|_| true), Err(Failure::NoMove));
    let messages =
        Vec::from_iter(context.refused_proofs.lock().unwrap().iter().map(ToString::to_string));
    let [message] = &messages[..] else { panic!("{messages:?}") };
    assert!(message.contains("White wins in W:Wh4:Bb8") && message.contains("lacks a move"));
}
