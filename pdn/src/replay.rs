//! Matches a game's tokens against the rules.

use std::borrow::Cow;

use damka_board::raw::WrittenMove;
use damka_board::{Move, Position};

use crate::dialect::Reading;
use crate::record::resumed;
use crate::syntax::{Token, Written};
use crate::{Error, Fault, Item};

/// The plies that one game may spend on trying both sides of ambiguous captures.
const LOOK_AHEAD_PLIES: usize = 100_000;

pub(crate) struct Replay {
    reading: Reading,
    budget: usize,
    /// The moves matched so far, variations included.
    pub(crate) matched: usize,
    /// The fault is a capture that fits several moves, which is no sign of another variant.
    pub(crate) ambiguous: bool,
}

/// A fault of the board's, as a fault of the file's.
pub(crate) fn rule_error(cause: &damka_board::Error, line: usize, place: &str) -> Error {
    match cause {
        damka_board::Error::NoSquare(square) if matches!(square.parse(), Ok(33..=144)) => {
            Error::new(
                Fault::Unsupported,
                line,
                format!("{place}: square {square} is on a board larger than 8x8"),
            )
        }
        _ => Error::new(Fault::Rules, line, format!("{place}: {cause}")),
    }
}

impl Replay {
    pub(crate) fn new(reading: Reading) -> Self {
        Self { reading, budget: LOOK_AHEAD_PLIES, matched: 0, ambiguous: false }
    }

    /// Adds to `items` all that comes before the first fault.
    pub(crate) fn line(
        &mut self,
        mut tokens: &[Token],
        mut position: Position,
        mut half_moves: usize,
        items: &mut Vec<Item>,
    ) -> Result<(), Error> {
        let mut before_last = (position, half_moves);
        while let Some((token, rest)) = tokens.split_first() {
            tokens = rest;
            match token {
                Token::Note(item) => items.push(item.clone()),
                Token::Setup { fen, line } => {
                    position = Position::from_fen(self.reading.variant, fen)
                        .map_err(|it| rule_error(&it, *line, "set-up"))?;
                    half_moves = resumed(half_moves, &position, self.reading.variant);
                    before_last = (position, half_moves);
                    items.push(Item::Setup(position));
                }
                Token::Variation(inner) => {
                    let mut variation = Vec::new();
                    self.line(inner, before_last.0, before_last.1, &mut variation)?;
                    items.push(Item::Variation(variation));
                }
                Token::Move(written) => {
                    let place =
                        || format!("move {}{}", half_moves / 2 + 1, ["", "..."][half_moves % 2]);
                    let mv = self
                        .choose(written, &position, &mut tokens)
                        .map_err(|it| rule_error(&it, written.line, &place()))?;
                    before_last = (position, half_moves);
                    (position, half_moves) = (position.after(mv), half_moves + 1);
                    self.matched += 1;
                    items.push(Item::Move(mv));
                }
            }
        }
        Ok(())
    }

    /// The move's squares, with those of any further jumps that `rest` writes as moves of their own.
    fn squares<'a>(
        &self,
        written: &'a Written,
        rest: &mut &[Token],
    ) -> Result<Cow<'a, WrittenMove>, damka_board::Error> {
        let mut whole = Cow::Borrowed(written.squares.as_ref().map_err(Clone::clone)?);
        // The other side cannot move from the square on which this piece has just landed.
        while let [Token::Move(Written { squares: Ok(next), .. }), after @ ..] = rest
            && next.from_file.is_none()
            && next.squares.first() == whole.squares.last()
            && written.text.contains('x')
        {
            whole.to_mut().squares.extend(&next.squares[1..]);
            *rest = after;
        }
        if self.reading.turned {
            let whole = whole.to_mut();
            whole.from_file = whole.from_file.map(|file| 7 - file);
            whole.squares.iter_mut().for_each(|square| *square = square.turned());
        }
        Ok(whole)
    }

    fn choose(
        &mut self,
        written: &Written,
        position: &Position,
        rest: &mut &[Token],
    ) -> Result<Move, damka_board::Error> {
        let (squares, variant) = (self.squares(written, rest)?, self.reading.variant);
        let candidates = squares.candidates(position, variant);
        if let [only] = candidates[..] {
            return Ok(only);
        }
        let mut tried: Vec<_> = candidates
            .iter()
            .map(|&mv| (self.unplayable(position.after(mv), rest, 0), mv))
            .collect();
        tried.sort_by_key(|it| it.0);
        match tried[..] {
            // Where every reading fails, the one that gets furthest shows the real fault.
            [(best, mv), (second, _), ..] if best < second && self.budget > 0 => Ok(mv),
            _ => {
                self.ambiguous = !tried.is_empty();
                squares.resolve(position, variant, &written.text)
            }
        }
    }

    /// How many of `tokens` are left at the first illegal move, on the best reading of them.
    fn unplayable(&mut self, mut position: Position, mut tokens: &[Token], forks: usize) -> usize {
        while let Some((token, mut rest)) =
            tokens.split_first().filter(|_| self.budget > 0 && forks < 24)
        {
            self.budget -= 1;
            match token {
                Token::Setup { .. } => break,
                Token::Move(written) => {
                    let squares = self.squares(written, &mut rest);
                    match squares
                        .map(|it| it.candidates(&position, self.reading.variant))
                        .unwrap_or_default()[..]
                    {
                        [only] => position = position.after(only),
                        ref several => {
                            let left = several
                                .iter()
                                .map(|&mv| self.unplayable(position.after(mv), rest, forks + 1));
                            return left.min().unwrap_or(tokens.len());
                        }
                    }
                }
                _ => {}
            }
            tokens = rest;
        }
        0
    }
}
