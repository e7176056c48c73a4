//! Quiet positions from games: from each, the first of each size.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use damka_board::{Game, Position, Variant};
use damka_pdn::Reader;
use damka_player::{MAX_PIECES, Solution, SolveLimits, TableFolder};
use damka_solver::Solver;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const VARIANT: Variant = Variant::Russian;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// By their absolute paths
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, value_delimiter = ',', default_value = "12,14,16")]
    pieces: Vec<u32>,
    /// The positions of each size
    #[arg(long, default_value_t = 20)]
    count: usize,
    #[arg(long, default_value_t = 60.0)]
    time: f64,
    #[arg(long)]
    nodes: Option<u64>,
    /// Of one solver
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// How many positions are solved side by side
    #[arg(long, default_value_t = 1)]
    at_once: usize,
    #[arg(long, default_value_t = 1024)]
    hash: usize,
    /// The most pieces of the tables
    #[arg(long, default_value_t = MAX_PIECES)]
    tables: u32,
}

pub(crate) fn run(args: &Args) {
    let read = |file| Reader::new(File::open(file).unwrap(), Some(VARIANT)).unwrap().flatten();
    let games = Vec::from_iter(args.files.iter().flat_map(read).map(|record| record.game()));
    let tables = TableFolder::usual().up_to(args.tables).open(VARIANT);
    println!("tables of {} pieces", tables.pieces());
    let solver = Solver { tables: Some(tables), network: None, threads: args.threads };
    let time = Duration::from_secs_f64(args.time);
    let limits = SolveLimits { time, memory_mb: args.hash, nodes: args.nodes, thorough: false };
    let solve = |&position: &Position| {
        let game = Game::from_position(VARIANT, position);
        let solution = crate::settle(&solver, &game, limits, None);
        let seconds = solution.elapsed.as_secs_f64();
        println!("{:>15} {:>11} {seconds:>7.2} s  {}", solution.value, solution.nodes, game.fen());
        solution
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.at_once).build().unwrap();
    for &pieces in &args.pieces {
        let positions = positions(&games, pieces, args.count);
        let solutions = pool.install(|| positions.par_iter().with_max_len(1).map(solve).collect());
        println!("{pieces} pieces: {}", summary(solutions));
    }
}

/// A smaller `count` gives the first of the same positions.
fn positions(games: &[Game], pieces: u32, count: usize) -> Vec<Position> {
    let is_quiet =
        |it: &Position| it.legal_moves(VARIANT).first().is_some_and(|mv| !mv.is_capture());
    let fits = |position: &&Position| position.piece_count() == pieces && is_quiet(position);
    let mut positions = Vec::new();
    for &position in games.iter().filter_map(|game| game.positions().iter().find(fits)) {
        if !positions.contains(&position) {
            positions.push(position);
        }
    }
    positions.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    positions.truncate(count);
    positions
}

fn summary(mut solutions: Vec<Solution>) -> String {
    let is_settled = |solution: &Solution| solution.value.outcome().is_some();
    solutions.sort_by_key(|solution| (!is_settled(solution), solution.nodes));
    let settled = solutions.iter().filter(|it| is_settled(it)).count();
    let wins = solutions.iter().filter_map(Solution::winner).count();
    let seconds: f64 = solutions.iter().map(|it| it.elapsed.as_secs_f64()).sum();
    let median = solutions.get(solutions.len() / 2).filter(|it| is_settled(it));
    let median =
        median.map_or("was not settled".to_owned(), |it| format!("took {} nodes", it.nodes));
    let count = solutions.len();
    format!(
        "{settled} of {count} settled, {wins} of them wins, in {seconds:.1} s; the median {median}"
    )
}
