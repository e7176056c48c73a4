//! Times move generation, the evaluation, reading PDN and the search.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use damka_board::raw::CpuLevel;
use damka_board::{Game, Position, Variant, perft};
use damka_engine::raw::Evaluator;
use damka_engine::{Engine, Limits, Network};
use damka_pdn::{Reader, Record};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

const HASH_MB: usize = 16;

/// A plausible game, for realistic positions.
fn played_game() -> Game {
    const PLIES: usize = 60;
    let mut engine = Engine::new(1, HASH_MB).unwrap();
    let mut game = Game::new(Variant::Russian);
    while game.moves().len() < PLIES
        && let Some(mv) = engine.search(&game, &Limits::depth(4)).best()
    {
        game.play(mv).unwrap();
    }
    game
}

fn time_perft(group: &mut Group) {
    const DEPTH: u32 = 9;
    for &variant in Variant::ALL {
        let start = Position::start(variant);
        group.throughput(Throughput::Elements(perft(variant, &start, DEPTH)));
        group.bench_function(format!("perft/{variant}"), |bencher| {
            bencher.iter(|| perft(variant, black_box(&start), DEPTH))
        });
    }
}

fn time_evaluation(group: &mut Group, game: &Game) {
    group.throughput(Throughput::Elements(game.positions().len() as u64));
    for cpu in CpuLevel::available() {
        let mut evaluator = Evaluator::new(Network::built_in(game.variant()).weights(), cpu);
        group.bench_function(format!("evaluate/{}", cpu.name()), |bencher| {
            bencher.iter(|| {
                for position in game.positions() {
                    black_box(evaluator.evaluate(position));
                }
            })
        });
    }
}

fn time_reading(group: &mut Group, game: &Game) {
    const GAMES: usize = 100;
    let text = format!("{}\n", Record::new(game)).repeat(GAMES);
    group.throughput(Throughput::Elements(GAMES as u64));
    group.bench_function("read games", |bencher| {
        bencher.iter(|| Reader::new(text.as_bytes(), None).unwrap().count())
    });
}

fn time_search(group: &mut Group) {
    const NODES: u64 = 3_000_000;
    group.throughput(Throughput::Elements(NODES)).sample_size(10);
    for threads in [1, 2] {
        let mut engine = Engine::new(threads, HASH_MB).unwrap();
        group.bench_function(format!("search/{threads} threads"), |bencher| {
            bencher.iter(|| {
                engine.new_game();
                engine.search(&Game::new(Variant::Russian), &Limits::nodes(NODES))
            })
        });
    }
}

fn main() {
    let game = played_game();
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("damka");
    time_perft(&mut group);
    time_evaluation(&mut group, &game);
    time_reading(&mut group, &game);
    time_search(&mut group);
    group.finish();
    criterion.final_summary();
}
