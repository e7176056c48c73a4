//! The combinatorial index, which numbers the positions of one material.
//!
//! Tables hold only Black to move, so a position with White to move is turned round first. Its
//! pieces then form four groups, and each group has a rank among the subsets of the squares that
//! are open to it:
//!
//! 1. the mover's men, on the 28 squares where a black man can stand;
//! 2. the opponent's men, on the 28 squares where a white man can stand;
//! 3. the mover's kings, on the squares that the men leave free;
//! 4. the opponent's kings, on the squares that are still free.
//!
//! These ranks are the digits of the index, the most significant first. The two sides' men are
//! ranked independently, so some indices would put two men on a square: those are holes.

use damka_board::raw::Bitboard;
use damka_board::{Color, Position};

use crate::material::Material;
use crate::sides::Sides;
use crate::subsets::{binomial, rank, unrank};

/// Where each side's men can stand.
pub(crate) const MEN_SQUARES: Sides<Bitboard> =
    Sides { own: squares_for_men(Color::Black), opponent: squares_for_men(Color::White) };
const MEN_SQUARE_COUNT: u32 = MEN_SQUARES.own.count();
const SQUARE_COUNT: u32 = Bitboard::BOARD.count();

const fn squares_for_men(color: Color) -> Bitboard {
    Bitboard::from_bits(Bitboard::BOARD.bits() & !Bitboard::crowning_rank(color).bits())
}

impl Material {
    /// The number of indices, holes included.
    pub(crate) fn index_count(self) -> usize {
        self.section_count() * self.section_length()
    }

    /// The number of sections, holes included.
    pub(crate) fn section_count(self) -> usize {
        let men = self.men_placements();
        men.own * men.opponent
    }

    /// The number of indices that are no holes.
    pub(crate) fn position_count(self) -> u64 {
        // The mover's men take squares from the opponent's, unless they are on their back rank.
        let back_rank = (MEN_SQUARES.own - MEN_SQUARES.opponent).count();
        let placements = |advanced: u32| {
            binomial(back_rank, self.men.own - advanced)
                * binomial(MEN_SQUARE_COUNT - back_rank, advanced)
                * binomial(MEN_SQUARE_COUNT - advanced, self.men.opponent)
        };
        (0..=self.men.own).map(placements).sum::<usize>() as u64 * self.section_length() as u64
    }

    /// The number of positions that share one placement of the men.
    #[inline(always)]
    pub(crate) fn section_length(self) -> usize {
        let kings = self.king_placements();
        kings.own * kings.opponent
    }

    #[inline(always)]
    fn men_placements(self) -> Sides<usize> {
        Sides {
            own: binomial(MEN_SQUARE_COUNT, self.men.own),
            opponent: binomial(MEN_SQUARE_COUNT, self.men.opponent),
        }
    }

    #[inline(always)]
    fn king_placements(self) -> Sides<usize> {
        let free = SQUARE_COUNT - self.men.total();
        Sides {
            own: binomial(free, self.kings.own),
            opponent: binomial(free - self.kings.own, self.kings.opponent),
        }
    }

    /// The index of a position of this material with Black to move.
    #[inline(always)]
    pub(crate) fn index_of(self, position: &Position) -> usize {
        let section = Section { material: self, men: Sides::men_of(position) };
        let free = section.free_squares();
        let Sides { own, opponent } = Sides::kings_of(position);
        let ranks = Sides { own: rank(own, free), opponent: rank(opponent, free - own) };
        section.first_index() + join(ranks, self.king_placements())
    }

    /// The section with this number, unless that is made of holes or out of range.
    #[inline(always)]
    pub(crate) fn section_at(self, number: usize) -> Option<Section> {
        if number >= self.section_count() {
            return None;
        }
        let ranks = split(number, self.men_placements());
        let men = Sides {
            own: unrank(ranks.own, MEN_SQUARES.own, self.men.own),
            opponent: unrank(ranks.opponent, MEN_SQUARES.opponent, self.men.opponent),
        };
        (!men.overlap()).then_some(Section { material: self, men })
    }

    /// The position at `index`, unless that is a hole or out of range.
    pub(crate) fn position_at(self, index: usize) -> Option<Position> {
        let section = self.section_at(index / self.section_length())?;
        let free = section.free_squares();
        let ranks = split(index % self.section_length(), self.king_placements());
        let own = unrank(ranks.own, free, self.kings.own);
        let opponent = unrank(ranks.opponent, free - own, self.kings.opponent);
        let (black, white) = (section.men.own | own, section.men.opponent | opponent);
        Some(Position::from_bitboards(white, black, own | opponent, Color::Black))
    }
}

/// The two sides' ranks as one number, given how many `placements` each side has.
fn join(ranks: Sides<usize>, placements: Sides<usize>) -> usize {
    ranks.own * placements.opponent + ranks.opponent
}

/// The inverse of [`join`].
fn split(joined: usize, placements: Sides<usize>) -> Sides<usize> {
    Sides { own: joined / placements.opponent, opponent: joined % placements.opponent }
}

/// The positions of a table that share one placement of the men. Their indices are consecutive, and
/// the kings decide a position's offset from the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Section {
    pub(crate) material: Material,
    pub(crate) men: Sides<Bitboard>,
}

impl Section {
    /// The section of these men and numbers of kings.
    pub(crate) fn with(men: Sides<Bitboard>, kings: Sides<u32>) -> Self {
        Self { material: Material { men: men.counts(), kings }, men }
    }

    /// The same men with the other side to move. A king's move leads there.
    pub(crate) fn mirror(self) -> Self {
        Self { material: self.material.mirror(), men: self.men.mirror() }
    }

    /// Where the kings can stand.
    pub(crate) fn free_squares(self) -> Bitboard {
        Bitboard::BOARD - self.men.union()
    }

    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        let ranks = Sides {
            own: rank(self.men.own, MEN_SQUARES.own),
            opponent: rank(self.men.opponent, MEN_SQUARES.opponent),
        };
        join(ranks, self.material.men_placements())
    }

    #[inline(always)]
    pub(crate) fn first_index(self) -> usize {
        self.number() * self.material.section_length()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::material::MAX_PIECES;

    #[test]
    fn positions_are_counted_as_they_are_published() {
        let count = |pieces| {
            let of_size = Material::up_to(pieces).into_iter().filter(|it| it.pieces() == pieces);
            of_size.map(Material::position_count).sum::<u64>()
        };
        assert_eq!([6, 7, 8].map(count), [2_426_085_676, 34_243_113_624, 403_190_250_561]);
    }

    #[test]
    fn index_and_position_are_inverses_up_to_the_largest_size() {
        for material in Material::up_to(MAX_PIECES).into_iter().step_by(7) {
            let count = material.index_count();
            for index in [0, count / 3, count - 1] {
                if let Some(position) = material.position_at(index) {
                    assert_eq!(Material::of(&position), material);
                    assert_eq!(material.index_of(&position), index);
                }
            }
        }
    }
}
