//! Works out which rules and which way up a game is written in.

use damka_board::Variant::{self, Brazilian, English, Pool, Russian};
use damka_board::raw::excerpt;

use crate::syntax::{RawGame, Token};

/// One way to read a game's moves.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) variant: Variant,
    /// PlayStrategy names the squares with the first mover on ranks 1 to 3.
    pub(crate) turned: bool,
}

pub(crate) fn tag<'a>(game: &'a RawGame, name: &str) -> Option<&'a str> {
    let found = game.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name));
    found.map(|tag| tag.1.as_str()).filter(|value| !value.is_empty())
}

/// The variant that the tags name, or why Damka cannot play it.
pub(crate) fn named_variant(game: &RawGame) -> Result<Option<Variant>, String> {
    if let Some(value) = tag(game, "GameType").filter(|value| *value != "?") {
        let number = value.split(',').next().and_then(|number| number.trim().parse().ok());
        let unsupported = || {
            format!("GameType {} is not supported; Damka plays 21, 23, 25 and 26", excerpt(value))
        };
        return number
            .and_then(Variant::from_game_type)
            .or(value.parse().ok())
            .map(Some)
            .ok_or_else(unsupported);
    }
    let name = tag(game, "Variant").unwrap_or_default().to_lowercase();
    let others = [
        "international",
        "frisian",
        "frysk",
        "anti",
        "breakthrough",
        "italian",
        "spanish",
        "portuguese",
        "turkish",
    ];
    if others.iter().any(|other| name.contains(other)) {
        return Err(format!("the variant '{}' is not supported", excerpt(&name)));
    }
    let named = Variant::ALL.iter().copied().find(|variant| name.contains(variant.name()));
    Ok(named.or(name.contains("american").then_some(English)))
}

/// The readings to try, likeliest first. `last` is the variant of the game before.
pub(crate) fn readings(
    game: &RawGame,
    known: Option<Variant>,
    last: Option<Variant>,
) -> Vec<Reading> {
    let is_numeric = |text: &str| text.starts_with(|it: char| it.is_ascii_digit());
    let numeric = game.tokens.iter().find_map(|token| match token {
        Token::Move(written) => Some(is_numeric(&written.text)),
        _ => None,
    });
    let numeric_fen =
        tag(game, "FEN").is_some_and(|fen| fen.split([',', 'K', 'W', 'B']).any(is_numeric));
    let variants = match (known, numeric) {
        (Some(variant), _) => vec![variant],
        (None, Some(true)) => vec![English, Pool, Russian, Brazilian],
        // Under English rules, a Russian game that overlooks a backward capture would pass.
        (None, Some(false)) if tag(game, "FEN").is_some() => vec![Russian, Brazilian],
        (None, Some(false)) => vec![Russian, Brazilian, English, Pool],
        (None, None) => vec![last.unwrap_or(if numeric_fen { English } else { Russian })],
    };
    let ways = |variant: Variant| {
        let may_turn = known.is_some()
            && variant.is_numeric()
            && numeric == Some(false)
            && tag(game, "FEN").is_none();
        [false, true]
            .into_iter()
            .filter(move |&turned| may_turn || !turned)
            .map(move |turned| Reading { variant, turned })
    };
    variants.into_iter().flat_map(ways).collect()
}
