//! Reads a file game by game, and finds the rules that each game fits.

use std::io::{self, Read};

use damka_board::raw::excerpt;
use damka_board::{Color, Variant};
use damka_files::{Encoding, Lines};

use crate::dialect::{self, Reading};
use crate::error::{Error, Fault};
use crate::game_type;
use crate::parser::Parser;
use crate::record::Record;
use crate::replay::{self, Attempt};
use crate::scanner::Doubts;
use crate::syntax::RawGame;

/// Reads one game at a time, so that a file of any size takes little memory.
pub struct Reader<'a> {
    parser: Parser<'a>,
    /// The caller's choice, which overrides the tags.
    forced_variant: Option<Variant>,
    /// For games that name no variant.
    assumed_variant: Option<Variant>,
    /// That of the last sound game.
    previous_variant: Option<Variant>,
    games_read: usize,
    games_of_no_variant: usize,
}

impl<'a> Reader<'a> {
    /// Starts to read `source`, whose encoding is detected. `variant` overrides what the games say
    /// of themselves.
    pub fn new(source: impl Read + Send + 'a, variant: Option<Variant>) -> io::Result<Self> {
        Self::with_encoding(source, variant, None)
    }

    /// Like [`Reader::new`], for a source whose encoding may be known. Detection can go wrong on a
    /// few letters, and it finds UTF-16 only by its byte-order mark. Such a mark outranks
    /// `encoding`.
    ///
    /// ```
    /// use damka_pdn::Reader;
    ///
    /// let bytes = b"[White \"\xdf\xed\"] 1. c3-d4 *";
    /// let mut reader = Reader::with_encoding(&bytes[..], None, Some("windows-1251".parse()?))?;
    /// assert_eq!(reader.next().unwrap()?.tag("White"), Some("Ян"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_encoding(
        source: impl Read + Send + 'a,
        variant: Option<Variant>,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let parser = Parser::new(Lines::with_encoding(source, encoding)?);
        Ok(Self {
            parser,
            forced_variant: variant,
            assumed_variant: None,
            previous_variant: None,
            games_read: 0,
            games_of_no_variant: 0,
        })
    }

    /// Reads a game that names no variant as one of `variant`, unless its very first move cannot be
    /// played there, or it starts from a set-up and numbers its squares as `variant` does not.
    #[doc(hidden)]
    #[must_use]
    pub fn assuming(self, variant: Variant) -> Self {
        Self { assumed_variant: Some(variant), ..self }
    }

    /// If text outside any game, such as a title, has been passed over: its first line, and the
    /// number of such lines.
    pub fn skipped_text(&self) -> Option<(usize, usize)> {
        let skipped = self.parser.skipped_text()?;
        Some((skipped.first_line, skipped.lines))
    }

    /// What there is to doubt about the decoding so far.
    #[doc(hidden)]
    pub fn doubts(&self) -> Doubts {
        self.parser.doubts()
    }

    /// The number of games so far that name no variant, and whose main line fits none.
    #[doc(hidden)]
    pub fn games_of_no_variant(&self) -> usize {
        self.games_of_no_variant
    }

    /// A syntax error outranks any other, but it still leaves the moves before it.
    fn record(&mut self, mut game: RawGame) -> Result<Record, Error> {
        let Some(syntax_error) = game.fault.take() else {
            return self.apply_rules(game);
        };
        let is_whole = !game.is_cut_short;
        Err(match self.apply_rules(game) {
            Ok(record) => Error { partial: Some(Box::new(record)), ..syntax_error },
            Err(error) => Error {
                partial: error.partial,
                main_line_is_sound: error.main_line_is_sound && is_whole,
                ..syntax_error
            },
        })
    }

    fn apply_rules(&mut self, game: RawGame) -> Result<Record, Error> {
        let known_variant = match self.forced_variant {
            Some(forced) => Some(forced),
            None => dialect::named_variant(&game)?,
        };
        let readings = match known_variant {
            Some(variant) => dialect::readings_as(&game, variant),
            None => self.readings_of_untagged(&game),
        };
        let Attempt { reading, mut record, fault, main_line_fits, .. } =
            best_attempt(&game, &readings)?;
        if fault.is_some() {
            check_board_size(&game)?;
        }
        record.variant_inferred = known_variant.is_none();
        if record.variant_inferred && !main_line_fits {
            self.games_of_no_variant += 1;
        }
        record.tags = game.tags;
        if record.first_mover() != reading.first_mover {
            record.set_tag("GameType", game_type::value(reading.variant, reading.first_mover));
        }
        name_player(&mut record, "P1", reading.first_mover);
        name_player(&mut record, "P2", !reading.first_mover);
        match fault {
            None => Ok(record),
            Some(fault) => Err(Error { partial: Some(Box::new(record)), ..fault }),
        }
    }

    fn readings_of_untagged(&self, game: &RawGame) -> Vec<Reading> {
        let likely = dialect::likely_readings(game, self.previous_variant);
        let Some(assumed) = self.assumed_variant.map(Reading::usual) else { return likely };
        // From a set-up nearly any move fits any rules, so numbered squares are the better sign.
        let is_numbered = likely[0].variant.is_numeric() && game.tag("FEN").is_some();
        if is_numbered && !assumed.variant.is_numeric() {
            return likely;
        }
        match replay::attempt(game, assumed) {
            Ok(attempt) if attempt.main_line_fits || attempt.record.plies() > 0 => vec![assumed],
            _ => [vec![assumed], likely].concat(),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let parsed = self.parser.next_game()?;
        let text = self.parser.take_game_text();
        self.games_read += 1;
        match parsed.and_then(|game| self.record(game)) {
            Ok(record) => {
                self.previous_variant = Some(record.variant);
                Some(Ok(record))
            }
            Err(error) => {
                Some(Err(Error { game: self.games_read, text: text.trim().to_owned(), ..error }))
            }
        }
    }
}

/// Gives `color` the name in the tag called `source`, unless that side has a name already.
fn name_player(record: &mut Record, source: &str, color: Color) {
    let Some(name) = record.tag(source).map(str::to_owned) else {
        return;
    };
    let color_tag = color.to_string();
    if matches!(record.tag(&color_tag), None | Some("" | "?")) {
        record.set_tag(&color_tag, name);
    }
}

/// The first reading that fits the game, or else the one that gets furthest.
fn best_attempt(game: &RawGame, readings: &[Reading]) -> Result<Attempt, Error> {
    let progress = |attempt: &Attempt| (attempt.record.plies(), attempt.legal_moves);
    let mut furthest: Option<Attempt> = None;
    let mut fen_error = None;
    for &reading in readings {
        match replay::attempt(game, reading) {
            Ok(attempt) if attempt.fits => return Ok(attempt),
            Ok(attempt) => {
                if furthest.as_ref().is_none_or(|best| progress(&attempt) > progress(best)) {
                    furthest = Some(attempt);
                }
            }
            Err(error) => {
                fen_error.get_or_insert(error);
            }
        }
    }
    furthest.ok_or_else(|| fen_error.expect("every game has a reading to try"))
}

/// A square past 32 anywhere in the game explains an illegal move before it.
fn check_board_size(game: &RawGame) -> Result<(), Error> {
    for raw in game.moves() {
        if let Err(cause) = &raw.squares {
            let error = Error::from_board(cause, raw.line, &excerpt(&raw.text));
            if error.fault == Fault::Unsupported {
                return Err(error);
            }
        }
    }
    Ok(())
}
