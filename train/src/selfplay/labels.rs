//! Turns a finished game, or a position in the endgame tables, into training records.

use damka_board::{Move, Position};
use damka_endgame::{Tables, Verdict};
use damka_player::Score;
use rand::Rng;

use crate::expectation;
use crate::record::{Board, NO_RESULT, Record};

/// The λ of TD(λ): how much of a position's outlook comes from the positions after it. The rest
/// comes from its own score.
const LOOK_AHEAD: f32 = 0.85;

const ENDING_RECORDS: usize = 6;
/// The chance that a quiet position on the walk through the tables is recorded.
const ENDING_RECORD_CHANCE: f64 = 0.5;
/// The score of a table win that takes no more plies, in hundredths of a man.
const TABLE_WIN_SCORE: i32 = 330;
const TABLE_WIN_COST_PER_PLY: i32 = 3;
const LEAST_TABLE_WIN_SCORE: i32 = 140;

pub(crate) struct Ply {
    /// Before the move.
    pub(crate) position: Position,
    /// `None` if there was only one move, so that nothing was searched.
    pub(crate) score: Option<Score>,
    pub(crate) is_capture: bool,
    pub(crate) is_random: bool,
}

/// The records of a game's quiet, searched positions, from the last to the first. `half_points` are
/// those of the side to move after the last ply.
pub(crate) fn label_game(plies: &[Ply], half_points: u8) -> Vec<Record> {
    let mut records = Vec::new();
    let mut result = Some(i16::from(half_points) - 1);
    let mut outlook = f32::from(half_points) / 2.0;
    for ply in plies.iter().rev() {
        // One ply back, the other side is to move.
        result = result.map(|result| -result);
        outlook = 1.0 - outlook;
        let Some(score) = ply.score.map(Score::hundredths) else { continue };
        let by_score = expectation::of_score(score as f32);
        if ply.is_random {
            // What follows a random move says nothing about what came before it.
            result = None;
            outlook = by_score;
        } else {
            outlook = LOOK_AHEAD * outlook + (1.0 - LOOK_AHEAD) * by_score;
        }
        if !ply.is_capture {
            let board = Board::of(&ply.position);
            let result = result.unwrap_or(NO_RESULT);
            records.push(Record { board, outlook, score: score as i16, result });
        }
    }
    records
}

/// Records with exact labels, along a random walk through the tables from `position`.
pub(crate) fn sample_ending(
    tables: &Tables,
    mut position: Position,
    rng: &mut impl Rng,
) -> Vec<Record> {
    let mut records = Vec::new();
    while records.len() < ENDING_RECORDS {
        let moves = position.legal_moves(tables.variant());
        let Some(first) = moves.first() else { break };
        if !first.is_capture() && rng.random_bool(ENDING_RECORD_CHANCE) {
            let Some(record) = table_record(tables, &position) else { break };
            records.push(record);
        }
        position = after_better_of_two(tables, &position, &moves, rng);
    }
    records
}

/// `None` if the tables do not hold the position.
pub(crate) fn table_record(tables: &Tables, position: &Position) -> Option<Record> {
    let score = table_score(tables.verdict(position)?);
    let outlook = expectation::of_score(score as f32);
    Some(Record { board: Board::of(position), outlook, score: score as i16, result: NO_RESULT })
}

/// Quicker wins score more, so that the network shows the way forward where there are no tables.
fn table_score(verdict: Verdict) -> i32 {
    let win_in = |plies: u16| {
        (TABLE_WIN_SCORE - TABLE_WIN_COST_PER_PLY * i32::from(plies)).max(LEAST_TABLE_WIN_SCORE)
    };
    match verdict {
        Verdict::Win(plies) => win_in(plies),
        Verdict::Loss(plies) => -win_in(plies),
        Verdict::Draw => 0,
    }
}

/// The position after the better of two random moves, so that the walk blunders less.
fn after_better_of_two(
    tables: &Tables,
    position: &Position,
    moves: &[Move],
    rng: &mut impl Rng,
) -> Position {
    let first = position.after(moves[rng.random_range(0..moves.len())]);
    let second = position.after(moves[rng.random_range(0..moves.len())]);
    // These outcomes are the opponent's, so the lower one is better.
    if tables.outcome(&second) < tables.outcome(&first) { second } else { first }
}

#[cfg(test)]
mod tests {
    use damka_board::Variant;

    use super::*;

    #[test]
    fn the_result_alternates_back_to_the_last_random_move() {
        let level = |is_random| Ply {
            position: Position::start(Variant::Russian),
            score: Some(Score::from_men(0.0)),
            is_capture: false,
            is_random,
        };
        let plies = [level(false), level(true), level(false), level(false)];
        let records = label_game(&plies, 0);
        let results: Vec<_> = records.iter().map(|record| record.result).collect();
        assert_eq!(results, [1, -1, NO_RESULT, NO_RESULT]);
        for (record, outlook) in records.iter().zip([0.925, 0.138_75, 0.5, 0.5]) {
            assert!((record.outlook - outlook).abs() < 1e-6, "{record:?}");
        }
    }
}
