//! The language of errors and warnings: that of `--lang`, or else the locale's.

use std::error::Error as _;
use std::ffi::OsString;
use std::sync::OnceLock;

use clap::error::{ContextKind, ErrorKind};
use damka_words::{Error, Language, Phrase, phrase};

static CHOSEN: OnceLock<Language> = OnceLock::new();

/// Finds `--lang` ahead of clap, whose own errors need it. Before a command's name, where clap
/// would take it for a flag of `damka hub`, it is also taken out of `words`.
pub(crate) fn choose(words: &mut Vec<OsString>) {
    let texts: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let flag_at = |index: usize| match texts[index].strip_prefix("--lang")? {
        "" => Some((Language::of_locale(texts.get(index + 1)?), index..index + 2)),
        rest => Some((Language::of_locale(rest.strip_prefix('=')?), index..index + 1)),
    };
    let Some((language, place)) = (1..texts.len()).find_map(flag_at) else { return };
    if let Some(language) = language {
        CHOSEN.get_or_init(|| language);
    }
    match (place.start, language) {
        (1, Some(_)) => drop(words.drain(place)),
        // So that clap refuses the language, and not the command after it.
        (1, None) => words.truncate(place.end),
        _ => {}
    }
}

pub(crate) fn of_messages() -> Language {
    let of_locale = || Language::of_locale(&sys_locale::get_locale()?);
    CHOSEN.get().copied().or_else(of_locale).unwrap_or_default()
}

/// What a script gets in its files must not depend on the locale.
pub(crate) fn of_results() -> Language {
    CHOSEN.get().copied().unwrap_or_default()
}

/// What clap has refused, since clap speaks only English. `None` for help and the version.
pub(crate) fn usage_error(refusal: &clap::Error) -> Option<Phrase> {
    let part = |kind| refusal.get(kind).map(ToString::to_string).unwrap_or_default();
    let name = part(ContextKind::InvalidArg);
    let cause = match refusal.kind() {
        ErrorKind::UnknownArgument => phrase!(UnknownArgument, name),
        ErrorKind::InvalidSubcommand => {
            phrase!(UnknownArgument, name = part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => phrase!(MissingArgument, name),
        ErrorKind::ArgumentConflict => match part(ContextKind::PriorArg) {
            other if other == name => phrase!(RepeatedArgument, name),
            other => phrase!(ConflictingArguments, name, other),
        },
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            let text = part(ContextKind::InvalidValue);
            match refusal.source().and_then(|cause| cause.downcast_ref::<Error>()) {
                Some(cause) => phrase!(Within, place = name, cause),
                None if text.is_empty() => phrase!(MissingArgument, name),
                None => phrase!(BadArgument, name, text),
            }
        }
        _ => return None,
    };
    Some(phrase!(SeeHelp, cause))
}
