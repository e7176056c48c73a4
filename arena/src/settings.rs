//! Everything that decides which games a match has and how they are played.
//!
//! Journals store these types, so the names and shapes of their fields must stay as they are.

use std::path::PathBuf;

use damka_board::Variant;
use serde::{Deserialize, Serialize};

use crate::adjudication::ScoreRule;
use crate::limit::Limit;
use crate::sprt::Sprt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(with = "variant_name")]
    pub variant: Variant,
    pub engines: Vec<Entrant>,
    pub format: Format,
    /// The number of games for each two engines that meet.
    pub games: u64,
    /// Shuffles or makes the openings, and seeds the engines.
    pub seed: u64,
    /// The fingerprint of the openings.
    pub openings: u32,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// The seconds by which an engine may overstep its time.
    pub margin: f64,
    /// The seconds after which an engine that has no time limit counts as hung.
    pub timeout: f64,
}

/// One engine of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// Empty for this same Damka, wherever it is installed.
    pub command: String,
    /// Replaces the engine's own name in the results.
    pub name: Option<String>,
    /// Names and values of Hub parameters, in the order in which they are set.
    pub options: Vec<(String, String)>,
    pub limit: Limit,
    /// Its working directory, if that is not the match's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dir: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Each engine meets every other.
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

/// The ways in which a match ends games early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    pub win: Option<ScoreRule>,
    pub draw: Option<ScoreRule>,
    pub max_plies: Option<usize>,
    /// The most pieces with which the endgame tables end a game.
    pub tables: Option<u32>,
}

/// One of `count` fixed shares of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1 to `count`.
    pub index: u64,
    pub count: u64,
}

impl Entrant {
    fn play_may_vary(&self) -> bool {
        let brings_chance = |(name, value): &(String, String)| match name.as_str() {
            "book" => value != "false",
            "threads" => value != "1",
            "skill" => true,
            _ => false,
        };
        self.limit.seconds_for_move().is_some() || self.options.iter().any(brings_chance)
    }
}

impl Shard {
    /// The whole match.
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl Settings {
    /// The most games for each two engines. An SPRT that is to run until it decides has this many.
    pub const MAX_GAMES: u64 = 100_000_000;

    /// Whether the clock or chance is known to have a say in some engine's moves.
    pub(crate) fn play_may_vary(&self) -> bool {
        self.engines.iter().any(Entrant::play_may_vary)
    }

    /// As many games at once as leave a core for each thread of the engines that are thinking.
    pub fn default_concurrency(&self, cores: usize) -> usize {
        let mut most_threads = 1;
        for (name, value) in self.engines.iter().flat_map(|entrant| &entrant.options) {
            if name == "threads" {
                most_threads = most_threads.max(value.parse().unwrap_or(1));
            }
        }
        (cores / most_threads).max(1)
    }

    /// The names of the fields that make `other` another match. Its length is not one of them.
    pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
        let own = serde_json::to_value(self).unwrap_or_default();
        let other = serde_json::to_value(other).unwrap_or_default();
        let mut names = Vec::new();
        for (name, value) in own.as_object().into_iter().flatten() {
            if name != "games" && other[name] != *value {
                names.push(name.clone());
            }
        }
        names
    }
}

/// Stores a variant as its name.
mod variant_name {
    use damka_board::Variant;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(variant: &Variant, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(variant.name())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Variant, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}
