//! Solutions against the endgame tables, and against known answers.

mod common;

use common::{built, nodes, random_game, russian, with_tables};
use damka_board::{Color, Game, Piece, Position, Square, Status, Variant, with_rules};
use damka_endgame::{Outcome, Tables, Verdict};
use damka_engine::Signals;
use damka_solver::{Solution, SolveLimits, Solver, Value};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const COMPOSITION: &str = "W:We1,f2,b4,b6,d6,c7:BKa1,Kc1,b2,f4,e5,b8";
const LONG_COMPOSITION: &str =
    "W:Wb6,c3,c5,c7,d2,d6,e1,g1,g7,h4:Bb2,b8,d4,e3,e5,f2,f4,f8,g3,h6,Ka1";

/// Every value in it allows the tables' outcome, and its line is a legal way to the result.
fn assert_agrees(solution: &Solution, game: &Game, truth: &Tables) {
    let allows =
        |value: Value, outcome: Outcome| (value.at_least..=value.at_most).contains(&outcome);
    let after = |position: &Position, mv| -truth.outcome(&position.after(mv)).unwrap();
    let fen = game.fen();
    assert_eq!(solution.refused_proofs, []);
    assert!(allows(solution.value, truth.outcome(game.position()).unwrap()), "{fen}");
    for &(mv, value) in &solution.moves {
        assert!(allows(value, after(game.position(), mv)), "{fen}");
    }
    let mut played = game.clone();
    for (position, step) in solution.steps() {
        for other in &step.alternatives {
            assert!(allows(other.value, after(&position, other.mv)), "{fen}");
        }
        assert_eq!(played.status(), Status::Playing, "{fen}");
        played.play(step.mv).unwrap();
    }
    if let Some(winner) = solution.winner() {
        assert_eq!(played.status(), Status::Won(winner), "{fen}");
    }
}

#[test]
fn it_agrees_with_larger_tables_than_it_is_given_in_every_variant() {
    for &variant in Variant::ALL.iter() {
        let folder = built(variant, 3);
        let truth = Tables::open(folder.path(), variant);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for pieces in [0, 2, 3] {
            let solver = Solver {
                threads: 1 + pieces as usize % 3,
                ..with_tables(&folder, variant, pieces)
            };
            let mut settled = 0;
            for _ in 0..20 {
                let game = random_game(variant, 3, &mut rng);
                let solution = solver.solve(&game, nodes(100_000));
                assert_agrees(&solution, &game, &truth);
                settled += usize::from(solution.value.outcome().is_some());
            }
            assert!(settled >= 5, "{variant} with {pieces} pieces: {settled}");
        }
    }
}

/// A table win of three kings, after random moves that bring a move limit nearer.
fn late_win(tables: &Tables, rng: &mut impl Rng) -> Option<Game> {
    let king = |color| Piece { color, king: true };
    let squares = Vec::from_iter(Square::all());
    let kings = [Color::White, Color::White, Color::Black].map(king);
    let start = Position::new(Color::White, squares.choose_multiple(rng, 3).copied().zip(kings));
    let mut game = Game::from_position(tables.variant(), start.ok()?);
    let plies_left = rng.random_range(1..=7);
    while with_rules!(game.variant(), R => game.counters().plies_left::<R>(game.position()))
        > plies_left
    {
        let is_calm =
            |next: Game| next.status() == Status::Playing && !next.legal_moves()[0].is_capture();
        let mut moves = game.legal_moves();
        moves.retain(|&mv| !mv.is_capture() && is_calm(game.after(mv)));
        game.push(*moves.choose(rng)?);
    }
    (tables.outcome(game.position())? != Outcome::Draw).then_some(game)
}

#[test]
fn the_prover_and_the_search_of_the_move_limits_agree_near_a_limit() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut spoiled = 0;
    for &variant in Variant::ALL.iter() {
        let folder = built(variant, 3);
        let tables = Tables::open(folder.path(), variant);
        let games = std::iter::repeat_with(|| late_win(&tables, &mut rng)).flatten();
        let mut won = 0;
        for game in games.take(25) {
            let advice = tables.advise(&game).unwrap();
            let solution = Solver::default().solve(&game, nodes(100_000));
            let start = game.positions()[0];
            let moves = start.line_text(variant, game.moves()).join(" ");
            let name = format!("{variant} {} {moves}", start.fen(variant));
            assert!(advice.proven, "{name}");
            let verdict = if advice.spoiled { Verdict::Draw } else { advice.verdict };
            let Value { at_least, at_most } = solution.value;
            assert!((at_least..=at_most).contains(&verdict.outcome()), "{name}");
            if at_least == at_most {
                assert_eq!(solution.plies(), verdict.plies().map(usize::from), "{name}");
                spoiled += usize::from(advice.spoiled);
                won += usize::from(!advice.spoiled);
            }
        }
        assert!(won > 0, "{variant}");
    }
    assert!(spoiled >= 10, "{spoiled}");
}

