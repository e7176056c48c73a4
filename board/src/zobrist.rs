//! Zobrist keys. Opening books store them, so the numbers must never change.

use crate::geometry::bits;
use crate::{Color, Move, Position};

/// Number `index` of the SplitMix64 sequence.
pub const fn split_mix(index: u64) -> u64 {
    let mut mixed = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

const BLACK_TO_MOVE: u64 = split_mix(256);

static PIECE_KEYS: [u64; 256] = {
    let mut keys = [0; 256];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = split_mix(index as u64);
        index += 1;
    }
    keys
};

#[inline(always)]
fn piece_key(color: Color, king: bool, bit: usize) -> u64 {
    PIECE_KEYS[(color as usize) << 7 | usize::from(king) << 6 | bit & 63]
}

#[inline(always)]
fn set_key(color: Color, set: u64, kings: u64) -> u64 {
    bits(set).fold(0, |key, bit| key ^ piece_key(color, kings >> bit & 1 != 0, bit as usize))
}

impl Position {
    /// A 64-bit hash of the pieces and the side to move.
    pub fn key(&self) -> u64 {
        let turn = if self.turn == Color::Black { BLACK_TO_MOVE } else { 0 };
        turn ^ set_key(self.turn, self.own, self.kings)
            ^ set_key(!self.turn, self.opponent, self.kings)
    }
}

/// The key after `mv`, from the `key` of `position`.
#[inline(always)]
pub fn key_after(key: u64, position: &Position, mv: Move) -> u64 {
    let king = position.kings >> mv.start_bit() & 1 != 0;
    key ^ BLACK_TO_MOVE
        ^ piece_key(position.turn, king, mv.start_bit())
        ^ piece_key(position.turn, king | mv.crowns(), mv.end_bit())
        ^ set_key(!position.turn, mv.captured_bits(), position.kings)
}
