//! A game's result, which both its `Result` tag and the end of its moves give.

use std::cmp::Ordering;

use damka_board::raw::standard_result;
use damka_words::phrase;

use crate::error::{Error, Fault};
use crate::syntax::RawGame;
use crate::tag;

const UNKNOWN: &str = "*";

/// How the first mover's points compare with the other side's in a result such as `2-0` or `½:½`.
/// `None` for `*`, and for text that is no result.
pub fn first_movers_lead(result: &str) -> Option<Ordering> {
    match standard_result(result)? {
        "1-0" | "2-0" => Some(Ordering::Greater),
        "0-1" | "0-2" => Some(Ordering::Less),
        "1/2-1/2" | "1/2" | "1-1" => Some(Ordering::Equal),
        _ => None,
    }
}

/// Gives `game` one result, spelled as the standard has it. If the tag and the moves disagree, that
/// is a fault, and the result is unknown.
pub(crate) fn reconcile(game: &mut RawGame) -> Result<(), Error> {
    let Some(tagged) = game.tag("Result").and_then(standard_result) else {
        return Ok(());
    };
    let written = game.result.take().filter(|&result| result != UNKNOWN).unwrap_or(tagged);
    if tagged != UNKNOWN && first_movers_lead(tagged) != first_movers_lead(written) {
        tag::set(&mut game.tags, "Result", UNKNOWN);
        let cause = phrase!(TwoResults, tagged, written);
        return Err(Error::new(Fault::Rules, game.line, cause));
    }
    tag::set(&mut game.tags, "Result", tagged);
    game.result = Some(written);
    Ok(())
}
