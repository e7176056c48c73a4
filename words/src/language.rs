//! The languages, and their catalogues.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::code::Code;

/// Each language's tag and catalogue, English first.
const CATALOGUES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// A language that has a catalogue. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// A region does not matter, so `ru-RU` and `ru_RU.UTF-8` are Russian too.
    pub fn of_locale(locale: &str) -> Option<Self> {
        let tag = locale.trim().split(['-', '_', '.']).next()?;
        Self::all().find(|language| language.tag().eq_ignore_ascii_case(tag))
    }

    /// Such as `en`.
    pub fn tag(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    /// The attributes of a message, for a program that fills in their variables itself. Those are
    /// written as `{name}`.
    pub fn attributes(self, code: Code) -> BTreeMap<&'static str, String> {
        let gaps = code.fields().iter().map(|&name| (name, format!("{{{name}}}")));
        let gaps = FluentArgs::from_iter(gaps);
        let mut texts = BTreeMap::new();
        for bundle in [Self::default().bundle(), self.bundle()] {
            for attribute in bundle.get_message(code.name()).iter().flat_map(|it| it.attributes()) {
                let text = bundle.format_pattern(attribute.value(), Some(&gaps), &mut Vec::new());
                texts.insert(attribute.id(), text.into_owned());
            }
        }
        texts
    }

    /// A message that the catalogue lacks is in English.
    pub(crate) fn format(self, code: Code, values: &FluentArgs) -> String {
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(code.name()).and_then(|message| message.value())
        else {
            assert_ne!(self, Self::default(), "{code:?} is not Fluent");
            return Self::default().format(code, values);
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(values), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{code:?}: {errors:?}");
        text
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; CATALOGUES.len()] =
            [const { OnceLock::new() }; CATALOGUES.len()];
        BUNDLES[self.0].get_or_init(|| {
            let (tag, catalogue) = CATALOGUES[self.0];
            let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("it is a tag")]);
            // No language here runs from right to left, and other programs would show the marks.
            bundle.set_use_isolating(false);
            let messages = FluentResource::try_new(catalogue.to_owned());
            let messages = messages.map_err(|(_, faults)| faults).expect("the catalogue is Fluent");
            bundle.add_resource(messages).expect("no message stands twice");
            bundle
        })
    }
}
