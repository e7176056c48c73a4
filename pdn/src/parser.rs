//! Splits the text into games, and each game into tags and tokens. It knows nothing of the rules.

use std::mem;

use damka_board::raw::excerpt;
use damka_files::Lines;
use damka_words::{Phrase, phrase};

use crate::error::{Error, Fault};
use crate::game_start::{
    bare_fen, ends_with_result, label, looks_like_moves, starts_with_first_move,
};
use crate::limits::{MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MAX_TOKEN_BYTES};
use crate::record::Item;
use crate::scanner::Scanner;
use crate::syntax::{RawGame, RawMove, Token, not_a_move};
use crate::tag::{self, looks_like_tag};
use crate::word::{Word, bracketed_remark, first_word, plies_before, prose, strength_mark};

/// How far one line of play has come, since its start or its last set-up.
#[derive(Default)]
struct Progress {
    moves: usize,
    /// The plies before its first move, if that has a number. Only variations know it.
    start: Option<usize>,
    /// Its last move was followed by words.
    after_prose: bool,
}

impl Progress {
    fn add_move(&mut self, number: Option<&str>) {
        if self.moves == 0 {
            self.start = number.and_then(plies_before);
        }
        self.moves += 1;
        self.after_prose = false;
    }

    /// Whether `number` is known not to be that of the next move.
    fn is_out_of_turn(&self, number: &str) -> bool {
        match (self.start, plies_before(number)) {
            (Some(start), Some(this)) => start.checked_add(self.moves) != Some(this),
            _ => false,
        }
    }
}

