//! What a proof is to show.

use damka_board::raw::{Counters, Rules};
use damka_board::{Color, Game, Move, with_rules};
use damka_endgame::{Outcome, ProofNode};
use damka_words::{Result, error};

use crate::value::Value;

/// What a side can force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// Never to lose, however long the game goes on.
    Hold,
    /// To win before any draw rule ends the game.
    Win,
    /// Not to lose before a move limit draws the game. That is true more often than `Hold`, but a
    /// proof is larger, since a position is a new one with each count of the limits.
    HoldUntilLimit,
}

/// That a side can reach its aim, whatever the opponent plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    /// The claimant.
    pub side: Color,
    /// Its aim.
    pub aim: Aim,
}

impl Claim {
    /// Every claim, in the order of their numbers.
    pub const ALL: [Self; 6] = [
        Self { side: Color::White, aim: Aim::Hold },
        Self { side: Color::Black, aim: Aim::Hold },
        Self { side: Color::White, aim: Aim::Win },
        Self { side: Color::Black, aim: Aim::Win },
        Self { side: Color::White, aim: Aim::HoldUntilLimit },
        Self { side: Color::Black, aim: Aim::HoldUntilLimit },
    ];

    /// Its place in [`Claim::ALL`].
    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        2 * self.aim as usize + self.side as usize
    }

    pub(crate) fn to_bytes(self) -> [u8; 2] {
        [self.side as u8, self.aim as u8]
    }

    pub(crate) fn from_bytes(bytes: [u8; 2]) -> Result<Self> {
        Self::ALL.into_iter().find(|claim| claim.to_bytes() == bytes).ok_or(error!(Damaged))
    }

    /// The game's current position, with the counts that matter to this claim.
    pub fn root(self, game: &Game) -> ProofNode {
        with_rules!(game.variant(), R => self.counted::<R>(ProofNode::root(game)))
    }

    /// The same for the child that `mv` leads to.
    #[inline(always)]
    pub(crate) fn child<R: Rules>(self, node: &ProofNode, mv: Move) -> ProofNode {
        if self.aim == Aim::Hold {
            return ProofNode { position: node.position.after(mv), ..*node };
        }
        self.counted::<R>(node.after::<R>(mv))
    }

    #[inline(always)]
    fn counted<R: Rules>(self, node: ProofNode) -> ProofNode {
        let counters = match self.aim {
            Aim::Hold => Counters::default(),
            Aim::Win | Aim::HoldUntilLimit => node.counters.running::<R>(&node.position),
        };
        ProofNode { counters, ..node }
    }

    /// What it says of a position in which `turn` is to move.
    pub fn value_for(self, turn: Color) -> Value {
        let own = if self.aim == Aim::Win { Value::WIN } else { Value::AT_LEAST_A_DRAW };
        if turn == self.side { own } else { -own }
    }

    /// Whether it is true where the side to move, `turn`, has `outcome`.
    #[inline(always)]
    pub(crate) fn is_met_by(self, outcome: Outcome, turn: Color) -> bool {
        let claimants = if turn == self.side { outcome } else { -outcome };
        claimants >= if self.aim == Aim::Win { Outcome::Win } else { Outcome::Draw }
    }
}
