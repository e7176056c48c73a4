//! Looks texts up in a language's catalogue.

use std::str::FromStr;
use std::sync::LazyLock;

use damka_board::Color;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::phrase::Phrase;

/// Each language's code and catalogue. The first is the default.
const CATALOGUES: [(&str, &str); 2] = [
    ("en", include_str!("../../../words/catalogues/en/study.ftl")),
    ("ru", include_str!("../../../words/catalogues/ru/study.ftl")),
];

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; CATALOGUES.len()]> = LazyLock::new(|| {
    CATALOGUES.map(|(code, catalogue)| {
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().expect("it is a code")]);
        // No language here runs from right to left, and other programs would show the marks.
        bundle.set_use_isolating(false);
        let texts = FluentResource::try_new(catalogue.to_owned()).expect("the catalogue is Fluent");
        bundle.add_resource_overriding(texts);
        bundle
    })
});

/// A language that has a catalogue.
#[derive(Clone, Copy, Debug, Default)]
pub struct Language(usize);

impl FromStr for Language {
    type Err = String;

    /// A region does not matter, so `ru-RU` and `ru_RU.UTF-8` are Russian too.
    fn from_str(text: &str) -> Result<Self, String> {
        let language = text.trim().split(['-', '_']).next().unwrap_or_default();
        let codes = CATALOGUES.map(|(code, _)| code);
        let place = codes.iter().position(|code| code.eq_ignore_ascii_case(language));
        place.map(Self).ok_or_else(|| format!("expected {}", codes.join(" or ")))
    }
}

impl Language {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    pub(crate) fn code(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    pub(crate) fn is_english(self) -> bool {
        self.code() == "en"
    }

    pub(crate) fn say(self, phrase: Phrase) -> String {
        self.say_with(phrase, [])
    }

    /// For a phrase that names a side.
    pub(crate) fn say_of(self, phrase: Phrase, side: Color) -> String {
        self.say_with(phrase, [("side", side.to_string().into())])
    }

    pub(crate) fn say_with<const N: usize>(
        self,
        phrase: Phrase,
        values: [(&str, FluentValue); N],
    ) -> String {
        let bundle = &BUNDLES[self.0];
        let pattern = bundle.get_message(phrase.id()).and_then(|message| message.value());
        let pattern = pattern.expect("every catalogue has every phrase");
        let values = FluentArgs::from_iter(values);
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{phrase:?}: {errors:?}");
        text
    }

    /// The line above a game's summaries.
    pub fn game_heading(self, number: usize) -> String {
        self.say_with(Phrase::GameNumber, [("number", number.into())])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// The variables of each text.
    fn texts(catalogue: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut texts = BTreeMap::<_, BTreeSet<_>>::new();
        let mut id = "";
        for line in catalogue.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if line.starts_with(char::is_alphabetic) {
                id = line.split(' ').next().unwrap();
            }
            let variables = line.split('$').skip(1).filter_map(|rest| rest.split(' ').next());
            texts.entry(id).or_default().extend(variables);
        }
        texts
    }

    #[test]
    fn every_catalogue_has_every_phrase_with_the_same_variables_and_no_other() {
        let english = texts(CATALOGUES[0].1);
        let ids: BTreeSet<&str> = Phrase::ALL.iter().map(|phrase| phrase.id()).collect();
        assert_eq!(english.keys().copied().collect::<BTreeSet<_>>(), ids);
        for ((code, catalogue), bundle) in CATALOGUES.into_iter().zip(&*BUNDLES) {
            assert_eq!(texts(catalogue), english, "{code}");
            assert!(ids.iter().all(|id| bundle.has_message(id)), "{code}");
        }
    }

    #[test]
    fn russian_counts_in_its_three_forms() {
        let russian: Language = "RU_ru".parse().unwrap();
        let win = |moves: u16| {
            russian.say_with(Phrase::TableWin, [("side", "Black".into()), ("moves", moves.into())])
        };
        assert!(win(21).ends_with("чёрные выигрывают за 21 ход."), "{}", win(21));
        assert!(win(3).ends_with("3 хода.") && win(11).ends_with("11 ходов."));
    }
}
