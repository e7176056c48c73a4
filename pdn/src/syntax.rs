//! Splits the text into games, tags and tokens, without the rules.

use damka_board::raw::{WrittenMove, excerpt, is_result, to_plain};

use crate::scanner::Scanner;
use crate::{Error, Fault, Item};

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// The most text that one tag, comment or move may have.
pub const MAX_TOKEN_BYTES: usize = 64 << 10;
/// The most variations that may lie one inside another.
pub const MAX_NESTING: usize = 64;

/// A move as the file has it.
pub(crate) struct Written {
    pub(crate) text: String,
    pub(crate) squares: Result<WrittenMove, damka_board::Error>,
    pub(crate) line: usize,
}

pub(crate) enum Token {
    Move(Written),
    Setup {
        fen: String,
        line: usize,
    },
    Variation(Vec<Token>),
    /// Whatever needs no rules to be understood.
    Note(Item),
}

#[derive(Default)]
pub(crate) struct RawGame {
    pub(crate) line: usize,
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) result: Option<String>,
}

pub(crate) struct Parser<'a> {
    pub(crate) scanner: Scanner<'a>,
    /// The first line that was passed over as a title, and how many were.
    pub(crate) prose: Option<(usize, usize)>,
}

impl Parser<'_> {
    /// `None` at the end of the input. After an error, it stands at the next game.
    pub(crate) fn game(&mut self) -> Option<Result<RawGame, Error>> {
        let mut game = RawGame::default();
        let parsed = match self.preamble(&mut game.tokens) {
            Ok(false) => return None,
            Ok(true) => self.tags(&mut game).and_then(|()| self.moves(&mut game)),
            Err(error) => Err(error),
        };
        if parsed.is_err() {
            while self.scanner.peek().is_some() && !self.at_tag_line() {
                self.scanner.finish_line();
            }
        }
        Some(parsed.map(|()| game))
    }

    fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(Fault::Syntax, self.scanner.line_number, cause)
    }

    fn at_tag_line(&self) -> bool {
        self.scanner.at_line_start() && split_tag(self.scanner.rest()).is_some()
    }

    /// Takes the comments and passes the titles before a game. False if there is no game.
    fn preamble(&mut self, tokens: &mut Vec<Token>) -> Result<bool, Error> {
        loop {
            self.comments(tokens)?;
            match self.scanner.peek() {
                None => return Ok(false),
                Some(_) if starts_game(self.scanner.rest()) => return Ok(true),
                Some(_) => {
                    self.prose.get_or_insert((self.scanner.line_number, 0)).1 += 1;
                    self.scanner.finish_line();
                    if tokens.is_empty() {
                        self.scanner.take_text();
                    }
                }
            }
        }
    }

    fn comments(&mut self, tokens: &mut Vec<Token>) -> Result<(), Error> {
        while let Some(opener @ ('{' | '%')) = self.scanner.peek() {
            tokens.push(Token::Note(self.comment(opener)?));
        }
        Ok(())
    }

    fn tags(&mut self, game: &mut RawGame) -> Result<(), Error> {
        game.line = self.scanner.line_number;
        let mut fault = None;
        while self.scanner.peek() == Some('[') {
            let rest = self.scanner.rest();
            match split_tag(rest) {
                // A game may have no moves and no result, and then only its tags show where it ends.
                Some((name, ..))
                    if self.scanner.after_blank && game.tags.iter().any(|it| it.0 == name) =>
                {
                    break;
                }
                Some((name, value, length))
                    if length <= MAX_TOKEN_BYTES && game.tags.len() < 1000 =>
                {
                    game.tags.push((name.to_owned(), value));
                    self.scanner.advance(length);
                }
                found => {
                    let cause = match found {
                        Some(_) => {
                            format!("a game has at most 1000 tags of {MAX_TOKEN_BYTES} bytes")
                        }
                        None => format!("'{}' is not a tag like [Name \"value\"]", excerpt(rest)),
                    };
                    fault.get_or_insert(self.error(cause));
                    self.scanner.finish_line();
                }
            }
            self.comments(&mut game.tokens)?;
        }
        fault.map_or(Ok(()), Err)
    }

    fn moves(&mut self, game: &mut RawGame) -> Result<(), Error> {
        game.result = self.line(&mut game.tokens, 0)?;
        self.comments(&mut game.tokens)
    }

    /// Reads tokens to the end of a variation, or at depth 0 of the game, whose result it gives.
    fn line(&mut self, tokens: &mut Vec<Token>, depth: usize) -> Result<Option<String>, Error> {
        let opened = self.scanner.line_number;
        loop {
            self.check_size()?;
            match self.scanner.peek() {
                Some('[')
                    if split_tag(self.scanner.rest()).is_none()
                        && !self.scanner.at_line_start() =>
                {
                    return Err(self.error("'[' among the moves starts no tag"));
                }
                None | Some('[') if depth == 0 => return Ok(None),
                None | Some('[') => {
                    return Err(Error::new(Fault::Syntax, opened, "a variation is never closed"));
                }
                Some(opener @ ('{' | '%')) => tokens.push(Token::Note(self.comment(opener)?)),
                Some('}') => {
                    return Err(self.error("'}' closes no comment; comments cannot be nested"));
                }
                Some(')') if depth == 0 => return Err(self.error("')' closes no variation")),
                Some(')') => {
                    self.scanner.advance(1);
                    return Ok(None);
                }
                Some('(') if strength_length(self.scanner.rest()) == 0 => {
                    if depth == MAX_NESTING {
                        return Err(self
                            .error(format!("variations are nested more than {MAX_NESTING} deep")));
                    }
                    self.scanner.advance(1);
                    let mut inner = Vec::new();
                    self.line(&mut inner, depth + 1)?;
                    tokens.push(Token::Variation(inner));
                }
                Some('/') => tokens.push(self.setup()?),
                Some(_) => match self.word(tokens)? {
                    Some(result) if depth == 0 => return Ok(Some(result)),
                    Some(result) => tokens.push(Token::Note(Item::Comment(result))),
                    None => {}
                },
            }
        }
    }

    fn check_size(&self) -> Result<(), Error> {
        if self.scanner.is_too_long() {
            return Err(self.error(format!("the game is longer than {MAX_GAME_BYTES} bytes")));
        }
        Ok(())
    }

    fn comment(&mut self, opener: char) -> Result<Item, Error> {
        let (opened, mut text) = (self.scanner.line_number, String::new());
        let fault = |cause: &str| Err(Error::new(Fault::Syntax, opened, cause));
        self.scanner.advance(1);
        loop {
            self.check_size()?;
            let rest = self.scanner.rest();
            let end = if opener == '{' { rest.find('}') } else { None };
            let part = &rest[..end.unwrap_or(rest.len())];
            if text.len() + part.len() > MAX_TOKEN_BYTES {
                return fault(&format!("a comment is longer than {MAX_TOKEN_BYTES} bytes"));
            }
            text.push_str(part.trim_end());
            self.scanner.advance(part.len() + usize::from(end.is_some()));
            if opener == '%' {
                return Ok(Item::LineComment(text));
            }
            if end.is_some() {
                return Ok(Item::Comment(text.trim().to_owned()));
            }
            // A tag after a blank line is the next game, which a lost brace must not swallow.
            if !self.scanner.next_line() || self.scanner.after_blank && self.at_tag_line() {
                return fault("a comment is never closed");
            }
            text.push('\n');
        }
    }

    fn setup(&mut self) -> Result<Token, Error> {
        let Some((fen, _)) = self.scanner.rest()[1..].split_once('/') else {
            return Err(self.error("'/' starts no set-up like /FEN \"W:Wc3:Bf6\"/"));
        };
        let fen = fen.to_owned();
        self.scanner.advance(fen.len() + 2);
        Ok(Token::Setup { fen, line: self.scanner.line_number })
    }

    /// Reads a move number, a move, a mark or a result, and gives the result.
    fn word(&mut self, tokens: &mut Vec<Token>) -> Result<Option<String>, Error> {
        let rest = self.scanner.rest();
        let (number, strength) = (number_length(rest), strength_length(rest));
        let word = &rest[..[number, strength]
            .into_iter()
            .find(|&it| it > 0)
            .unwrap_or_else(|| word_length(rest))];
        let (length, mut result) = (word.len(), None);
        if length > MAX_TOKEN_BYTES {
            return Err(self.error(format!("a word is longer than {MAX_TOKEN_BYTES} bytes")));
        } else if number > 0 {
        } else if strength > 0 {
            tokens.push(Token::Note(Item::Strength(word.to_owned())));
        } else if let Some(Ok(nag)) = word.strip_prefix('$').map(str::parse) {
            tokens.push(Token::Note(Item::Nag(nag)));
        } else if word.chars().all(|it| "+-=/±∓∞".contains(it)) {
            tokens.push(Token::Note(Item::Comment(word.to_owned())));
        } else {
            match WrittenMove::parse(word) {
                _ if !word.starts_with(char::is_alphabetic) && is_result(&to_plain(word)) => {
                    result = Some(to_plain(word).replace('½', "1/2"))
                }
                Err(damka_board::Error::MalformedMove(_)) => {
                    let (text, remark) = split_glued(word)
                        .ok_or_else(|| self.error(format!("'{}' is not a move", excerpt(word))))?;
                    let (squares, line) = (WrittenMove::parse(text), self.scanner.line_number);
                    tokens.push(Token::Move(Written { text: text.to_owned(), squares, line }));
                    tokens.push(Token::Note(Item::Comment(remark.to_owned())));
                }

                squares => {
                    tokens.push(Token::Move(Written {
                        text: word.to_owned(),
                        squares,
                        line: self.scanner.line_number,
                    }));
                }
            }
        }
        self.scanner.advance(length);
        Ok(result)
    }
}

