//! A finished game, as a line of the journal holds it.

use damka_board::{Color, Variant};
use damka_pdn::{Encoding, Reader, Record};
use serde::{Deserialize, Serialize};

use crate::referee::PlayedGame;
use crate::score::GameScore;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// Its number in the schedule.
    pub(crate) game: u64,
    pub(crate) white_half_points: u8,
    /// The name of the loser's offence, if the game was forfeited.
    pub(crate) forfeit: Option<String>,
    /// The number of moves that White and Black chose.
    pub(crate) moves: [u64; 2],
    /// The time that White and Black took.
    pub(crate) microseconds: [u64; 2],
    pub(crate) pdn: String,
}

impl Entry {
    pub(crate) fn new(game: u64, played: &PlayedGame, pdn: String) -> Self {
        let mut moves = [0; 2];
        let mut microseconds = [0; 2];
        for ply in &played.plies {
            moves[ply.mover as usize] += 1;
            microseconds[ply.mover as usize] += ply.thought.time.as_micros() as u64;
        }
        Self {
            game,
            white_half_points: played.score(Color::White).half_points(),
            forfeit: played.ending.offence().map(|offence| offence.name().to_owned()),
            moves,
            microseconds,
            pdn,
        }
    }

    /// `None` if its PDN cannot be read.
    pub(crate) fn record(&self, variant: Variant) -> Option<Record> {
        let utf8: Option<Encoding> = "utf-8".parse().ok();
        Reader::with_encoding(self.pdn.as_bytes(), Some(variant), utf8).ok()?.next()?.ok()
    }

    /// Whether its PDN gives another number or result than its other fields do.
    pub(crate) fn contradicts_itself(&self, variant: Variant) -> bool {
        let Some(written) = self.record(variant) else {
            return false;
        };
        let mut expected = written.clone();
        expected.set_tag("Round", self.game.saturating_add(1).to_string());
        expected.set_result(match GameScore::from_half_points(self.white_half_points) {
            Some(GameScore::Win) => Some(Color::White),
            Some(GameScore::Loss) => Some(Color::Black),
            Some(GameScore::Draw) | None => None,
        });
        ["Round", "Result"].iter().any(|name| written.tag(name) != expected.tag(name))
    }
}
