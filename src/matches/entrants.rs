//! The arguments that set up the engines of a match.

use std::path::{Component, PathBuf};

use damka_arena::{Clock, EnginePaths, Entrant, Limit};
use damka_words::Result;

use crate::arguments::{amount, misuse, seconds};

/// Damka itself fills the list of engines up to this length.
const MIN_ENGINES: usize = 2;
/// Hub's numbers are floating point, and are exact below this.
const COUNT_LIMIT: u64 = 1 << 50;
/// A greater depth is cut to this, which no engine reaches.
const MAX_DEPTH: u64 = 1000;

#[derive(clap::Args)]
pub(super) struct EntrantArgs {
    /// Seconds for each move
    #[arg(long, value_name = "[N:]S", value_parser = scoped(|text| seconds(text).map_err(|it| it.to_string())))]
    move_time: Vec<Scoped<f64>>,
    /// Seconds for the game, and seconds added for each move
    #[arg(long, value_name = "[N:]S+INC", value_parser = scoped(clock))]
    clock: Vec<Scoped<Clock>>,
    /// Nodes for each move
    #[arg(long, value_name = "[N:]COUNT", value_parser = scoped(count))]
    nodes: Vec<Scoped<u64>>,
    /// Plies for each move
    #[arg(long, value_name = "[N:]PLIES", value_parser = scoped(count))]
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

impl EntrantArgs {
    /// The match's engines, given the commands of `--engine`.
    pub(super) fn entrants(&self, commands: &[String]) -> Result<Vec<Entrant>> {
        let count = commands.len().max(MIN_ENGINES);
        check_engine_numbers(&self.move_time, count)?;
        check_engine_numbers(&self.clock, count)?;
        check_engine_numbers(&self.nodes, count)?;
        check_engine_numbers(&self.depth, count)?;
        check_engine_numbers(&self.option, count)?;
        check_engine_numbers(&self.name, count)?;
        for paths in [&self.dir, &self.stderr, &self.log, &self.reads, &self.writes] {
            check_engine_numbers(paths, count)?;
        }
        if commands.iter().any(|command| command.trim().is_empty()) {
            return Err(misuse(crate::untyped_anyhow!("--engine needs a command")));
        }
        let entrant = |engine: usize| Entrant {
            command: commands.get(engine - 1).cloned().unwrap_or_default(),
            name: self.name(engine),
            options: values_for(&self.option, engine),
            limit: self.limit(engine).or_default_move_time(),
            dir: value_for(&self.dir, engine),
        };
        Ok((1..=count).map(entrant).collect())
    }

    /// The files that are named for each of `count` engines.
    pub(super) fn paths(&self, count: usize) -> Vec<EnginePaths> {
        let paths = |engine| EnginePaths {
            reads: values_for(&self.reads, engine),
            writes: values_for(&self.writes, engine),
            stderr: value_for(&self.stderr, engine),
            log: value_for(&self.log, engine),
        };
        (1..=count).map(paths).collect()
    }

    fn limit(&self, engine: usize) -> Limit {
        Limit {
            clock: value_for(&self.clock, engine),
            move_time: value_for(&self.move_time, engine),
            nodes: value_for(&self.nodes, engine),
            depth: value_for(&self.depth, engine).map(|depth| depth.min(MAX_DEPTH) as u32),
        }
    }

    fn name(&self, engine: usize) -> Option<String> {
        let by_number = self.name.iter().rfind(|name| name.engine == Some(engine));
        let by_order = self.name.iter().filter(|name| name.engine.is_none()).nth(engine - 1);
        by_number.or(by_order).map(|name| name.value.clone())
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
    parse: fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<Scoped<T>, String> + Clone {
    move |text| {
        if let Some((number, rest)) = text.split_once(':')
            && let Ok(engine) = number.parse()
        {
            return Ok(Scoped { engine: Some(engine), value: parse(rest)? });
        }
        Ok(Scoped { engine: None, value: parse(text)? })
    }
}

/// The values for all engines, and then those for this one, so that the last one prevails.
fn values_for<T: Clone>(settings: &[Scoped<T>], engine: usize) -> Vec<T> {
    let common = settings.iter().filter(|setting| setting.engine.is_none());
    let own = settings.iter().filter(|setting| setting.engine == Some(engine));
    common.chain(own).map(|setting| setting.value.clone()).collect()
}

fn value_for<T: Clone>(settings: &[Scoped<T>], engine: usize) -> Option<T> {
    values_for(settings, engine).pop()
}

fn check_engine_numbers<T>(settings: &[Scoped<T>], count: usize) -> Result<()> {
    for engine in settings.iter().filter_map(|setting| setting.engine) {
        if !(1..=count).contains(&engine) {
            let cause =
                format!("a setting is for engine {engine}, but the engines are 1 to {count}");
            return Err(misuse(crate::untyped_anyhow!(cause)));
        }
    }
    Ok(())
}

fn name_and_value(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn path(text: &str) -> Result<PathBuf, String> {
    if text.is_empty() { Err("expected a path".to_owned()) } else { Ok(text.into()) }
}

/// `eng`, `eng/` and `./eng` are spelled alike, so that they make the same match.
fn folder(text: &str) -> Result<PathBuf, String> {
    let plain: PathBuf =
        path(text)?.components().filter(|part| *part != Component::CurDir).collect();
    Ok(if plain.as_os_str().is_empty() { ".".into() } else { plain })
}

fn clock(text: &str) -> Result<Clock, String> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let clock = Clock {
        remaining: amount(time).map_err(|it| it.to_string())?,
        increment: amount(increment).map_err(|it| it.to_string())?,
    };
    if clock.available() > 0.0 { Ok(clock) } else { Err("the clock has no time".to_owned()) }
}

fn count(text: &str) -> Result<u64, String> {
    match text.parse() {
        Ok(count @ 1..COUNT_LIMIT) => Ok(count),
        _ => Err("expected a whole number above 0".to_owned()),
    }
}
