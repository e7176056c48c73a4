//! Values as users write them, on a command line, in a Hub line or in a call.

use std::ops::RangeInclusive;
use std::time::Duration;

use damka_board::raw::{excerpt, split_moves};
use damka_board::{Game, Move};
use damka_player::MAX_DEPTH;
use damka_words::{Result, bail, ensure, error};

/// A longer time is as good as endless, and under this one no sum can overflow.
const MOST_SECONDS: f64 = 1e9;

/// A number with a decimal point or comma. It may be infinite.
pub fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| !number.is_nan())
}

/// A whole number, which may also be written as `1e6` or `64.0`.
pub fn whole(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    // "1,000" may mean a thousand, so a comma is no decimal mark here.
    let as_float = || text.trim().parse::<f64>().ok();
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(number);
    match text.trim().parse().ok().or_else(|| as_float().filter(is_whole).map(|it| it as u64)) {
        Some(number) if range.contains(&number) => Ok(number),
        _ => bail!(NotInRange, text = excerpt(text), least = range.start(), most = range.end()),
    }
}

pub fn depth(text: &str) -> Result<u32> {
    whole(text, 1..=MAX_DEPTH.into()).map(|depth| depth as u32)
}

pub fn nodes(text: &str) -> Result<u64> {
    whole(text, 1..=u64::MAX)
}

/// `true`, `1`, `on` or `yes`, or the opposite of one.
pub fn switch(text: &str) -> Result<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "on" | "yes" => Ok(true),
        "false" | "0" | "off" | "no" => Ok(false),
        _ => bail!(NotASwitch, text = excerpt(text)),
    }
}

/// A time from 0 up.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = number(text).filter(|&seconds| seconds >= 0.0);
    seconds.map(duration).ok_or_else(|| error!(NotSeconds, text = excerpt(text)))
}

/// The time that is nearest to `seconds`, which may be negative or infinite.
pub fn duration(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, MOST_SECONDS))
}

/// One or more of the moves that can be played now in `game`.
pub fn moves(game: &Game, list: &str) -> Result<Vec<Move>> {
    let texts = split_moves(list);
    ensure!(!texts.is_empty(), NoMovesToConsider);
    texts.iter().map(|text| game.position().parse_move(game.variant(), text)).collect()
}
