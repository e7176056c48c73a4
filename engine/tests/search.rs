//! The search against plain minimax, and its lines.

mod common;

use common::{engine_with_hash, engine_with_threads, random_games, russian};
use damka_board::raw::CpuLevel;
use damka_board::{Game, Status, Variant};
use damka_engine::raw::Evaluator;
use damka_engine::{Engine, Limits, Line, Network, Query, Signals};

/// The tree that the search is meant to walk, with no pruning and no transposition table.
struct Minimax<'a> {
    game: Game,
    /// The plies that had been played at the root.
    root: usize,
    evaluator: Evaluator<'a>,
}

impl Minimax<'_> {
    fn score_of(game: &Game, depth: i32) -> i32 {
        let weights = Network::built_in(game.variant()).weights();
        let evaluator = Evaluator::new(weights, CpuLevel::best());
        Minimax { game: game.clone(), root: game.moves().len(), evaluator }.search(depth, true)
    }

    /// A lone move costs no depth. Past the horizon captures are played out, and one threat is
    /// answered.
    fn search(&mut self, depth: i32, mut may_answer_threat: bool) -> i32 {
        let position = *self.game.position();
        let moves = self.game.legal_moves();
        let played = self.game.moves().len();
        let ply = (played - self.root) as i32;
        if moves.is_empty() {
            return ply - 10_000;
        }
        let has_recurred = self.game.positions()[self.root..played].contains(&position);
        if has_recurred || self.game.status() != Status::Playing {
            return 0;
        }
        if depth <= 0 && !moves[0].is_capture() {
            let replies = position.passed().legal_moves(self.game.variant());
            let is_threatened = replies.iter().any(|mv| mv.is_capture());
            if !(may_answer_threat && is_threatened) {
                return self.evaluator.evaluate(&position).hundredths();
            }
            may_answer_threat = false;
        }
        let child_depth = if moves.len() > 1 || ply == 0 { depth - 1 } else { depth };
        let mut best = i32::MIN;
        for mv in moves {
            self.game.play(mv).unwrap();
            best = best.max(-self.search(child_depth, may_answer_threat));
            self.game.undo();
        }
        best
    }
}

#[test]
fn without_pruning_the_search_is_minimax() {
    let mut engine = engine_with_hash(1);
    engine.tuning.selective = false;
    for game in random_games(120, 0..70) {
        let score = engine.search(&game, &Limits::depth(4)).lines[0].score;
        let expected = Minimax::score_of(&game, 4);
        assert_eq!(score.hundredths(), expected, "{} {}", game.variant(), game.fen());
    }
}

#[test]
fn every_instruction_set_searches_alike_and_repeatably() {
    for game in random_games(12, 0..50) {
        let search = |cpu| {
            let mut engine = engine_with_hash(1);
            engine.tuning.cpu = cpu;
            let report = engine.search(&game, &Limits::nodes(5000));
            (report.nodes, report.lines)
        };
        let expected = search(CpuLevel::best());
        for cpu in CpuLevel::available() {
            assert_eq!(search(cpu), expected, "{}", cpu.name());
        }
    }
}

#[test]
fn avoiding_exchanges_changes_only_the_choice_among_moves_of_the_best_score() {
    let signals = Signals::default();
    let mut changed_choices = 0;
    for game in random_games(400, 0..40) {
        let search = |query: Query| {
            let mut engine = engine_with_hash(1);
            engine.tuning.selective = false;
            engine.answer(&query, &mut |_| {}).lines.remove(0)
        };
        let query = Query::new(&game, Limits::depth(4), &signals);
        let plain = search(query.clone());
        let chosen = search(Query { avoids_exchanges: true, ..query.clone() });
        assert_eq!(chosen.score, plain.score, "{}", game.fen());
        if chosen.pv[0] != plain.pv[0] {
            assert_eq!(search(Query { moves: vec![chosen.pv[0]], ..query }).score, plain.score);
            changed_choices += 1;
        }
        let allows_capture = |line: &Line| line.pv.get(1).is_some_and(|reply| reply.is_capture());
        assert!(allows_capture(&plain) || !allows_capture(&chosen), "{}", game.fen());
    }
    assert!(changed_choices > 0);
}

#[test]
fn avoiding_exchanges_keeps_a_forced_win_in_the_selective_search() {
    let signals = Signals::default();
    let mut wins = 0;
    for game in random_games(300, 30..60) {
        let query = Query::new(&game, Limits::depth(12), &signals);
        let plies_to_win = |query: Query| {
            engine_with_hash(1).answer(&query, &mut |_| {}).lines[0].score.plies_to_win()
        };
        if let Some(plies @ 1..=9) = plies_to_win(query.clone()) {
            let chosen = plies_to_win(Query { avoids_exchanges: true, ..query });
            assert_eq!(chosen, Some(plies), "{}", game.fen());
            wins += 1;
        }
    }
    assert!(wins >= 20, "{wins}");
}

#[test]
fn a_search_that_is_cut_short_claims_no_quicker_loss_than_can_be_forced() {
    let mut losses = 0;
    for game in random_games(300, 30..60) {
        let plies =
            |limits| engine_with_hash(1).search(&game, &limits).lines[0].score.plies_to_win();
        let Some(longest @ -10..0) = plies(Limits::depth(14)) else { continue };
        for nodes in (4..40).map(|step| 1.25_f64.powi(step) as u64) {
            let claimed = plies(Limits::nodes(nodes));
            assert!(claimed.is_none_or(|it| it <= longest), "{} at {nodes} nodes", game.fen());
            losses += usize::from(claimed.is_some());
        }
    }
    assert!(losses >= 100, "{losses}");
}

