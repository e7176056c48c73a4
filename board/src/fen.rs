//! Reads and writes FEN.

use std::fmt;

use damka_words::{Error, Phrase, ensure, error, phrase};

use crate::input_text::{MAX_TEXT_BYTES, excerpt, to_plain};
use crate::names::parse_square;
use crate::piece::{Color, Piece};
use crate::position::Position;
use crate::square::Square;
use crate::variant::Variant;

impl Position {
    /// Reads a FEN in either notation, as people type or paste it. `variant` only settles who moves
    /// when the FEN says `?`.
    ///
    /// ```
    /// use damka_board::{Position, Variant::English};
    /// let position = Position::from_fen(English, r#"[FEN "b:B1-12:W21-32."]"#)?;
    /// assert_eq!(position, Position::start(English));
    /// # Ok::<(), damka_board::Error>(())
    /// ```
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, Error> {
        read_fen(fen, variant.first_mover(), |square| square)
    }

    /// The FEN in `variant`'s notation.
    pub fn fen(&self, variant: Variant) -> String {
        let mut pieces: Vec<(Square, Piece)> = self.pieces().collect();
        if !variant.is_numeric() {
            pieces.sort_by_key(|(square, _)| square.rank());
        }
        let list = |color: Color| {
            let own = pieces.iter().filter(|(_, piece)| piece.color == color);
            let names = own.map(|(square, piece)| {
                format!("{}{}", if piece.king { "K" } else { "" }, variant.square_text(*square))
            });
            names.collect::<Vec<_>>().join(",")
        };
        let turn = if self.turn == Color::White { 'W' } else { 'B' };
        format!("{turn}:W{}:B{}", list(Color::White), list(Color::Black))
    }
}

/// A FEN with the squares by name.
impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.fen(Variant::Russian))
    }
}

/// [`Position::from_fen`] for a board whose squares may be named in another way. `on_board` gives
/// the square that a written one stands for.
pub fn read_fen(
    fen: &str,
    first_mover: Color,
    on_board: impl Fn(Square) -> Square,
) -> Result<Position, Error> {
    ensure!(fen.len() <= MAX_TEXT_BYTES, TextTooLong, bytes = MAX_TEXT_BYTES);
    let plain = to_plain(fen);
    let fields: Vec<&str> = unwrap_tag(&plain).split(':').map(str::trim).collect();
    let fields = without_stray_turn(&fields);
    let turn = parse_turn(first_mover, fields[0])?;
    let mut pieces = Vec::new();
    let mut unlisted = vec![Color::White, Color::Black];
    let mut lists = Vec::new();
    for field in &fields[1..] {
        let Some(color) = color_of(field)? else { continue };
        if !unlisted.contains(&color) {
            return Err(malformed(phrase!(PiecesListedTwice, side = color)));
        }
        unlisted.retain(|&other| other != color);
        let list = tidy_list(&field[1..]);
        pieces.extend(parse_pieces(&list, color)?);
        lists.push(list);
    }
    if let Some(number) = stray_number(&lists) {
        return Err(malformed(phrase!(MixedSquares, text = excerpt(number))));
    }
    if let Some(side) = unlisted.first() {
        return Err(malformed(phrase!(PiecesMissing, side)));
    }
    Position::new(turn, pieces.into_iter().map(|(square, piece)| (on_board(square), piece)))
}

