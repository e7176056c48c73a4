//! The solver's certificates, against the independent checker.

mod common;

use common::{built, nodes, random_game, russian, with_tables};
use damka_board::{Game, Variant};
use damka_endgame::Tables;
use damka_engine::Signals;
use damka_solver::{Certificate, Solution, SolveLimits, Solver, Value};
use damka_words::{Code, error};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

const DRAW: &str = "W:Wa3,c3,e3,h2:Bb6,d6,f6,h8";

fn certified(solver: &Solver, game: &Game, limits: SolveLimits) -> (Solution, Value, Vec<u8>) {
    let mut bytes = Vec::new();
    let sink = &mut |more: &[u8]| {
        bytes.extend_from_slice(more);
        Ok(())
    };
    let (solution, value) =
        solver.certify(game, limits, &Signals::default(), &|_| {}, sink).unwrap();
    (solution.unless_refused().unwrap(), value, bytes)
}

fn checked(bytes: &[u8], tables: &TempDir) -> damka_checker::Report {
    damka_checker::check(&mut &*bytes, tables.path(), 1 << 30, &|_| {}).unwrap()
}

/// As the checker words it.
fn result_of(value: Value, game: &Game) -> String {
    let turn = game.position().turn();
    match value {
        Value::WIN => format!("{turn} wins"),
        Value::LOSS => format!("{} wins", !turn),
        Value::AT_LEAST_A_DRAW => format!("{turn} does not lose"),
        Value::AT_MOST_A_DRAW => format!("{} does not lose", !turn),
        _ => value.to_string(),
    }
}

#[test]
fn the_checker_accepts_what_is_proved_in_every_variant() {
    for variant in Variant::ALL.iter().copied() {
        let folder = built(variant, 3);
        let truth = Tables::open(folder.path(), variant);
        let mut rng = ChaCha8Rng::seed_from_u64(3);
        let mut settled = 0;
        for (table_pieces, pieces, threads) in
            [(0, 3, 1), (2, 3, 2), (3, 3, 1), (3, 4, 3), (3, 5, 1)]
        {
            let solver = Solver { threads, ..with_tables(&folder, variant, table_pieces) };
            for _ in 0..6 {
                let game = random_game(variant, pieces, &mut rng);
                let (solution, value, bytes) = certified(&solver, &game, nodes(60_000));
                if value == Value::UNKNOWN {
                    continue;
                }
                assert_eq!(
                    checked(&bytes, &folder).result,
                    result_of(value, &game),
                    "{}",
                    game.fen()
                );
                assert_eq!(
                    (Certificate::from_bytes(bytes).unwrap().value(), value),
                    (value, solution.value)
                );
                let outcome = truth.outcome(game.position());
                assert!(outcome.is_none_or(|it| (value.at_least..=value.at_most).contains(&it)));
                settled += usize::from(value.outcome().is_some());
            }
        }
        assert!(settled >= 15, "{variant}: {settled}");
    }
}

#[test]
fn a_certificate_has_the_counts_and_repetitions_of_its_game() {
    let late = russian("B:WKd2,Kf4:BKf2", "f2-g1 d2-a5 g1-c5 a5-c7 c5-b4 f4-h6 b4-a3 c7-g3 a3-c1");
    let mut repeated = Game::from_fen(Variant::English, "W:WK10,K11:BK32").unwrap();
    repeated.play_text("10-6 32-27 6-10 27-32 10-6 32-27 6-10").unwrap();
    for game in [late, repeated] {
        let folder = built(game.variant(), 2);
        let (_, value, bytes) =
            certified(&with_tables(&folder, game.variant(), 2), &game, nodes(2_000_000));
        let report = checked(&bytes, &folder);
        assert_eq!((value, &*report.result), (Value::DRAW, "draw"));
        assert_eq!(report.counts[0], game.counters().king_plies);
        assert_eq!(report.repeated.len(), game.repeated_positions().len());
    }
}

#[test]
fn a_long_table_win_is_played_out_until_no_limit_can_spoil_it() {
    let folder = built(Variant::Russian, 4);
    let game = russian("W:WKe7,e5,f4:BKa5", "");
    let (solution, value, bytes) =
        certified(&with_tables(&folder, Variant::Russian, 4), &game, nodes(5_000_000));
    let report = checked(&bytes, &folder);
    assert_eq!((solution.value, value, &*report.result), (Value::WIN, Value::WIN, "White wins"));
    assert!(report.choices > 20, "{}", report.choices);
}

#[test]
fn a_proof_far_larger_than_its_memory_is_finished_in_parts() {
    let folder = built(Variant::Russian, 4);
    for (fen, threads) in [("W:Wa1,c3,e3,h2:Bb6,d6,f8,h8", 1), ("W:Wa1,c3,e3,h2:Bb6,d6,f8,h8", 3)] {
        let game = russian(fen, "");
        let solver = Solver { threads, ..with_tables(&folder, Variant::Russian, 4) };
        let (solution, value, bytes) =
            certified(&solver, &game, SolveLimits { memory_mb: 1, ..nodes(20_000_000) });
        let report = checked(&bytes, &folder);
        assert_eq!(report.result, result_of(value, &game));
        assert_eq!((value, solution.line.len()), (Value::DRAW, 1));
        // A megabyte holds 34,000 nodes, of which most are in no proof.
        assert!(report.states > 40_000, "{fen}: {}", report.states);
    }
}

#[test]
fn one_thread_writes_the_same_bytes_every_time_and_under_a_byte_for_a_choice() {
    let folder = built(Variant::Russian, 4);
    let solver = with_tables(&folder, Variant::Russian, 4);
    let [first, second] =
        [(); 2].map(|()| certified(&solver, &russian(DRAW, ""), nodes(2_000_000)).2);
    assert_eq!(first, second);
    let choices = checked(&first, &folder).choices;
    assert!(
        choices > 1000 && (first.len() as u64) < choices,
        "{} bytes, {choices} choices",
        first.len()
    );
}

#[test]
fn a_sink_that_fails_ends_the_work_with_its_error() {
    let mut writes = 0;
    let sink = &mut |_: &[u8]| {
        writes += 1;
        if writes == 2 { Err(error!(FileBusy)) } else { Ok(()) }
    };
    let outcome = Solver::default().certify(
        &russian("W:Wh4:Bb8", ""),
        nodes(100_000),
        &Signals::default(),
        &|_| {},
        sink,
    );
    assert_eq!(outcome.unwrap_err().code(), Code::FileBusy);
}

#[test]
fn a_certificate_of_version_one_still_opens() {
    let bytes = include_bytes!("../../checker/tests/data/version-1.cert");
    let folder = built(Variant::Russian, 3);
    assert_eq!(checked(bytes, &folder).result, "draw");
    let certificate = Certificate::from_bytes(bytes.to_vec()).unwrap();
    let game = Game::from_position(certificate.variant(), certificate.position());
    let tables = Tables::open(folder.path(), Variant::Russian).into();
    assert_eq!(
        certificate.moves(&game, Some(&tables), &|| false).unwrap().unwrap().value,
        Value::DRAW
    );
}

#[test]
fn a_win_whose_proof_is_collected_while_it_is_made_quicker_is_not_refused() {
    let game = Game::from_fen(Variant::English, "W:WK12,23:BK26").unwrap();
    let (solution, ..) =
        certified(&Solver::default(), &game, SolveLimits { memory_mb: 1, ..nodes(5_000_000) });
    assert_eq!(solution.value, Value::WIN);
}
