//! Which games are wanted.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::str::FromStr;

use damka_board::{Color, Move, Position, Variant};
use damka_pdn::{Cursor, Record, first_movers_lead};
use damka_player::Outcome;
use damka_words::{Error, Field, Result, bail, error};

use super::name::Name;

/// A game must meet all that is given. Its `Debug` text goes into the ledger of written files.
#[derive(Debug)]
pub struct Filter {
    pub player: Option<Name>,
    /// The player's colour. With no player, it is the side that a win or a loss is meant for.
    pub color: Option<Color>,
    pub result: Option<ResultFilter>,
    pub years: Option<Years>,
    pub target: Option<Target>,
}

/// A position that the main line must reach, as each variant reads it.
#[derive(Debug)]
pub struct Target {
    pub positions: Vec<(Variant, Position)>,
}

impl Filter {
    /// If the game is wanted, where it first has the target, and the move there. With no target,
    /// that is its start.
    pub fn find(&self, record: &Record) -> Option<(Cursor, Option<Move>)> {
        if let Some(Years(years)) = &self.years
            && !years.contains(&year_of(record)?)
        {
            return None;
        }
        self.sides(record).next()?;
        let is_target = |at: &Cursor| {
            self.target.as_ref().is_none_or(|it| it.positions.contains(&(at.variant, at.position)))
        };
        record.main_line().find(|(at, _)| is_target(at))
    }

    /// The sides that have the wanted player, colour and result.
    pub fn sides(&self, record: &Record) -> impl Iterator<Item = Color> {
        [Color::White, Color::Black].into_iter().filter(move |&side| {
            self.color.is_none_or(|color| color == side)
                && self.result.is_none_or(|result| result.fits(record, side))
                && self.player.as_ref().is_none_or(|name| name.plays(record, side))
        })
    }
}

/// `None` if the game has no result.
pub(super) fn outcome_for(record: &Record, side: Color) -> Option<Outcome> {
    let outcome = first_movers_outcome(&record.result)?;
    Some(if side == record.first_mover() { outcome } else { -outcome })
}

fn first_movers_outcome(result: &str) -> Option<Outcome> {
    Some(match first_movers_lead(result)? {
        Ordering::Greater => Outcome::Win,
        Ordering::Equal => Outcome::Draw,
        Ordering::Less => Outcome::Loss,
    })
}

#[derive(Clone, Copy, Debug)]
pub enum ResultFilter {
    /// For the player or the colour that is asked for.
    ForPlayer(Outcome),
    /// As a game's result is written.
    ForFirstMover(Outcome),
    WonBy(Color),
    Unfinished,
}

impl FromStr for ResultFilter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let choices = ["win", "loss", "draw", "white", "black", "1-0", "0-1", "1/2-1/2", "*"];
        let refusal = || error!(Expected, choices = Field::either(choices));
        Ok(match text.trim().to_lowercase().as_str() {
            "win" => Self::ForPlayer(Outcome::Win),
            "loss" => Self::ForPlayer(Outcome::Loss),
            "draw" => Self::ForFirstMover(Outcome::Draw),
            "white" => Self::WonBy(Color::White),
            "black" => Self::WonBy(Color::Black),
            "*" => Self::Unfinished,
            written => Self::ForFirstMover(first_movers_outcome(written).ok_or_else(refusal)?),
        })
    }
}

impl ResultFilter {
    fn fits(self, record: &Record, side: Color) -> bool {
        match self {
            Self::ForPlayer(outcome) => outcome_for(record, side) == Some(outcome),
            Self::ForFirstMover(outcome) => first_movers_outcome(&record.result) == Some(outcome),
            Self::WonBy(winner) => outcome_for(record, winner) == Some(Outcome::Win),
            Self::Unfinished => first_movers_outcome(&record.result).is_none(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Years(RangeInclusive<u16>);

impl FromStr for Years {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        match [first, last].map(year) {
            [Some(first), Some(last)] if first <= last => Ok(Self(first..=last)),
            _ => bail!(ExpectedYears),
        }
    }
}

/// Dates are written in many orders, but only the year has four digits.
pub(super) fn year_of(record: &Record) -> Option<u16> {
    record.tag("Date")?.split(|letter: char| !letter.is_ascii_digit()).find_map(year)
}

fn year(text: &str) -> Option<u16> {
    text.trim().parse().ok().filter(|year| (1000..=9999).contains(year))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_has_the_text_that_existing_ledgers_were_made_with() {
        let position = Position::from_fen(Variant::Russian, "W:Wc3:Bf6").unwrap();
        let filter = Filter {
            player: "Ян".parse().ok(),
            color: Some(Color::White),
            result: "win".parse().ok(),
            years: "1950".parse().ok(),
            target: Some(Target { positions: vec![(Variant::Russian, position)] }),
        };
        let stored = "Filter { player: Some(Name(Spelling { words: [\"ян\"], is_cyrillic: true })), \
            color: Some(White), result: Some(ForPlayer(Win)), years: Some(Years(1950..=1950)), \
            target: Some(Target { positions: [(Russian, W:Wc3:Bf6)] }) }";
        assert_eq!(format!("{filter:?}"), stored);
    }
}
