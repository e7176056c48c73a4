//! Works out which rules a game may be played by, and which way up its board may be.

use damka_board::Color;
use damka_board::Variant::{self, Brazilian, English, Pool, Russian};
use damka_board::raw::has_numbered_squares;

use crate::game_type::{Layout, LongForm, Notation};
use crate::record::Record;
use crate::syntax::RawGame;
use crate::word::{is_digit, is_lone_square};

/// One way to read a game's moves.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) variant: Variant,
    pub(crate) first_mover: Color,
    pub(crate) layout: Layout,
}

impl Reading {
    pub(crate) fn usual(variant: Variant) -> Self {
        Self { variant, first_mover: variant.first_mover(), layout: Layout::PLAIN }
    }
}

/// The readings to try for a game that is known to be of `variant`.
pub(crate) fn readings_as(game: &RawGame, variant: Variant) -> Vec<Reading> {
    if let Some(long_form) = game.tag("GameType").and_then(LongForm::parse) {
        let reading = |layout| Reading { variant, first_mover: long_form.first_mover, layout };
        return tagged_layouts(game, long_form).into_iter().map(reading).collect();
    }
    let usual = Reading::usual(variant);
    match notation_of_moves(game) {
        _ if !variant.is_numeric() || game.tag("FEN").is_some() => vec![usual],
        // PlayStrategy names the squares with the first mover on ranks 1 to 3.
        Some(Notation::Algebraic) => vec![usual, Reading { layout: Layout::TURNED, ..usual }],
        // Some clubs and programs let the other side start.
        Some(Notation::Numeric) => {
            vec![usual, Reading { first_mover: !usual.first_mover, ..usual }]
        }
        None => vec![usual],
    }
}

/// The layouts to try for a game whose `GameType` has the long form, likeliest first. Programs
/// often copy that tag without following it, so the plain layout is always among them.
fn tagged_layouts(game: &RawGame, long_form: LongForm) -> Vec<Layout> {
    let fen = game.tag("FEN");
    let notation = match (notation_of_moves(game), fen) {
        (Some(notation), _) => notation,
        (None, Some(fen)) if has_numbered_squares(fen) => Notation::Numeric,
        (None, _) => Notation::Algebraic,
    };
    let tagged = if notation == long_form.notation { long_form.layout } else { None };
    match tagged {
        Some(Layout::PLAIN) if notation == Notation::Numeric => vec![Layout::PLAIN],
        // The colours of a FEN with numbers are more reliable than the tag's corner.
        Some(Layout::TURNED) if notation == Notation::Numeric && fen.is_some() => {
            vec![Layout::PLAIN, Layout::TURNED]
        }
        Some(Layout::PLAIN) | None if fen.is_some() => vec![Layout::PLAIN],
        Some(Layout::PLAIN) | None => vec![Layout::PLAIN, Layout::TURNED],
        Some(layout) => vec![layout, Layout::PLAIN],
    }
}

/// What a file's sound games suggest for a later one that has neither tags nor moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct EarlierGames {
    last: Option<Variant>,
    last_with_numbers: Option<Variant>,
    last_with_names: Option<Variant>,
}

impl EarlierGames {
    pub(crate) fn add(&mut self, record: &Record) {
        let variant = Some(record.variant);
        self.last = variant;
        // Russian files may have numbers in their FENs too.
        if record.variant.is_numeric() || record.tag("FEN").is_some_and(has_numbered_squares) {
            self.last_with_numbers = variant;
        }
        if !record.variant.is_numeric() {
            self.last_with_names = variant;
        }
    }

    /// That of the last game that has written its squares as `fen` does.
    fn variant_for(self, fen: Option<&str>) -> Variant {
        match fen {
            Some(fen) if has_numbered_squares(fen) => self.last_with_numbers.unwrap_or(English),
            Some(_) => self.last_with_names.unwrap_or(Russian),
            None => self.last.unwrap_or(Russian),
        }
    }
}

/// The readings to try for a game of unknown variant, likeliest first.
pub(crate) fn likely_readings(game: &RawGame, earlier: EarlierGames) -> Vec<Reading> {
    let fen = game.tag("FEN");
    let variants: &[Variant] = match notation_of_moves(game) {
        Some(Notation::Numeric) => &[English, Pool, Russian, Brazilian],
        // Under English rules, a Russian game that overlooks a backward capture would pass.
        Some(Notation::Algebraic) if fen.is_some() => &[Russian, Brazilian],
        // Lone end squares fit too much to tell a variant by, and are usual in Russian books.
        Some(Notation::Algebraic) if has_only_lone_squares(game) => &[Russian, Brazilian],
        Some(Notation::Algebraic) => &[Russian, Brazilian, English, Pool],
        // There are no moves to test a guess with.
        None => &[earlier.variant_for(fen)],
    };
    variants.iter().map(|&variant| Reading::usual(variant)).collect()
}

fn has_only_lone_squares(game: &RawGame) -> bool {
    game.moves().all(|raw| raw.squares.as_ref().is_ok_and(is_lone_square))
}

fn notation_of_moves(game: &RawGame) -> Option<Notation> {
    let first = game.moves().next()?;
    Some(if first.text.starts_with(is_digit) { Notation::Numeric } else { Notation::Algebraic })
}
