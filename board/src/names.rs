//! The names of squares, sides and variants: reading them, and putting them in phrases.

use std::str::FromStr;

use damka_words::{Error, Field, ToField, error};

use crate::input_text::{excerpt, to_plain};
use crate::piece::Color;
use crate::square::Square;
use crate::variant::Variant;

/// Reads a square's name or number from text that has been through [`to_plain`].
pub(crate) fn parse_square(text: &str) -> Result<Square, Error> {
    if let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = text.as_bytes() {
        return Square::from_coordinates(file - b'a', rank - b'1')
            .ok_or_else(|| error!(LightSquare, square = text));
    }
    text.parse()
        .ok()
        .and_then(Square::from_number)
        .ok_or_else(|| error!(NoSquare, text = excerpt(text)))
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_square(to_plain(text).trim())
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let is_named = |variant: &Self| variant.name().eq_ignore_ascii_case(name.trim());
        let unknown =
            || error!(UnknownVariant, name = excerpt(name), choices = Field::either(Self::ALL));
        Self::ALL.iter().copied().find(is_named).ok_or_else(unknown)
    }
}

impl ToField for Square {
    fn to_field(&self) -> Field {
        Field::Text(self.to_string())
    }
}

impl ToField for Color {
    fn to_field(&self) -> Field {
        Field::Text(self.to_string())
    }
}

impl ToField for Variant {
    fn to_field(&self) -> Field {
        Field::Text(self.to_string())
    }
}
