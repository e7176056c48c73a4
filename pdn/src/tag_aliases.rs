//! Fills in the standard tags from those that other programs and languages have in their place.

use damka_board::Color;

use crate::record::Record;
use crate::tag;

/// Italian and Russian names, in lower case, and the tags that they stand for.
const TRANSLATIONS: &[(&str, &str)] = &[
    ("bianco", "White"),
    ("nero", "Black"),
    ("risultato", "Result"),
    ("evento", "Event"),
    ("luogo", "Site"),
    ("data", "Date"),
    ("белые", "White"),
    ("черные", "Black"),
    ("чёрные", "Black"),
    ("результат", "Result"),
    ("турнир", "Event"),
    ("дата", "Date"),
];

pub(crate) fn translate(tags: &mut Vec<(String, String)>) {
    for index in 0..tags.len() {
        let name = &tags[index].0;
        let lower_case = (!name.is_ascii()).then(|| name.to_lowercase());
        let name = lower_case.as_ref().unwrap_or(name);
        let translation =
            TRANSLATIONS.iter().find(|(foreign, _)| foreign.eq_ignore_ascii_case(name));
        if let Some((_, standard)) = translation {
            let value = tags[index].1.clone();
            fill_in(tags, standard, value);
        }
    }
}

/// Names `White` and `Black` from the tags that go by the order of play, or by another colour.
pub(crate) fn name_players(record: &mut Record, first_mover: Color) {
    // Red takes Black's place in checkers, but in a set of red and black pieces it takes White's.
    let has_other_black =
        is_known(&record.tags, "Black") && record.tag("Black") != record.tag("Red");
    let red = if has_other_black { Color::White } else { Color::Black };
    for (source, color) in [("P1", first_mover), ("P2", !first_mover), ("Red", red)] {
        if let Some(name) = record.tag(source).map(str::to_owned) {
            fill_in(&mut record.tags, &color.to_string(), name);
        }
    }
}

fn fill_in(tags: &mut Vec<(String, String)>, name: &str, value: String) {
    if !is_known(tags, name) {
        tag::set(tags, name, value);
    }
}

fn is_known(tags: &[(String, String)], name: &str) -> bool {
    tag::find(tags, name).is_some_and(|value| !matches!(value, "" | "?" | "*"))
}
