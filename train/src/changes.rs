//! Reads the lists of changes that `duel` and `tune` take, such as `next.net,lmr_base=50`.

use std::path::Path;

use anyhow::{Context, Result};
use damka_engine::raw::Tunable;
use damka_player::{Network, Options, Variant};

use crate::players;

/// A player's options after `changes`: network files and `NAME=VALUE`, with commas between.
pub(crate) fn options_with(variant: Variant, changes: &str) -> Result<Options> {
    let mut options = players::options(variant);
    for change in changes.split(',').filter(|change| !change.is_empty()) {
        if is_parameter(change) {
            // A value may be out of range here, so that a duel can turn a search step off.
            let (tunable, value) = Tunable::read_change(change)?;
            set_parameter(&mut options, tunable, value);
        } else {
            options.network = Some(Network::open_or_stdin(Path::new(change))?);
        }
    }
    Ok(options)
}

/// Hub writes `NAME:VALUE`, but a path may have a colon too.
fn is_parameter(change: &str) -> bool {
    change.contains('=')
        || change.split_once(':').is_some_and(|(name, _)| Tunable::named(name).is_some())
}

/// Setting `ambition` also turns it on, since it would do nothing otherwise.
pub(crate) fn set_parameter(options: &mut Options, tunable: &Tunable, value: i32) {
    options.params.set(tunable, value);
    options.ambitious |= tunable.name == "ambition";
}

/// The search parameter with this name or alias.
pub(crate) fn parameter(name: &str) -> Result<&'static Tunable> {
    Tunable::named(name).with_context(|| format!("there is no parameter {name}"))
}