#[test]
fn tables_without_distances_prove_draws_and_do_not_hide_wins() {
    let (whole, bare) = (built(Variant::Russian, 3), tempfile::tempdir().unwrap());
    let selection = damka_endgame::Selection::up_to(Variant::Russian, 3).unwrap();
    damka_endgame::Build::new(bare.path(), selection.without_distances())
        .run(None, &|_| {})
        .unwrap();
    let truth = Tables::open(whole.path(), Variant::Russian);
    let solver = with_tables(&bare, Variant::Russian, 3);
    for (fen, value) in [
        ("W:Wc3,e3:Bd4", Value::WIN),
        ("W:WKa1,c5:Bd6", Value::WIN),
        ("W:WKa1:Bc3,Kg1", Value::DRAW),
        ("W:Wg7:Bb8,f8", Value::WIN),
        ("W:WKa1:BKh6,Kb8", Value::DRAW),
        ("W:Wc3:Bd4,h8", Value::WIN),
    ] {
        let game = russian(fen, "");
        let solution = solver.solve(&game, nodes(2_000_000));
        assert_agrees(&solution, &game, &truth);
        assert_eq!(solution.value, value, "{fen}");
    }
}

#[test]
fn compositions_are_proved_by_their_quickest_lines_with_no_tables() {
    for (fen, key, plies) in [(COMPOSITION, "c7-d8", 9), (LONG_COMPOSITION, "c3-b4", 17)] {
        let solution = Solver::default().solve(&russian(fen, ""), nodes(1_000_000));
        assert_eq!(solution.value, Value::WIN);
        assert_eq!((solution.line_text()[0].as_str(), solution.plies()), (key, Some(plies)));
    }
    let solution = Solver::default().solve(&russian(COMPOSITION, "c7-d8"), nodes(1_000_000));
    assert_eq!((solution.value, solution.plies()), (Value::LOSS, Some(8)));
}

#[test]
fn a_win_that_only_the_search_sees_is_proved_by_its_hints() {
    for (fen, most_nodes) in [
        ("W:Wc3,d4,f6,h6,a7,c7,Kd8,Kf8,Kh8:BKa1,Kc1,Ke1,Kg1,d2,f2,h2,a3,g3", 700_000),
        ("W:We1,g1,d4,b6,Ka7,Kc7,e7,Kf8,Kh8:Bd2,f2,a3,g3,b4,f4,h4,c5,g5,d8", 5_000_000),
        // A search for a quicker win than these 45 plies would overwrite its hints.
        ("W:We1,a3,g3,h4,Kb8,Kh8:BKa1,Kc1,Kf2,h2,e3,d8", 6_000_000),
        // With other counts than the search had, some of its moves fail.
        ("W:WKa1,b2,f2,g3,a5,d6,h6,Kc7,e7,Kd8:BKe1,Kg1,b4,e5,g5,Kg7", 6_000_000),
    ] {
        let solution = Solver::default().solve(&russian(fen, ""), nodes(most_nodes));
        assert_eq!((solution.value, solution.is_line_cut_short), (Value::WIN, false), "{fen}");
    }
}

#[test]
fn only_moves_and_duals_are_those_of_the_tables() {
    let folder = built(Variant::Russian, 2);
    let game = russian("W:Wb4:Bf8", "");
    let truth = Tables::open(folder.path(), Variant::Russian);
    for solver in [Solver::default(), with_tables(&folder, Variant::Russian, 2)] {
        let solution = solver.solve(&game, nodes(1_000_000));
        assert_eq!(solution.plies(), Some(13));
        let mut only_moves = 0;
        for (ply, (position, step)) in solution.steps().enumerate().step_by(2) {
            let mut duals = position.legal_moves(Variant::Russian);
            duals.retain(|&mv| {
                mv != step.mv && truth.outcome(&position.after(mv)) == Some(Outcome::Loss)
            });
            assert_eq!(step.duals().collect::<Vec<_>>(), duals);
            assert_eq!(
                solution.is_only_move(ply),
                duals.is_empty() && !step.alternatives.is_empty()
            );
            only_moves += usize::from(solution.is_only_move(ply));
        }
        assert!(only_moves > 0);
    }
}

#[test]
fn kings_that_can_only_go_round_in_circles_are_a_draw() {
    let solution = Solver::default().solve(&russian("W:WKa1:BKb8", ""), nodes(600_000));
    assert_eq!((solution.value, solution.plies()), (Value::DRAW, None));
}

#[test]
fn a_win_that_comes_after_a_move_limit_is_a_draw() {
    let folder = built(Variant::Russian, 3);
    let fresh = russian("W:WKg3,Kh6:BKc1", "");
    let late = russian("B:WKd2,Kf4:BKf2", "f2-g1 d2-a5 g1-c5 a5-c7 c5-b4 f4-h6 b4-a3 c7-g3 a3-c1");
    for solver in [Solver::default(), with_tables(&folder, Variant::Russian, 3)] {
        assert_eq!(solver.solve(&fresh, nodes(200_000)).value, Value::WIN);
        assert_eq!(solver.solve(&late, nodes(2_000_000)).value, Value::DRAW);
    }
}

