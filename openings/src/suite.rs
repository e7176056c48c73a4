use std::io::Read;
use std::path::Path;

use damka_board::raw::{looks_like_fen, to_plain};
use damka_board::{Game, Variant};
use damka_files::Lines;

use crate::Error;

/// The largest file of openings that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A position to start from, with the moves that led to it if they are known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// Its name, which may be empty.
    pub name: String,
    /// The game so far.
    pub game: Game,
}

/// The suites that ship with Damka.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suite {
    /// Short openings in which neither side stands much better.
    Balanced,
    /// Thousands of openings in which one side is better but not winning. Fewer games are drawn,
    /// so tests end sooner.
    Unbalanced,
}

impl Suite {
    /// Its openings for `variant`.
    pub fn openings(self, variant: Variant) -> Vec<Opening> {
        macro_rules! both {
            ($name:literal) => {
                [
                    include_str!(concat!("../suites/", $name, "-balanced.txt")),
                    include_str!(concat!("../suites/", $name, "-unbalanced.txt")),
                ]
            };
        }
        let texts = match variant {
            Variant::Brazilian => both!("brazilian"),
            Variant::Pool => both!("pool"),
            Variant::English => both!("english"),
            _ => both!("russian"),
        };
        let read = |line: &str| parse_line(line, variant).expect("the tests read every suite");
        texts[self as usize].lines().filter_map(read).collect()
    }
}

/// Reads PDN games, or else a FEN or a list of moves on each line, with a name after a tab.
pub fn read_openings(path: &Path, variant: Variant) -> Result<Vec<Opening>, Error> {
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(format!("it is larger than {} MB", MAX_FILE_BYTES >> 20).into());
        }
        let lines = Lines::new(&bytes[..])?.collect::<Result<Vec<String>, _>>()?;
        let is_tag = |line: &String| line.trim_start().starts_with('[') && !looks_like_fen(line);
        let is_pdn = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdn"))
            || lines.iter().any(is_tag);
        let openings =
            if is_pdn { from_pdn(&bytes, variant)? } else { from_lines(&lines, variant)? };
        if openings.is_empty() { Err("it holds no positions".into()) } else { Ok(openings) }
    };
    read().map_err(|cause| Error::new(path, cause))
}

fn from_pdn(bytes: &[u8], variant: Variant) -> Result<Vec<Opening>, Box<dyn std::error::Error>> {
    let opening = |record: damka_pdn::Record| {
        let name = record.tag("Opening").or(record.tag("Event")).unwrap_or_default().to_owned();
        Opening { name, game: record.game() }
    };
    Ok(damka_pdn::Reader::new(bytes, Some(variant))?
        .map(|it| it.map(opening))
        .collect::<Result<_, _>>()?)
}

fn from_lines(lines: &[String], variant: Variant) -> Result<Vec<Opening>, String> {
    let mut openings = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let is_title = || openings.is_empty() && !is_start(line);
        match parse_line(line, variant) {
            Ok(opening) => openings.extend(opening),
            Err(_) if is_title() => {}
            Err(cause) => return Err(format!("line {}: {cause}", place + 1)),
        }
    }
    Ok(openings)
}

/// Whether some word looks like a move, even an impossible one.
fn has_squares(text: &str) -> bool {
    let is_move = |word: &str| {
        word.len() <= 5
            && word.contains(['-', 'x', ':'])
            && word.ends_with(|it: char| it.is_ascii_digit())
    };
    to_plain(text)
        .split([' ', '\t', '.'])
        .any(|word| is_move(word) || damka_board::raw::WrittenMove::parse(word).is_ok())
}

/// `None` for a blank line or a `#` comment.
fn parse_line(line: &str, variant: Variant) -> Result<Option<Opening>, damka_board::Error> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    let parse = |(start, name): (&str, &str)| {
        let mut game = Game::new(variant);
        if looks_like_fen(start) {
            game = Game::from_fen(variant, start)?
        } else {
            game.play_text(start)?
        }
        let name = name.split('\t').next().unwrap_or_default().trim().trim_matches('"');
        Ok(Some(Opening { name: name.to_owned(), game }))
    };
    if let Some((first, second)) = line.split_once(['\t', '#']) {
        let name_first = !is_start(first) && is_start(second);
        return parse(if name_first { (second, first) } else { (first, second) });
    }
    // A spreadsheet or an editor may have put something else in the tab's place.
    let is_name = |(start, name): &(&str, &str)| {
        let square_like = matches!(
            to_plain(name.trim()).trim_start_matches('k').as_bytes(),
            [b'a'..=b'z', b'0'..=b'9', ..]
        );
        !square_like && (looks_like_fen(start) || !has_squares(name))
    };
    let separators =
        ["\",", ";", "  ", " "].into_iter().filter(|it| *it != " " || looks_like_fen(line));
    let mut splits = separators.filter_map(|it| line.split_once(it)).filter(is_name);
    parse((line, "")).or_else(|cause| splits.find_map(|parts| parse(parts).ok()).ok_or(cause))
}

fn is_start(text: &str) -> bool {
    looks_like_fen(text) || has_squares(text)
}
