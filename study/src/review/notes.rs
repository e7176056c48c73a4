//! Puts the judgements into words, and into the game's record.

use damka_board::{Color, Move};
use damka_pdn::{Item, Record};
use damka_player::{Advice, Verdict};

use super::judgement::Judgement;
use super::mark::{Mark, symbol_of_nag};
use super::reviewed_game::Review;
use crate::words::{Language, Phrase, Standing};

const ANNOTATOR: &str = concat!("Damka ", env!("CARGO_PKG_VERSION"));

/// The game with all that it had, and the marks, remarks and better lines.
pub(super) fn annotated(review: &Review, language: Language) -> Record {
    let mut judgements = review.judgements.iter();
    let mut items = Vec::new();
    // A group is a move or a set-up, together with the notes that follow it.
    for group in review.record.items.chunk_by(|_, next| is_note(next)) {
        if let [Item::Move(_), own_notes @ ..] = group
            && let Some(judgement) = judgements.next()
        {
            items.push(Item::Move(judgement.played));
            items.extend(merged_notes(judgement, own_notes, language));
        } else {
            items.extend_from_slice(group);
        }
    }
    items.extend(fault_notes(review, language));
    let mut record = review.record.clone();
    record.items = items;
    if record.tag("Annotator").is_none() {
        record.set_tag("Annotator", ANNOTATOR);
    }
    record
}

/// For a faulty game, the fault and all of the game's own text, so that nothing is lost. Unlike a
/// comment in braces, a line comment can hold any text.
fn fault_notes(review: &Review, language: Language) -> Vec<Item> {
    let (Some(fault), Some(remark)) = (&review.fault, review.fault_remark(language)) else {
        return Vec::new();
    };
    let mut notes = vec![Item::Comment(format!("{remark} {}", language.say(Phrase::FaultyText)))];
    notes.extend(fault.text.lines().map(|line| Item::LineComment(format!(" {line}"))));
    notes
}

fn is_note(item: &Item) -> bool {
    !matches!(item, Item::Move(_) | Item::Setup(_))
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

    let remark = remark(judgement, language).map(Item::Comment);
    let new_notes =
        remark.into_iter().chain(side_lines(judgement).map(|it| it.variation(language)));
    // A game that is annotated twice gets each note once.
    notes.extend(new_notes.filter(|note| !has_note(own_notes, note)));
    notes.extend_from_slice(variations);
    notes
}

/// The writer moves a remark that stands between two variations into the second.
fn has_note(notes: &[Item], wanted: &Item) -> bool {
    notes.iter().any(|note| {
        let Item::Variation(inner) = note else { return note == wanted };
        let (remarks, line) = inner.split_at(inner.iter().take_while(|it| is_note(it)).count());
        remarks.contains(wanted) || matches!(wanted, Item::Variation(items) if items == line)
    })
}

/// A line that starts in place of the move.
pub(super) struct SideLine<'a> {
    pub(super) label: Phrase,
    pub(super) moves: &'a [Move],
    pub(super) standing: Standing,
}

impl SideLine<'_> {
    /// Some programs cannot read a comment before a variation's first move, so the label is last.
    fn variation(&self, language: Language) -> Item {
        let mut items: Vec<Item> = self.moves.iter().copied().map(Item::Move).collect();
        let (label, standing) = (language.say(self.label), self.standing.text(language));
        items.push(Item::Comment(format!("{label} {standing}")));
        Item::Variation(items)
    }
}

/// The better line, the refutation and the second-best line, as far as the move has them.
pub(super) fn side_lines(judgement: &Judgement) -> impl Iterator<Item = SideLine<'_>> {
    let after = judgement.standing_after();
    // A move that only lets a win slip is not refuted.
    let is_refuted = after.leader() == Some(!judgement.mover());
    let answer = if is_refuted { Phrase::Refutation } else { Phrase::Defence };
    let lines = [
        SideLine {
            label: Phrase::BetterWas,
            moves: &judgement.better,
            standing: judgement.standing_before(),
        },
        SideLine { label: answer, moves: &judgement.refutation, standing: after },
    ];
    let weaker = judgement.second_best.iter().map(|(moves, expected)| SideLine {
        label: Phrase::Weaker,
        moves,
        standing: Standing::of(*expected, judgement.mover()),
    });
    lines.into_iter().chain(weaker).filter(|line| !line.moves.is_empty())
}

/// What there is to say about the move, if anything.
pub(super) fn remark(judgement: &Judgement, language: Language) -> Option<String> {
    let combinations = [
        (judgement.misses_combination(), Phrase::MissesCombination),
        (judgement.allows_combination, Phrase::AllowsCombination),
        (
            judgement.has_combination && judgement.mark == Some(Mark::OnlyMove),
            Phrase::StartsCombination,
        ),
    ];
    let mut sentences = Vec::from_iter(judgement.mark.map(|it| verdict(judgement, it, language)));
    for (_, phrase) in combinations.into_iter().filter(|&(applies, _)| applies) {
        sentences.push(language.say(phrase));
    }
    sentences.extend(judgement.tables.iter().map(|it| by_tables(it, !judgement.mover(), language)));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn verdict(judgement: &Judgement, mark: Mark, language: Language) -> String {
    let standing = ("standing", judgement.standing_after().text(language).into());
    if !mark.is_bad() {
        return language.say_with(mark.phrase(), [standing]);
    }
    let phrase = match judgement.standing_after() {
        after if after.leader() == Some(judgement.mover()) => Phrase::LessAhead,
        after if after == judgement.standing_before() => Phrase::FurtherBehind,
        _ => Phrase::Now,
    };
    language.say_with(phrase, [("mark", language.say(mark.phrase()).into()), standing])
}

/// `turn` is the side to move in the position of `advice`.
fn by_tables(advice: &Advice, turn: Color, language: Language) -> String {
    let (winner, plies) = match advice.verdict {
        Verdict::Draw => return language.say(Phrase::TableDraw),
        _ if advice.spoiled => return language.say(Phrase::TableWinSpoiled),
        Verdict::Win(plies) => (turn, plies),
        Verdict::Loss(plies) => (!turn, plies),
    };
    let phrase = if advice.proven { Phrase::TableWin } else { Phrase::TableWinUnsettled };
    let moves = plies.div_ceil(2);
    language.say_with(phrase, [("side", winner.to_string().into()), ("moves", moves.into())])
}
