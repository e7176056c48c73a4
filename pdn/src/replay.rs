//! Plays a game's tokens on a board, under one reading, to turn them into legal moves.

use std::borrow::Cow;
use std::cmp::Ordering;

use damka_board::raw::{Ballot, WrittenMove, read_fen};
use damka_board::{Color, Game, Move, Position, Status};
use damka_words::{Code, Phrase, Result, error, phrase};

use crate::cursor::Cursor;
use crate::dialect::Reading;
use crate::error::Error;
use crate::game_type::Layout;
use crate::record::{Item, Record};
use crate::result::first_movers_lead;
use crate::syntax::{RawGame, RawMove, Token, as_comment, not_a_move};

/// The tokens that one game may spend on looking ahead to settle ambiguous captures.
const LOOK_AHEAD_TOKENS: usize = 100_000;
/// The ambiguous captures that one look-ahead may branch on, which bounds its recursion.
const MAX_FORKS: usize = 24;

/// How far one reading of a game got.
pub(crate) struct Attempt {
    pub(crate) reading: Reading,
    /// All of the game that can be used, without its tags.
    pub(crate) record: Record,
    /// That of the main line, or else the first in a variation.
    pub(crate) fault: Option<Error>,
    /// The legal moves, variations included.
    pub(crate) legal_moves: usize,
    /// No move is illegal. An ambiguous or unreadable one is no sign of another variant.
    pub(crate) fits: bool,
    /// The same, for the main line alone.
    pub(crate) main_line_fits: bool,
}

/// Plays each line of `game` up to its first fault. It is an error if the game has no position to
/// start from.
pub(crate) fn attempt(game: &RawGame, reading: Reading) -> Result<Attempt, Error> {
    let start = match game.tag("FEN") {
        Some(fen) => position(fen, reading)
            .map_err(|cause| Error::from_board(&cause, game.line, phrase!(InFenTag)))?,
        None => usual_start(reading),
    };
    let mut record = Record::empty(reading.variant, start);
    if let Some(result) = game.result {
        record.result = result.to_owned();
    }
    let tokens = take_ballot(&game.tokens, &mut record);

    let mut replay = Replay {
        reading,
        winner: winner(&record.result, reading.first_mover),
        look_ahead_left: LOOK_AHEAD_TOKENS,
        legal_moves: 0,
        variation_fault: None,
        variations_fit: true,
    };
    let cursor = record.first_cursor_in_file(reading.first_mover);
    let stop = replay.line(tokens, cursor, &mut record.items).err();
    let main_line_fits = stop.as_ref().is_none_or(|stop| !stop.is_illegal);
    let fault = match stop {
        Some(stop) => Some(*stop.error),
        None => replay.variation_fault.map(|error| Error { main_line_is_sound: true, ..error }),
    };
    Ok(Attempt {
        reading,
        record,
        fault,
        legal_moves: replay.legal_moves,
        fits: main_line_fits && replay.variations_fit,
        main_line_fits,
    })
}

fn position(fen: &str, reading: Reading) -> Result<Position> {
    read_fen(fen, reading.first_mover, |square| reading.layout.square(square))
}

fn usual_start(reading: Reading) -> Position {
    let start = Position::start(reading.variant);
    if start.turn() == reading.first_mover { start } else { start.passed() }
}

fn winner(result: &str, first_mover: Color) -> Option<Color> {
    match first_movers_lead(result)? {
        Ordering::Greater => Some(first_mover),
        Ordering::Less => Some(!first_mover),
        Ordering::Equal => None,
    }
}

