//! A solution as a PDN game, with the other moves as variations.

use std::mem;

use damka_openings::Opening;
use damka_pdn::{Item, Record, first_movers_lead};
use damka_player::{Alternative, Game, Solution, Value};

use crate::describe;

/// It starts with the moves of `game`, since their counts and repetitions are part of the problem.
pub(super) fn of(game: &Game, solution: &Solution) -> Record {
    with_solution(Record::new(game), Vec::new(), solution)
}

/// The problem as its file has it, with its tags and notes. The line that the file gives for it
/// becomes a variation.
pub(super) fn of_problem(opening: &Opening, solution: &Solution) -> Record {
    let mut record = opening.record.as_deref().cloned().unwrap_or_else(|| {
        let mut record = Record::new(&opening.game);
        if !opening.name.is_empty() {
            record.set_tag("Event", &opening.name);
        }
        record
    });
    let plies_before =
        record.plies() - opening.game.moves().len() + opening.problem().moves().len();
    let mut moves = record.items.iter().enumerate().filter(|(_, it)| matches!(it, Item::Move(_)));
    let line_start = moves.nth(plies_before).map_or(record.items.len(), |(index, _)| index);
    let authors_line = record.items.split_off(line_start);
    with_solution(record, authors_line, solution)
}

fn with_solution(mut record: Record, mut authors_line: Vec<Item>, solution: &Solution) -> Record {
    let annotators = match record.tag("Annotator") {
        None | Some("" | "?") => "Damka".to_owned(),
        Some(earlier) if earlier.contains("Damka") => earlier.to_owned(),
        Some(earlier) => format!("{earlier}, Damka"),
    };
    record.set_tag("Annotator", annotators);
    if solution.value.outcome().is_some() {
        set_proved_result(&mut record, solution);
    }
    let verdict = describe::proved(solution.value, solution.position.turn());
    // The file may be one that Damka has solved before.
    if !matches!(record.items.last(), Some(Item::Comment(last)) if last.ends_with(&verdict)) {
        record.items.push(Item::Comment(verdict));
    }
    if solution.line.is_empty() {
        record.items.append(&mut authors_line);
    } else if !authors_line.is_empty() {
        authors_line.insert(0, Item::Comment("The line that was given:".to_owned()));
    }
    for (ply, step) in solution.line.iter().enumerate() {
        record.items.push(Item::Move(step.mv));
        if solution.is_only_move(ply) {
            record.items.push(Item::Strength("!".to_owned()));
        }
        if !authors_line.is_empty() {
            record.items.push(Item::Variation(mem::take(&mut authors_line)));
        }
        // After the first move, a variation has to be a dual or have some play to show.
        let is_worth_showing = |other: &&Alternative| match other.value {
            Value::UNKNOWN => false,
            value => ply == 0 || value == Value::WIN || !other.continuation.is_empty(),
        };
        record.items.extend(step.alternatives.iter().filter(is_worth_showing).map(variation));
    }
    record
}

/// A result that the proof contradicts is kept in a tag of its own.
fn set_proved_result(record: &mut Record, solution: &Solution) {
    let claimed = record.result.clone();
    record.set_result(solution.winner());
    let claim = first_movers_lead(&claimed);
    if claim.is_some() && claim != first_movers_lead(&record.result) {
        record.set_tag("OriginalResult", claimed);
    }
}

fn variation(alternative: &Alternative) -> Item {
    let note = match alternative.value {
        Value::WIN => "dual".to_owned(),
        value => value.to_string(),
    };
    let mut items = vec![Item::Move(alternative.mv), Item::Comment(note)];
    items.extend(alternative.continuation.iter().copied().map(Item::Move));
    Item::Variation(items)
}
