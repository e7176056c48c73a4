//! The player's named options as flags.

use std::ffi::{OsStr, OsString};

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use damka_api::{Kind, NamedOption, OPTIONS, Settings};
use damka_words::{Context, Phrase, Result};

/// For a command that only analyses.
pub(crate) type AnalystArgs = PlayerArgs<false>;

/// The options that were given. Only a command that `PLAYS` has those for play.
pub(crate) struct PlayerArgs<const PLAYS: bool = true>(Vec<(&'static NamedOption, OsString)>);

impl<const PLAYS: bool> PlayerArgs<PLAYS> {
    pub(crate) fn given(&self, name: &str) -> Option<&OsStr> {
        self.0.iter().find(|(option, _)| option.name == name).map(|(_, value)| value.as_os_str())
    }

    /// Takes an option out, for a command that deals with it itself.
    pub(crate) fn without(&self, name: &str) -> Self {
        Self(self.0.iter().filter(|(option, _)| option.name != name).cloned().collect())
    }

    /// Calls `set` with each option that was given. Its error gets the flag's name.
    pub(crate) fn set_each(
        &self,
        mut set: impl FnMut(&'static NamedOption, &OsStr) -> Result<()>,
    ) -> Result<()> {
        self.0
            .iter()
            .try_for_each(|(option, value)| set(option, value).within(format!("--{}", option.name)))
    }

    /// `settings` with the options that were given.
    pub(crate) fn applied_to(&self, mut settings: Settings) -> Result<Settings> {
        self.set_each(|option, value| option.set(&mut settings, value))?;
        Ok(settings)
    }

    fn offered() -> impl Iterator<Item = &'static NamedOption> {
        OPTIONS.iter().filter(|option| PLAYS || !option.is_for_play)
    }
}

fn flag(option: &'static NamedOption, defaults: &Settings) -> Arg {
    let about = Phrase::new(option.about, Vec::new());
    let default = option.get(defaults);
    let (value_name, help) = match option.kind {
        Kind::Switch { .. } => ("true|false", format!("{about} [default: {default}]")),
        Kind::Number { .. } if option.name == "seed" => ("N", format!("{about} [default: random]")),
        Kind::Number { .. } => ("N", format!("{about} [default: {default}]")),
        Kind::Text { .. } => ("TEXT", about.to_string()),
        Kind::Path(_) => ("PATH", about.to_string()),
    };
    // A file is read only once the whole command line is known to be good.
    let check = move |value: OsString| match option.kind {
        Kind::Path(_) => Ok(value),
        _ => option.set(&mut Settings::default(), &value).map(|()| value),
    };
    let arg = Arg::new(option.name).long(option.name).value_name(value_name).help(help);
    arg.help_heading("The player").value_parser(OsStringValueParser::new().try_map(check))
}

impl<const PLAYS: bool> clap::Args for PlayerArgs<PLAYS> {
    fn augment_args(command: Command) -> Command {
        let defaults = Settings::default();
        command.args(Self::offered().map(|option| flag(option, &defaults)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const PLAYS: bool> clap::FromArgMatches for PlayerArgs<PLAYS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |option: &'static NamedOption| {
            Some((option, matches.get_one::<OsString>(option.name)?.clone()))
        };
        Ok(Self(Self::offered().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
