//! Reads a file game by game, and finds the rules that each game fits.

use std::io::{self, Read};

use damka_board::Variant;
use damka_board::raw::excerpt;
use damka_files::{Encoding, Lines};
use damka_words::{Phrase, phrase};

use crate::dialect::{self, EarlierGames, Reading};
use crate::error::{Error, Fault};
use crate::parser::Parser;
use crate::record::Record;
use crate::replay::{self, Attempt};
use crate::syntax::RawGame;
use crate::variant_tags::{GivenVariant, VariantTag, known_variant};
use crate::{game_type, result, tag, tag_aliases};

/// What the user of a reader should hear of, beside the faults.
pub trait Notices {
    /// That the rules of the last game had to be guessed. It is given once for each variant.
    fn take_variant_notice(&mut self) -> Option<Phrase>;
    /// About all that has been read so far, such as text that was passed over or may be garbled.
    fn file_notices(&self) -> Vec<Phrase>;
}

/// Reads one game at a time, so that a file of any size takes little memory.
pub struct Reader<'a> {
    parser: Parser<'a>,
    given_variant: GivenVariant,
    /// For games that name no variant.
    assumed_variant: Option<Variant>,
    /// Games of any other variant are refused, however that was found.
    only_variant: Option<Variant>,
    /// Those that some game has had without naming them.
    inferred_variants: Vec<Variant>,
    variant_notice: Option<Phrase>,
    earlier_games: EarlierGames,
    games_read: usize,
    /// The games that name no variant, and whose main line fits none.
    misfits: usize,
}

impl<'a> Reader<'a> {
    /// Starts to read `source`, whose encoding is detected. `variant` overrides what the games say
    /// of themselves, unless a `Variant` tag names a game that Damka does not play.
    pub fn new(source: impl Read + Send + 'a, variant: Option<Variant>) -> io::Result<Self> {
        Self::with_encoding(source, variant, None)
    }

    /// The same with an encoding. Detection can go wrong on a few letters, and it finds
    /// UTF-16 only by its byte-order mark, which also outranks `encoding`.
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
        Ok(Self {
            parser: Parser::new(Lines::with_encoding(source, encoding)?),
            given_variant: variant.map_or(GivenVariant::Nothing, GivenVariant::Forced),
            assumed_variant: None,
            only_variant: None,
            inferred_variants: Vec::new(),
            variant_notice: None,
            earlier_games: EarlierGames::default(),
            games_read: 0,
            misfits: 0,
        })
    }

    /// For a game that Damka has written and a user has stored. It opens as it was written, by its
    /// `GameType` tag and its final result, whatever its other tags say.
    pub fn of_stored(text: &'a str) -> io::Result<Self> {
        Ok(Self { given_variant: GivenVariant::GameTypeTag, ..Self::new(text.as_bytes(), None)? })
    }

    /// Reads a game that names no variant as one of `variant`, and refuses one that names another.
    #[must_use]
    pub fn expecting(self, variant: Option<Variant>) -> Self {
        Self {
            given_variant: variant.map_or(GivenVariant::Nothing, GivenVariant::Expected),
            ..self
        }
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

    /// If text outside any game, such as a title, has been passed over: its first line, and the
    /// number of such lines.
    pub fn skipped_text(&self) -> Option<(usize, usize)> {
        self.parser.skipped
    }

    /// A syntax error outranks any other, but it still leaves the moves before it.
    fn record(&mut self, mut game: RawGame) -> Result<Record, Error> {
        let Some(mut fault) = game.fault.take() else {
            return self.apply_rules(game);
        };
        let is_whole = !game.is_cut_short;
        match self.apply_rules(game) {
            Ok(record) => fault.partial = Some(record.into()),
            Err(error) => {
                fault.partial = error.partial;
                fault.main_line_is_sound = error.main_line_is_sound && is_whole;
            }
        }
        Err(fault)
    }

    fn apply_rules(&mut self, mut game: RawGame) -> Result<Record, Error> {
        let known_variant = known_variant(&game, self.given_variant)
            .map_err(|cause| Error::new(Fault::Unsupported, game.line, cause))?;
        let is_stored = self.given_variant == GivenVariant::GameTypeTag;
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
            let cause = phrase!(OtherVariant, own = record.variant, wanted = only);
            return Err(Error::new(Fault::Unsupported, game.line, cause));
        }
        record.variant_inferred = known_variant.is_none();
        if record.variant_inferred {
            self.count_inferred(record.variant, main_line_fits);
        }
        // The caller has overruled this tag, which would contradict the `GameType` that is written.
        let agreeing = [VariantTag::Nothing, VariantTag::Own(reading.variant)];
        let is_forced = matches!(self.given_variant, GivenVariant::Forced(_));
        if is_forced && !agreeing.contains(&VariantTag::of(&game)) {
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
            self.misfits += 1;
        } else if !self.inferred_variants.contains(&variant) {
            self.inferred_variants.push(variant);
            self.variant_notice = Some(phrase!(VariantInferred, game = self.games_read, variant));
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

impl Notices for Reader<'_> {
    fn take_variant_notice(&mut self) -> Option<Phrase> {
        self.variant_notice.take()
    }

    fn file_notices(&self) -> Vec<Phrase> {
        let Self { misfits, games_read: games, .. } = *self;
        let skipped = self.parser.skipped.map(|(line, lines)| phrase!(TextPassedOver, line, lines));
        let mut notices = Vec::from_iter(skipped);
        // One game that fits no variant more likely has a typing mistake.
        if misfits > 1 && 2 * misfits > games {
            notices.push(phrase!(GamesFitNoVariant, misfits, games));
        }
        notices.extend(self.parser.scanner.lines.notices());
        notices
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let parsed = self.parser.next_game()?;
        let text = self.parser.scanner.take_game_text();
        self.games_read += 1;
        let game = parsed.and_then(|game| self.record(game));
        let placed = |error| Error { game: self.games_read, text: text.trim().to_owned(), ..error };
        Some(game.map_err(placed).inspect(|record| self.earlier_games.add(record)))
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
            let error = Error::from_board(cause, raw.line, excerpt(&raw.text));
            if error.fault == Fault::Unsupported {
                return Err(error);
            }
        }
    }
    Ok(())
}
