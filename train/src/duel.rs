//! The `duel` command: tests one network or set of search parameters against another by SPRT.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use damka_arena::{Decision, DistinctPairs, Sprt, Tally};
use damka_player::{Options, Player};

use crate::changes::options_with;
use crate::pairs::{Conditions, Pairs};
use crate::{numbers, players};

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
    #[arg(long, default_value_t = 15.0, value_parser = numbers::finite)]
    gain: f64,
    #[command(flatten)]
    conditions: Conditions,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let variant = args.conditions.variant;
    let pairs = Pairs::new(&args.conditions)?;
    let most_pairs = args.pairs.min(pairs.most_distinct().unwrap_or(u64::MAX));
    let duel = Duel {
        pairs,
        new: options_with(variant, &args.new)?,
        old: options_with(variant, &args.old)?,
        sprt: Sprt { elo0: 0.0, elo1: args.gain, alpha: ERROR_RATE, beta: ERROR_RATE },
        most_pairs,
        next_pair: AtomicU64::new(0),
        ledger: Mutex::default(),
    };
    players::warn_of_foreign_network(&duel.new);
    players::warn_of_foreign_network(&duel.old);
    for thread_result in rayon::broadcast(|_| duel.play_pairs()) {
        thread_result?;
    }

    let tally = duel.ledger.into_inner().unwrap_or_else(PoisonError::into_inner).tally;
    let llr = duel.sprt.llr(tally.pairs);
    let decision = duel.sprt.decision(tally.pairs);
    let verdict = match decision {
        Some(Decision::H0) => "H0",
        Some(Decision::H1) => "H1",
        None => "undecided",
    };
    println!("{tally}, SPRT [0, {}] LLR {llr:.2}: {verdict}", args.gain);
    if tally.repeats > 0 {
        eprintln!("Repeated pairs, which are left out of the statistics: {}.", tally.repeats);
    }
    if decision.is_none() && most_pairs < args.pairs {
        eprintln!(
            "The duel stopped after {most_pairs} pairs, because the openings have run out and \
             games at fixed nodes would only repeat. `damka match --openings random` has more."
        );
    }
    Ok(())
}

/// What the threads of a duel share.
struct Duel {
    pairs: Pairs,
    new: Options,
    old: Options,
    sprt: Sprt,
    most_pairs: u64,
    next_pair: AtomicU64,
    ledger: Mutex<Ledger>,
}

/// The pairs that are finished.
#[derive(Default)]
struct Ledger {
    /// The results of `new`.
    tally: Tally,
    distinct: DistinctPairs,
}

impl Duel {
    /// One thread's work: plays pairs until the SPRT decides or none is left.
    fn play_pairs(&self) -> Result<()> {
        let mut new = Player::new(self.new.clone())?;
        let mut old = Player::new(self.old.clone())?;
        loop {
            let number = self.next_pair.fetch_add(1, Ordering::Relaxed);
            if number >= self.most_pairs {
                return Ok(());
            }
            let pair = self.pairs.play_with_signature(number, &mut new, &mut old)?;
            let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
            // A pair that ends after the decision does not count, since it might undo it.
            if self.sprt.decision(ledger.tally.pairs).is_some() {
                return Ok(());
            }
            let novelty = ledger.distinct.add(number, pair.signature);
            ledger.tally.add_pair(pair.score, novelty);
        }
    }
}
