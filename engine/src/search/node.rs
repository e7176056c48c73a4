//! A place in the tree. Nodes are copied and never unmade.

use damka_board::raw::{Counters, Rules, key_after};
use damka_board::{Color, Game, Move, Position, Status};

use super::history::RecentMoves;
use crate::depth::{Depth, Ply};
use crate::eval::Evaluation;
use crate::hash::Entry;
use crate::score::Score;
use crate::window::Window;

/// A lead of more hundredths of a man than this brings a doubt of its own.
const WINNING_LEAD: i32 = 100;
/// That doubt grows by one for each this many hundredths beyond it.
const SURPLUS_PER_DOUBT: i32 = 5;
/// It grows no further than this.
const MOST_DOUBT_FOR_LEAD: i32 = 25;

/// A position, with what matters of the way to it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) key: u64,
    pub(super) ply: Ply,
    pub(super) recent_moves: RecentMoves,
    pub(super) counters: Counters,
    /// The plies until the nearest move limit draws the game.
    pub(super) plies_to_draw: u8,
}

impl Node {
    pub(super) fn root<R: Rules>(game: &Game) -> Self {
        let position = *game.position();
        let mut counters = game.counters();
        if counters.plies_left::<R>(&position) == 0 {
            // A limit has been reached, but the caller wants a move. The counts start afresh, or
            // every line would be a draw.
            counters = Counters::default();
        }
        Self {
            position,
            key: position.key(),
            ply: Ply::ROOT,
            recent_moves: RecentMoves::default(),
            counters,
            plies_to_draw: counters.plies_left::<R>(&position),
        }
    }

    #[inline(always)]
    pub(super) fn after<R: Rules>(&self, mv: Move) -> Self {
        let position = self.position.after(mv);
        let counters = self.counters.after::<R>(&self.position, mv, &position);
        Self {
            position,
            key: key_after(self.key, &self.position, mv),
            ply: self.ply.next(),
            recent_moves: self.recent_moves.after(&self.position, mv),
            counters,
            plies_to_draw: counters.plies_left::<R>(&position),
        }
    }

    /// The plies since the last capture or man's move. No position before that can come again.
    #[inline(always)]
    pub(super) fn reversible_plies(&self) -> usize {
        self.counters.king_plies.into()
    }

    #[inline(always)]
    pub(super) fn score_if_no_move<R: Rules>(&self) -> Score {
        self.score_if_won_by(Status::winner_if_no_move::<R>(self.position.turn()))
    }

    #[inline(always)]
    pub(super) fn score_if_won_by(&self, winner: Color) -> Score {
        let win = Score::win_in(self.ply.plies());
        if winner == self.position.turn() { win } else { -win }
    }
}

/// A node with several moves to choose from, and what is known before they are searched.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub(super) node: &'a Node,
    pub(super) moves: &'a [Move],
    pub(super) window: Window,
    pub(super) depth: Depth,
    pub(super) entry: Option<Entry>,
    /// The static evaluation. `None` when a capture is due, since it would then mean nothing.
    pub(super) evaluation: Option<Evaluation>,
}

impl Choice<'_> {
    /// Whether the moves are not captures. Capturing is compulsory, so all are or none is.
    #[inline(always)]
    pub(super) fn is_quiet(&self) -> bool {
        self.evaluation.is_some()
    }

    #[inline(always)]
    pub(super) fn eval(&self) -> Option<Score> {
        self.evaluation.map(|evaluation| evaluation.score)
    }

    /// The evaluation's likely error. The network's doubt is about the result, so it is small in a
    /// won game. But there the search must find the way to win, of which the evaluation knows
    /// little. So the doubt has a floor that grows with the size of beta.
    #[inline(always)]
    pub(super) fn doubt_in_window(&self) -> Option<i32> {
        let surplus = self.window.beta.hundredths().abs() - WINNING_LEAD;
        let doubt_for_lead = (surplus / SURPLUS_PER_DOUBT).min(MOST_DOUBT_FOR_LEAD);
        Some(doubt_for_lead.max(self.evaluation?.doubt.into()))
    }

    /// The index of the move that was best when the position was last searched.
    #[inline(always)]
    pub(super) fn hash_move(&self) -> Option<usize> {
        self.entry?.best_move(self.moves.len())
    }

    /// Whether the evaluation is a fair guide for pruning. It is not if beta is decisive, or if a
    /// move limit, which draws the best of positions, is within the depth.
    #[inline(always)]
    pub(super) fn can_trust_margins(&self) -> bool {
        !self.window.beta.is_decisive() && Depth(self.node.plies_to_draw.into()) > self.depth
    }
}
