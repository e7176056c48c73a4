//! Everything that decides which games a match has and how they are played.
//!
//! Journals store these types, so the names and shapes of their fields must stay as they are.

use std::path::PathBuf;

use damka_board::Variant;
use damka_engine::Limits;
use serde::{Deserialize, Serialize};

use crate::adjudication::Adjudication;
use crate::sprt::Sprt;

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    #[serde(with = "variant_name")]
    pub variant: Variant,
    pub engines: Vec<EngineConfig>,
    pub format: Format,
    /// The number of games for each two engines that meet.
    pub games: u64,
    /// Shuffles or makes the openings, and seeds the engines.
    pub seed: u64,
    pub openings: u32,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// The seconds by which an engine may overstep its time.
    pub margin: f64,
    /// The seconds after which an engine that has no time limit counts as hung.
    pub timeout: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct EngineConfig {
    /// Empty for this same Damka, wherever it is installed.
    pub command: String,
    /// Replaces the engine's own name in the results.
    pub name: Option<String>,
    /// Names and values of Hub parameters, in the order in which they are set.
    pub options: Vec<(String, String)>,
    /// With the clock as it stands at the start of a game.
    #[serde(rename = "limit", with = "in_seconds")]
    pub limits: Limits,
    /// Its working directory, if that is not the match's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dir: Option<PathBuf>,
    /// Their names have no say in its games.
    #[serde(skip)]
    pub paths: EnginePaths,
}

/// The files that the user has named for one engine.
#[derive(Clone, Default)]
pub struct EnginePaths {
    /// Files that it depends on, besides those that are found without help.
    pub reads: Vec<PathBuf>,
    /// Files that it writes, which may therefore change.
    pub writes: Vec<PathBuf>,
    /// Gets its standard error, in place of a file in the match's folder.
    pub stderr: Option<PathBuf>,
    /// Gets every line to and from it.
    pub log: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Each engine meets every other.
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1 to `count`.
    pub index: u64,
    pub count: u64,
}

impl EngineConfig {
    /// Whether the clock or chance is known to have a say in its moves.
    pub(crate) fn play_may_vary(&self) -> bool {
        let brings_chance = |(name, value): &(String, String)| match name.as_str() {
            "book" => value != "false",
            "threads" => value != "1",
            "skill" => true,
            _ => false,
        };
        let is_timed = self.limits.clock.is_some() || self.limits.move_time.is_some();
        is_timed || self.options.iter().any(brings_chance)
    }
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl Settings {
    /// The most games for each two engines. An SPRT that is to run until it decides has this many.
    pub const MAX_GAMES: u64 = 100_000_000;

    /// As many games at once as leave a core for each thread of the engines that are thinking.
    pub fn default_concurrency(&self, cores: usize) -> usize {
        let mut threads = 1;
        for (name, value) in self.engines.iter().flat_map(|engine| &engine.options) {
            if name == "threads" {
                threads = threads.max(value.parse().unwrap_or(1));
            }
        }
        (cores / threads).max(1)
    }

    /// The names of the fields that make `other` another match. Its length is not one of them.
    pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
        let [own, other] = [self, other].map(|it| serde_json::to_value(it).unwrap_or_default());
        let mut names = Vec::new();
        for (name, value) in own.as_object().into_iter().flatten() {
            if name != "games" && other[name] != *value {
                names.push(name.clone());
            }
        }
        names
    }
}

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

mod in_seconds {
    use std::time::Duration;

    use damka_api::value::duration;
    use damka_engine::{Clock, Limits};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Stored {
        /// The time before the first increment, and the increment.
        clock: Option<[f64; 2]>,
        move_time: Option<f64>,
        nodes: Option<u64>,
        depth: Option<u32>,
    }

    pub(super) fn serialize<S: Serializer>(limits: &Limits, out: S) -> Result<S::Ok, S::Error> {
        // `as_secs_f64` rounds twice, and would turn 1.14 into 1.1400000000000001.
        let seconds = |time: Duration| time.as_nanos() as f64 / 1e9;
        let clock = limits.clock.map(|it| [it.left - it.increment, it.increment].map(seconds));
        let move_time = limits.move_time.map(seconds);
        Stored { clock, move_time, nodes: limits.nodes, depth: limits.depth }.serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Limits, D::Error> {
        let stored = Stored::deserialize(input)?;
        let clock = |[time, increment]: [Duration; 2]| Clock::new(time + increment, increment);
        Ok(Limits {
            clock: stored.clock.map(|seconds| clock(seconds.map(duration))),
            move_time: stored.move_time.map(duration),
            nodes: stored.nodes,
            depth: stored.depth,
            ..Limits::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn limits_are_stored_as_they_were_given() {
        let limit = r#"{"clock":[1.14,0.1],"move_time":2.47,"nodes":7,"depth":null}"#;
        let stored = format!(r#"{{"command":"","name":null,"options":[],"limit":{limit}}}"#);
        let config: EngineConfig = serde_json::from_str(&stored).unwrap();
        assert_eq!(config.limits.clock.unwrap().left, Duration::from_millis(1240));
        assert_eq!(serde_json::to_string(&config).unwrap(), stored);
    }
}
