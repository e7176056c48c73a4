//! Reads openings one at a time, from PDN or from a list.

use std::io::{self, Cursor, Read};
use std::path::Path;

use damka_board::Variant;
use damka_board::raw::looks_like_fen;
use damka_files::Lines;
use damka_pdn::{Encoding, Error, Notices, Reader};
use damka_words::Phrase;

use crate::list::List;
use crate::opening::Opening;

/// How far into a stream a tag is looked for, to tell PDN from a list.
const HEAD_BYTES: u64 = 1 << 20;

/// Gives each opening of a file or its fault, in little memory whatever the file's size.
///
/// Each game has its own rules, as [`Reader`] finds them. If a variant is given, a game that names
/// another is a fault. A list names none, so it is of the given one, or else Russian.
///
/// ```
/// use damka_openings::OpeningReader;
///
/// let list = "c3-c4\nc3-d4\tKol".as_bytes();
/// let mut openings = OpeningReader::new(list, "list.txt".as_ref(), None, None)?;
/// assert_eq!(openings.next().unwrap().unwrap_err().line, 1);
/// assert_eq!(openings.next().unwrap()?.name, "Kol");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct OpeningReader<'a>(Source<'a>);

enum Source<'a> {
    Pdn(Box<Reader<'a>>),
    List(Box<List<'a>>),
}

impl<'a> OpeningReader<'a> {
    /// Starts to read `source`. It is PDN if `name` ends in `.pdn`, or if it has a tag near its
    /// start.
    pub fn new(
        mut source: impl Read + Send + 'a,
        name: &Path,
        variant: Option<Variant>,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let was_cut = head.len() as u64 == HEAD_BYTES;
        let is_pdn = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdn"))
            || has_game_tag(&head, was_cut, encoding)?;
        // A terminal that has reported its end would wait for more if it were read again.
        let rest = source.take(if was_cut { u64::MAX } else { 0 });
        let source = Cursor::new(head).chain(rest);
        if is_pdn {
            let games = Reader::with_encoding(source, None, encoding)?.expecting(variant);
            return Ok(Self(Source::Pdn(games.into())));
        }
        let list = List::new(Lines::with_encoding(source, encoding)?, variant);
        Ok(Self(Source::List(list.into())))
    }

    /// From now on a game of any other variant is a fault, even if only its moves tell.
    pub fn keep_to(&mut self, variant: Variant) {
        if let Source::Pdn(games) = &mut self.0 {
            games.keep_to(variant);
        }
    }
}

impl Notices for OpeningReader<'_> {
    fn take_variant_notice(&mut self) -> Option<Phrase> {
        match &mut self.0 {
            Source::Pdn(games) => games.take_variant_notice(),
            Source::List(list) => list.variant_notice.take(),
        }
    }

    fn file_notices(&self) -> Vec<Phrase> {
        match &self.0 {
            Source::Pdn(games) => games.file_notices(),
            Source::List(list) => list.file_notices(),
        }
    }
}

impl Iterator for OpeningReader<'_> {
    type Item = Result<Opening, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::Pdn(games) => Some(games.next()?.map(Opening::from)),
            Source::List(list) => list.next(),
        }
    }
}

/// A list may hold FEN tags, but no others.
fn has_game_tag(head: &[u8], was_cut: bool, encoding: Option<Encoding>) -> io::Result<bool> {
    // Half a FEN tag looks like any other tag.
    let whole_lines = match head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(last_line_end) if was_cut => &head[..last_line_end],
        _ => head,
    };
    let is_game_tag = |line: String| line.trim_start().starts_with('[') && !looks_like_fen(&line);
    Ok(Lines::with_encoding(whole_lines, encoding)?.flatten().any(is_game_tag))
}
