//! The `tune` command, which is SPSA: it nudges every parameter at once, plays the two opposite
//! nudges against each other, and moves toward the winner.

use std::path::PathBuf;

use damka_engine::raw::Tunable;
use damka_files::OutFile;
use damka_player::{Options, Player};
use damka_words::{Result, error};
use itertools::Itertools;
use rand::Rng;
use rayon::prelude::*;

use crate::output::say;
use crate::pairs::{Conditions, Pairs};
use crate::players::{AMBITION, is_ambition, options_with, warn_of_foreign_network};
use crate::tune_state::State;
use crate::{json, numbers, random};

const BATCH_PAIRS: u64 = 16;
/// A nudge, as a share of a parameter's range.
const NUDGE_SHARE: f64 = 0.15;
/// Over a half, so that opposite nudges never round to the same whole number.
const LEAST_NUDGE: f64 = 0.6;
/// The share of `--rate` that is lost, evenly, over the whole run.
const RATE_DECAY: f64 = 0.8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The parameters to tune, with commas between
    #[arg(required = true, value_delimiter = ',')]
    names: Vec<String>,
    /// The file that holds the run's state; it goes on from there
    #[arg(long)]
    out: PathBuf,
    /// Pairs of games in all, rounded up to a multiple of 16
    #[arg(long, default_value_t = 20_000)]
    pairs: u64,
    /// How far a won game moves a parameter at first, in nudges
    #[arg(long, default_value_t = 0.04, value_parser = numbers::within(0.0..))]
    rate: f64,
    /// What both sides play with, as for `duel`
    #[arg(long, default_value = "")]
    with: String,
    #[command(flatten)]
    conditions: Conditions,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut out = OutFile::claim(&args.out)?;
    let is_ambitious = args.names.iter().any(|name| is_ambition(name));
    let mut base = options_with(args.conditions.variant, &args.with)?;
    base.ambitious |= is_ambitious;
    let tuner = Tuner {
        args,
        tuned: distinct_parameters(&args.names)?,
        pairs: Pairs::new(&args.conditions)?,
        base,
    };
    warn_of_foreign_network(&tuner.base);

    let mut state = State::open(&args.out)?;
    state.tie_to(&tuner.base).map_err(|cause| {
        let values = state.as_changes(&args.names).join(",");
        error!(OtherTuning, cause, values).within(&args.out)
    })?;
    for tunable in &tuner.tuned {
        state.add_if_missing(tunable, tuner.base.params.get(tunable).into());
    }
    while state.pairs < args.pairs {
        tuner.play_batch(&mut state)?;
        out.replace(json::text(&state))?;
    }

    let mut changes = state.as_changes(&args.names);
    if is_ambitious {
        changes.insert(0, format!("{AMBITION}=1"));
    }
    say(changes.join(","))
}

/// Once each, even if a name and its alias are both there.
fn distinct_parameters(names: &[String]) -> Result<Vec<&'static Tunable>> {
    let mut all = Vec::new();
    for name in names.iter().filter(|name| !is_ambition(name)) {
        all.push(Tunable::named(name).ok_or_else(|| error!(UnknownParameter, name))?);
    }
    Ok(all.into_iter().unique_by(|tunable| tunable.name).collect())
}

struct Tuner<'a> {
    args: &'a Args,
    tuned: Vec<&'static Tunable>,
    pairs: Pairs,
    /// Both sides' options, apart from the tuned parameters.
    base: Options,
}

impl Tuner<'_> {
    fn play_batch(&self, state: &mut State) -> Result<()> {
        let numbers = state.pairs..state.pairs + BATCH_PAIRS;
        let gradients: Vec<Vec<f64>> = numbers
            .into_par_iter()
            .map(|number| self.estimate_gradient(state, number))
            .collect::<Result<_>>()?;
        let decay = RATE_DECAY * state.pairs as f64 / self.args.pairs as f64;
        let rate = self.args.rate * (1.0 - decay);
        for (place, tunable) in self.tuned.iter().enumerate() {
            let slope: f64 = gradients.iter().map(|gradient| gradient[place]).sum();
            let moved = state.value(tunable) + rate * slope;
            state.set(tunable, moved.clamp(tunable.min.into(), tunable.max.into()));
        }
        state.pairs += BATCH_PAIRS;
        Ok(())
    }

    /// Plays one pair. For each parameter it gives the nudge, times the wins less the losses of
    /// the side that had it added.
    fn estimate_gradient(&self, state: &State, pair_number: u64) -> Result<Vec<f64>> {
        let mut rng = random::stream(self.args.conditions.seed, pair_number);
        let mut plus = self.base.clone();
        let mut minus = self.base.clone();
        let mut nudges = Vec::new();
        for tunable in &self.tuned {
            let value = state.value(tunable);
            let nudge = random_nudge(tunable, &mut rng);
            plus.params.set(tunable, nearest_in_range(tunable, value + nudge));
            minus.params.set(tunable, nearest_in_range(tunable, value - nudge));
            nudges.push(nudge);
        }
        let mut plus = Player::new(plus)?;
        let mut minus = Player::new(minus)?;
        let pair = self.pairs.play(pair_number, &mut plus, &mut minus)?;
        let lead = f64::from(pair.half_points.iter().sum::<u8>()) - 2.0;
        Ok(nudges.into_iter().map(|nudge| nudge * lead).collect())
    }
}

fn random_nudge(tunable: &Tunable, rng: &mut impl Rng) -> f64 {
    let size = (NUDGE_SHARE * f64::from(tunable.max - tunable.min)).max(LEAST_NUDGE);
    if rng.random() { size } else { -size }
}

fn nearest_in_range(tunable: &Tunable, value: f64) -> i32 {
    (value.round() as i32).clamp(tunable.min, tunable.max)
}