#[test]
fn a_lost_side_draws_if_it_can_repeat_a_position_for_the_third_time() {
    let won = "W:WK10,K11:BK32";
    let english = |moves| {
        let mut game = Game::from_fen(Variant::English, won).unwrap();
        game.play_text(moves).unwrap();
        game
    };
    let folder = built(Variant::English, 3);
    for pieces in [2, 3] {
        let solver = with_tables(&folder, Variant::English, pieces);
        let once = english("10-6 32-27 6-10");
        let twice = english("10-6 32-27 6-10 27-32 10-6 32-27 6-10");
        assert_eq!(solver.solve(&once, nodes(3_000_000)).value, Value::LOSS);
        let solution = solver.solve(&twice, nodes(3_000_000));
        assert_eq!((solution.value, solution.line_text()), (Value::DRAW, vec!["27-32".to_owned()]));
    }
}

#[test]
fn a_table_win_whose_distance_cannot_be_read_is_not_claimed() {
    let folder = built(Variant::Russian, 2);
    // The capture leaves Black to move in a lost ending.
    let game = russian("W:Wc3:Bd4,h8", "");
    let value = || with_tables(&folder, Variant::Russian, 2).solve(&game, nodes(100_000)).value;
    assert_eq!(value(), Value::WIN);
    for file in std::fs::read_dir(folder.path().join("russian")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "dtm") {
            std::fs::remove_file(path).unwrap();
        }
    }
    assert_eq!(value(), Value::AT_LEAST_A_DRAW);
}

#[test]
fn a_line_that_the_tables_cannot_finish_has_no_length() {
    let folder = built(Variant::Russian, 2);
    std::fs::remove_file(folder.path().join("russian/1m0k-0m1k.dtm")).unwrap();
    let solver = with_tables(&folder, Variant::Russian, 2);
    let solution = solver.solve(&russian("W:Wc3:Bd4,h8", ""), nodes(100_000));
    assert_eq!((solution.value, solution.is_line_cut_short), (Value::WIN, true));
    assert_eq!(solution.plies(), None);
}

#[test]
fn many_kings_with_countless_captures_keep_to_the_limit() {
    let fen = "W:WKh6,Ka7,Kf4,Kc3,Kd6,Kg7,Ke7,Kb6,Ka3,Kg1:BKe3,Ke5,Kc5,Ka5,Kf6,Kh4,Kg3,Ka1,Kf8,Kb2";
    assert!(Solver::default().solve(&russian(fen, ""), nodes(2000)).nodes < 3000);
}

#[test]
fn what_cannot_be_finished_is_unknown() {
    let start = Game::new(Variant::Russian);
    let solver = Solver::default();
    let out_of_nodes = solver.solve(&start, nodes(20_000));
    assert_eq!((out_of_nodes.value, out_of_nodes.ran_out_of_memory), (Value::UNKNOWN, false));
    assert!(out_of_nodes.line.is_empty() && out_of_nodes.moves.len() == 7);

    let out_of_memory = solver.solve(
        &russian("W:WKa1,Kc1,e1,g1:BKb8,Kd8,f8,h8", ""),
        SolveLimits { memory_mb: 1, ..nodes(2_000_000) },
    );
    assert_eq!((out_of_memory.value, out_of_memory.ran_out_of_memory), (Value::UNKNOWN, true));

    let signals = Signals::default();
    let solver = Solver { threads: 3, ..solver };
    let stopped = solver.solve_with(&start, nodes(u64::MAX), &signals, &|so_far| {
        if so_far.nodes > 5000 {
            signals.stop();
        }
    });
    assert_eq!((stopped.value, stopped.ran_out_of_memory), (Value::UNKNOWN, false));
}

#[test]
fn a_game_that_is_over_has_its_result_and_no_moves() {
    for (fen, value) in [("W:Wa1:Bb2,c3", Value::LOSS), ("W:Wa1:B", Value::WIN)] {
        let solution = Solver::default().solve(&russian(fen, ""), nodes(1));
        assert_eq!((solution.value, solution.plies(), solution.moves.len()), (value, Some(0), 0));
    }
}

#[test]
fn wins_whose_first_proofs_repeat_a_position_are_still_proved() {
    for fen in ["W:WK12,23:BK26", "W:WK15,22:BK26", "W:WK19,28:BK20"] {
        let game = Game::from_fen(Variant::English, fen).unwrap();
        let solution = Solver::default().solve(&game, nodes(3_000_000));
        assert_eq!(solution.value, Value::WIN, "{fen}");
        assert_eq!(solution.refused_proofs, []);
        assert!(solution.plies().is_some(), "{fen}");
    }
}
