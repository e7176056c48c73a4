//! Reads a list of openings line by line, and settles whether moves belong to a FEN above them.

use std::collections::VecDeque;
use std::io;

use damka_board::raw::has_numbered_squares;
use damka_board::{Game, Variant};
use damka_words::{Error, error, phrase};

use crate::error::BadOpening;
use crate::list_line::{Entry, Start, has_fen, may_be_title, parse_line};
use crate::opening::Opening;

/// The openings in `lines`. It passes over blank lines, `#` comments, and titles above the first
/// opening.
pub(crate) struct List<L> {
    lines: L,
    new_game: Game,
    line_number: usize,
    /// An opening from a FEN waits here, since the next line may have its moves.
    held: Option<Held>,
    /// A faulty opening from a FEN is remembered for the same reason.
    spoiled: Option<Spoiled>,
    /// At most two: a line may release the held opening and add one of its own.
    ready: VecDeque<Result<Opening, BadOpening>>,
    past_titles: bool,
    first_title_line: Option<usize>,
    title_lines: usize,
    first_garbled_line: Option<usize>,
    first_numbered_fen: Option<usize>,
}

struct Held {
    entry: Entry,
    line: usize,
}

/// An opening whose FEN is faulty, or whose moves from its FEN are.
struct Spoiled {
    /// That of the fault.
    line: usize,
    start: Start,
    has_moves: bool,
}

/// What a line is to the FEN above it.
enum Relation {
    /// It has that FEN's moves, which lead to this opening.
    Continues(Opening),
    Separate,
}

impl<L: Iterator<Item = io::Result<String>>> List<L> {
    pub(crate) fn new(lines: L, variant: Variant) -> Self {
        Self {
            lines,
            new_game: Game::new(variant),
            line_number: 0,
            held: None,
            spoiled: None,
            ready: VecDeque::new(),
            past_titles: false,
            first_title_line: None,
            title_lines: 0,
            first_garbled_line: None,
            first_numbered_fen: None,
        }
    }

    pub(crate) fn lines(&self) -> &L {
        &self.lines
    }

    /// The first line that was taken for a title, and the number of such lines.
    pub(crate) fn titles(&self) -> Option<(usize, usize)> {
        Some((self.first_title_line?, self.title_lines))
    }

    pub(crate) fn first_garbled_line(&self) -> Option<usize> {
        self.first_garbled_line
    }

    pub(crate) fn first_numbered_fen(&self) -> Option<usize> {
        self.first_numbered_fen
    }

    fn read_line(&mut self, line: &str) {
        if line.contains(char::REPLACEMENT_CHARACTER) {
            self.first_garbled_line.get_or_insert(self.line_number);
        }
        if line.starts_with('#') {
            self.spoiled = None;
            return self.release_held();
        }
        let alone = parse_line(line, &self.new_game);
        if alone.as_ref().is_ok_and(is_blank) {
            return;
        }
        if let Some(spoiled) = self.spoiled.take()
            && spoiled.may_go_on_with(line, &alone)
        {
            self.refuse(error!(MovesAfterFault, line = spoiled.line));
            self.spoiled = Some(Spoiled { has_moves: true, ..spoiled });
            return;
        }
        if let Some(held) = &mut self.held
            && !has_fen(line)
        {
            match held.relation(line, &alone) {
                Ok(Relation::Continues(opening)) => return held.extend(opening),
                Ok(Relation::Separate) => {}
                Err(cause) => {
                    let start = held.entry.start;
                    self.spoiled = Some(Spoiled { line: self.line_number, start, has_moves: true });
                    return self.refuse(cause);
                }
            }
        }
        match alone {
            Ok(entry) => {
                if has_numbered_squares(line) {
                    self.first_numbered_fen.get_or_insert(self.line_number);
                }
                self.accept(entry);
            }
            Err(_) if !self.past_titles && may_be_title(line) => {
                self.first_title_line.get_or_insert(self.line_number);
                self.title_lines += 1;
            }
            Err(cause) => {
                if has_fen(line) {
                    let start = if line.starts_with('[') { Start::FenTag } else { Start::Fen };
                    self.spoiled =
                        Some(Spoiled { line: self.line_number, start, has_moves: false });
                }
                self.refuse(cause);
            }
        }
    }