/// If `tokens` open with a ballot, makes it the set-up of `record`. Its text becomes a comment.
/// Gives the tokens that are still to be played.
fn take_ballot<'a>(tokens: &'a [Token], record: &mut Record) -> &'a [Token] {
    let is_note = |token: &&Token| matches!(token, Token::Note(_) | Token::Variation(_));
    let halves = tokens.iter().enumerate().filter(|(_, token)| !is_note(token));
    let halves = halves.map_while(|(index, token)| match token {
        Token::Move(RawMove { text, .. }) | Token::Dashes(text) => Some((index, text.as_str())),
        _ => None,
    });
    let (places, words): (Vec<usize>, Vec<&str>) = halves.take(3).unzip();
    let Some(ballot) = Ballot::read(record.variant, &record.start, &words) else {
        return tokens;
    };
    // Notes and variations on the ballot have no move to follow, so they are part of its text.
    let after_last_half = places[ballot.plies - 1] + 1;
    let notes_after = tokens[after_last_half..].iter().take_while(is_note).count();
    let (text, rest) = tokens.split_at(after_last_half + notes_after);
    record.start = ballot.position;
    record.starts_after_first_move = ballot.plies == 2;
    record.items.push(Item::Comment(as_comment(text)));
    rest
}

/// Where and why a line of play could not go on.
struct Stop<'a> {
    error: Box<Error>,
    /// The faulty token and those after it.
    unplayed: &'a [Token],
    /// The rules forbid the token, which other rules might not.
    is_illegal: bool,
}

/// How well the rest of a line bears out one reading of an ambiguous capture, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The line ends with the win that the result names.
    GivesResult,
    Playable,
    /// A move is illegal, with this many tokens after it.
    Illegal {
        tokens_left: usize,
    },
}

struct Replay {
    reading: Reading,
    /// Who won the line that is being played. Only the main line has a result.
    winner: Option<Color>,
    look_ahead_left: usize,
    legal_moves: usize,
    /// The first one.
    variation_fault: Option<Error>,
    variations_fit: bool,
}

