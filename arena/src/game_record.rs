//! A finished game, as a line of the journal holds it.

use damka_board::{Color, Variant};
use damka_client::Thought;
use damka_pdn::{Item, Reader, Record};
use serde::{Deserialize, Serialize};

use crate::referee::PlayedGame;

#[derive(Serialize, Deserialize)]
pub(crate) struct GameRecord {
    /// Its number in the schedule.
    pub(crate) game: u64,
    pub(crate) white_half_points: u8,
    pub(crate) forfeit: Option<String>,
    /// White's and Black's, after the opening.
    pub(crate) moves: [u64; 2],
    pub(crate) microseconds: [u64; 2],
    pub(crate) pdn: String,
}

impl GameRecord {
    /// `names` are White's and Black's, and `opening` is the opening's, which may be empty.
    pub(crate) fn new(game: u64, played: &PlayedGame, names: [&str; 2], opening: &str) -> Self {
        let ending = &played.ending;
        let mut pdn = Record::new(&played.game);
        pdn.set_tag("Event", "Damka match");
        pdn.set_tag("Date", jiff::Zoned::now().strftime("%Y.%m.%d").to_string());
        pdn.set_tag("Round", (game + 1).to_string());
        pdn.set_tag("White", names[0]);
        pdn.set_tag("Black", names[1]);
        pdn.set_result(ending.winner);
        pdn.set_tag("Termination", ending.termination());
        if !opening.is_empty() {
            pdn.set_tag("Opening", opening);
        }

        // The opening's moves have no comments.
        pdn.items.truncate(pdn.items.len() - played.thoughts.len());
        let mut moves = [0; 2];
        let mut microseconds = [0; 2];
        for (position, thought) in played.positions().iter().zip(&played.thoughts) {
            moves[position.turn() as usize] += 1;
            microseconds[position.turn() as usize] += thought.time.as_micros() as u64;
            pdn.items.extend([Item::Move(thought.mv), Item::Comment(comment(thought))]);
        }
        // Some readers take only one comment after a move.
        match pdn.items.last_mut() {
            Some(Item::Comment(last)) => *last = format!("{last}, {ending}"),
            _ => pdn.items.push(Item::Comment(ending.to_string())),
        }

        Self {
            game,
            white_half_points: ending.half_points(Color::White),
            forfeit: ending.forfeit().map(|kind| kind.name().to_owned()),
            moves,
            microseconds,
            pdn: format!("{pdn:#}"),
        }
    }

    pub(crate) fn read_pdn(&self, variant: Variant) -> Option<Record> {
        let utf8 = "utf-8".parse().ok();
        Reader::with_encoding(self.pdn.as_bytes(), Some(variant), utf8).ok()?.next()?.ok()
    }

    /// Whether its PDN gives another number or result than its other fields do.
    pub(crate) fn contradicts_itself(&self, variant: Variant) -> bool {
        let Some(written) = self.read_pdn(variant) else { return false };
        let mut expected = written.clone();
        expected.set_tag("Round", self.game.saturating_add(1).to_string());
        expected.set_result(match self.white_half_points {
            2 => Some(Color::White),
            0 => Some(Color::Black),
            _ => None,
        });
        ["Round", "Result"].iter().any(|name| written.tag(name) != expected.tag(name))
    }
}

/// Such as `+0.25/12 0.100s`.
fn comment(thought: &Thought) -> String {
    let seconds = thought.time.as_secs_f64();
    match thought.score {
        Some(score) => format!("{score:+.2}/{} {seconds:.3}s", thought.depth.unwrap_or(0)),
        None => format!("{seconds:.3}s"),
    }
}
