//! A solution as a PDN game, with the other moves as variations.

use damka_pdn::{Item, Record};
use damka_player::{Alternative, Game, Solution, Value};

use super::print::verdict;

/// It starts with the moves of `game`, since their counts and repetitions are part of the problem.
pub(super) fn of(game: &Game, solution: &Solution, title: &str) -> Record {
    let mut record = Record::new(game);
    if !title.is_empty() {
        record.set_tag("Event", title);
    }
    record.set_tag("Annotator", "Damka");
    if solution.value.outcome().is_some() {
        record.set_result(solution.winner());
    }
    record.items.push(Item::Comment(verdict(solution)));
    for (ply, step) in solution.line.iter().enumerate() {
        record.items.push(Item::Move(step.mv));
        if solution.is_only_move(ply) {
            record.items.push(Item::Strength("!".to_owned()));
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

fn variation(alternative: &Alternative) -> Item {
    let note = match alternative.value {
        Value::WIN => "dual".to_owned(),
        value => value.to_string(),
    };
    let mut items = vec![Item::Move(alternative.mv), Item::Comment(note)];
    items.extend(alternative.continuation.iter().copied().map(Item::Move));
    Item::Variation(items)
}
