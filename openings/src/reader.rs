//! Reads openings one at a time, from PDN or from a list.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use damka_board::Variant;
use damka_board::raw::looks_like_fen;
use damka_files::Lines;
use damka_pdn::{Doubts, Encoding, Reader};
use damka_words::{Context, Error};

use crate::error::BadOpening;
use crate::list::List;
use crate::opening::Opening;

/// How far into a stream a tag is looked for, to tell PDN from a list.
const HEAD_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
enum Format {
    Pdn,
    List,
}

impl Format {
    /// That of the file `name`, which starts with `head`.
    fn of(name: &Path, head: &[u8], encoding: Option<Encoding>) -> io::Result<Self> {
        if name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn")) {
            return Ok(Self::Pdn);
        }
        // A list may hold FEN tags, but no others.
        let is_game_tag =
            |line: String| line.trim_start().starts_with('[') && !looks_like_fen(&line);
        let has_game_tag = Lines::with_encoding(head, encoding)?.flatten().any(is_game_tag);
        Ok(if has_game_tag { Self::Pdn } else { Self::List })
    }
}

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
pub struct OpeningReader<'a> {
    source: Source<'a>,
}

enum Source<'a> {
    Pdn(Box<Reader<'a>>),
    List(Box<List<Lines<'a>>>),
}

impl<'a> OpeningReader<'a> {
    /// Starts to read the file at `path`.
    pub fn open(
        path: &Path,
        variant: Option<Variant>,
        encoding: Option<Encoding>,
    ) -> Result<Self, Error> {
        let file = File::open(path).within(path)?;
        Self::new(file, path, variant, encoding).within(path)
    }

    /// Starts to read `source`. It is PDN if `name` ends in `.pdn`, or if it has a tag near its
    /// start.
    pub fn new(
        mut source: impl Read + Send + 'a,
        name: &Path,
        variant: Option<Variant>,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let mut head = Vec::new();
        let head_bytes = source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)? as u64;
        let format = Format::of(name, whole_lines(&head), encoding)?;
        // A terminal that has reported its end would wait for more if it were read again.
        let rest = source.take(if head_bytes < HEAD_BYTES { 0 } else { u64::MAX });
        let source = Cursor::new(head).chain(rest);
        let source = match format {
            Format::Pdn => {
                let games = Reader::with_encoding(source, None, encoding)?;
                Source::Pdn(Box::new(games.expecting(variant)))
            }
            Format::List => {
                let lines = Lines::with_encoding(source, encoding)?;
                Source::List(Box::new(List::new(lines, variant.unwrap_or_default())))
            }
        };
        Ok(Self { source })
    }

    /// From now on a game of any other variant is a fault, even if only its moves tell.
    pub fn keep_to(&mut self, variant: Variant) {
        if let Source::Pdn(games) = &mut self.source {
            games.keep_to(variant);
        }
    }

    /// See [`Reader::newly_inferred`].
    pub fn newly_inferred(&self) -> Option<(usize, Variant)> {
        match &self.source {
            Source::Pdn(games) => games.newly_inferred(),
            Source::List(_) => None,
        }
    }

    /// The first line of a list that has a FEN with numbered squares, so far.
    pub fn first_numbered_fen(&self) -> Option<usize> {
        match &self.source {
            Source::Pdn(_) => None,
            Source::List(list) => list.first_numbered_fen(),
        }
    }

    /// If text outside any opening, such as a title, has been passed over: its first line, and the
    /// number of such lines.
    pub fn skipped_text(&self) -> Option<(usize, usize)> {
        match &self.source {
            Source::Pdn(games) => games.skipped_text(),
            Source::List(list) => list.titles(),
        }
    }

    /// What there is to doubt about the decoding so far.
    pub fn doubts(&self) -> Doubts {
        match &self.source {
            Source::Pdn(games) => games.doubts(),
            Source::List(list) => Doubts {
                encoding: list.lines().uncertain_encoding(),
                garbled_line: list.first_garbled_line(),
            },
        }
    }
}

impl Iterator for OpeningReader<'_> {
    type Item = Result<Opening, BadOpening>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.source {
            Source::Pdn(games) => match games.next()? {
                Ok(record) => Some(Ok(Opening::of_game(record))),
                Err(fault) => Some(Err(fault.into())),
            },
            Source::List(list) => list.next(),
        }
    }
}

/// `head` without a line that its limit has cut, since half a FEN tag looks like any other tag.
fn whole_lines(head: &[u8]) -> &[u8] {
    let was_cut = head.len() as u64 == HEAD_BYTES;
    match head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(last_line_end) if was_cut => &head[..last_line_end],
        _ => head,
    }
}