#[test]
fn a_search_for_any_win_finds_the_same_winner_sooner() {
    let signals = Signals::default();
    let mut nodes = [0, 0];
    for game in random_games(100, 30..60) {
        let [whole, short] = [false, true].map(|ends_at_any_win| {
            let query = Query { ends_at_any_win, ..Query::new(&game, Limits::depth(12), &signals) };
            engine_with_hash(1).answer(&query, &mut |_| {})
        });
        if let Some(plies) = whole.lines[0].score.plies_to_win() {
            let any = short.lines[0].score.plies_to_win().unwrap();
            assert_eq!(any.signum(), plies.signum(), "{}", game.fen());
            nodes = [nodes[0] + whole.nodes, nodes[1] + short.nodes];
        }
    }
    assert!(2 * nodes[1] < nodes[0], "{nodes:?}");
}

fn three_lines(engine: &mut Engine, game: &Game, limits: Limits) -> Vec<Line> {
    let signals = Signals::default();
    engine.answer(&Query { lines: 3, ..Query::new(game, limits, &signals) }, &mut |_| {}).lines
}

fn assert_distinct_legal_and_in_order(game: &Game, lines: &[Line]) {
    for (rank, line) in lines.iter().enumerate() {
        for better in &lines[..rank] {
            assert!(better.score >= line.score && better.pv[0] != line.pv[0], "{lines:?}");
        }
        let mut played = game.clone();
        for &mv in &line.pv {
            played.play(mv).unwrap();
        }
    }
}

#[test]
fn several_lines_are_distinct_legal_and_in_order() {
    let mut engine = engine_with_threads(2);
    for game in random_games(12, 0..40) {
        let lines = three_lines(&mut engine, &game, Limits::depth(6));
        assert_eq!(lines.len(), game.legal_moves().len().min(3));
        assert_distinct_legal_and_in_order(&game, &lines);
    }
}

#[test]
fn several_lines_are_in_order_wherever_the_search_is_cut_off() {
    let mut engine = engine_with_hash(4);
    let game = Game::new(Variant::Russian);
    for nodes in (400..=21_400).step_by(500) {
        engine.new_game();
        let lines = three_lines(&mut engine, &game, Limits::nodes(nodes));
        assert_eq!(lines.len(), 3);
        assert_distinct_legal_and_in_order(&game, &lines);
    }
}

#[test]
fn a_stopped_search_still_answers() {
    let mut engine = engine_with_threads(2);
    let signals = Signals::default();
    signals.stop();
    let game = Game::new(Variant::Russian);
    let report = engine.answer(&Query::new(&game, Limits::default(), &signals), &mut |_| {});
    assert_eq!((report.depth, report.best().is_some()), (1, true));
}

#[test]
#[should_panic(expected = "the caller's fault")]
fn a_panic_in_progress_ends_an_endless_search_with_helpers() {
    let mut engine = engine_with_threads(2);
    let game = Game::new(Variant::Russian);
    let signals = Signals::default();
    engine.answer(&Query::new(&game, Limits::default(), &signals), &mut |_| {
        panic!("the caller's fault")
    });
}

#[test]
fn even_a_very_long_first_iteration_is_cut_off() {
    let melee = "W:WKa1,Kc1,Ke1,Kg1,Kh2,Ka3,Kh4,Ka5,Kb2,Kd2:BKb8,Kd8,Kf8,Kh8,Ka7,Kh6,Kc7,Ke7,Kg7";
    let report = engine_with_hash(1).search(&russian(melee), &Limits::nodes(1));
    assert!(report.nodes < 25_000 && report.best().is_some());
}

#[test]
fn setting_the_same_tables_keeps_the_hash_until_a_new_game() {
    let mut engine = engine_with_hash(1);
    let game = Game::new(Variant::Russian);
    let limits = Limits::depth(10);
    let cold = engine.search(&game, &limits).nodes;
    engine.set_tables(None);
    assert_ne!(engine.search(&game, &limits).nodes, cold);
    engine.new_game();
    assert_eq!(engine.search(&game, &limits).nodes, cold);
}

#[test]
fn wins_by_shutting_in_and_by_sacrifice_are_seen_from_far_behind() {
    for (fen, first_move, plies) in [
        ("W:Wa1,g1,h2,e3,h4,h6,Kh8:BKc1,Ke1,b2,d2,f2,a3,c3,c5", "e3-d4", 3),
        ("W:Wa1,h2,g3,e7,Kb8,Kh8:BKc1,Ke1,Kg1,d2,f2,a3,b4", "a1-b2", 5),
        ("W:We1,f2,b4,b6,d6,c7:BKa1,Kc1,b2,f4,e5,b8", "c7-d8", 9),
    ] {
        let game = russian(fen);
        let line = &engine_with_hash(1).search(&game, &Limits::nodes(200_000)).lines[0];
        assert_eq!(line.score.plies_to_win(), Some(plies), "{fen}");
        assert_eq!(game.position().move_text(game.variant(), line.pv[0]), first_move);
    }
}

#[test]
fn without_pruning_several_threads_search_minimax_too() {
    let mut engine = engine_with_threads(4);
    engine.tuning.selective = false;
    for game in random_games(24, 10..60) {
        let score = engine.search(&game, &Limits::depth(5)).lines[0].score;
        assert_eq!(score.hundredths(), Minimax::score_of(&game, 5), "{}", game.fen());
    }
}

#[test]
fn threads_keep_no_evaluation_from_another_variant() {
    let mut engine = engine_with_threads(2);
    engine.tuning.selective = false;
    for variant in [Variant::Russian, Variant::Brazilian, Variant::Russian] {
        let game = Game::new(variant);
        let score = engine.search(&game, &Limits::depth(4)).lines[0].score;
        assert_eq!(score.hundredths(), Minimax::score_of(&game, 4), "{variant}");
    }
}
