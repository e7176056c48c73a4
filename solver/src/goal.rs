//! Where the lines of a proof end: with the game, or in the endgame tables.

use damka_board::raw::{
    Bitboard, Cpu, MoveList, Portable, Rules, generate, has_capture, sure_plies,
};
use damka_board::{Move, Position};
use damka_endgame::{BlockCache, Outcome, ProofNode, Tables};

use crate::claim::{Aim, Claim};
use crate::value::outcome_if_over;

/// What a piece adds to a stage. A man that captures backwards loses two ranks for each victim.
const STAGES_PER_PIECE: u32 = 3;
/// No position has a higher stage: 24 men, each seven ranks from its crowning.
pub(crate) const MOST_STAGE: usize = 24 * (STAGES_PER_PIECE as usize + 7);

/// A claim, with all that decides it without a search.
#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    pub(crate) claim: Claim,
    pub(crate) tables: Option<&'a Tables>,
    /// A line may end in the tables with this many pieces or fewer.
    pub(crate) table_pieces: u32,
    /// The positions that the game has had twice, which draw it if they come again.
    pub(crate) repeated: &'a [Position],
}

/// What the rules and the tables say of a claim in one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    /// `plies` is the distance of a win.
    Holds {
        plies: u16,
    },
    Fails,
    /// The tables give this distance, but a draw rule may come first.
    UnsureWin {
        plies: u16,
    },
    Open,
}

impl<'a> Goal<'a> {
    /// It uses all the tables that can serve it. A win needs their distances.
    pub(crate) fn new(claim: Claim, tables: Option<&'a Tables>, repeated: &'a [Position]) -> Self {
        let pieces =
            if claim.aim == Aim::Win { Tables::pieces_with_distances } else { Tables::pieces };
        Self { claim, tables, table_pieces: tables.map_or(0, pieces), repeated }
    }

    /// By the rules and the tables.
    pub(crate) fn ruling<R: Rules>(&self, node: &ProofNode, cache: &mut BlockCache) -> Ruling {
        match self.by_rules::<R>(node) {
            Some(ruling) => ruling,
            None if self.is_in_tables(&node.position) => self.by_tables::<R>(Portable, node, cache),
            None => Ruling::Open,
        }
    }

    /// `None` while the game goes on.
    #[inline(always)]
    pub(crate) fn by_rules<R: Rules>(&self, node: &ProofNode) -> Option<Ruling> {
        let outcome = outcome_if_over(node.status::<R>(self.repeated), &node.position);
        let outcome = outcome.or((node.deadline == 0).then_some(Outcome::Draw))?;
        Some(self.ruling_of(outcome, &node.position))
    }

    /// Whether the tables may have something to say of `position`.
    #[inline(always)]
    pub(crate) fn is_in_tables(&self, position: &Position) -> bool {
        self.tables.is_some_and(|tables| position.piece_count() <= tables.pieces())
    }

    /// For a node that is in play and in the tables. A table that cannot be read proves nothing.
    #[inline(always)]
    pub(crate) fn by_tables<R: Rules>(
        &self,
        cpu: impl Cpu,
        node: &ProofNode,
        cache: &mut BlockCache,
    ) -> Ruling {
        let position = &node.position;
        let ends_here = position.piece_count() <= self.table_pieces;
        if self.claim.aim != Aim::Win && !ends_here {
            return Ruling::Open;
        }
        let Some(tables) = self.tables else { return Ruling::Open };
        if !self.is_met_in::<R>(cpu, tables, position, cache) {
            return Ruling::Fails;
        }
        if self.claim.aim != Aim::Win {
            return Ruling::Holds { plies: 0 };
        }
        if !ends_here {
            return Ruling::Open;
        }
        match tables.cached_verdict(position, cache).and_then(|verdict| verdict.plies()) {
            Some(plies) if plies > node.deadline => Ruling::Fails,
            Some(plies) if self.is_sure::<R>(node, plies) => Ruling::Holds { plies },
            Some(plies) => Ruling::UnsureWin { plies },
            None => Ruling::Fails,
        }
    }

    /// The tables hold only quiet positions. Of the captures, the first that decides is enough.
    fn is_met_in<R: Rules>(
        &self,
        cpu: impl Cpu,
        tables: &Tables,
        position: &Position,
        cache: &mut BlockCache,
    ) -> bool {
        cpu.run(
            #[inline(always)]
            || {
                if position.own().is_empty() {
                    return self.claim.is_met_by(Outcome::Loss, position.turn());
                }
                if !has_capture::<R>(position) {
                    let outcome = tables.cached_outcome(position, cache);
                    return outcome
                        .is_some_and(|outcome| self.claim.is_met_by(outcome, position.turn()));
                }
                let mut captures = MoveList::new();
                generate::<R>(position, &mut captures);
                let is_claimants = position.turn() == self.claim.side;
                let decides = |&capture| {
                    self.is_met_in::<R>(cpu, tables, &position.after(capture), cache)
                        == is_claimants
                };
                captures.iter().any(decides) == is_claimants
            },
        )
    }

    /// Whether no draw rule can come before a table win in `plies`.
    fn is_sure<R: Rules>(&self, node: &ProofNode, plies: u16) -> bool {
        let plies_left = node.counters.plies_left::<R>(&node.position).min(sure_plies::<R>());
        let is_out_of_reach = |repeated| stage(repeated) > stage(&node.position);
        plies <= plies_left.into() && self.repeated.iter().all(is_out_of_reach)
    }

    #[inline(always)]
    fn ruling_of(&self, outcome: Outcome, position: &Position) -> Ruling {
        let is_met = self.claim.is_met_by(outcome, position.turn());
        if is_met { Ruling::Holds { plies: 0 } } else { Ruling::Fails }
    }
}

/// A number that a king's quiet move keeps, and every other move lowers.
#[inline(always)]
pub(crate) fn stage(position: &Position) -> usize {
    // With Black to move, a square's rank from the top is the three bits that these masks test.
    const RANK_BITS: [u32; 3] = [0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000];
    let seen = position.as_black();
    let [black, white] = [seen.own(), seen.opponent()].map(|side| side - seen.kings());
    let mut ranks_to_go = 0;
    for (bit, mask) in RANK_BITS.map(Bitboard::from_dense).into_iter().enumerate() {
        ranks_to_go += ((black - mask) | (white & mask)).count() << bit;
    }
    (STAGES_PER_PIECE * position.piece_count() + ranks_to_go) as usize
}

/// Where the only legal move leads, if that is a capture. A part does not list the states that have one.
pub(crate) fn after_lone_capture<R: Rules>(claim: Claim, node: &ProofNode) -> Option<ProofNode> {
    Some(claim.child::<R>(node, lone_capture::<R>(node)?))
}

/// The only legal move, if that is a capture.
#[inline(always)]
pub(crate) fn lone_capture<R: Rules>(node: &ProofNode) -> Option<Move> {
    if !has_capture::<R>(&node.position) {
        return None;
    }
    let mut captures = MoveList::new();
    generate::<R>(&node.position, &mut captures);
    (captures.len() == 1).then(|| captures[0])
}
