//! One game's part of a page, which templates/game.html shows.

use askama::Template;
use damka_words::{Language, Phrase, ToField, phrase};

use super::graph::Graph;
use super::judgement::{Judgement, SideLine};
use super::move_text::{Link, TextPart, move_text};
use super::reviewed_game::Review;
use crate::diagram::{Diagram, Ink, Style};
use crate::heading;

#[derive(Template)]
#[template(path = "game.html")]
struct GameSection<'a> {
    language: Language,
    /// Each player's name and summary.
    sides: [(String, Phrase); 2],
    fault: Option<Phrase>,
    facts: Vec<String>,
    graph: Option<Graph>,
    move_text: Vec<TextPart<'a>>,
    marked_moves: Vec<Link<'a>>,
}

impl Review {
    /// It follows `page_head`. No two games of a page may have the same `number`.
    pub fn page_section(&self, number: usize, language: Language) -> String {
        let Self { record, judgements, .. } = self;
        let link_at = |ply: usize| {
            let judgement = &judgements[ply];
            let mark = judgement.mark?;
            let label = judgement.cursor.numbered(&[judgement.played]).concat() + mark.symbol();
            Some(Link { anchor: format!("g{number}p{ply}"), label, mark, judgement })
        };
        let mut facts: Vec<String> = heading::occasion(record).map(str::to_owned).collect();
        facts.push(record.result.clone());
        facts.push(phrase!(VariantName, variant = record.variant.name()).say(language));
        let side = |side| (self.player_name(side, language), self.summary(side));
        let section = GameSection {
            language,
            sides: [record.first_mover(), !record.first_mover()].map(side),
            fault: self.fault_remark(),
            facts,
            graph: Graph::new(judgements),
            move_text: move_text(&record.items, record.cursor(), &link_at),
            marked_moves: (0..judgements.len()).filter_map(link_at).collect(),
        };
        format!("{section}\n")
    }
}

impl GameSection<'_> {
    fn say(&self, words: impl ToField) -> String {
        words.to_field().say(self.language)
    }
}

impl Judgement {
    fn percents(&self) -> [f64; 2] {
        self.for_white.map(|expected| (100.0 * expected).round())
    }

    /// Of the position before the move.
    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::new(self.cursor.variant, self.cursor.position, Style::Wood);
        let is_bad = self.mark.is_some_and(|mark| mark.is_bad());
        diagram.add_move(self.played, if is_bad { Ink::Bad } else { Ink::Good });
        if let Some(better) = &self.better {
            diagram.add_move(better.moves[0], Ink::Good);
        }
        diagram
    }

    /// The move itself stands just above, so its refutation starts with the reply.
    fn moves_to_show(&self, line: &SideLine) -> Vec<String> {
        let mut cursor = self.cursor;
        match &line.moves[..] {
            [first, rest @ ..] if *first == self.played && !rest.is_empty() => {
                cursor.play(*first);
                cursor.numbered(rest)
            }
            moves => cursor.numbered(moves),
        }
    }
}
