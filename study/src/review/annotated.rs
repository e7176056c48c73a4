//! Puts the judgements into the game's record.

use damka_pdn::{Item, Record};
use damka_words::{Language, ToField, phrase};

use super::judgement::{Judgement, SideLine};
use super::mark::symbol_of_nag;
use super::reviewed_game::Review;

impl Review {
    /// The game with all that it had, and the marks, remarks and better lines.
    pub fn annotated(&self, language: Language) -> Record {
        let mut judgements = self.judgements.iter();
        let mut items = Vec::new();
        // A group is a move or a set-up, together with the notes that follow it.
        for group in self.record.items.chunk_by(|_, next| next.is_note()) {
            if let [Item::Move(_), own_notes @ ..] = group
                && let Some(judgement) = judgements.next()
            {
                items.push(Item::Move(judgement.played));
                items.extend(merged_notes(judgement, own_notes, language));
            } else {
                items.extend_from_slice(group);
            }
        }
        if let (Some(fault), Some(remark)) = (&self.fault, self.fault_remark()) {
            let sentences = [remark, phrase!(RemarkFaultyText)].map(|it| it.say(language));
            items.push(Item::Comment(sentences.join(" ")));
            // Nothing of the game may be lost, and only a line comment can hold any text.
            items.extend(fault.text.lines().map(|line| Item::LineComment(format!(" {line}"))));
        }
        let mut record = self.record.clone();
        record.items = items;
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", concat!("Damka ", env!("CARGO_PKG_VERSION")));
        }
        record
    }
}

fn is_mark(item: &Item) -> bool {
    match item {
        Item::Strength(_) => true,
        Item::Nag(number) => symbol_of_nag(*number).is_some(),
        _ => false,
    }
}

/// What follows a move: Damka's mark unless the user has given one, the user's comments, Damka's
/// remark and lines, and the user's variations. PDN has no place for a remark between variations.
fn merged_notes(judgement: &Judgement, own_notes: &[Item], language: Language) -> Vec<Item> {
    let mut notes = Vec::new();
    if let Some(mark) = judgement.mark
        && !own_notes.iter().any(is_mark)
    {
        notes.push(Item::Strength(mark.symbol().to_owned()));
    }
    let is_variation = |note: &Item| matches!(note, Item::Variation(_));
    let first_variation = own_notes.iter().position(is_variation).unwrap_or(own_notes.len());
    let (comments, variations) = own_notes.split_at(first_variation);
    notes.extend_from_slice(comments);

    let remark = judgement.remark(language).map(Item::Comment);
    let new_notes =
        remark.into_iter().chain(judgement.side_lines().map(|line| variation(line, language)));
    // A game that is annotated twice gets each note once.
    notes.extend(new_notes.filter(|note| !has_note(own_notes, note)));
    notes.extend_from_slice(variations);
    notes
}

/// The writer moves a remark that stands between two variations into the second.
fn has_note(notes: &[Item], wanted: &Item) -> bool {
    notes.iter().any(|note| {
        let Item::Variation(inner) = note else { return note == wanted };
        let (remarks, line) = inner.split_at(inner.iter().take_while(|it| it.is_note()).count());
        remarks.contains(wanted) || matches!(wanted, Item::Variation(items) if items == line)
    })
}

/// Some programs cannot read a comment before a variation's first move, so the label is last.
fn variation(line: &SideLine, language: Language) -> Item {
    let mut items: Vec<Item> = line.moves.iter().copied().map(Item::Move).collect();
    let assessment = line.assessment.to_field().say(language);
    items.push(Item::Comment(format!("{} {assessment}", line.label.say(language))));
    Item::Variation(items)
}
