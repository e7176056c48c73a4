//! Text as people type and paste it.

/// The longest FEN or single move that is read, in bytes.
pub(crate) const MAX_TEXT_BYTES: usize = 4096;

/// Lower-case text with look-alike letters, dashes, quotes and spaces replaced by ASCII ones.
pub fn to_plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = |letter: char| match letter {
        'а' => Some('a'),
        'в' | 'ь' => Some('b'),
        'с' => Some('c'),
        'е' => Some('e'),
        'н' => Some('h'),
        'к' => Some('k'),
        'х' | '×' => Some('x'),
        '‐'..='―' | '−' => Some('-'),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '…' => Some('.'),
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' => None,
        space if space.is_whitespace() => Some(' '),
        other => Some(other),
    };
    text.chars().flat_map(char::to_lowercase).filter_map(plain).collect()
}

/// The start of `text`, safe to show in a one-line message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 48;
    let mut shown: String =
        text.chars().take(SHOWN).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}

/// Whether a word that has been through [`to_plain`] is the result of a game.
pub fn is_result(word: &str) -> bool {
    matches!(word, "*" | "1-0" | "0-1" | "2-0" | "0-2" | "1-1" | "0-0" | "1/2-1/2" | "1/2" | "½-½")
}
