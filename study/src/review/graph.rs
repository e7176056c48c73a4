//! The graph of White's expected result over a game. templates/graph.svg draws it.

use super::judgement::Judgement;
use crate::point::Point;

/// The room above a sure win and below a sure loss, so that a dot there shows whole.
const MARGIN: f64 = 6.0;
/// About this many moves have their number below the graph.
const NUMBERED_MOVES: usize = 10;

pub(super) struct Graph {
    /// A point for the start, and one after each move.
    pub(super) curve: Vec<Point>,
    /// Each with its distance from the left.
    pub(super) move_numbers: Vec<(f64, String)>,
}

impl Graph {
    pub(super) const WIDTH: f64 = 800.0;
    pub(super) const HEIGHT: f64 = 160.0;

    /// `None` for a game with no moves.
    pub(super) fn new(judgements: &[Judgement]) -> Option<Self> {
        let start = Self::point(0.0, judgements.first()?.for_white[0]);
        let mut graph = Self { curve: vec![start], move_numbers: Vec::new() };
        let plies_between_numbers = 2 * judgements.len().div_ceil(2 * NUMBERED_MOVES);
        for (ply, judgement) in judgements.iter().enumerate() {
            let share_of_game = (ply + 1) as f64 / judgements.len() as f64;
            let at = Self::point(share_of_game, judgement.for_white[1]);
            graph.curve.push(at);
            if ply % plies_between_numbers == 0 {
                graph.move_numbers.push((at.x, judgement.cursor.number().replace('.', "")));
            }
        }
        Some(graph)
    }

    /// Percentages, each with its distance from the top.
    pub(super) fn scale() -> [(f64, u8); 3] {
        [0, 50, 100].map(|percent| (Self::point(0.0, f64::from(percent) / 100.0).y, percent))
    }

    fn point(share_of_game: f64, expected: f64) -> Point {
        let from_bottom = MARGIN + expected * (Self::HEIGHT - 2.0 * MARGIN);
        Point { x: share_of_game * Self::WIDTH, y: Self::HEIGHT - from_bottom }.rounded()
    }
}