pub(crate) struct Parser<'a> {
    pub(crate) scanner: Scanner<'a>,
    /// The first line that was passed over outside any game, and the number of such lines.
    pub(crate) skipped: Option<(usize, usize)>,
    /// The current game's first word that is no part of PDN.
    unreadable_word: Option<Error>,
    /// A variation's last move number, until a move takes it.
    move_number: Option<Box<str>>,
    /// A comment that is never closed has ended at the first line of the next game.
    stopped_at_next_game: bool,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(lines: Lines<'a>) -> Self {
        Self {
            scanner: Scanner::new(lines),
            skipped: None,
            unreadable_word: None,
            move_number: None,
            stopped_at_next_game: false,
        }
    }

    /// `None` at the end of the input. A syntax error among the moves is part of the game, and one
    /// before them leaves no game. After either, it goes on with the next game.
    pub(crate) fn next_game(&mut self) -> Option<Result<RawGame, Error>> {
        let parsed = self.game();
        if parsed.is_err() {
            self.skip_to_next_game();
        }
        // A game that reached its result is whole, so a failure after it waits for the next call.
        let is_whole = matches!(&parsed, Ok(Some(game)) if game.result.is_some());
        if !is_whole && let Some(cause) = self.scanner.failure.take() {
            let unread_line = self.scanner.line_number + 1;
            return Some(Err(Error::new(Fault::Input, unread_line, cause)));
        }
        parsed.transpose()
    }

    fn skip_to_next_game(&mut self) {
        if mem::take(&mut self.stopped_at_next_game) {
            return;
        }
        while self.scanner.peek().is_some() && !self.at_tag_line() {
            self.scanner.skip_rest_of_line();
        }
    }

    fn game(&mut self) -> Result<Option<RawGame>, Error> {
        let mut game = RawGame::default();
        self.preamble(&mut game.tokens)?;
        if self.scanner.peek().is_none() {
            return Ok(None);
        }
        game.line = self.scanner.line_number;
        self.tags(&mut game)?;
        let fault = match self.moves(&mut game.tokens, 0) {
            Ok(result) => {
                game.result = result;
                self.comments(&mut game.tokens).err()
            }
            Err(fault) => Some(fault),
        };
        game.is_cut_short = fault.is_some();
        if game.is_cut_short {
            self.skip_to_next_game();
        }
        game.fault = self.unreadable_word.take().or(fault);
        Ok(Some(game))
    }

    /// Keeps the comments before a game, and passes over the titles.
    fn preamble(&mut self, tokens: &mut Vec<Token>) -> Result<(), Error> {
        self.comments(tokens)?;
        while self.scanner.peek().is_some() && !self.at_game_start() {
            if self.take_label(tokens) {
                break;
            }
            let (_, lines) = self.skipped.get_or_insert((self.scanner.line_number, 0));
            *lines += 1;
            self.scanner.skip_rest_of_line();
            if tokens.is_empty() {
                // The title is no part of the game's text.
                self.scanner.take_game_text();
            }
            self.comments(tokens)?;
        }
        Ok(())
    }

    /// If a game starts after a label on this line, keeps the label as a comment and says so.
    fn take_label(&mut self, tokens: &mut Vec<Token>) -> bool {
        let Some(label) = label(self.scanner.rest()).map(str::to_owned) else {
            return false;
        };
        // Above another game's start, an unfinished line of moves is a title that names the
        // opening. A FEN may have its first move on the next line.
        let is_fen = bare_fen(&self.scanner.rest()[label.len()..]).is_some();
        let starts_game =
            |line: &str| looks_like_tag(line) || (!is_fen && starts_with_first_move(line));
        if !ends_with_result(self.scanner.rest()) && self.next_line_is(starts_game) {
            return false;
        }
        self.scanner.advance(label.len());
        if label.contains(char::is_alphanumeric) {
            tokens.push(Token::comment(&label));
        }
        true
    }

    /// Whether the next line that is not blank passes `test`.
    fn next_line_is(&mut self, test: impl Fn(&str) -> bool) -> bool {
        let verdict = |line: &str| match line.trim_start() {
            "" => None,
            text => Some(test(text)),
        };
        self.scanner.look_ahead(verdict) == Some(true)
    }

    /// Reads a FEN that stands without a tag round it, if the game has no other. Words after it
    /// on its line are kept as a comment.
    fn untagged_fen(&mut self, game: &mut RawGame) -> Result<(), Error> {
        if let Some(fen) = bare_fen(self.scanner.rest())
            && game.tag("FEN").is_none()
        {
            tag::set(&mut game.tags, "FEN", fen);
            self.scanner.advance(fen.len());
            let caption = prose(self.scanner.rest());
            if caption.contains(char::is_alphabetic) {
                game.tokens.push(Token::comment(caption));
                self.scanner.advance(caption.len());
            }
            self.comments(&mut game.tokens)?;
        }
        Ok(())
    }

    /// Reads on after a faulty tag, or the tags below it would be taken for another game.
    fn tags(&mut self, game: &mut RawGame) -> Result<(), Error> {
        let mut first_fault = None;
        self.untagged_fen(game)?;
        while self.scanner.peek() == Some('[') && !self.at_next_games_tag(game) {
            match self.tag(game.tags.len()) {
                Ok(tag) => game.tags.push(tag),
                Err(fault) => {
                    first_fault.get_or_insert(fault);
                    self.scanner.skip_rest_of_line();
                }
            }
            self.comments(&mut game.tokens)?;
            self.untagged_fen(game)?;
        }
        first_fault.map_or(Ok(()), Err)
    }

    fn tag(&mut self, tags_so_far: usize) -> Result<(String, String), Error> {
        let rest = self.scanner.rest();
        let Some(tag) = tag::parse(rest) else {
            return Err(self.error(phrase!(NotATag, text = excerpt(rest))));
        };
        if tag.length > MAX_TOKEN_BYTES || tags_so_far == MAX_TAGS {
            let cause = phrase!(TooManyTags, tags = MAX_TAGS, bytes = MAX_TOKEN_BYTES);
            return Err(self.error(cause));
        }
        let name_and_value = (tag.name.to_owned(), tag.value);
        self.scanner.advance(tag.length);
        Ok(name_and_value)
    }

    /// Reads a line of play that lies inside `depth` variations. The main line may end in a
    /// result, which is returned.
    fn moves(
        &mut self,
        tokens: &mut Vec<Token>,
        depth: usize,
    ) -> Result<Option<&'static str>, Error> {
        let first_line = self.scanner.line_number;
        let in_variation = depth > 0;
        let mut progress = Progress::default();
        loop {
            self.check_game_size()?;
            match self.scanner.peek() {
                Some('[') if self.at_bracketed_note() => tokens.push(self.bracketed_note(depth)?),
                None | Some('[') if in_variation => {
                    return Err(Error::syntax(first_line, phrase!(UnclosedVariation)));
                }
                None | Some('[') => return Ok(None),
                Some('{') => tokens.push(self.braced_comment()?),
                Some('%') => tokens.push(self.line_comment()?),
                Some('}') => return Err(self.error(phrase!(StrayBrace))),
                Some('(') if strength_mark(self.scanner.rest()).is_none() => {
                    tokens.push(self.variation(depth)?);
                }
                Some(')' | ']') if in_variation => {
                    self.scanner.advance(1);
                    return Ok(None);
                }
                Some(closer @ (')' | ']')) => {
                    return Err(self.error(phrase!(StrayBracket, closer)));
                }
                Some('/') => {
                    tokens.push(self.setup()?);
                    progress = Progress::default();
                }
                Some(_) if !in_variation && self.at_fen_line() => return Ok(None),
                Some(_) if !in_variation && self.numbers_start_again(&progress) => return Ok(None),
                Some(_) => match self.word(tokens, in_variation, &mut progress)? {
                    Some(result) if in_variation => tokens.push(Token::comment(result)),
                    Some(result) => return Ok(Some(result)),
                    None => {}
                },
            }
        }
    }

    fn variation(&mut self, depth: usize) -> Result<Token, Error> {
        if depth == MAX_NESTING {
            return Err(self.error(phrase!(NestedTooDeep, most = MAX_NESTING)));
        }
        self.scanner.advance(1);
        let mut tokens = Vec::new();
        let closed = self.moves(&mut tokens, depth + 1);
        self.move_number = None;
        closed?;
        Ok(Token::Variation(tokens))
    }

    /// Books put variations and remarks in square brackets.
    fn bracketed_note(&mut self, depth: usize) -> Result<Token, Error> {
        let Some(remark) = bracketed_remark(self.scanner.rest()) else {
            return self.variation(depth);
        };
        check_comment_size(remark.len(), self.scanner.line_number)?;
        let comment = Token::comment(remark);
        self.scanner.advance("[]".len() + remark.len());
        Ok(comment)
    }

    fn setup(&mut self) -> Result<Token, Error> {
        self.scanner.advance(1);
        let Some((fen, _)) = self.scanner.rest().split_once('/') else {
            return Err(self.error(phrase!(NotASetup)));
        };
        let fen = fen.to_owned();
        self.scanner.advance(fen.len() + 1);
        Ok(Token::Setup { fen, line: self.scanner.line_number })
    }

    /// Reads one word. A result is returned, and anything else is added to `tokens`.
    fn word(
        &mut self,
        tokens: &mut Vec<Token>,
        in_variation: bool,
        progress: &mut Progress,
    ) -> Result<Option<&'static str>, Error> {
        let line = self.scanner.line_number;
        let (mut written, mut word) = first_word(self.scanner.rest());
        if in_variation
            && matches!(word, Word::MoveNumber)
            && let Some(digits) = written.strip_suffix(')')
        {
            // Here the bracket closes the variation.
            (written, word) = (digits, Word::Unknown);
        } else if in_variation && matches!(word, Word::Prose) {
            written = prose(self.scanner.rest());
            word = Word::Note(Item::Comment(written.to_owned()));
            progress.after_prose = true;
        } else if matches!(word, Word::Move { .. })
            && progress.after_prose
            && let Some(number) = &self.move_number
            && progress.is_out_of_turn(number)
        {
            let cause = phrase!(OutOfTurn, number = excerpt(number), text = excerpt(written));
            self.unreadable_word.get_or_insert(Error::syntax(line, cause));
            word = Word::Unknown;
        }
        if written.len() > MAX_TOKEN_BYTES {
            return Err(self.error(phrase!(WordTooLong, bytes = MAX_TOKEN_BYTES)));
        }
        let mut result = None;
        match word {
            Word::MoveNumber if in_variation => self.move_number = Some(written.into()),
            Word::MoveNumber => {}
            Word::Move { text, squares, remark } => {
                let number = self.move_number.take();
                progress.add_move(number.as_deref());
                tokens.push(Token::Move(RawMove { number, text: text.to_owned(), squares, line }));
                if let Some(remark) = remark {
                    tokens.push(Token::comment(remark));
                }
            }
            Word::Note(item) => tokens.push(Token::Note(item)),
            Word::Dashes => tokens.push(Token::Dashes(written.to_owned())),
            Word::Result(text) => result = Some(text),
            Word::Prose | Word::Unknown => {
                self.unreadable_word.get_or_insert_with(|| not_a_move(written, line));
                let text = match self.move_number.take() {
                    Some(number) => format!("{number} {written}"),
                    None => written.to_owned(),
                };
                tokens.push(Token::Unreadable { text, line });
            }
        }
        self.scanner.advance(written.len());
        Ok(result)
    }

    fn comments(&mut self, tokens: &mut Vec<Token>) -> Result<(), Error> {
        loop {
            match self.scanner.peek() {
                Some('{') => tokens.push(self.braced_comment()?),
                Some('%') => tokens.push(self.line_comment()?),
                _ => return Ok(()),
            }
        }
    }

    fn line_comment(&mut self) -> Result<Token, Error> {
        self.scanner.advance(1);
        self.check_game_size()?;
        let text = self.scanner.rest();
        check_comment_size(text.len(), self.scanner.line_number)?;
        let comment = Item::LineComment(text.trim_end().to_owned());
        self.scanner.skip_rest_of_line();
        Ok(Token::Note(comment))
    }

    fn braced_comment(&mut self) -> Result<Token, Error> {
        let first_line = self.scanner.line_number;
        let mut text = String::new();
        let mut is_known_to_close = false;
        self.scanner.advance(1);
        loop {
            self.check_game_size()?;
            let rest = self.scanner.rest();
            let closing_brace = rest.find('}');
            let part = &rest[..closing_brace.unwrap_or(rest.len())];
            check_comment_size(text.len() + part.len(), first_line)?;
            text.push_str(part.trim_end());
            if let Some(offset) = closing_brace {
                self.scanner.advance(offset + 1);
                return Ok(Token::comment(&text));
            }
            let never_closed = || Error::syntax(first_line, phrase!(UnclosedComment));
            if !self.scanner.next_line() {
                return Err(never_closed());
            }
            // A lost brace must not swallow the next game, but a comment may quote a game.
            let line = self.scanner.rest().trim_start();
            let is_tag = tag::parse(line).is_some();
            let mut is_next_game = is_tag && self.scanner.after_blank_line;
            if !is_known_to_close && (is_tag || starts_game_after(&text, line)) {
                is_known_to_close = self.next_brace() == Some('}');
                is_next_game |= !is_known_to_close;
            }
            if is_next_game {
                self.stopped_at_next_game = true;
                return Err(never_closed());
            }
            text.push('\n');
        }
    }

    fn next_brace(&mut self) -> Option<char> {
        let first_brace = |text: &str| text.chars().find(|letter| matches!(letter, '{' | '}'));
        first_brace(self.scanner.rest()).or_else(|| self.scanner.look_ahead(first_brace))
    }

    fn at_game_start(&self) -> bool {
        let rest = self.scanner.rest();
        let is_setup = rest.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("/FEN"));
        looks_like_tag(rest) || is_setup || looks_like_moves(rest) || bare_fen(rest).is_some()
    }

    /// Books often give no result, so a line that starts at move 1 again starts the next game.
    fn numbers_start_again(&self, progress: &Progress) -> bool {
        progress.moves >= 2
            && starts_with_first_move(self.scanner.rest())
            && self.scanner.at_line_start()
    }

    fn at_fen_line(&self) -> bool {
        self.scanner.at_line_start() && bare_fen(self.scanner.rest()).is_some()
    }

    /// At the start of a line, a bracket may also be the faulty first tag of the next game.
    fn at_bracketed_note(&self) -> bool {
        let rest = self.scanner.rest();
        let starts_paragraph = || self.scanner.after_blank_line && !looks_like_moves(&rest[1..]);
        let may_be_tag =
            self.scanner.at_line_start() && (looks_like_tag(rest) || starts_paragraph());
        !may_be_tag && tag::opening(rest).is_none()
    }

    fn at_tag_line(&self) -> bool {
        self.scanner.at_line_start() && tag::parse(self.scanner.rest()).is_some()
    }

    /// A game may have no moves and no result. Then the only sign of its end is a blank line and
    /// a tag that it already has.
    fn at_next_games_tag(&self, game: &RawGame) -> bool {
        let is_repeated = |next: tag::Tag| tag::find(&game.tags, next.name).is_some();
        !game.tags.is_empty()
            && self.scanner.after_blank_line
            && tag::parse(self.scanner.rest()).is_some_and(is_repeated)
    }

    fn check_game_size(&self) -> Result<(), Error> {
        if self.scanner.game_is_too_long() {
            return Err(self.error(phrase!(GameTooLong, bytes = MAX_GAME_BYTES)));
        }
        Ok(())
    }

    fn error(&self, cause: Phrase) -> Error {
        Error::syntax(self.scanner.line_number, cause)
    }
}

/// Whether `line` has a game's first move, and the text `above` it ends with a result.
fn starts_game_after(above: &str, line: &str) -> bool {
    line.starts_with("1.") && looks_like_moves(line) && ends_with_result(above)
}

fn check_comment_size(bytes: usize, line: usize) -> Result<(), Error> {
    if bytes > MAX_TOKEN_BYTES {
        return Err(Error::syntax(line, phrase!(CommentTooLong, bytes = MAX_TOKEN_BYTES)));
    }
    Ok(())
}