/// A move and the remark that has lost its braces and spaces, as in `8-11Redlostontime.`
fn split_glued(word: &str) -> Option<(&str, &str)> {
    let (text, remark) = word.split_at(word.rfind(|it: char| it.is_ascii_digit())? + 1);
    (remark.chars().filter(|it| it.is_alphabetic()).count() > 3 && WrittenMove::parse(text).is_ok())
        .then_some((text, remark))
}

/// The length of `12.`, `12...` or `...` at the start of `text`, or 0.
fn number_length(text: &str) -> usize {
    let after_digits = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…', ',', ';']);
    if after_dots.len() < after_digits.len() { text.len() - after_dots.len() } else { 0 }
}

/// The length of `!?` or `(!?)` at the start of `text`, or 0.
fn strength_length(text: &str) -> usize {
    let marks = |text: &str| text.len() - text.trim_start_matches(['!', '?']).len();
    match text.strip_prefix('(') {
        Some(inner) if marks(inner) > 0 && inner[marks(inner)..].starts_with(')') => {
            marks(inner) + 2
        }
        _ => marks(text),
    }
}

/// The length of the word that starts `text`. Spaces round a move's separator are part of it.
fn word_length(text: &str) -> usize {
    let ends = |it: char| {
        it.is_whitespace()
            || matches!(it, '{' | '}' | '(' | ')' | '[' | '!' | '?' | '$' | '%' | ',' | ';')
    };
    let one_word = |text: &str| {
        text.char_indices().skip(1).find(|it| ends(it.1)).map_or(text.len(), |it| it.0)
    };
    let separator = |it: char| matches!(it, '-' | 'x' | ':' | '–' | '—' | 'х');
    let mut length = one_word(text);
    loop {
        let next = text[length..].trim_start();
        let after_separator = next.strip_prefix(separator).map(str::trim_start);
        let joined = if text[..length].ends_with(separator) { Some(next) } else { after_separator };
        let is_square = |rest: &str| {
            rest.chars().take(2).any(|it| it.is_ascii_digit()) && number_length(rest) == 0
        };
        match joined.filter(|rest| {
            text.starts_with(char::is_alphanumeric)
                && rest.starts_with(char::is_alphanumeric)
                && is_square(rest)
        }) {
            Some(rest) => length = text.len() - rest.len() + one_word(rest),
            None => return length,
        }
    }
}

