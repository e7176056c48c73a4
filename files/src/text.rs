//! Reads a stream of any size and encoding as lines of text.
//!
//! encoding_rs_io turns the stream into UTF-8 if a byte-order mark or the caller names its
//! encoding. Otherwise the encoding is guessed, once, at the first line that is not ASCII: the
//! lines before it read the same whatever the guess, so they need not wait for it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use damka_words::{Phrase, phrase};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::byte_lines::ByteLines;
use crate::encoding::Encoding;

/// The text that the detector is shown. More would cost time and not change its mind.
const SAMPLE_BYTES: usize = 16 << 10;
/// The memory that lines may take while they wait for the sample to fill.
const READ_AHEAD_BYTES: usize = 1 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// They come with text that is pasted from the web, and nobody can see them.
const SPACES_OF_NO_WIDTH: [char; 3] = [BYTE_ORDER_MARK, '\u{200b}', '\u{2060}'];
const DOS_END_MARK: char = '\x1a';

/// The spaces of no width, the soft hyphen and the marks of direction. [`Lines`] drops only the
/// spaces, since names and comments need the rest.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, BYTE_ORDER_MARK | '\u{ad}' | '\u{200b}'..='\u{200f}')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

pub fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// The lines of a text file, ended by LF, CRLF or CR. It ends after its first error.
pub struct Lines<'a> {
    source: ByteLines<'a>,
    /// The lines that were read for the sample and are still to be given out.
    read_ahead: VecDeque<io::Result<Vec<u8>>>,
    /// That of the bytes from `source`. It stays unknown while they are ASCII.
    encoding: Option<Encoding>,
    lines_given: usize,
    /// The first line with U+FFFD, which stands for bytes that could not be decoded.
    garbled_line: Option<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> io::Result<Self> {
        Self::with_encoding(source, None)
    }

    /// A byte-order mark outranks `encoding`, which outranks the guess.
    pub fn with_encoding(
        source: impl Read + Send + 'a,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let transcoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|Encoding(named)| named))
            .bom_override(true)
            .build(source);
        let mut buffered = BufReader::new(transcoded);
        // What cannot be read at all, such as a folder, fails here and not at its first line.
        buffered.fill_buf()?;
        Ok(Self {
            source: ByteLines::new(buffered),
            read_ahead: VecDeque::new(),
            encoding: encoding.and(Some(Encoding::UTF_8)),
            lines_given: 0,
            garbled_line: None,
        })
    }

    /// The reasons so far to doubt that the bytes have become the right text.
    pub fn notices(&self) -> impl Iterator<Item = Phrase> {
        // Only a guess of UTF-8 is as good as certain.
        let guess = self.encoding.filter(|&encoding| encoding != Encoding::UTF_8);
        let guess = guess.map(|guess| phrase!(EncodingGuessed, encoding = guess.to_string()));
        guess.into_iter().chain(self.garbled_line.map(|line| phrase!(TextGarbled, line)))
    }

    fn decode(&mut self, line: &[u8]) -> String {
        let encoding = match self.encoding {
            Some(known) => known,
            None if line.is_ascii() => Encoding::UTF_8,
            None => {
                let guess = Encoding::guess(&self.sample_from(line), false);
                *self.encoding.insert(guess)
            }
        };
        let text = encoding.decode(line);
        // Files that were joined end to end have this mark in the middle.
        let text = text.trim_matches(DOS_END_MARK);
        self.lines_given += 1;
        if text.is_ascii() {
            return text.to_owned();
        }
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.garbled_line.get_or_insert(self.lines_given);
        }
        text.replace(SPACES_OF_NO_WIDTH, "")
    }

    /// `first_line` and the next lines that are not ASCII. The others would tell the detector
    /// nothing, and in a file of games they are nearly all.
    fn sample_from(&mut self, first_line: &[u8]) -> Vec<u8> {
        let mut sample = [first_line, b"\n"].concat();
        let mut waiting_bytes = 0;
        while sample.len() < SAMPLE_BYTES
            && waiting_bytes < READ_AHEAD_BYTES
            && let Some(line) = self.source.next()
        {
            if let Ok(bytes) = &line {
                waiting_bytes += size_of_val(&line) + bytes.len();
                if !bytes.is_ascii() {
                    // The sample has no line end after it, since a file that was cut short may
                    // stop in the middle of a character.
                    sample.push(b'\n');
                    sample.extend(bytes);
                }
            }
            self.read_ahead.push_back(line);
        }
        sample.truncate(SAMPLE_BYTES.max(first_line.len() + 1));
        sample
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_ahead.pop_front().or_else(|| self.source.next())?;
        Some(line.map(|bytes| self.decode(&bytes)))
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{IBM866, KOI8_R, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    const PLAYERS: &str = "[White \"Соков Василий\"]\n[Black \"Городецкий Вениамин\"]\n";
    const MOVES: &str = "1. c3-d4 b6-a5 2. d4-c5 d6:b4 3. a3:c5 *\n";

    fn encode(text: &str, encoding: &'static encoding_rs::Encoding) -> Vec<u8> {
        let (bytes, ..) = encoding.encode(text);
        bytes.into_owned()
    }

    fn read(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).unwrap().map(Result::unwrap).collect()
    }

    fn read_as(bytes: &[u8], name: &str) -> Vec<String> {
        let encoding = name.parse().unwrap();
        Lines::with_encoding(bytes, Some(encoding)).unwrap().map(Result::unwrap).collect()
    }

    fn assert_read_back(text: &str, encoding: &'static encoding_rs::Encoding) {
        let lines = read(&encode(text, encoding));
        assert!(lines.iter().eq(text.lines()), "{}: {:?}", encoding.name(), lines.last());
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let expected = ["[White \"Соков В.\"]", "", "1. c3-d4"];
        for line_end in ["\n", "\r\n", "\r"] {
            let text = expected.join(line_end);
            let marked = format!("{BYTE_ORDER_MARK}{text}");
            let files: [Vec<u8>; 6] = [
                text.clone().into(),
                marked.clone().into(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                encode(&text, WINDOWS_1251),
                encode(&text, IBM866),
            ];
            for bytes in files {
                assert_eq!(read(&bytes), expected);
            }
            let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(read_as(&unmarked, "utf-16le"), expected);
        }
    }

    #[test]
    fn accents_are_not_taken_for_cyrillic() {
        for text in ["João Müller", "{é melhor}", "[White \"É. Silva\"]", "c3-d4\tCafé"] {
            assert_read_back(text, WINDOWS_1252);
        }
    }

    #[test]
    fn a_named_encoding_replaces_the_guess_but_not_a_byte_order_mark() {
        let look_alikes = "1. сd4 fе5";
        assert_eq!(read_as(&encode(look_alikes, WINDOWS_1251), "cp1251"), [look_alikes]);
        assert_eq!(read_as("é".as_bytes(), "windows-1252"), ["Ã©"]);
        assert_eq!(read_as("\u{feff}é".as_bytes(), "windows-1252"), ["é"]);
    }

    #[test]
    fn the_first_letter_that_is_not_ascii_may_come_megabytes_in() {
        let text = MOVES.repeat(3 * READ_AHEAD_BYTES / MOVES.len()) + PLAYERS;
        for encoding in [encoding_rs::UTF_8, WINDOWS_1251, IBM866, KOI8_R] {
            assert_read_back(&text, encoding);
        }
    }

    #[test]
    fn the_sample_reaches_past_long_stretches_of_ascii() {
        let text = format!("1. сd4 *\n{}{PLAYERS}", MOVES.repeat(5000));
        assert_read_back(&text, WINDOWS_1251);
    }

    #[test]
    fn a_sample_that_ends_inside_a_character_is_still_utf_8() {
        for padding in ["", " "] {
            let text = format!("{PLAYERS}{padding}{}", "ход".repeat(SAMPLE_BYTES));
            assert_read_back(&text, encoding_rs::UTF_8);
        }
    }

    #[test]
    fn a_file_that_is_cut_inside_a_character_loses_only_that_one() {
        let text = format!("{PLAYERS}{{ход");
        let lines = read(&text.as_bytes()[..text.len() - 1]);
        assert_eq!(lines.join("\n"), format!("{PLAYERS}{{хо\u{fffd}"));
    }

    #[test]
    fn an_endless_stream_is_read_a_little_at_a_time() {
        let endless = PLAYERS.as_bytes().chain(io::repeat(b'\n'));
        let first_line = Lines::new(endless).unwrap().next().unwrap().unwrap();
        assert_eq!(Some(first_line.as_str()), PLAYERS.lines().next());
    }

    #[test]
    fn an_error_met_while_sampling_comes_after_the_lines_before_it() {
        let source = PLAYERS.as_bytes().chain(io::repeat(b'x'));
        let sound: Vec<bool> = Lines::new(source).unwrap().map(|line| line.is_ok()).collect();
        assert_eq!(sound, [true, true, false]);
    }

    #[test]
    fn the_marks_of_joined_files_are_dropped() {
        assert_eq!(read("one\n\x1a\u{feff}two\x1a".as_bytes()), ["one", "two"]);
    }
}
