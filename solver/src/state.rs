//! A whole node in 16 bytes, as certificates sort and store it.

use damka_board::raw::{Bitboard, Counters};
use damka_board::{Color, Position};
use damka_endgame::ProofNode;
use damka_words::{Result, ensure};

/// The mover's pieces are its highest word. Then come the other side's, the kings, and a byte each
/// for the turn and the three counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State(u128);

impl State {
    pub(crate) const BYTES: usize = 16;

    /// It leaves the deadline out.
    #[inline(always)]
    pub(crate) fn of(ProofNode { position, counters, .. }: &ProofNode) -> Self {
        let rest = (counters.packed() << 8 | position.turn() as u32).swap_bytes();
        Self::of_words([
            position.own().dense(),
            position.opponent().dense(),
            position.kings().dense(),
            rest,
        ])
    }

    /// With no counts.
    pub(crate) fn of_position(position: Position) -> Self {
        Self::of(&ProofNode {
            position,
            counters: Counters::default(),
            deadline: ProofNode::NO_DEADLINE,
        })
    }

    #[inline(always)]
    fn of_words(words: [u32; 4]) -> Self {
        Self(words.into_iter().fold(0, |state, word| state << u32::BITS | u128::from(word)))
    }

    #[inline(always)]
    fn words(self) -> [u32; 4] {
        [3, 2, 1, 0].map(|place| (self.0 >> (place * u32::BITS)) as u32)
    }

    #[inline(always)]
    pub(crate) fn node(self) -> ProofNode {
        let [own, other, kings, rest] = self.words();
        let [own, other, kings] = [own, other, kings].map(Bitboard::from_dense);
        let position = match rest.to_be_bytes()[0] {
            0 => Position::from_bitboards(own, other, kings, Color::White),
            _ => Position::from_bitboards(other, own, kings, Color::Black),
        };
        let counters = Counters::from_packed(rest.swap_bytes() >> 8);
        ProofNode { position, counters, deadline: ProofNode::NO_DEADLINE }
    }

    pub(crate) fn to_bytes(self) -> [u8; Self::BYTES] {
        let [own, other, kings, rest] = self.words();
        bytemuck::cast([
            own.to_le_bytes(),
            other.to_le_bytes(),
            kings.to_le_bytes(),
            rest.to_be_bytes(),
        ])
    }

    /// It refuses what is no position, or one in which a side has no piece.
    pub(crate) fn from_bytes(bytes: [u8; Self::BYTES]) -> Result<Self> {
        let [own, other, kings, rest]: [[u8; 4]; 4] = bytemuck::cast(bytes);
        let [own, other, kings] = [own, other, kings].map(u32::from_le_bytes);
        let state = Self::of_words([own, other, kings, u32::from_be_bytes(rest)]);
        let position = state.node().position;
        let is_legal =
            Position::new(position.turn(), position.pieces()).is_ok_and(|it| it == position);
        ensure!(is_legal && own != 0 && other != 0 && rest[0] <= 1, Damaged);
        Ok(state)
    }
}
