//! The `wins` command: mines random set-ups for forced wins that the engine overlooks.

use std::ops::RangeInclusive;

use damka_board::Position;
use damka_board::raw::{Bitboard, Direction};
use damka_player::{Game, Limits, Player, Variant};
use damka_words::Result;
use indicatif::ProgressBar;
use rand::Rng;
use rayon::prelude::*;

use crate::forcing::{Effort, forced_win};
use crate::output::say;
use crate::players::{best_line, judge};
use crate::random::{self, quiet_setup};

const PIECES_OF_A_SIDE: RangeInclusive<usize> = 4..=9;
const KING_CHANCE: f64 = 0.1;
/// No move limit can draw a game from such a set-up in so few plies. The few set-ups that need more
/// positions would take most of the time.
const EFFORT: Effort = Effort { plies: 11, positions: 1000 };
/// A win is overlooked only if the engine gives the winner less than this many men. With more, it
/// may well have chosen another way to win.
const WINNING_MEN: f64 = 1.0;
/// The first search of a candidate. Each later one has ten times the nodes.
const FIRST_NODES: u64 = 1000;
const BATCH_SETUPS: u64 = 10_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many random set-ups to try
    #[arg(long, default_value_t = 1_000_000)]
    setups: u64,
    /// Keep the wins that a search of this many nodes overlooks
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// Skip a set-up in which more of the defender's pieces than this have room to step
    #[arg(long, default_value_t = 9)]
    free: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let bar = ProgressBar::new(args.setups);
    (0..args.setups.div_ceil(BATCH_SETUPS)).par_bridge().try_for_each(|batch| {
        let mut player = judge(args.variant)?;
        let mut rng = random::stream(args.seed, batch);
        let setups = BATCH_SETUPS.min(args.setups - batch * BATCH_SETUPS);
        for _ in 0..setups {
            // A side that is ahead in pieces seldom needs a hidden way to win.
            let black = rng.random_range(PIECES_OF_A_SIDE);
            let white = rng.random_range(*PIECES_OF_A_SIDE.start()..=black);
            let position = quiet_setup(args.variant, [white, black], KING_CHANCE, &mut rng);
            if free_pieces(&position.passed()) > args.free {
                continue;
            }
            let Some(plies) = forced_win(args.variant, &position, EFFORT) else { continue };
            let game = Game::from_position(args.variant, position);
            if is_overlooked(&mut player, &game, args.nodes)? {
                bar.suspend(|| say(format!("{} {} {plies}", args.variant, game.fen())))?;
            }
        }
        bar.inc(setups);
        Ok(())
    })
}

/// How many pieces of the side to move have an empty square to step to.
fn free_pieces(position: &Position) -> u32 {
    let mut free = Bitboard::EMPTY;
    for forward in Direction::forward(position.turn()) {
        free |= position.empty().step_back(forward);
        free |= position.empty().step(forward) & position.kings();
    }
    (free & position.own()).count()
}

/// Most wins are seen at once, so small searches come first.
fn is_overlooked(player: &mut Player, game: &Game, most_nodes: u64) -> Result<bool> {
    let mut nodes = FIRST_NODES.min(most_nodes);
    loop {
        if best_line(player, game, Limits::nodes(nodes))?.score.men() >= WINNING_MEN {
            return Ok(false);
        }
        if nodes == most_nodes {
            return Ok(true);
        }
        player.new_game();
        nodes = nodes.saturating_mul(10).min(most_nodes);
    }
}
