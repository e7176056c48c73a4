//! Phrases and their fields.

use std::fmt;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentValue;

use crate::code::Code;
use crate::language::Language;

/// Makes a [`Phrase`] from a code and its fields, as in `phrase!(IllegalMove, text, legal = list)`.
#[macro_export]
macro_rules! phrase {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($code:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = $crate::fields::$code { $($name: ()),* };
        $crate::Phrase::new($crate::Code::$code, vec![$(
            (stringify!($name), $crate::ToField::to_field(&$crate::phrase!(@value $name $($value)?)))
        ),*])
    }};
}

/// Something to say, in no language yet. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    code: Code,
    fields: Vec<(&'static str, Field)>,
}

/// A value in a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// It stays as it is in every language.
    Text(String),
    /// It may choose a plural form.
    Number(i64),
    /// It is said in the language of the whole.
    Phrase(Phrase),
}

impl Phrase {
    /// `fields` must be those of [`Code::fields`]. [`phrase!`] has the compiler check that.
    pub fn new(code: Code, fields: Vec<(&'static str, Field)>) -> Self {
        Self { code, fields }
    }

    /// Which phrase it is.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Each field with its name.
    pub fn fields(&self) -> &[(&'static str, Field)] {
        &self.fields
    }

    /// The field of this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|(own, _)| *own == name).map(|(_, field)| field)
    }

    /// Its words.
    pub fn say(&self, language: Language) -> String {
        let value = |field: &Field| match field {
            // Fluent's numbers are floats, which would round a larger one.
            Field::Number(number) if i32::try_from(*number).is_ok() => FluentValue::from(number),
            _ => field.say(language).into(),
        };
        let values = self.fields.iter().map(|(name, field)| (*name, value(field)));
        language.format(self.code, &values.collect())
    }
}

impl Field {
    /// `items` as "a, b or c".
    pub fn either<T: ToString>(items: impl IntoIterator<Item = T>) -> Self {
        let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() {
            return Self::Text(last);
        }
        Self::Phrase(phrase!(Either, first = items.join(", "), last))
    }

    /// Its words.
    pub fn say(&self, language: Language) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Phrase(phrase) => phrase.say(language),
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.say(Language::default()))
    }
}

/// What can stand in a phrase.
pub trait ToField {
    /// It as a field.
    fn to_field(&self) -> Field;
}

impl<T: ToField + ?Sized> ToField for &T {
    fn to_field(&self) -> Field {
        T::to_field(self)
    }
}

macro_rules! to_field {
    ($($kind:ty),+ => |$value:ident| $field:expr) => {$(
        impl ToField for $kind {
            fn to_field(&self) -> Field {
                let $value = self;
                $field
            }
        }
    )+};
}

to_field!(Field => |field| field.clone());
to_field!(Phrase => |phrase| Field::Phrase(phrase.clone()));
to_field!(str, String, char => |text| Field::Text(text.to_string()));
to_field!(Path, PathBuf => |path| Field::Text(path.display().to_string()));
to_field!(u8, u16, u32, i32 => |number| Field::Number((*number).into()));
to_field!(u64, usize => |number| {
    i64::try_from(*number).map_or_else(|_| Field::Text(number.to_string()), Field::Number)
});