impl Replay {
    /// Adds to `items` all that comes before the line's first fault.
    fn line<'a>(
        &mut self,
        mut tokens: &'a [Token],
        mut cursor: Cursor,
        items: &mut Vec<Item>,
    ) -> Result<(), Stop<'a>> {
        while let unplayed @ [token, rest @ ..] = tokens {
            tokens = rest;
            match token {
                Token::Move(raw) => {
                    let stop = |cause| Stop {
                        error: Error::from_board(&cause, raw.line, at_move(&cursor)).into(),
                        unplayed,
                        is_illegal: cause.code() != Code::AmbiguousMove,
                    };
                    let mv = self.choose_move(raw, &cursor.position, &mut tokens).map_err(stop)?;
                    cursor.play(mv);
                    self.legal_moves += 1;
                    items.push(Item::Move(mv));
                }
                Token::Setup { fen, line } => {
                    let stop = |cause| Stop {
                        error: Error::from_board(&cause, *line, phrase!(InSetup)).into(),
                        unplayed,
                        is_illegal: true,
                    };
                    let position = position(fen, self.reading).map_err(stop)?;
                    cursor.set_up(position);
                    items.push(Item::Setup(position));
                }
                Token::Variation(inner) => items.push(self.variation(inner, cursor.variation())),
                Token::Note(item) => items.push(item.clone()),
                Token::Dashes(text) => items.push(Item::Comment(text.clone())),
                Token::Unreadable { text, line } => {
                    let error = not_a_move(text, *line).into();
                    return Err(Stop { error, unplayed, is_illegal: false });
                }
            }
        }
        Ok(())
    }

    /// A variation that has a fault keeps the rest of its text as a comment.
    fn variation(&mut self, tokens: &[Token], cursor: Cursor) -> Item {
        let mut items = Vec::new();
        let outer_winner = self.winner.take();
        if let Err(Stop { mut error, unplayed, is_illegal }) = self.line(tokens, cursor, &mut items)
        {
            items.push(Item::Comment(as_comment(unplayed)));
            error.cause = error!(InVariation, cause = error.cause);
            self.variation_fault.get_or_insert(*error);
            self.variations_fit &= !is_illegal;
        }
        self.winner = outer_winner;
        Item::Variation(items)
    }

    /// The legal move that `raw` means. `rest` holds the tokens after it.
    fn choose_move(
        &mut self,
        raw: &RawMove,
        position: &Position,
        rest: &mut &[Token],
    ) -> Result<Move> {
        let variant = self.reading.variant;
        let squares = self.squares(raw, rest)?;
        let candidates = squares.candidates(position, variant);
        if let [only] = candidates[..] {
            return Ok(only);
        }
        if let Some(mv) = self.settle_by_looking_ahead(&candidates, position, rest) {
            return Ok(mv);
        }
        // This fails too, and the board's error says why.
        squares.resolve(position, variant, &raw.text)
    }

    /// The squares of `raw` on Damka's board. Where the further jumps of a capture are written as
    /// moves of their own, it takes them from `rest` and adds their squares.
    fn squares<'a>(&self, raw: &'a RawMove, rest: &mut &[Token]) -> Result<Cow<'a, WrittenMove>> {
        let mut whole = Cow::Borrowed(raw.squares.as_ref().map_err(Clone::clone)?);
        // The other side cannot move from the square on which this piece has just landed.
        while let [Token::Move(RawMove { squares: Ok(next), .. }), after_next @ ..] = rest
            && next.start().as_ref() == whole.squares.last()
            && raw.text.contains(['x', 'X'])
        {
            whole.to_mut().squares.extend_from_slice(&next.squares[1..]);
            *rest = after_next;
        }
        if self.reading.layout != Layout::PLAIN {
            self.reading.layout.apply(whole.to_mut());
        }
        Ok(whole)
    }

    /// The one candidate that the rest of the line bears out best. Even where all of them lead to
    /// an illegal move, that one shows the real fault.
    fn settle_by_looking_ahead(
        &mut self,
        candidates: &[Move],
        position: &Position,
        rest: &[Token],
    ) -> Option<Move> {
        let with_fit = |&mv| (mv, self.fit(position.after(mv), rest, 0));
        let mut outcomes: Vec<(Move, Fit)> = candidates.iter().map(with_fit).collect();
        outcomes.sort_by_key(|&(_, fit)| fit);
        let [(mv, best), (_, second_best), ..] = outcomes[..] else {
            return None;
        };
        let was_cut_short = self.look_ahead_left == 0;
        if best == second_best || was_cut_short { None } else { Some(mv) }
    }

    /// What comes of playing `tokens`, with the best choice at each ambiguous capture.
    fn fit(&mut self, mut position: Position, mut tokens: &[Token], forks: usize) -> Fit {
        while self.look_ahead_left > 0 && forks < MAX_FORKS {
            let Some(token) = tokens.split_off_first() else {
                return self.ending(position);
            };
            self.look_ahead_left -= 1;
            let raw = match token {
                Token::Move(raw) => raw,
                Token::Setup { .. } | Token::Unreadable { .. } => break,
                Token::Variation(_) | Token::Note(_) | Token::Dashes(_) => continue,
            };
            let if_illegal = Fit::Illegal { tokens_left: tokens.len() };
            let squares = self.squares(raw, &mut tokens);
            let candidates = squares
                .map(|it| it.candidates(&position, self.reading.variant))
                .unwrap_or_default();
            let [only] = candidates[..] else {
                let fit_of = |mv| self.fit(position.after(mv), tokens, forks + 1);
                return candidates.into_iter().map(fit_of).min().unwrap_or(if_illegal);
            };
            position = position.after(only);
        }
        Fit::Playable
    }

    fn ending(&self, position: Position) -> Fit {
        match Game::from_position(self.reading.variant, position).status() {
            Status::Won(side) if Some(side) == self.winner => Fit::GivesResult,
            _ => Fit::Playable,
        }
    }
}

/// `move 12` for the first mover, and `move 12...` for the reply.
fn at_move(cursor: &Cursor) -> Phrase {
    let number = cursor.number();
    let number = if number.ends_with("..") { &number } else { number.trim_matches('.') };
    phrase!(AtMove, number)
}
