//! One game's part of the page. This gathers what templates/game.html shows.
//!
//! A page is a head and a [`GameSection`] for each game. HTML needs no closing tags after them, so
//! the page is whole after each game that is added.

use askama::Template;
use damka_pdn::Record;

use super::graph::Graph;
use super::judgement::Judgement;
use super::link::Link;
use super::move_text::{TextPart, move_text};
use super::notes::{remark, side_lines};
use super::reviewed_game::Review;
use crate::diagram::{Diagram, Ink, Style};
use crate::heading;
use crate::numbering::numbered;
use crate::words::{Language, Phrase};

#[derive(Template)]
#[template(path = "game.html")]
pub(super) struct GameSection<'a> {
    language: Language,
    /// The side that moves first comes first.
    sides: [Side; 2],
    facts: Vec<String>,
    fault: Option<String>,
    graph: Option<Graph>,
    move_text: Vec<TextPart<'a>>,
    turning_points: Vec<TurningPoint>,
}

struct Side {
    name: String,
    summary: String,
}

/// A marked move, with a diagram of the position before it.
struct TurningPoint {
    link: Link,
    diagram: Diagram,
    remark: String,
    lines: Vec<ShownLine>,
}

struct ShownLine {
    label: String,
    moves: Vec<String>,
    standing: String,
}

impl<'a> GameSection<'a> {
    pub(super) fn new(review: &'a Review, game_number: usize, language: Language) -> Self {
        let Review { record, judgements, .. } = review;
        let side = |color| Side {
            name: review.player_name(color, language),
            summary: review.summary(color).text(language),
        };
        let turning_point = |judgement| {
            let link = Link::new(record, game_number, judgement)?;
            Some(TurningPoint::new(record, judgement, link, language))
        };
        let mut facts: Vec<String> = heading::occasion(record).map(str::to_owned).collect();
        facts.push(record.result.clone());
        facts.push(language.say_with(Phrase::Variant, [("variant", record.variant.name().into())]));
        Self {
            language,
            sides: [record.first_mover(), !record.first_mover()].map(side),
            facts,
            fault: review.fault_remark(language),
            graph: Graph::new(record, game_number, judgements),
            move_text: move_text(record, game_number, judgements),
            turning_points: judgements.iter().filter_map(turning_point).collect(),
        }
    }
}

impl TurningPoint {
    fn new(record: &Record, judgement: &Judgement, link: Link, language: Language) -> Self {
        let mut diagram = Diagram::new(judgement.variant, judgement.position, Style::Wood);
        diagram.add_move(judgement.played, if link.mark.is_bad() { Ink::Bad } else { Ink::Good });
        if let Some(&better) = judgement.better.first() {
            diagram.add_move(better, Ink::Good);
        }
        let lines = side_lines(judgement).map(|line| {
            // The move itself stands just above, so its refutation starts with the reply.
            let (ply, position, moves) = match line.moves {
                [first, rest @ ..] if *first == judgement.played && !rest.is_empty() => {
                    (judgement.ply + 1, judgement.position.after(*first), rest)
                }
                moves => (judgement.ply, judgement.position, moves),
            };
            ShownLine {
                label: language.say(line.label),
                moves: numbered(record, ply, &position, moves),
                standing: line.standing.text(language),
            }
        });
        let remark = remark(judgement, language).unwrap_or_default();
        Self { link, diagram, remark, lines: lines.collect() }
    }
}
