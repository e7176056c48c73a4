//! How much the solver settles, and whether it is right. It uses the tables in the usual folder.

mod games;
mod random;

use std::time::Duration;

use clap::Parser;
use damka_board::Game;
use damka_player::{Signals, Solution, SolveLimits, SolveProgress};
use damka_solver::{Sink, Solver};

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve quiet positions from files of Russian games
    Games(games::Args),
    /// Solve random endings with smaller tables than hold them, and check each certificate
    Endings(random::EndingArgs),
    /// Solve random crowded positions in which the search finds a forced win
    Crowded(random::CrowdedArgs),
}

fn main() {
    match Args::parse().command {
        Some(Command::Games(args)) => games::run(&args),
        Some(Command::Endings(args)) => random::endings(&args),
        Some(Command::Crowded(args)) => random::crowded(&args),
        None => println!("skipped: name one of games, endings and crowded"),
    }
}

fn within_nodes(nodes: u64) -> SolveLimits {
    SolveLimits { nodes: Some(nodes), time: Duration::MAX, ..SolveLimits::default() }
}

/// It ends once the proof has been checked, since the explanation that follows is of no interest.
fn settle(solver: &Solver, game: &Game, limits: SolveLimits, sink: Option<Sink>) -> Solution {
    let signals = Signals::default();
    let stop_once_settled = |so_far: SolveProgress| {
        if so_far.value.outcome().is_some() {
            signals.stop();
        }
    };
    let solution = match sink {
        Some(sink) => solver.certify(game, limits, &signals, &stop_once_settled, sink).unwrap().0,
        None => solver.solve_with(game, limits, &signals, &stop_once_settled),
    };
    solution.unless_refused().unwrap()
}
