//! The `duel` command: tests one network or set of search parameters against another by SPRT.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use damka_arena::{Decision, Sprt, Stats};
use damka_player::Player;
use damka_words::Result;
use parking_lot::Mutex;

use crate::numbers;
use crate::output::say;
use crate::pairs::{Conditions, Pair, Pairs};
use crate::players::{options_with, warn_of_foreign_network};

/// The SPRT's chance of each wrong decision: its alpha and its beta.
const ERROR_RATE: f64 = 0.05;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The change to test: a network file or NAME=VALUE parameters, with commas between
    #[arg(long, default_value = "")]
    new: String,
    /// What it is tested against, in the same form [default: this build as it is]
    #[arg(long, default_value = "")]
    old: String,
    /// The most pairs of games
    #[arg(long, default_value_t = 3000)]
    pairs: u64,
    /// The SPRT tests this gain in normalised Elo against none
    #[arg(long, default_value_t = 15.0, value_parser = numbers::within(-1000.0..=1000.0))]
    gain: f64,
    #[command(flatten)]
    conditions: Conditions,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let variant = args.conditions.variant;
    let pairs = Pairs::new(&args.conditions)?;
    let most_pairs = args.pairs.min(pairs.most_distinct().unwrap_or(u64::MAX));
    let new = options_with(variant, &args.new)?;
    let old = options_with(variant, &args.old)?;
    warn_of_foreign_network(&new);
    warn_of_foreign_network(&old);
    let sprt = Sprt { elo0: 0.0, elo1: args.gain, alpha: ERROR_RATE, beta: ERROR_RATE };

    let next_pair = AtomicU64::new(0);
    // The results of `new`, and the signatures of its pairs.
    let finished = Mutex::new((Stats::default(), HashSet::new()));
    let play_pairs = || -> Result<()> {
        let mut new = Player::new(new.clone())?;
        let mut old = Player::new(old.clone())?;
        loop {
            let number = next_pair.fetch_add(1, Relaxed);
            if number >= most_pairs {
                break;
            }
            let Pair { half_points, signature } = pairs.play(number, &mut new, &mut old)?;
            let (stats, signatures) = &mut *finished.lock();
            // A pair that ends after the decision does not count, since it might undo it.
            if sprt.decision(stats.pairs).is_some() {
                break;
            }
            half_points.into_iter().for_each(|game| stats.add_game(game));
            stats.add_pair(half_points.iter().sum(), signatures.insert(signature));
        }
        Ok(())
    };
    rayon::broadcast(|_| play_pairs()).into_iter().collect::<Result<()>>()?;

    let (stats, _) = finished.into_inner();
    let llr = sprt.llr(stats.pairs);
    let decision = sprt.decision(stats.pairs);
    let verdict = match decision {
        Some(Decision::H0) => "H0",
        Some(Decision::H1) => "H1",
        None => "undecided",
    };
    say(format!("{stats}, SPRT [0, {}] LLR {llr:.2}: {verdict}", args.gain))?;
    if stats.repeats > 0 {
        eprintln!("Repeated pairs, which are left out of the statistics: {}.", stats.repeats);
    }
    if decision.is_none() && most_pairs < args.pairs {
        eprintln!(
            "The duel stopped after {most_pairs} pairs, because the openings have run out and \
             games at fixed nodes would only repeat. `damka match --openings random` has more."
        );
    }
    Ok(())
}