/// Some programs put `W:` before a whole FEN, as in `W:B:W21-32:B1-12`. In `W:B:W21`, though, the
/// `B` is Black's empty list of pieces.
fn without_stray_turn<'a>(fields: &'a [&'a str]) -> &'a [&'a str] {
    match fields {
        ["w", "w" | "b", _, last_list, ..] if last_list.starts_with(['w', 'b']) => &fields[1..],
        _ => fields,
    }
}

/// Whether `text` starts as a FEN does, so that a fault in it should be reported as a FEN's.
pub fn looks_like_fen(text: &str) -> bool {
    let compact = unwrap_tag(&to_plain(text)).replace(' ', "");
    matches!(compact.as_bytes(), [b'w' | b'b' | b'?', b':', ..])
}

/// Whether a list of pieces in `fen` starts with a number.
pub fn has_numbered_squares(fen: &str) -> bool {
    let plain = to_plain(fen).replace(' ', "");
    let mut lists = plain.split(':').skip(1).filter_map(|field| field.strip_prefix(['w', 'b']));
    lists.any(|list| is_number(list.trim_start_matches('k')))
}

fn is_number(item: &str) -> bool {
    item.starts_with(|first: char| first.is_ascii_digit())
}

/// The FEN inside a `[fen "…"]` tag, or inside plain quotes.
fn unwrap_tag(text: &str) -> &str {
    let is_wrapping = |letter: char| letter.is_whitespace() || "[]\"'.".contains(letter);
    let inner = text.trim_matches(is_wrapping);
    inner.strip_prefix("fen").unwrap_or(inner).trim_matches(is_wrapping)
}

fn parse_turn(first_mover: Color, field: &str) -> Result<Color, Error> {
    match field {
        "w" => Ok(Color::White),
        "b" => Ok(Color::Black),
        "?" => Ok(first_mover),
        _ => Err(malformed(phrase!(NoSideToMove, text = excerpt(field)))),
    }
}

/// Whose pieces `field` lists. `None` for a field that can be passed over.
fn color_of(field: &str) -> Result<Option<Color>, Error> {
    match field.as_bytes() {
        [b'w', ..] => Ok(Some(Color::White)),
        [b'b', ..] => Ok(Some(Color::Black)),
        // lidraughts appends its ply and move counts.
        [b'h' | b'f', count @ ..] if count.iter().all(u8::is_ascii_digit) => Ok(None),
        [] => Ok(None),
        _ => Err(malformed(phrase!(NoColour, text = excerpt(field)))),
    }
}

/// Spaces separate squares, except after a K and around the dash of a range.
fn tidy_list(list: &str) -> String {
    let list = list.split_whitespace().collect::<Vec<_>>().join(" ");
    list.replace("k ", "k").replace(" -", "-").replace("- ", "-")
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ', '.']).filter(|item| !item.is_empty())
}

/// A problem's number or a result after a FEN reads like more pieces. So a number must be written
/// as the squares before it are: not among names, and not without a comma where they have one.
fn stray_number(lists: &[String]) -> Option<&str> {
    let (last_list, earlier_lists) = lists.split_last()?;
    let is_name = |item: &str| item.trim_start_matches('k').starts_with(char::is_alphabetic);
    let spaces_separate = lists.iter().all(|list| !list.contains(','))
        && earlier_lists.iter().any(|list| list.contains(' '));
    if lists.iter().any(|list| items(list).any(is_name)) {
        items(last_list).find(|item| is_number(item))
    } else if spaces_separate {
        None
    } else {
        last_list.split(',').flat_map(|between| items(between).skip(1)).find(|item| is_number(item))
    }
}

fn parse_pieces(list: &str, color: Color) -> Result<Vec<(Square, Piece)>, Error> {
    let mut pieces = Vec::new();
    for item in items(list) {
        let piece = Piece { color, king: item.starts_with('k') };
        let range = item.strip_prefix('k').unwrap_or(item);
        let Some((first, mut last)) = range.split_once('-') else {
            pieces.push((parse_square(range)?, piece));
            continue;
        };
        if first == last {
            return Err(malformed(phrase!(NoRange, text = excerpt(item))));
        }
        if piece.king {
            last = last.strip_prefix('k').unwrap_or(last);
        }
        pieces.extend(squares_between(first, last)?.map(|square| (square, piece)));
    }
    Ok(pieces)
}

/// A range of names runs rank by rank from a1, and a range of numbers from b8.
fn squares_between(first: &str, last: &str) -> Result<impl Iterator<Item = Square>, Error> {
    let by_name = first.starts_with(char::is_alphabetic);
    let order = move |square: Square| {
        if by_name { square.rank() * 8 + square.file() } else { square.number() }
    };
    let first = order(parse_square(first)?);
    let last = order(parse_square(last)?);
    let range = first.min(last)..=first.max(last);
    Ok(Square::all().filter(move |&square| range.contains(&order(square))))
}

fn malformed(cause: Phrase) -> Error {
    error!(MalformedFen, cause)
}
