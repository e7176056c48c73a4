//! Reads a list of openings line by line, and settles whether moves belong to a FEN above them.

use std::collections::VecDeque;

use damka_board::raw::has_numbered_squares;
use damka_board::{Game, Variant};
use damka_files::Lines;
use damka_pdn::Fault;
use damka_words::{Error, Phrase, Result, bail, error, phrase};

use crate::list_line::{ParsedLine, Start, has_fen, may_be_title, parse_line};
use crate::opening::Opening;

/// The openings in `lines`. It passes over blank lines, `#` comments, and titles above the first
/// opening.
pub(crate) struct List<'a> {
    lines: Lines<'a>,
    new_game: Game,
    line_number: usize,
    /// An opening from a FEN waits here, since the next line may have its moves.
    pending: Option<PendingFen>,
    /// A faulty opening from a FEN is remembered for the same reason.
    faulty: Option<FaultyFen>,
    /// At most two: a line may release the pending opening and add one of its own.
    ready: VecDeque<Result<Opening, damka_pdn::Error>>,
    past_titles: bool,
    /// The first line that was taken for a title, and the number of such lines.
    titles: Option<(usize, usize)>,
    /// The user has named the variant, or has had `variant_notice`.
    user_knows_variant: bool,
    pub(crate) variant_notice: Option<Phrase>,
}

struct PendingFen {
    parsed: ParsedLine,
    line: usize,
}

/// An opening whose FEN is faulty, or whose moves from its FEN are.
struct FaultyFen {
    /// That of the fault.
    line: usize,
    is_tag: bool,
    has_moves: bool,
}

impl<'a> List<'a> {
    pub(crate) fn new(lines: Lines<'a>, variant: Option<Variant>) -> Self {
        Self {
            lines,
            new_game: Game::new(variant.unwrap_or_default()),
            line_number: 0,
            pending: None,
            faulty: None,
            ready: VecDeque::new(),
            past_titles: false,
            titles: None,
            user_knows_variant: variant.is_some(),
            variant_notice: None,
        }
    }

    pub(crate) fn file_notices(&self) -> Vec<Phrase> {
        let titles = self.titles.map(|(line, lines)| phrase!(TextPassedOver, line, lines));
        titles.into_iter().chain(self.lines.notices()).collect()
    }

    fn read_line(&mut self, text: &str) {
        let line = self.line_number;
        if text.starts_with('#') {
            self.faulty = None;
            return self.release_pending();
        }
        let alone = parse_line(text, &self.new_game);
        if alone.as_ref().is_ok_and(is_blank) {
            return;
        }
        if let Some(faulty) = self.faulty.take()
            && faulty.may_go_on_with(text, &alone)
        {
            self.refuse(Fault::Rules, error!(MovesAfterFault, line = faulty.line));
            self.faulty = Some(FaultyFen { has_moves: true, ..faulty });
            return;
        }
        if let Some(pending) = &mut self.pending
            && !has_fen(text)
        {
            match pending.continued_by(text, &alone) {
                Ok(Some(opening)) => return pending.extend(opening),
                Ok(None) => {}
                Err(cause) => {
                    let is_tag = pending.parsed.start == Start::FenTag;
                    self.faulty = Some(FaultyFen { line, is_tag, has_moves: true });
                    return self.refuse(Fault::Rules, cause);
                }
            }
        }
        match alone {
            Ok(parsed) => {
                if !self.user_knows_variant && has_numbered_squares(text) {
                    let variant = self.new_game.variant();
                    self.variant_notice = Some(phrase!(ListNamesNoVariant, line, variant));
                    self.user_knows_variant = true;
                }
                self.accept(parsed);
            }
            Err(_) if !self.past_titles && may_be_title(text) => {
                let (_, lines) = self.titles.get_or_insert((line, 0));
                *lines += 1;
            }
            Err(cause) => {
                let is_tag = text.starts_with('[');
                self.faulty = has_fen(text).then_some(FaultyFen { line, is_tag, has_moves: false });
                self.refuse(Fault::Rules, cause);
            }
        }
    }

    fn accept(&mut self, parsed: ParsedLine) {
        self.release_pending();
        self.past_titles = true;
        match parsed.start {
            Start::Moves => self.ready.push_back(Ok(parsed.opening)),
            _ => self.pending = Some(PendingFen { parsed, line: self.line_number }),
        }
    }

    fn refuse(&mut self, fault: Fault, cause: Error) {
        self.release_pending();
        self.past_titles = true;
        self.ready.push_back(Err(damka_pdn::Error::new(fault, self.line_number, cause)));
    }

    fn release_pending(&mut self) {
        self.ready.extend(self.pending.take().map(|pending| Ok(pending.parsed.opening)));
    }
}

impl Iterator for List<'_> {
    type Item = Result<Opening, damka_pdn::Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                self.release_pending();
                break;
            };
            self.line_number += 1;
            match line {
                Ok(line) => self.read_line(line.trim()),
                Err(cause) => self.refuse(Fault::Input, cause.into()),
            }
        }
        self.ready.pop_front()
    }
}

impl PendingFen {
    /// The opening that `line` leads to, if it has this FEN's moves. `alone` is `line` as it reads
    /// from the start position.
    fn continued_by(&self, line: &str, alone: &Result<ParsedLine>) -> Result<Option<Opening>> {
        let opening = &self.parsed.opening;
        let is_tag = self.parsed.start == Start::FenTag;
        let has_no_moves = opening.game.moves().is_empty();
        let fen = phrase!(FenOnLine, line = self.line);
        match (parse_line(line, &opening.game), alone) {
            (Err(cause), _) if is_tag && has_no_moves => bail!(PlayedFrom, cause, fen),
            (Err(from_fen), Err(from_start)) if from_fen != *from_start => {
                bail!(FromEitherStart, from_start, fen, from_fen)
            }
            (Err(_), _) => Ok(None),
            (Ok(joined), Ok(alone)) if !is_tag => {
                let same_either_way = joined.opening.game == alone.opening.game;
                let both_named = !opening.name.is_empty() && !alone.opening.name.is_empty();
                // A game's moves have numbers. Lists of openings mix FENs with bare moves.
                let is_game = has_no_moves && move_number(line) == Some(1);
                Ok((is_game && !same_either_way && !both_named).then_some(joined.opening))
            }
            (Ok(joined), _) => Ok(Some(joined.opening)),
        }
    }

    fn extend(&mut self, continued: Opening) {
        let opening = &mut self.parsed.opening;
        opening.game = continued.game;
        if opening.name.is_empty() {
            opening.name = continued.name;
        }
    }
}

impl FaultyFen {
    /// Whether `line` may hold more of its moves. `alone` is `line` as it reads from the start
    /// position.
    fn may_go_on_with(&self, line: &str, alone: &Result<ParsedLine>) -> bool {
        if has_fen(line) {
            return false;
        }
        match move_number(line) {
            Some(1) if !line.starts_with("1..") => !self.has_moves,
            Some(_) => true,
            None => self.is_tag || (alone.is_err() && !self.has_moves),
        }
    }
}

/// The move number that `line` starts with.
fn move_number(line: &str) -> Option<u32> {
    let (number, _) = line.split_once(['.', ')', ' '])?;
    number.parse().ok()
}

/// An empty line, a spreadsheet's empty row or a lone result does not mean the start position.
fn is_blank(parsed: &ParsedLine) -> bool {
    let Opening { name, game, .. } = &parsed.opening;
    parsed.start == Start::Moves && *game == Game::new(game.variant()) && name.is_empty()
}
