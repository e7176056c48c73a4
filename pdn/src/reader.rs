//! Reads a file game by game, and finds the rules that each game fits.

use std::io::{self, Read};

use damka_board::Variant;
use damka_board::raw::excerpt;
use damka_files::{Encoding, Lines};

use crate::dialect::{self, EarlierGames, Reading};
use crate::error::{Error, Fault};
use crate::parser::Parser;
use crate::record::Record;
use crate::replay::{self, Attempt};
use crate::scanner::Doubts;
use crate::syntax::RawGame;
use crate::variant_tags::{Given, Named, clash, known_variant};
use crate::{game_type, result, tag, tag_aliases};

/// Reads one game at a time, so that a file of any size takes little memory.
pub struct Reader<'a> {
    parser: Parser<'a>,
    given_variant: Given,
    /// For games that name no variant.
    assumed_variant: Option<Variant>,
    /// Games of any other variant are refused, however that was found.
    only_variant: Option<Variant>,
    /// The first game of each variant that no tag named.
    inferred_variants: Vec<(usize, Variant)>,
    earlier_games: EarlierGames,
    games_read: usize,
    games_of_no_variant: usize,
}

impl<'a> Reader<'a> {
    /// Starts to read `source`, whose encoding is detected. `variant` overrides what the games say
    /// of themselves, unless a `Variant` tag names a game that Damka does not play.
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
            given_variant: variant.map_or(Given::Nothing, Given::Forced),
            assumed_variant: None,
            only_variant: None,
            inferred_variants: Vec::new(),
            earlier_games: EarlierGames::default(),
            games_read: 0,
            games_of_no_variant: 0,
        })
    }

    /// For a game that Damka has written and a user has stored. It opens as it was written, by its
    /// `GameType` tag and its final result, whatever its other tags say.
    pub fn of_stored(text: &'a str) -> io::Result<Self> {
        Ok(Self { given_variant: Given::GameTypeTag, ..Self::new(text.as_bytes(), None)? })
    }

    /// Reads a game that names no variant as one of `variant`, and refuses one that names another.
    #[must_use]
    pub fn expecting(self, variant: Option<Variant>) -> Self {
        Self { given_variant: variant.map_or(Given::Nothing, Given::Expected), ..self }
    }

    /// Reads a game that names no variant as one of `variant`, unless its very first move cannot be
    /// played there, or it starts from a set-up and numbers its squares as `variant` does not.
    #[must_use]
    pub fn assuming(self, variant: Variant) -> Self {
        Self { assumed_variant: Some(variant), ..self }
    }

    /// From now on refuses a game of any other variant, even if only its moves tell.
    pub fn keep_to(&mut self, variant: Variant) {
        self.only_variant = Some(variant);
    }

    /// The number and the variant of the game that was read last, if it is the first for which that
    /// variant had to be worked out.
    pub fn newly_inferred(&self) -> Option<(usize, Variant)> {
        self.inferred_variants.last().copied().filter(|&(game, _)| game == self.games_read)
    }

    /// If text outside any game, such as a title, has been passed over: its first line, and the
    /// number of such lines.
    pub fn skipped_text(&self) -> Option<(usize, usize)> {
        let skipped = self.parser.skipped_text()?;
        Some((skipped.first_line, skipped.lines))
    }

    /// What there is to doubt about the decoding so far.
    pub fn doubts(&self) -> Doubts {
        self.parser.doubts()
    }

    /// The number of games so far that name no variant, and whose main line fits none.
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

    fn apply_rules(&mut self, mut game: RawGame) -> Result<Record, Error> {
        let known_variant = known_variant(&game, self.given_variant)
            .map_err(|cause| Error::new(Fault::Unsupported, game.line, cause))?;
        let is_stored = self.given_variant == Given::GameTypeTag;
        tag_aliases::translate(&mut game.tags);
        let result_fault = if is_stored { None } else { result::reconcile(&mut game).err() };
        let readings = match known_variant {
            Some(variant) => dialect::readings_as(&game, variant),
            None => self.readings_of_untagged(&game),
        };
        let Attempt { reading, mut record, fault, main_line_fits, .. } =
            best_attempt(&game, &readings)?;
        if fault.is_some() {
            check_board_size(&game)?;
        }
        if let Some(only) = self.only_variant
            && only != record.variant
            && (known_variant.is_some() || main_line_fits)
        {
            return Err(Error::new(Fault::Unsupported, game.line, clash(record.variant, only)));
        }
        record.variant_inferred = known_variant.is_none();
        if record.variant_inferred {
            self.count_inferred(record.variant, main_line_fits);
        }
        // The caller has overruled this tag, which would contradict the `GameType` that is written.
        let agreeing = [Named::Nothing, Named::Own(reading.variant)];
        if matches!(self.given_variant, Given::Forced(_)) && !agreeing.contains(&Named::by(&game)) {
            let original = game.tag("Variant").unwrap_or_default().to_owned();
            tag::set(&mut game.tags, "OriginalVariant", original);
            tag::set(&mut game.tags, "Variant", reading.variant.to_string());
        }
        record.tags = game.tags;
        if record.first_mover() != reading.first_mover {
            record.set_tag("GameType", game_type::value(reading.variant, reading.first_mover));
        }
        tag_aliases::name_players(&mut record, reading.first_mover);
        match fault.or(result_fault.map(|error| Error { main_line_is_sound: true, ..error })) {
            None => Ok(record),
            Some(fault) => Err(Error { partial: Some(Box::new(record)), ..fault }),
        }
    }

    fn count_inferred(&mut self, variant: Variant, fits: bool) {
        if !fits {
            self.games_of_no_variant += 1;
        } else if self.inferred_variants.iter().all(|&(_, earlier)| earlier != variant) {
            self.inferred_variants.push((self.games_read, variant));
        }
    }

    fn readings_of_untagged(&self, game: &RawGame) -> Vec<Reading> {
        let likely = dialect::likely_readings(game, self.earlier_games);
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
                self.earlier_games.add(&record);
                Some(Ok(record))
            }
            Err(error) => {
                Some(Err(Error { game: self.games_read, text: text.trim().to_owned(), ..error }))
            }
        }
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
