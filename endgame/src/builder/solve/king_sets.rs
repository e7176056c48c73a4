//! Numbers the placements of one side's kings, whatever else is on the board.
//!
//! A set's number is its rank as the other side sees the board. So a set keeps its number when the
//! turn passes, and the opponent's sets come in the order of the files' index.

use std::ops::Range;
use std::sync::OnceLock;

use damka_board::raw::{Bitboard, Direction, Rules, king_steps};

use super::cell::LANES;
use crate::material::MAX_PIECES;
use crate::subsets::{binomial, rank, subsets};

/// Stands for the sets that fill up the last vector. It overlaps every piece.
const PADDING: u32 = u32::MAX;
const SQUARES: usize = Bitboard::BOARD.count() as usize;
/// The low bits of a [`KingMove`].
const PATH_BITS: u32 = 8;

#[inline(always)]
pub(super) fn own_number(kings: Bitboard) -> usize {
    opponent_number(kings.turned())
}

#[inline(always)]
pub(super) fn opponent_number(kings: Bitboard) -> usize {
    rank(kings, Bitboard::BOARD)
}

/// The cells that hold one value for each set of `count` kings: one, or whole vectors.
#[inline(always)]
pub(super) fn padded_length(count: u32) -> usize {
    if count == 0 { 1 } else { binomial(SQUARES as u32, count).next_multiple_of(LANES) }
}

/// The sets of each size, made when they are first needed.
#[derive(Default)]
pub(super) struct KingCatalogue([OnceLock<KingSets>; MAX_PIECES as usize]);

impl KingCatalogue {
    #[inline(always)]
    pub(super) fn sets(&self, count: u32) -> &KingSets {
        self.0[count as usize].get_or_init(|| KingSets::new(count))
    }
}

/// Every set of one size, by number, as dense bitboards.
pub(super) struct KingSets {
    count: u32,
    /// As the mover's kings.
    pub(super) own: Vec<u32>,
    /// As the opponent's kings.
    pub(super) opponent: Vec<u32>,
    /// By square, and then by number.
    with_one_more: OnceLock<Vec<u32>>,
}

impl KingSets {
    fn new(count: u32) -> Self {
        let mut opponent: Vec<u32> = subsets(Bitboard::BOARD, count).map(Bitboard::dense).collect();
        opponent.resize(padded_length(count), PADDING);
        let own = opponent.iter().map(|set| set.reverse_bits()).collect();
        Self { count, own, opponent, with_one_more: OnceLock::new() }
    }

    /// How many there are, without the padding.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        binomial(SQUARES as u32, self.count)
    }

    /// For each own set, its number once a king is added on `square`. That is 0 if it has one there.
    #[inline(always)]
    pub(super) fn with_king_on(&self, square: Bitboard) -> &[u32] {
        let numbers = self.with_one_more.get_or_init(|| {
            let mut numbers = Vec::with_capacity(SQUARES * self.own.len());
            for added in Bitboard::BOARD.singles() {
                numbers.extend(self.own.iter().map(|&set| {
                    let set = Bitboard::from_dense(set);
                    if set.intersects(added) { 0 } else { own_number(set | added) as u32 }
                }));
            }
            numbers
        });
        let place = square.dense().trailing_zeros() as usize;
        &numbers[place * self.own.len()..][..self.own.len()]
    }
}

/// A king's move from one set to another.
#[derive(Clone, Copy)]
pub(super) struct KingMove(u32);

impl KingMove {
    /// The number of the set that it makes.
    pub(super) fn target(self) -> usize {
        (self.0 >> PATH_BITS) as usize
    }

    /// A place in [`KingMoves::paths`].
    pub(super) fn path(self) -> usize {
        (self.0 % (1 << PATH_BITS)) as usize
    }
}

/// The moves that each set of the mover's kings has on an otherwise empty board. Each move can be
/// taken back by another, so these also lead to the set's predecessors.
#[derive(Default)]
pub(super) struct KingMoves {
    moves: Vec<KingMove>,
    by_set: Vec<Range<u32>>,
    /// The sets of squares that some move passes over, as dense bitboards.
    pub(super) paths: Vec<u32>,
}

impl KingMoves {
    pub(super) fn new<R: Rules>(sets: &KingSets) -> Self {
        let mut all = Self::default();
        let mut path_places = [[None; SQUARES]; SQUARES];
        for kings in sets.own[..sets.len()].iter().map(|&set| Bitboard::from_dense(set)) {
            let first = all.moves.len() as u32;
            for from in kings.singles() {
                for to in king_steps::<R>(from, Bitboard::BOARD - kings).singles() {
                    let [start, end] = [from, to].map(|it| it.dense().trailing_zeros() as usize);
                    let path =
                        path_places[start][end].get_or_insert_with(|| all.place_of(from, to));
                    let target = own_number(kings ^ from ^ to) as u32;
                    all.moves.push(KingMove(target << PATH_BITS | *path));
                }
            }
            all.by_set.push(first..all.moves.len() as u32);
        }
        all.by_set.resize(sets.own.len(), 0..0);
        all
    }

    /// The place in `paths` of the squares between two, which are added if they are new.
    fn place_of(&mut self, from: Bitboard, to: Bitboard) -> u32 {
        let others = Bitboard::BOARD - (from | to);
        let mut between = Bitboard::EMPTY;
        for direction in Direction::ALL {
            between |= from.slide(direction, others) & to.slide(direction.opposite(), others);
        }
        let known = self.paths.iter().position(|&path| path == between.dense());
        known.unwrap_or_else(|| {
            self.paths.push(between.dense());
            self.paths.len() - 1
        }) as u32
    }

    #[inline(always)]
    pub(super) fn of(&self, set: usize) -> &[KingMove] {
        let Range { start, end } = self.by_set[set];
        &self.moves[start as usize..end as usize]
    }
}
