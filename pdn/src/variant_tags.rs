//! What a game's `GameType` and `Variant` tags say of its rules.

use damka_board::Variant::{self, Brazilian, English, Pool, Russian};
use damka_board::raw::excerpt;
use damka_words::{Field, Result, bail, error};

use crate::game_type::LongForm;
use crate::syntax::RawGame;

/// How words start that name a game which Damka does not play. No caller can overrule them.
const OTHER_GAMES: &[&str] = &[
    "anti",
    "bashn",
    "breakthrough",
    "canadian",
    "column",
    "czech",
    "frisian",
    "frysk",
    "give",
    "international",
    "italian",
    "loser",
    "losing",
    "mis",
    "poddav",
    "portuguese",
    "reverse",
    "spanish",
    "spantsire",
    "suicide",
    "thai",
    "turkish",
    "башн",
    "международн",
    "обратн",
    "поддав",
    "спанцир",
    "столбов",
];

/// How the words start that name Damka's variants. The first that fits counts, since Pool is also
/// `American pool`.
const OWN_GAMES: &[(&str, Variant)] = &[
    ("pool", Pool),
    ("пул", Pool),
    ("brazil", Brazilian),
    ("brasil", Brazilian),
    ("бразил", Brazilian),
    ("russ", Russian),
    ("shashki", Russian),
    ("русск", Russian),
    ("english", English),
    ("american", English),
    ("английск", English),
    ("чекерс", English),
];

/// Words of a `Variant` tag that change no rule. Some name the way that openings are chosen.
const NEUTRAL_WORDS: &str = "from position fromposition standard normal draughts checkers dama damas \
    шашки 8x8 8х8 64 2 3 11 two three move man ballot restriction gayp";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VariantTag {
    Nothing,
    Own(Variant),
    OtherGame,
    /// Most likely yet another game.
    Unknown,
}

impl VariantTag {
    pub(crate) fn of(game: &RawGame) -> Self {
        let value = game.tag("Variant").unwrap_or_default().to_lowercase();
        let words = value.split(|letter: char| !letter.is_alphanumeric());
        let is_neutral =
            |word: &str| word.is_empty() || NEUTRAL_WORDS.split(' ').any(|it| it == word);
        let words: Vec<&str> = words.filter(|word| !is_neutral(word)).collect();
        let has = |start: &str| words.iter().any(|word| word.starts_with(start));
        let is_own = |word: &&str| OWN_GAMES.iter().any(|(start, _)| word.starts_with(start));
        if OTHER_GAMES.iter().any(|start| has(start)) {
            return Self::OtherGame;
        }
        // Any further word may change the rules, as in `Russian 10x8`.
        if !words.iter().all(is_own) {
            return Self::Unknown;
        }
        let own = OWN_GAMES.iter().find(|(start, _)| has(start));
        own.map_or(Self::Nothing, |&(_, variant)| Self::Own(variant))
    }
}

/// What the caller says of the games' rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GivenVariant {
    Nothing,
    /// For games that name no variant. One that names another is refused.
    Expected(Variant),
    /// It corrects tags that are wrong.
    Forced(Variant),
    /// Damka wrote the game, under the rules that its `GameType` tag names.
    GameTypeTag,
}

/// The variant of `game`, if its tags or the caller name one. The error says why it is not played.
pub(crate) fn known_variant(game: &RawGame, given: GivenVariant) -> Result<Option<Variant>> {
    let shown = || excerpt(game.tag("Variant").unwrap_or_default());
    let by_name = match (VariantTag::of(game), given) {
        (_, GivenVariant::GameTypeTag) => None,
        (VariantTag::OtherGame, _) => bail!(UnsupportedVariantTag, name = shown()),
        (_, GivenVariant::Forced(forced)) => return Ok(Some(forced)),
        (VariantTag::Unknown, _) => bail!(UnknownVariantTag, name = shown()),
        (VariantTag::Own(variant), _) => Some(variant),
        (VariantTag::Nothing, _) => None,
    };
    let game_type = game.tag("GameType").filter(|&value| value != "?");
    let by_number = game_type.map(parse_game_type).transpose()?;
    if let (Some(by_number), Some(by_name)) = (by_number, by_name)
        && by_number != by_name
    {
        bail!(TagsDisagree, by_number, by_name);
    }
    match (by_number.or(by_name), given) {
        (Some(own), GivenVariant::Expected(wanted)) if own != wanted => {
            bail!(OtherVariant, own, wanted)
        }
        (None, GivenVariant::Expected(expected)) => Ok(Some(expected)),
        (tagged, _) => Ok(tagged),
    }
}

/// The standard's value is a number, perhaps with more fields after it. Some files have a name.
fn parse_game_type(value: &str) -> Result<Variant> {
    let first_field = value.split(',').next().unwrap_or_default();
    if let Ok(number) = first_field.trim().parse()
        && let Some(variant) = Variant::from_game_type(number)
    {
        if LongForm::parse(value).is_some_and(|details| !details.is_8x8) {
            bail!(GameTypeOfOtherBoard, value = excerpt(value));
        }
        return Ok(variant);
    }
    value.parse().map_err(|_| {
        let mut numbers: Vec<_> = Variant::ALL.iter().map(|variant| variant.game_type()).collect();
        numbers.sort_unstable();
        error!(UnsupportedGameType, value = excerpt(value), choices = Field::either(numbers))
    })
}
