//! The arguments that set up the engines of a match.

use std::path::{Component, PathBuf};
use std::time::Duration;

use damka_api::value::duration;
use damka_arena::{EngineConfig, EnginePaths};
use damka_player::{Clock, Limits};
use damka_words::{Result, bail, ensure, error, phrase};

use crate::arguments::{amount, misuse, seconds, whole};

/// Damka itself fills the list of engines up to this length.
const MIN_ENGINES: usize = 2;
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);
/// Hub's numbers are floating point, and are exact up to this.
const MAX_COUNT: u64 = 1 << 50;
/// A greater depth is cut to this, which no engine reaches.
const MAX_DEPTH: u64 = 1000;

#[derive(clap::Args)]
pub(super) struct EngineArgs {
    /// Seconds for each move
    #[arg(long, value_name = "[N:]S", value_parser = scoped(seconds))]
    move_time: Vec<Scoped<f64>>,
    /// Seconds for the game, and seconds added for each move
    #[arg(long, value_name = "[N:]S+INC", value_parser = scoped(clock))]
    clock: Vec<Scoped<Clock>>,
    /// Nodes for each move
    #[arg(long, value_name = "[N:]COUNT", value_parser = scoped(whole::<u64>(1..=MAX_COUNT)))]
    nodes: Vec<Scoped<u64>>,
    /// Plies for each move
    #[arg(long, value_name = "[N:]PLIES", value_parser = scoped(whole::<u64>(1..=MAX_COUNT)))]
    depth: Vec<Scoped<u64>>,
    /// A Hub parameter; book is off unless it is set here
    #[arg(long, value_name = "[N:]NAME=VALUE", value_parser = scoped(name_and_value))]
    option: Vec<Scoped<(String, String)>>,
    /// The name in the results; without N:, for the engines in order
    #[arg(long, value_name = "[N:]NAME", value_parser = scoped(|name| Ok(name.to_owned())))]
    name: Vec<Scoped<String>>,
    /// The working directory, from which a relative command starts too
    #[arg(long, value_name = "[N:]DIR", value_parser = scoped(folder))]
    dir: Vec<Scoped<PathBuf>>,
    /// Add its standard error to this file [default: stderr-N.log in the match's folder]
    #[arg(long, value_name = "[N:]FILE", value_parser = scoped(path))]
    stderr: Vec<Scoped<PathBuf>>,
    /// Add every line to and from it to this file
    #[arg(long, value_name = "[N:]FILE", value_parser = scoped(path))]
    log: Vec<Scoped<PathBuf>>,
    /// A file that it loads unasked, so that a change to it makes another match; the path
    /// does not start from --dir
    #[arg(long, value_name = "[N:]FILE", value_parser = scoped(path))]
    reads: Vec<Scoped<PathBuf>>,
    /// A file that it writes, so that a change to it does not count; the path
    /// does not start from --dir
    #[arg(long, value_name = "[N:]FILE", value_parser = scoped(path))]
    writes: Vec<Scoped<PathBuf>>,
}

impl EngineArgs {
    pub(super) fn of_commands(&self, commands: &[String]) -> Result<Vec<EngineConfig>> {
        if commands.iter().any(|command| command.trim().is_empty()) {
            return Err(misuse(error!(EmptyEngineCommand).within("--engine")));
        }
        let count = commands.len().max(MIN_ENGINES);
        let mut engines = Vec::new();
        for number in 1..=count {
            let command = commands.get(number - 1).cloned().unwrap_or_default();
            engines.push(self.engine(Scope { number, count }, command)?);
        }
        Ok(engines)
    }

    fn engine(&self, scope: Scope, command: String) -> Result<EngineConfig> {
        let mut limits = Limits {
            clock: scope.last(&self.clock)?,
            move_time: scope.last(&self.move_time)?.map(duration),
            nodes: scope.last(&self.nodes)?,
            depth: scope.last(&self.depth)?.map(|depth| depth.min(MAX_DEPTH) as u32),
            ..Limits::default()
        };
        if limits == Limits::default() {
            limits.move_time = Some(DEFAULT_MOVE_TIME);
        }

        let (numbered, in_order): (Vec<_>, Vec<_>) =
            self.name.iter().cloned().partition(|name| name.engine.is_some());
        let by_order = in_order.get(scope.number - 1).map(|name| name.value.clone());
        Ok(EngineConfig {
            command,
            name: scope.last(&numbered)?.or(by_order),
            options: scope.all(&self.option)?,
            limits,
            dir: scope.last(&self.dir)?,
            paths: EnginePaths {
                reads: scope.all(&self.reads)?,
                writes: scope.all(&self.writes)?,
                stderr: scope.last(&self.stderr)?,
                log: scope.last(&self.log)?,
            },
        })
    }
}

/// A value for one engine, or for all.
#[derive(Clone)]
struct Scoped<T> {
    /// The engine's number from 1, or `None` for all.
    engine: Option<usize>,
    value: T,
}

/// Makes a parser take an optional `N:` in front.
fn scoped<T>(
    parse: impl Fn(&str) -> Result<T> + Clone,
) -> impl Fn(&str) -> Result<Scoped<T>> + Clone {
    move |text| {
        if let Some((number, rest)) = text.split_once(':')
            && let Ok(engine) = number.parse()
        {
            return Ok(Scoped { engine: Some(engine), value: parse(rest)? });
        }
        Ok(Scoped { engine: None, value: parse(text)? })
    }
}

struct Scope {
    number: usize,
    count: usize,
}

impl Scope {
    /// The values for all engines, and then those for this one, so that the last one prevails.
    fn all<T: Clone>(&self, values: &[Scoped<T>]) -> Result<Vec<T>> {
        let mut numbers = values.iter().filter_map(|it| it.engine);
        if let Some(number) = numbers.find(|number| !(1..=self.count).contains(number)) {
            return Err(misuse(phrase!(NoSuchEngine, number, count = self.count)));
        }
        let given_for = |engine| values.iter().filter(move |it| it.engine == engine);
        let given = given_for(None).chain(given_for(Some(self.number)));
        Ok(given.map(|it| it.value.clone()).collect())
    }

    fn last<T: Clone>(&self, values: &[Scoped<T>]) -> Result<Option<T>> {
        Ok(self.all(values)?.pop())
    }
}

fn name_and_value(text: &str) -> Result<(String, String)> {
    let Some((name, value)) = text.split_once('=') else { bail!(NotNameAndValue, text) };
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn path(text: &str) -> Result<PathBuf> {
    ensure!(!text.is_empty(), EmptyPath);
    Ok(text.into())
}

/// `eng`, `eng/` and `./eng` are spelled alike, so that they make the same match.
fn folder(text: &str) -> Result<PathBuf> {
    let plain: PathBuf =
        path(text)?.components().filter(|part| *part != Component::CurDir).collect();
    Ok(if plain.as_os_str().is_empty() { ".".into() } else { plain })
}

fn clock(text: &str) -> Result<Clock> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let increment = duration(amount(increment)?);
    let left = duration(amount(time)?) + increment;
    ensure!(!left.is_zero(), EmptyClock);
    Ok(Clock::new(left, increment))
}
