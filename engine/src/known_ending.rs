//! Plays an ending of which the tables know the outcome, but no distance.
//!
//! Outcomes alone would score all winning moves alike, and make no progress. So the search goes on
//! through the positions that keep the outcome, guided by its evaluation. It stops where the outcome
//! changes, and where the tables have distances.

use std::cmp::Reverse;

use damka_board::{Color, Move, Position};
use damka_endgame::{Outcome, Tables};

use crate::query::Report;
use crate::score::{Margin, Score};

/// What is added to the winner's evaluations, so that it prefers any of them to a draw.
const WINNERS_BONUS: i32 = 1_000;

#[derive(Clone, Copy)]
pub(crate) struct KnownEnding<'a> {
    tables: &'a Tables,
    root: Position,
    outcome: Outcome,
}

impl<'a> KnownEnding<'a> {
    /// `None` if the tables do not hold `root`.
    pub(crate) fn of(tables: &'a Tables, root: &Position) -> Option<Self> {
        Some(Self { tables, root: *root, outcome: tables.outcome(root)? })
    }

    #[inline(always)]
    fn outcome_for(&self, side: Color) -> Outcome {
        if side == self.root.turn() { self.outcome } else { -self.outcome }
    }

    /// Whether the search must go on from `position`, whose outcome is `outcome`.
    #[inline(always)]
    pub(crate) fn goes_on_in(&self, position: &Position, outcome: Outcome) -> bool {
        // The root's own file of distances may be there, but damaged.
        let pieces_with_distances =
            self.tables.pieces_with_distances().min(self.root.piece_count() - 1);
        outcome == self.outcome_for(position.turn())
            && position.piece_count() > pieces_with_distances
    }

    pub(crate) fn bonus(&self, side: Color) -> Margin {
        Margin(match self.outcome_for(side) {
            Outcome::Win => WINNERS_BONUS,
            Outcome::Draw => 0,
            Outcome::Loss => -WINNERS_BONUS,
        })
    }

    /// The outcome for the side that plays `mv`.
    fn outcome_of(&self, mv: Move) -> Option<Outcome> {
        Some(-self.tables.outcome(&self.root.after(mv))?)
    }

    /// Keeps those of `moves` whose outcome is as good as that of the `count` best.
    pub(crate) fn keep_best_moves(&self, moves: &mut Vec<Move>, count: usize) {
        // A move into a table that cannot be read may be as good as any.
        let at_best = |mv: &Move| self.outcome_of(*mv).unwrap_or(self.outcome);
        moves.sort_by_key(|mv| Reverse(at_best(mv)));
        if let Some(worst) = moves.iter().take(count).map(at_best).min() {
            moves.retain(|mv| at_best(mv) >= worst);
        }
    }

    /// Puts what the tables know in place of the scores that are only evaluations. A draw is none:
    /// with the bonus, it means that a move limit or a repetition comes first.
    pub(crate) fn correct(&self, mut report: Report) -> Report {
        let is_evaluation = |score: Score| !score.is_decisive() && score != Score::DRAW;
        for line in report.lines.iter_mut().filter(|line| is_evaluation(line.score)) {
            let win = Score::table_win_in(line.pv.len() as i32);
            line.score = match self.outcome_of(line.pv[0]) {
                Some(Outcome::Win) => win,
                Some(Outcome::Loss) => -win,
                Some(Outcome::Draw) | None => Score::DRAW,
            };
        }
        // The sort is stable, so the search's order holds among moves of one outcome.
        report.lines.sort_by_key(|line| Reverse(line.score.hundredths().signum()));
        report
    }
}
