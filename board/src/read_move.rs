//! Reads moves as people and programs write them, and refuses illegal ones.

use damka_words::{Error, Field, bail, ensure, error};
use smallvec::{SmallVec, smallvec};

use crate::bitboard::Bitboard;
use crate::input_text::{MAX_TEXT_BYTES, excerpt, to_plain};
use crate::moves::{Move, MoveList};
use crate::names::parse_square;
use crate::position::Position;
use crate::square::Square;
use crate::variant::Variant;

/// What may stand between two squares. Real files get these wrong, so they carry no meaning.
const SEPARATORS: [char; 4] = ['-', 'x', ':', ' '];
/// What may follow a move.
const MARKS: [char; 6] = ['!', '?', '*', '+', '#', '.'];

impl Position {
    /// Finds the one legal move that `text` names, in either notation and with any separator.
    /// The name of its end square is enough if no other move ends there.
    pub fn parse_move(&self, variant: Variant, text: &str) -> Result<Move, Error> {
        let written =
            WrittenMove::parse(text).or_else(|cause| WrittenMove::lone_end(text).ok_or(cause))?;
        written.resolve(self, variant, text)
    }

    /// The position after `mv`, or an error that lists the legal moves if it is not one of them.
    ///
    /// ```
    /// use damka_board::{Position, Variant::Russian};
    ///
    /// let start = Position::start(Russian);
    /// let mv = start.parse_move(Russian, "c3-d4")?;
    /// let next = start.try_after(Russian, mv)?;
    /// assert!(next.try_after(Russian, mv).is_err());
    /// # Ok::<(), damka_board::Error>(())
    /// ```
    pub fn try_after(&self, variant: Variant, mv: Move) -> Result<Self, Error> {
        if !self.legal_moves(variant).contains(&mv) {
            return Err(self.illegal_move(variant, &self.move_text(variant, mv)));
        }
        Ok(self.after(mv))
    }

    fn illegal_move(&self, variant: Variant, text: &str) -> Error {
        let text = excerpt(text);
        let legal: Vec<_> =
            self.legal_moves(variant).iter().map(|&mv| self.move_text(variant, mv)).collect();
        if legal.is_empty() {
            error!(MoveAfterEnd, text)
        } else {
            error!(IllegalMove, text, legal = legal.join(", "))
        }
    }
}

/// A move as written, before it is matched against a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    /// The starting file of the short form `cd4`, whose `squares` leave out the start.
    pub from_file: Option<u8>,
    /// The squares named, in order. If there is only one, it is the end.
    pub squares: SmallVec<[Square; 8]>,
}

impl WrittenMove {
    /// Reads the squares of one move.
    pub fn parse(text: &str) -> Result<Self, Error> {
        ensure!(text.len() <= MAX_TEXT_BYTES, TextTooLong, bytes = MAX_TEXT_BYTES);
        let plain = to_plain(text);
        let mut rest = plain.trim().trim_end_matches(MARKS);
        let mut written = Self { from_file: None, squares: SmallVec::new() };
        if let &[file @ b'a'..=b'h', second, ..] = rest.as_bytes()
            && !second.is_ascii_digit()
        {
            written.from_file = Some(file - b'a');
            rest = rest[1..].trim_start_matches(SEPARATORS);
        }
        while !rest.is_empty() {
            let letters = usize::from(rest.starts_with(|first: char| first.is_ascii_lowercase()));
            let digits = rest[letters..].bytes().take_while(u8::is_ascii_digit).count();
            ensure!(digits > 0, MalformedMove, text = excerpt(text));
            let (square, after) = rest.split_at(letters + digits);
            written.squares.push(parse_square(square)?);
            rest = after.trim_start_matches(SEPARATORS);
        }
        let places_named = written.squares.len() + usize::from(written.from_file.is_some());
        ensure!(places_named >= 2, MalformedMove, text = excerpt(text));
        Ok(written)
    }

    /// Reads a move that is only the name of its end square, such as `a5`. A lone number is more
    /// likely a move number that has lost its dot.
    pub fn lone_end(text: &str) -> Option<Self> {
        let plain = to_plain(text);
        // In a list of moves, the X that marks a win is joined to the last move.
        let name = plain.trim().trim_end_matches(MARKS).trim_end_matches('x');
        if !name.starts_with(char::is_alphabetic) {
            return None;
        }
        Some(Self { from_file: None, squares: smallvec![parse_square(name).ok()?] })
    }

    /// The square on which the move starts, if that is written.
    pub fn start(&self) -> Option<Square> {
        match self.squares[..] {
            [start, _, ..] if self.from_file.is_none() => Some(start),
            _ => None,
        }
    }

    /// The one legal move that it fits. `text` is for the error.
    pub fn resolve(
        &self,
        position: &Position,
        variant: Variant,
        text: &str,
    ) -> Result<Move, Error> {
        match self.candidates(position, variant)[..] {
            [mv] => Ok(mv),
            [] => Err(position.illegal_move(variant, text)),
            ref several => {
                let texts = several.iter().map(|&mv| position.move_text(variant, mv));
                bail!(AmbiguousMove, text = excerpt(text), candidates = Field::either(texts))
            }
        }
    }

    /// The legal moves that it fits.
    pub fn candidates(&self, position: &Position, variant: Variant) -> SmallVec<[Move; 2]> {
        let mut legal = MoveList::new();
        position.list_moves(variant, &mut legal);
        // Reading PDN spends much of its time here, and an iterator's `collect` is slower.
        let mut moves = SmallVec::new();
        for &mv in &legal {
            if self.fits_start(mv) && self.fits_rest(position, variant, mv) {
                moves.push(mv);
            }
        }
        // A whole path names its move even where it is also part of a longer one, since there is no
        // other way to write that move.
        let is_whole_path = |&mv: &Move| {
            position.paths(variant, mv).iter().any(|path| path[..] == self.squares[..])
        };
        if moves.len() > 1 && self.from_file.is_none() && moves.iter().any(is_whole_path) {
            moves.retain(|mv| is_whole_path(mv));
        }
        moves
    }

    fn fits_start(&self, mv: Move) -> bool {
        match self.from_file {
            Some(file) => mv.from().file() == file,
            None => self.start().is_none_or(|start| mv.from() == start),
        }
    }

    /// Whether the squares written after the start describe `mv`.
    fn fits_rest(&self, position: &Position, variant: Variant, mv: Move) -> bool {
        let rest = if self.start().is_some() { &self.squares[1..] } else { &self.squares[..] };
        match rest {
            [to] => *to == mv.to(),
            // Hub puts the victims after the end, and Kallisto before it.
            [to, victims @ ..] | [victims @ .., to]
                if *to == mv.to() && are_victims(victims, mv) =>
            {
                true
            }
            [stops @ .., to] if *to == mv.to() => {
                position.paths(variant, mv).iter().any(|path| stops_on_the_way(path, stops))
            }
            _ => false,
        }
    }
}

/// Whether `squares` are all that `mv` takes, once each and in any order.
fn are_victims(squares: &[Square], mv: Move) -> bool {
    let set = squares.iter().fold(Bitboard::EMPTY, |set, &square| set | Bitboard::of(square));
    set == mv.captured_bits() && set.count() as usize == squares.len()
}

/// Whether `path` passes all of `stops` in their order, between its start and its end.
fn stops_on_the_way(path: &[Square], stops: &[Square]) -> bool {
    let mut still_ahead = path[1..path.len() - 1].iter();
    stops.iter().all(|stop| still_ahead.any(|square| square == stop))
}
