//! Reads and writes FEN.

use crate::typed::{MAX_TEXT_BYTES, excerpt, to_plain};
use crate::{Color, Error, Piece, Position, Square, Variant};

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
        if fen.len() > MAX_TEXT_BYTES {
            return Err(Error::TooLong(MAX_TEXT_BYTES));
        }
        let plain = to_plain(fen);
        let mut fields = unwrap_tag(&plain).split(':').map(str::trim);
        let turn = match fields.next().unwrap_or_default() {
            "w" => Color::White,
            "b" => Color::Black,
            "?" => variant.first_mover(),
            other => return Err(malformed(format!("'{}' is no side to move", excerpt(other)))),
        };
        let (mut pieces, mut listed) = (Vec::new(), [false; 2]);
        for field in fields {
            let color = match field.as_bytes() {
                [b'w', ..] => Color::White,
                [b'b', ..] => Color::Black,
                // lidraughts appends its ply and move counts.
                [b'h' | b'f', count @ ..] if count.iter().all(u8::is_ascii_digit) => continue,
                [] => continue,
                _ => return Err(malformed(format!("'{}' starts with no colour", excerpt(field)))),
            };
            if std::mem::replace(&mut listed[color as usize], true) {
                return Err(malformed(format!("{color}'s pieces are listed twice")));
            }
            read_pieces(&field[1..], color, &mut pieces)?;
        }
        match listed {
            [true, true] => Self::new(turn, pieces),
            [false, _] => Err(malformed("White's pieces are missing".to_owned())),
            [_, false] => Err(malformed("Black's pieces are missing".to_owned())),
        }
    }

    /// The FEN in `variant`'s notation.
    pub fn fen(&self, variant: Variant) -> String {
        let mut pieces: Vec<(Square, Piece)> = self.pieces().collect();
        if !variant.is_numeric() {
            pieces.sort_by_key(|(square, _)| square.rank());
        }
        let side = |color: Color| {
            let own = pieces.iter().filter(|(_, piece)| piece.color == color);
            let names = own.map(|(square, piece)| {
                format!("{}{}", if piece.king { "K" } else { "" }, variant.square_text(*square))
            });
            names.collect::<Vec<_>>().join(",")
        };
        let turn = if self.turn == Color::White { 'W' } else { 'B' };
        format!("{turn}:W{}:B{}", side(Color::White), side(Color::Black))
    }
}

/// Whether `text` starts as a FEN does, so that a fault in it should be reported as a FEN's.
pub fn looks_like_fen(text: &str) -> bool {
    matches!(
        unwrap_tag(&to_plain(text)).replace(' ', "").as_bytes(),
        [b'w' | b'b' | b'?', b':', ..]
    )
}

fn malformed(cause: String) -> Error {
    Error::MalformedFen(cause)
}

fn unwrap_tag(text: &str) -> &str {
    let wrapping = |c: char| c.is_whitespace() || "[]\"'.".contains(c);
    let inner = text.trim_matches(wrapping);
    inner.strip_prefix("fen").unwrap_or(inner).trim_matches(wrapping)
}

fn read_pieces(list: &str, color: Color, pieces: &mut Vec<(Square, Piece)>) -> Result<(), Error> {
    // Spaces separate squares, except after a K and around the dash of a range.
    let list = list.split_whitespace().collect::<Vec<_>>().join(" ");
    let list = list.replace("k ", "k").replace(" -", "-").replace("- ", "-");
    for item in list.split([',', ' ', '.']).filter(|item| !item.is_empty()) {
        let piece = Piece { color, king: item.starts_with('k') };
        let squares = item.strip_prefix('k').unwrap_or(item);
        let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
        let first = Square::from_plain(first)?;
        let last =
            Square::from_plain(last.strip_prefix('k').filter(|_| piece.king).unwrap_or(last))?;
        // A range of names runs from a1 upward, a range of numbers from b8 downward.
        let by_name = squares.starts_with(char::is_alphabetic);
        let place = |square: Square| {
            if by_name { square.rank() * 8 + square.file() } else { square.number() }
        };
        let range = place(first).min(place(last))..=place(first).max(place(last));
        let within = Square::all().filter(|&square| range.contains(&place(square)));
        pieces.extend(within.map(|square| (square, piece)));
    }
    Ok(())
}
