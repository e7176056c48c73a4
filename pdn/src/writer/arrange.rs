//! Puts a line's notes into the order that strict readers, such as lidraughts', insist on.
//!
//! After a move they take one short mark, the numeric annotations, the comments, the variations,
//! and more comments. Before a line's first move they take only comments.

use std::mem;

use crate::record::Item;

const LONGEST_MARK: usize = 2;

/// The same moves and notes. It leaves the inside of the variations to the caller.
pub(crate) fn arranged(items: &[Item]) -> Vec<Item> {
    let mut line = Vec::new();
    // A variation with no move before it stands in place of the move after it.
    let mut waiting = Vec::new();
    for group in items.chunk_by(|_, next| next.is_note()) {
        if let [mv @ Item::Move(_), notes @ ..] = group {
            line.push(mv.clone());
            line.extend(notes_of_move(notes, mem::take(&mut waiting)));
            continue;
        }
        line.append(&mut waiting);
        for item in group {
            match item {
                // Words in brackets, such as a caption after a FEN.
                Item::Variation(inner) if inner.iter().all(|it| matches!(it, Item::Comment(_))) => {
                    line.extend_from_slice(inner);
                }
                Item::Variation(_) => waiting.push(item.clone()),
                _ => line.push(without_signs(item)),
            }
        }
    }
    line.append(&mut waiting);
    line
}

/// `variations` are further ones for the same move.
fn notes_of_move(notes: &[Item], mut variations: Vec<Item>) -> Vec<Item> {
    let is_short_mark = |note: &Item| match note {
        Item::Strength(mark) => mark.len() <= LONGEST_MARK && !mark.contains('('),
        _ => false,
    };
    let mark_place = notes.iter().position(is_short_mark);
    let mut arranged = Vec::from_iter(mark_place.map(|place| notes[place].clone()));
    arranged.extend(notes.iter().filter(|note| matches!(note, Item::Nag(_))).cloned());

    let mut comments = Vec::new();
    let mut follows_variation = false;
    for (place, note) in notes.iter().enumerate() {
        match note {
            Item::Nag(_) => {}
            _ if Some(place) == mark_place => {}
            // Comments between two variations open the second, so they are read in the same order.
            Item::Variation(inner) if follows_variation => {
                comments.extend_from_slice(inner);
                variations.push(Item::Variation(mem::take(&mut comments)));
            }
            Item::Variation(_) => {
                variations.push(note.clone());
                follows_variation = true;
            }
            _ if follows_variation => comments.push(without_signs(note)),
            _ => arranged.push(without_signs(note)),
        }
    }
    [arranged, variations, comments].concat()
}

/// A mark or a numeric annotation that has no place as such is kept as a comment.
fn without_signs(item: &Item) -> Item {
    match item {
        Item::Strength(mark) => Item::Comment(mark.clone()),
        Item::Nag(number) => Item::Comment(format!("${number}")),
        _ => item.clone(),
    }
}
