//! An endless series of level openings, made of random moves.
//!
//! Journals name these openings only by their seed, so the series must never change. That is why it
//! has a search of its own, and owes nothing to the engine or to the order in which moves are
//! generated. docs/formats.md specifies it.

use std::collections::HashSet;

use damka_board::raw::{Bitboard, MoveList, Rules, generate, has_capture};
use damka_board::{Game, Position, Status, Variant, with_rules};

use super::packed::PackedOpening;
use crate::schedule::random;

/// The shortest openings have this many plies, or one more.
const MIN_PLIES: u64 = 6;
/// After this many failures the attempts grow by a ply, so that the positions never run out.
const ATTEMPTS_PER_LENGTH: u64 = 32;
/// Neither side can win material within this many plies, not counting captures.
const SAFE_PLIES: u32 = 6;

pub(super) struct RandomOpenings {
    variant: Variant,
    seed: u64,
    made: Vec<PackedOpening>,
    /// The keys of the positions that have been used or rejected.
    tried: HashSet<u64>,
}

impl RandomOpenings {
    pub(super) fn new(variant: Variant, seed: u64) -> Self {
        Self { variant, seed, made: Vec::new(), tried: HashSet::new() }
    }

    /// Makes the openings of all earlier rounds first, since it must differ from them.
    pub(super) fn get(&mut self, round: usize) -> PackedOpening {
        while self.made.len() <= round {
            let game = self.make_next();
            self.made.push(PackedOpening::new("", &game));
        }
        self.made[round].clone()
    }

    fn make_next(&mut self) -> Game {
        let round = self.made.len() as u64;
        let round_seed = random(self.seed, round);
        let mut attempt = 0;
        loop {
            let plies = MIN_PLIES + round % 2 + attempt / ATTEMPTS_PER_LENGTH;
            let game = random_game(self.variant, random(round_seed, attempt), plies);
            if game.status() == Status::Playing
                && self.tried.insert(game.position().key())
                && with_rules!(self.variant, R => is_level::<R>(game.position()))
            {
                return game;
            }
            attempt += 1;
        }
    }
}

fn random_game(variant: Variant, seed: u64, plies: u64) -> Game {
    let mut game = Game::new(variant);
    for ply in 0..plies {
        let mut moves = game.legal_moves();
        if moves.is_empty() {
            break;
        }
        moves.sort_by_cached_key(|&mv| game.position().after(mv).key());
        game.push(moves[(random(seed, ply) % moves.len() as u64) as usize]);
    }
    game
}

/// Whether the position is quiet, and has equal material that both sides can keep.
fn is_level<R: Rules>(position: &Position) -> bool {
    position.kings().is_empty()
        && material_lead(position) == 0
        && !has_capture::<R>(position)
        && can_reach::<R>(position, 0, SAFE_PLIES)
        && !can_reach::<R>(position, 1, SAFE_PLIES)
}

/// Whether the side to move can force a material lead of at least `lead`.
fn can_reach<R: Rules>(position: &Position, lead: i32, plies: u32) -> bool {
    let is_capturing = has_capture::<R>(position);
    if plies == 0 && !is_capturing {
        return material_lead(position) >= lead;
    }
    let plies_left = if is_capturing { plies } else { plies - 1 };
    let mut moves = MoveList::new();
    generate::<R>(position, &mut moves);
    moves.iter().any(|&mv| !can_reach::<R>(&position.after(mv), 1 - lead, plies_left))
}

/// For the side to move, with a king as two men.
fn material_lead(position: &Position) -> i32 {
    let material = |side: Bitboard| (side.count() + (side & position.kings()).count()) as i32;
    material(position.own()) - material(position.opponent())
}

#[cfg(test)]
mod tests {
    use damka_board::raw::Russian;

    use super::*;

    fn keys(variant: Variant, seed: u64, rounds: usize) -> Vec<u64> {
        let mut openings = RandomOpenings::new(variant, seed);
        (0..rounds).map(|round| openings.get(round).game().position().key()).collect()
    }

    #[test]
    fn the_series_never_changes_and_never_repeats() {
        let mut checksums = Vec::new();
        for variant in [Variant::Russian, Variant::Brazilian, Variant::Pool, Variant::English] {
            let keys = keys(variant, 1, 300);
            assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());
            let bytes: Vec<u8> = keys.iter().flat_map(|key| key.to_le_bytes()).collect();
            checksums.push(crc32fast::hash(&bytes));
        }
        assert_eq!(checksums, [2927412839, 1546503033, 1516727230, 2131304881]);
    }

    #[test]
    fn an_opening_depends_on_the_seed_and_the_round_alone() {
        let in_order = keys(Variant::Russian, 1, 20);
        let mut skipping = RandomOpenings::new(Variant::Russian, 1);
        assert_eq!(skipping.get(19).game().position().key(), in_order[19]);
        assert_eq!(skipping.get(4).game().position().key(), in_order[4]);
        assert_ne!(keys(Variant::Russian, 2, 20), in_order);
    }

    #[test]
    fn a_position_with_a_capture_or_a_shot_is_not_level() {
        let level = |fen| is_level::<Russian>(&Position::from_fen(Variant::Russian, fen).unwrap());
        assert!(is_level::<Russian>(&Position::start(Variant::Russian)));
        assert!(!level("W:Wa1,c1:Bh8"));
        assert!(!level("W:Wa1,c3:Bd4,h8"));
        // c3-b4 a5:c3 b2:d4:f6 gives one man for two.
        assert!(!level("W:Wa1,b2,c3,a3:Ba5,e5,b8,h8"));
    }
}
