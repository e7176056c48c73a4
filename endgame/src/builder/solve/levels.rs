//! The order in which a pair's slices are solved.
//!
//! A slice's level is the number of ranks that its men have advanced in all. A man's step leads one
//! level up. So the levels are solved from the highest down, and the slices of one level, which
//! cannot reach each other, are solved in parallel.

use damka_board::Color;
use damka_board::raw::{Bitboard, Direction};

use crate::builder::pair::Pair;
use crate::index::{MEN_SQUARES, Section};
use crate::material::Material;
use crate::sides::Sides;
use crate::subsets::subsets;

/// Where Black's men have not advanced at all. Ranks count from 0.
const BLACK_BACK_RANK: u8 = 7;
/// The ranks that a man can advance and still be a man.
const MAX_ADVANCE: usize = 6;

pub(super) fn highest_level(pair: Pair) -> usize {
    MAX_ADVANCE * pair.leader.men.total() as usize
}

/// The sections of `material` on one level, in the order of the index.
pub(super) fn sections(material: Material, level: usize) -> impl Iterator<Item = Section> {
    let opponent_men = by_advance(MEN_SQUARES.opponent, material.men.opponent, Bitboard::turned);
    let mut all_men = Vec::new();
    for own in subsets(MEN_SQUARES.own, material.men.own) {
        let placements = level.checked_sub(advance(own)).and_then(|rest| opponent_men.get(rest));
        let men = placements.into_iter().flatten().map(|&opponent| Sides { own, opponent });
        all_men.extend(men.filter(|men| !men.overlap()));
    }
    all_men.into_iter().map(move |men| Section { material, men })
}

/// Each slice of one level, as its men stand in the leader's table. Those whose crownings lead to
/// the same sections are side by side, so that such a section need not be kept for long.
pub(super) fn slices(pair: Pair, level: usize) -> Vec<Sides<Bitboard>> {
    let halves = sections(pair.leader, level).filter(|&section| pair.leads(section));
    let mut slices: Vec<_> = halves.map(|section| section.men).collect();
    let [own_last_step, opponent_last_step] =
        [Color::Black, Color::White].map(rank_before_crowning);
    slices.sort_by_key(|men| (men.own - own_last_step, men.opponent - opponent_last_step));
    slices
}

/// No level of `pair` has more slices than this.
pub(super) fn most_slices(pair: Pair) -> usize {
    let men = pair.leader.men;
    let [own, opponent] =
        [men.own, men.opponent].map(|it| by_advance(MEN_SQUARES.own, it, |it| it));
    let mut sections = vec![0; highest_level(pair) + 1];
    for (own_advance, own) in own.iter().enumerate() {
        for (opponent_advance, opponent) in opponent.iter().enumerate() {
            sections[own_advance + opponent_advance] += own.len() * opponent.len();
        }
    }
    let most = sections.into_iter().max().unwrap_or(0);
    // Two sections of a symmetric table make one slice, unless they are each other's mirror.
    if pair.is_symmetric() {
        most.div_ceil(2) + own.iter().map(Vec::len).max().unwrap_or(0) / 2
    } else {
        most
    }
}

/// The placements of `count` men on `squares`, by their advance. `as_black` turns them if need be.
fn by_advance(
    squares: Bitboard,
    count: u32,
    as_black: fn(Bitboard) -> Bitboard,
) -> Vec<Vec<Bitboard>> {
    let mut placements = vec![Vec::new(); MAX_ADVANCE * count as usize + 1];
    for men in subsets(squares, count) {
        placements[advance(as_black(men))].push(men);
    }
    placements
}

/// The ranks that these black men have advanced in all.
fn advance(men: Bitboard) -> usize {
    men.squares().map(|square| usize::from(BLACK_BACK_RANK - square.rank())).sum()
}

fn rank_before_crowning(color: Color) -> Bitboard {
    let [right, left] = Direction::forward(color);
    let last_rank = Bitboard::crowning_rank(color);
    (last_rank.step_back(right) | last_rank.step_back(left)) & Bitboard::BOARD
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_level_is_wider_than_foreseen() {
        for pair in Pair::up_to(4) {
            for level in 0..=highest_level(pair) {
                assert!(slices(pair, level).len() <= most_slices(pair), "{}", pair.leader);
            }
        }
    }
}
