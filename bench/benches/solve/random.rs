//! Random positions whose truth the tables or the search know.

use std::time::{Duration, Instant};

use damka_board::{Color, Game, Piece, Position, Square, Status, Variant};
use damka_player::{Limits, Options, Player, Signals, TableFolder, Value};
use damka_solver::Solver;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::{settle, within_nodes};

const KING_CHANCE: f64 = 0.2;
const CROWDED_PIECES: std::ops::RangeInclusive<usize> = 6..=12;
const SEARCH_NODES: u64 = 1_000_000;
const PROOF_NODES: u64 = 10_000_000;

#[derive(clap::Args)]
pub(crate) struct EndingArgs {
    #[arg(long, default_value_t)]
    variant: Variant,
    #[arg(long, default_value_t = 10_000)]
    count: u64,
    /// Of the positions; the usual folder must hold them
    #[arg(long, default_value_t = 5)]
    pieces: usize,
    /// The pieces of the tables that the solver gets
    #[arg(long, default_value_t = 4)]
    tables: u32,
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
}

#[derive(clap::Args)]
pub(crate) struct CrowdedArgs {
    #[arg(long, default_value_t = 1000)]
    count: usize,
}

/// White is to move, and the game is in play.
fn random_game(variant: Variant, [white, black]: [usize; 2], rng: &mut impl Rng) -> Game {
    loop {
        let mut squares = Vec::from_iter(Square::all());
        squares.shuffle(rng);
        let placed = squares.into_iter().take(white + black).enumerate().map(|(index, square)| {
            let (color, last_rank) =
                if index < white { (Color::White, 7) } else { (Color::Black, 0) };
            (
                square,
                Piece { color, king: rng.random_bool(KING_CHANCE) || square.rank() == last_rank },
            )
        });
        let game = Game::from_position(variant, Position::new(Color::White, placed).unwrap());
        if game.status() == Status::Playing {
            return game;
        }
    }
}

pub(crate) fn endings(args: &EndingArgs) {
    let folder = TableFolder::usual();
    let truth = folder.open(args.variant);
    let solver = Solver {
        tables: Some(folder.clone().up_to(args.tables).open(args.variant)),
        ..Solver::default()
    };
    let solve = |seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let white = rng.random_range(1..args.pieces);
        let game = random_game(args.variant, [white, args.pieces - white], rng);
        let mut bytes = Vec::new();
        let sink = &mut |more: &[u8]| {
            bytes.extend_from_slice(more);
            Ok(())
        };
        let solution = settle(&solver, &game, within_nodes(args.nodes), Some(sink));
        let outcome = truth.outcome(game.position()).expect("the tables hold it");
        let Value { at_least, at_most } = solution.value;
        let contradicts = !(at_least..=at_most).contains(&outcome);
        let started = Instant::now();
        let check = || damka_checker::check(&mut &bytes[..], folder.path(), 1 << 30, &|_| {});
        let refusal = (solution.value != Value::UNKNOWN).then(check).and_then(Result::err);
        let checking = started.elapsed();
        if contradicts || refusal.is_some() {
            println!(
                "{}: {}; the tables say {}; {refusal:?}",
                game.fen(),
                solution.value,
                outcome.name()
            );
        }
        let counts =
            [at_least == at_most, solution.value != Value::UNKNOWN, contradicts, refusal.is_some()];
        (counts, [solution.elapsed, checking])
    };
    let results: Vec<_> = (0..args.count).into_par_iter().map(solve).collect();
    let [settled, certified, contradictions, refusals] =
        [0, 1, 2, 3].map(|index| results.iter().filter(|it| it.0[index]).count());
    let [proving, checking] =
        [0, 1].map(|index| results.iter().map(|it| it.1[index]).sum::<Duration>());
    println!(
        "{}: {settled} of {} settled, {contradictions} contradictions; {certified} certificates, {refusals} refused; \
         {proving:.1?} to prove, {checking:.1?} to check",
        args.variant, args.count
    );
}

/// Neither the search nor the solver has tables.
pub(crate) fn crowded(args: &CrowdedArgs) {
    let new_player = || Player::new(Options::default().with_tables(None)).unwrap();
    let try_seed = |player: &mut Player, seed: u32| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed.into());
        let game =
            random_game(Variant::Russian, [(); 2].map(|()| rng.random_range(CROWDED_PIECES)), rng);
        let signals = Signals::default();
        player.new_game();
        let analysis =
            player.analyze_with(&game, Limits::nodes(SEARCH_NODES), &signals, |so_far| {
                if so_far.lines[0].proven {
                    signals.stop();
                }
            });
        let plies = analysis.unwrap().score()?.plies_to_win()?;
        let solution = settle(&Solver::default(), &game, within_nodes(PROOF_NODES), None);
        let is_proved = solution.value == if plies > 0 { Value::WIN } else { Value::LOSS };
        if !is_proved {
            println!("{}: {}, but the search has {plies} plies", game.fen(), solution.value);
        }
        Some((is_proved, solution.nodes))
    };
    let mut results = Vec::new();
    for first in (0_u32..).step_by(100) {
        let batch = (first..first + 100).into_par_iter().with_min_len(10);
        results.par_extend(batch.map_init(new_player, try_seed).flatten());
        if results.len() >= args.count {
            break;
        }
    }
    results.truncate(args.count);
    let proved = results.iter().filter(|(is_proved, _)| *is_proved).count();
    let mut nodes = Vec::from_iter(results.iter().map(|&(_, nodes)| nodes));
    nodes.sort_unstable();
    let (median, most) = (nodes[nodes.len() / 2], nodes[nodes.len() - 1]);
    println!(
        "{proved} of {} proved; the median took {median} nodes, and the hardest {most}",
        nodes.len()
    );
}