    fn accept(&mut self, entry: Entry) {
        self.release_held();
        self.past_titles = true;
        match entry.start {
            Start::Moves => self.ready.push_back(Ok(entry.opening)),
            Start::Fen | Start::FenTag => self.held = Some(Held { entry, line: self.line_number }),
        }
    }

    fn refuse(&mut self, cause: Error) {
        self.release_held();
        self.past_titles = true;
        self.ready.push_back(Err(BadOpening::on_line(self.line_number, cause)));
    }

    fn release_held(&mut self) {
        if let Some(held) = self.held.take() {
            self.ready.push_back(Ok(held.entry.opening));
        }
    }
}

impl<L: Iterator<Item = io::Result<String>>> Iterator for List<L> {
    type Item = Result<Opening, BadOpening>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                self.release_held();
                break;
            };
            self.line_number += 1;
            match line {
                Ok(line) => self.read_line(line.trim()),
                Err(cause) => self.refuse(cause.into()),
            }
        }
        self.ready.pop_front()
    }
}

impl Held {
    /// `alone` is `line` as it reads from the start position.
    fn relation(
        &self,
        line: &str,
        alone: &Result<Entry, damka_board::Error>,
    ) -> Result<Relation, Error> {
        let opening = &self.entry.opening;
        let is_tag = self.entry.start == Start::FenTag;
        let awaits_moves = is_tag && opening.game.moves().is_empty();
        let fen = phrase!(FenOnLine, line = self.line);
        match (parse_line(line, &opening.game), alone) {
            (Err(cause), _) if awaits_moves => Err(error!(PlayedFrom, cause, fen)),
            (Err(_), Ok(_)) => Ok(Relation::Separate),
            (Err(from_fen), Err(from_start)) if from_fen == *from_start => Ok(Relation::Separate),
            (Err(from_fen), Err(from_start)) => {
                Err(error!(FromEitherStart, from_start, fen, from_fen))
            }
            (Ok(joined), Err(_)) => Ok(Relation::Continues(joined.opening)),
            (Ok(joined), Ok(_)) if is_tag => Ok(Relation::Continues(joined.opening)),
            (Ok(joined), Ok(alone)) => {
                let same_either_way = joined.opening.game == alone.opening.game;
                let both_named = !opening.name.is_empty() && !alone.opening.name.is_empty();
                // A game's moves have numbers. Lists of openings mix FENs with bare moves.
                let is_game = opening.game.moves().is_empty() && move_number(line) == Some(1);
                if is_game && !same_either_way && !both_named {
                    return Ok(Relation::Continues(joined.opening));
                }
                Ok(Relation::Separate)
            }
        }
    }

    fn extend(&mut self, continued: Opening) {
        let opening = &mut self.entry.opening;
        opening.game = continued.game;
        if opening.name.is_empty() {
            opening.name = continued.name;
        }
    }
}

impl Spoiled {
    /// Whether `line` may hold more of its moves. `alone` is `line` as it reads from the start
    /// position.
    fn may_go_on_with(&self, line: &str, alone: &Result<Entry, damka_board::Error>) -> bool {
        if has_fen(line) {
            return false;
        }
        match move_number(line) {
            Some(1) if !line.starts_with("1..") => !self.has_moves,
            Some(_) => true,
            None => self.start == Start::FenTag || (alone.is_err() && !self.has_moves),
        }
    }
}

/// The move number that `line` starts with.
fn move_number(line: &str) -> Option<u32> {
    let (number, _) = line.split_once(['.', ')', ' '])?;
    number.parse().ok()
}

/// An empty line, a spreadsheet's empty row or a lone result does not mean the start position.
fn is_blank(entry: &Entry) -> bool {
    let Opening { name, game, .. } = &entry.opening;
    entry.start == Start::Moves && *game == Game::new(game.variant()) && name.is_empty()
}
