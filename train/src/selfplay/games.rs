//! Plays the games of one shard.

use std::time::Duration;

use damka_arena::{Ending, Reason, Referee, Thought};
use damka_endgame::{Tables, Verdict};
use damka_player::{Game, Limits, Player, Position, Status};
use damka_words::Result;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::labels::{self, Ply};
use super::starts::{Starts, random_ending};
use crate::players::{about_nodes, best_line};
use crate::record::Record;

const RANDOM_MOVE_CHANCE: f64 = 0.03;

/// From this size of score on, in hundredths of a man, the result is hardly in doubt.
const CLEAR_SCORE: i32 = 110;
/// The same holds after [`LEVEL_SEARCHES`] in a row that score no more than this.
const LEVEL_SCORE: i32 = 2;
const LEVEL_SEARCHES: usize = 3;
/// A move in such a game gets this fraction of the nodes.
const SETTLED_NODES_DIVISOR: u64 = 5;

/// The chance that a game may end early. The others show how such games are really finished.
const MAY_END_EARLY_CHANCE: f64 = 0.9;
/// The score at which such a game is resigned, in men.
const RESIGN_MEN: f64 = 3.3;
/// With at most this many pieces more than the tables have, a game goes on to its exact result.
const PIECES_NEAR_TABLES: u32 = 3;
/// It is drawn once only kings have moved for this many plies, with a score under [`DRAW_MEN`].
const STALLED_PLIES: u8 = 10;
const DRAW_MEN: f64 = 0.15;

/// A search finds a win this near by itself, so only some such endings are recorded.
const QUICK_WIN_PLIES: u16 = 20;
const QUICK_WIN_CHANCE: f64 = 0.25;

pub(super) struct SelfPlay<'a> {
    pub(super) player: Player,
    pub(super) tables: &'a Tables,
    pub(super) nodes: u64,
    pub(super) rng: ChaCha8Rng,
}

impl SelfPlay<'_> {
    pub(super) fn play_games(mut self, count: u32) -> Result<Vec<Record>> {
        let tables = self.tables;
        let referee =
            Referee { tables: Some(tables), ignores_move_limits: true, ..Referee::default() };
        let early_ending = |game: &Game, thoughts: &[Thought]| early_ending(tables, game, thoughts);
        let mut starts = Starts::new(tables.variant(), self.nodes);
        let mut records = Vec::new();
        for _ in 0..count {
            let start = starts.next(&mut self.player, &mut self.rng)?;
            let may_end_early = self.rng.random_bool(MAY_END_EARLY_CHANCE);
            let referee = Referee { own_rule: may_end_early.then_some(&early_ending), ..referee };
            let mut plies = Vec::new();
            let played = referee.play(start, [Limits::default(); 2], |turn| {
                Ok(self.think(turn.game, &mut plies)?)
            })?;
            let end = *played.game.position();
            if played.game.status() == Status::Playing && tables.outcome(&end).is_some() {
                records.extend(labels::sample_ending(tables, end, &mut self.rng));
            }
            records.extend(labels::label_game(&plies, played.ending.half_points(end.turn())));
            starts.finish_game(&plies);
        }
        Ok(records)
    }

    /// Games that start inside the tables, and so end at once with one exact record.
    pub(super) fn label_endings(mut self, count: u32) -> Vec<Record> {
        let tables = self.tables;
        (0..count)
            .filter_map(|_| labels::table_record(tables, &self.instructive_ending()))
            .collect()
    }

    fn instructive_ending(&mut self) -> Position {
        loop {
            let ending = random_ending(self.tables.variant(), self.tables.pieces(), &mut self.rng);
            let plies = self.tables.verdict(&ending).and_then(Verdict::plies);
            let is_quick = plies.is_some_and(|plies| plies < QUICK_WIN_PLIES);
            if !is_quick || self.rng.random_bool(QUICK_WIN_CHANCE) {
                return ending;
            }
        }
    }

    /// Chooses the only move, the best move or, now and then, a random one, and adds it to `plies`.
    /// The referee gets a score only with the best move.
    fn think(&mut self, game: &Game, plies: &mut Vec<Ply>) -> Result<Thought> {
        let moves = game.legal_moves();
        let mut mv = moves[0];
        let mut score = None;
        let mut is_random = false;
        if moves.len() > 1 {
            let divisor = if is_settled(plies) { SETTLED_NODES_DIVISOR } else { 1 };
            let limits = about_nodes(self.nodes.div_ceil(divisor));
            let line = best_line(&mut self.player, game, limits)?;
            score = Some(line.score);
            is_random = self.rng.random_bool(RANDOM_MOVE_CHANCE);
            mv = line.pv[0];
            if is_random {
                mv = moves[self.rng.random_range(0..moves.len())];
            }
        }
        plies.push(Ply {
            position: *game.position(),
            score,
            is_capture: mv.is_capture(),
            is_random,
        });
        let score = score.filter(|_| !is_random).map(|score| score.men());
        Ok(Thought { mv, score, depth: None, time: Duration::ZERO })
    }
}

/// A draw or a resignation by the score of the last move.
fn early_ending(tables: &Tables, game: &Game, thoughts: &[Thought]) -> Option<Ending> {
    let men = thoughts.last()?.score?;
    if game.counters().king_plies >= STALLED_PLIES && men.abs() < DRAW_MEN {
        return Some(Ending::draw(Reason::Scores));
    }
    let searched = game.positions().iter().nth_back(1)?;
    let is_near_tables = searched.piece_count() <= tables.pieces() + PIECES_NEAR_TABLES;
    let leader = if men > 0.0 { searched.turn() } else { !searched.turn() };
    (!is_near_tables && men.abs() >= RESIGN_MEN).then(|| Ending::win(leader, Reason::Scores))
}

/// Whether the searches since the last random move leave little doubt of the result.
fn is_settled(plies: &[Ply]) -> bool {
    let latest_first = plies.iter().rev().take_while(|ply| !ply.is_random);
    let scores = latest_first.filter_map(|ply| ply.score).take(LEVEL_SEARCHES);
    let sizes: Vec<i32> = scores.map(|score| score.hundredths().abs()).collect();
    let is_clear = sizes.first().is_some_and(|&size| size >= CLEAR_SCORE);
    is_clear || (sizes.len() == LEVEL_SEARCHES && sizes.iter().all(|&size| size <= LEVEL_SCORE))
}

#[cfg(test)]
mod tests {
    use damka_board::Variant;
    use damka_player::Score;

    use super::*;

    fn ply(men: f64, is_random: bool) -> Ply {
        let position = Position::start(Variant::Russian);
        Ply { position, score: Some(Score::from_men(men)), is_capture: false, is_random }
    }

    #[test]
    fn a_game_is_settled_by_a_clear_score_or_by_level_ones_until_a_random_move() {
        let settled = |scores: &[f64]| {
            is_settled(&scores.iter().map(|&men| ply(men, false)).collect::<Vec<_>>())
        };
        assert!(settled(&[0.5, -1.4]) && settled(&[0.5, 0.0, 0.01, -0.02]));
        assert!(!settled(&[]) && !settled(&[1.4, -0.5]) && !settled(&[0.5, 0.0, 0.0]));
        assert!(!is_settled(&[ply(1.4, false), ply(-1.4, true)]));
    }
}