/// Whether a line outside any game starts one, rather than being a title.
fn starts_game(line: &str) -> bool {
    let rest = line[number_length(line)..].trim_start();
    let word = &rest[..word_length(rest)];
    let numbered = rest.len() < line.len();
    line.starts_with('[') && line.contains(['"', '“', '«'])
        || line.starts_with("/FEN")
        || numbered
            && (rest.is_empty()
                || rest.starts_with("...")
                || word.contains(['-', 'x', ':']) && word.len() <= 5)
        || WrittenMove::parse(word).is_ok() && !is_result(word)
}

/// The name, value and length of the tag that starts `text`.
fn split_tag(text: &str) -> Option<(&str, String, usize)> {
    let inner = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inner.split_at(inner.find(|it: char| !it.is_alphanumeric() && it != '_' && it != '-')?);
    let mut quotes = [('"', '"'), ('“', '”'), ('«', '»')].into_iter().filter(|_| !name.is_empty());
    let (quoted, closer) = quotes
        .find_map(|(opener, closer)| Some((rest.trim_start().strip_prefix(opener)?, closer)))?;
    let (mut value, mut letters) = (String::new(), quoted.chars());
    // Real files leave quotes inside a value unescaped, so only one before `]` closes it.
    let after_close = |rest: &str| rest.trim_start().strip_prefix(']').map(str::len);
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        match (letter, (letter == closer).then(|| after_close(rest)).flatten()) {
            (_, Some(after)) => return Some((name, value.trim().to_owned(), text.len() - after)),
            // A backslash before the tag's very last quote is the end of a Windows path.
            ('\\', _)
                if rest.starts_with('\\')
                    || rest.starts_with('"') && after_close(&rest[1..]) != Some(0) =>
            {
                value.extend(letters.next());
            }
            _ => value.push(letter),
        }
    }
    None
}
