//! Writes a match's game as PDN.

use damka_pdn::{Item, Record};

use crate::contestant::{Offence, Thought};
use crate::ending::Ending;
use crate::openings::Opening;
use crate::referee::PlayedGame;
use crate::schedule::Fixture;

/// The game with a comment after each move. `names` are those of all the match's engines.
pub(crate) fn game_text(
    fixture: &Fixture,
    names: &[String],
    opening: &Opening,
    played: &PlayedGame,
) -> String {
    let mut record = Record::new(&opening.game);
    record.set_tag("Event", "Damka match");
    record.set_tag("Date", jiff::Zoned::now().strftime("%Y.%m.%d").to_string());
    record.set_tag("Round", (fixture.number + 1).to_string());
    record.set_tag("White", &names[fixture.white]);
    record.set_tag("Black", &names[fixture.black]);
    record.set_result(played.ending.winner());
    record.set_tag("Termination", termination(&played.ending));
    if !opening.name.is_empty() {
        record.set_tag("Opening", &opening.name);
    }
    for ply in &played.plies {
        record.items.push(Item::Move(ply.thought.mv));
        record.items.push(Item::Comment(comment(&ply.thought)));
    }
    // Some readers take only one comment after a move.
    match record.items.last_mut() {
        Some(Item::Comment(last)) => *last = format!("{last}, {}", played.ending),
        _ => record.items.push(Item::Comment(played.ending.to_string())),
    }
    format!("{record:#}")
}

/// Such as `+0.25/12 0.100s`.
fn comment(thought: &Thought) -> String {
    let seconds = thought.time.as_secs_f64();
    match thought.score {
        Some(score) => format!("{score:+.2}/{} {seconds:.3}s", thought.depth.unwrap_or(0)),
        None => format!("{seconds:.3}s"),
    }
}

/// The value of the `Termination` tag.
fn termination(ending: &Ending) -> &'static str {
    match ending {
        Ending::WonByRules(_) | Ending::DrawnByRules(_) => "normal",
        Ending::WonByScore(_)
        | Ending::DrawnByScore
        | Ending::WonByTables(_)
        | Ending::DrawnByTables
        | Ending::DrawnByMoveLimit
        | Ending::DrawnByLength => "adjudication",
        Ending::Forfeit { offence: Offence::Time, .. } => "time forfeit",
        Ending::Forfeit { .. } => "rules infraction",
    }
}
