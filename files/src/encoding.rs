//! Character encodings: named by the user, or guessed by chardetng.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use damka_words::{Error, error};

/// A character encoding. It is parsed from any label of the WHATWG Encoding Standard, such as
/// `utf-8`, `utf-16le`, `windows-1251`, `cp866` or `koi8-r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known
            .map(Self)
            .ok_or_else(|| error!(UnknownEncoding, name = name.escape_debug().to_string()))
    }
}

/// Its name in the standard, which also parses.
impl fmt::Display for Encoding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.0.name())
    }
}

impl Encoding {
    pub(crate) const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// The detector's guess for `sample`, which may be cut anywhere unless it `is_whole`. The guess
    /// is always an encoding in which ASCII stands for itself.
    pub(crate) fn guess(sample: &[u8], is_whole: bool) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, is_whole);
        Self(detector.guess(None, Utf8Detection::Allow))
    }

    /// Bytes that mean nothing in this encoding become U+FFFD.
    pub(crate) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }
}

/// One line of unknown encoding as text.
pub fn decode_line(bytes: &[u8]) -> Cow<'_, str> {
    Encoding::guess(bytes, true).decode(bytes)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_8, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_single_line_is_decoded() {
        for (text, encoding) in [
            ("id name=Damka", UTF_8),
            ("id author=Соков", UTF_8),
            ("Автор программы: Иван Петров", WINDOWS_1251),
            ("id author=José", WINDOWS_1252),
        ] {
            let (bytes, ..) = encoding.encode(text);
            assert_eq!(decode_line(&bytes), text);
        }
    }

    #[test]
    fn an_encoding_has_several_names() {
        assert_eq!("CP1251".parse(), Ok(Encoding(WINDOWS_1251)));
        assert_eq!("windows-1251".parse(), Ok(Encoding(WINDOWS_1251)));
    }

    #[test]
    fn a_name_that_cannot_be_decoded_is_refused() {
        // The standard knows the second, but turns a whole file of it into one U+FFFD.
        for name in ["klingon", "iso-2022-kr", ""] {
            let message = name.parse::<Encoding>().unwrap_err().to_string();
            assert!(message.starts_with(&format!("no encoding is called '{name}'")), "{message}");
        }
    }
}
