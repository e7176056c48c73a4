//! Ends a game before the rules do, by the players' scores or by the endgame tables.

use std::cell::Cell;

use damka_board::{Color, Game, Position};
use damka_client::Thought;
use damka_endgame::{Effort, LimitCache, Tables};
use damka_engine::Score;
use serde::{Deserialize, Serialize};

use crate::ending::{Ending, Reason};

/// The most positions that are searched at each ply to see whether a move limit spoils a table win.
/// A count keeps the verdict the same on every machine.
const MOVE_LIMIT_POSITIONS: usize = 30_000;
/// In an ending of at most this many pieces, the move limits often decide whether a lead wins.
const ENDING_PIECES: u32 = 7;

/// The ways to end a game early. Plies are counted from the end of the opening.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Adjudication {
    pub win: Option<ScoreRule>,
    pub draw: Option<ScoreRule>,
    pub max_plies: Option<usize>,
    /// The most pieces with which a match opens the endgame tables.
    pub tables: Option<u32>,
}

/// Ends a game once both sides' scores have agreed for some time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ScoreRule {
    /// A win needs scores of at least this many men, and a draw scores of at most this many.
    pub men: f64,
    /// The scores must agree for this many moves of each side.
    pub moves: usize,
    pub after_plies: usize,
}

impl Adjudication {
    /// The result that both sides have seen, unless it is a win that a move limit may well draw.
    /// `position` is the one after `thoughts`.
    pub(crate) fn by_scores(&self, position: &Position, thoughts: &[Thought]) -> Option<Ending> {
        let mover = position.turn();
        for (winner, sign) in [(mover, 1.0), (!mover, -1.0)] {
            let is_lead = |men, score| sign * score >= men && !is_unsettled_table_win(score);
            if self.win.is_some_and(|rule| rule.holds(thoughts, is_lead))
                && !may_hold_out(position, !winner)
            {
                return Some(Ending::win(winner, Reason::Scores));
            }
        }
        let is_level = self.draw?.holds(thoughts, |men, score| score.abs() <= men);
        is_level.then_some(Ending::draw(Reason::Scores))
    }
}

impl ScoreRule {
    /// `test` gets the threshold and each of the latest scores, as the side to move now sees them.
    fn holds(&self, thoughts: &[Thought], test: impl Fn(f64, f64) -> bool) -> bool {
        let window = 2 * self.moves;
        if thoughts.len() < window.max(self.after_plies) {
            return false;
        }
        let mut sign = 1.0;
        thoughts.iter().rev().take(window).all(|thought| {
            sign = -sign;
            thought.score.is_some_and(|score| test(self.men, sign * score))
        })
    }
}

fn is_unsettled_table_win(men: f64) -> bool {
    let score = Score::from_men(men);
    score.is_decisive() && score.plies_to_win().is_none()
}

/// Whether `side` has a king in an ending. It may then last until a move limit, and no score shows
/// that the engine behind it knows those limits.
fn may_hold_out(position: &Position, side: Color) -> bool {
    position.piece_count() <= ENDING_PIECES
        && position.pieces().any(|(_, piece)| piece.king && piece.color == side)
}

/// Whether a move limit comes before the tables' win. `None` if that is not settled, or if the
/// tables have no distances. `cache` lasts for the game, so each ply's search goes on from the last.
pub(crate) fn is_spoiled(tables: &Tables, game: &Game, cache: &mut LimitCache) -> Option<bool> {
    let searched = Cell::new(0);
    let give_up = || searched.replace(searched.get() + 1) > MOVE_LIMIT_POSITIONS;
    let advice = tables.advise_with(game, &mut Effort { moves: 1, cache, give_up: &give_up })?;
    advice.proven.then_some(advice.spoiled)
}
