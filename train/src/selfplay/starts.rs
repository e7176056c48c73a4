//! Where self-play's games start. A network learns most where a game hangs between a win and a
//! draw, so that is where most of them do.

use std::cmp::min_by_key;
use std::ops::{Range, RangeInclusive};

use damka_board::Position;
use damka_player::{Game, Player, Variant};
use damka_words::Result;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::labels::Ply;
use crate::players::{about_nodes, best_line};
use crate::random::{self, quiet_setup};

/// The sizes of score, in hundredths of a man, at which both a win and a draw are likely.
const CRITICAL_SCORES: Range<i32> = 15..65;
/// The chance that a start with a lower score is played all the same.
const LEVEL_CHANCE: f64 = 0.3;
/// The same for a higher score.
const LOPSIDED_CHANCE: f64 = 0.03;
/// A start is judged with this fraction of the nodes of a move.
const JUDGING_NODES_DIVISOR: u64 = 16;

/// One of these is drawn for each opening: how many men of each side are relocated.
const RELOCATIONS: [u32; 8] = [0, 0, 0, 1, 1, 2, 2, 3];
const OPENING_PLIES: Range<u32> = 4..14;
const RELOCATED_OPENING_PLIES: Range<u32> = 0..6;

/// The random plies that turn a position of an earlier game into a new start.
const BRANCH_PLIES: Range<u32> = 1..4;
/// How many of the latest critical positions are kept to branch from.
const MOST_BRANCH_POINTS: usize = 200;

const SETUP_PIECES_OF_A_SIDE: RangeInclusive<usize> = 3..=8;
/// One of these is drawn for each set-up.
const KING_CHANCES: [f64; 4] = [0.0, 0.0, 0.1, 0.3];
/// One of these is drawn for each ending: how many pieces it has fewer than the largest tables.
const ENDING_PIECES_FEWER: [usize; 8] = [0, 0, 0, 0, 0, 1, 1, 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Opening,
    /// A few random moves from a critical position in a game that had an opening.
    Branch,
    /// Scattered pieces, which bring the blockades and odd material that openings seldom lead to.
    Setup,
}

/// Each game takes the next of these.
const KINDS: [Kind; 5] = [Kind::Opening, Kind::Branch, Kind::Opening, Kind::Branch, Kind::Setup];

pub(super) struct Starts {
    variant: Variant,
    judging_nodes: u64,
    games_finished: usize,
    branch_points: Vec<Position>,
}

impl Starts {
    pub(super) fn new(variant: Variant, nodes_of_a_move: u64) -> Self {
        let judging_nodes = nodes_of_a_move.div_ceil(JUDGING_NODES_DIVISOR);
        Self { variant, judging_nodes, games_finished: 0, branch_points: Vec::new() }
    }

    pub(super) fn next(&self, judge: &mut Player, rng: &mut impl Rng) -> Result<Game> {
        loop {
            let Some(game) = self.candidate(rng) else { continue };
            let score = best_line(judge, &game, about_nodes(self.judging_nodes))?.score;
            let chance = match score.hundredths().abs() {
                size if size < CRITICAL_SCORES.start => LEVEL_CHANCE,
                size if size >= CRITICAL_SCORES.end => LOPSIDED_CHANCE,
                _ => 1.0,
            };
            if rng.random_bool(chance) {
                return Ok(game);
            }
        }
    }

    pub(super) fn finish_game(&mut self, plies: &[Ply]) {
        if self.kind() == Kind::Opening {
            let is_critical = |ply: &&Ply| {
                ply.score.is_some_and(|score| CRITICAL_SCORES.contains(&score.hundredths().abs()))
            };
            self.branch_points.extend(plies.iter().filter(is_critical).map(|ply| ply.position));
            let surplus = self.branch_points.len().saturating_sub(MOST_BRANCH_POINTS);
            self.branch_points.drain(..surplus);
        }
        self.games_finished += 1;
    }

    fn kind(&self) -> Kind {
        match KINDS[self.games_finished % KINDS.len()] {
            Kind::Branch if self.branch_points.is_empty() => Kind::Opening,
            kind => kind,
        }
    }

    /// `None` if the random moves have ended the game.
    fn candidate(&self, rng: &mut impl Rng) -> Option<Game> {
        match self.kind() {
            Kind::Opening => {
                let relocations = *RELOCATIONS.choose(rng)?;
                let plies = if relocations == 0 { OPENING_PLIES } else { RELOCATED_OPENING_PLIES };
                random::opening(self.variant, relocations, rng.random_range(plies), rng)
            }
            Kind::Branch => {
                let game = Game::from_position(self.variant, *self.branch_points.choose(rng)?);
                random::after_moves(game, rng.random_range(BRANCH_PLIES), rng)
            }
            Kind::Setup => {
                let pieces = [(); 2].map(|()| rng.random_range(SETUP_PIECES_OF_A_SIDE));
                let position = quiet_setup(self.variant, pieces, *KING_CHANCES.choose(rng)?, rng);
                Some(Game::from_position(self.variant, position))
            }
        }
    }
}

/// A random set-up that tables of `table_pieces` hold. Its sides are seldom far apart in pieces.
pub(super) fn random_ending(variant: Variant, table_pieces: u32, rng: &mut impl Rng) -> Position {
    let fewer = ENDING_PIECES_FEWER[rng.random_range(0..ENDING_PIECES_FEWER.len())];
    let pieces = (table_pieces as usize).saturating_sub(fewer).max(2);
    // Two draws, and the one nearer to half.
    let shares = [(); 2].map(|()| rng.random_range(1..pieces));
    let white_pieces = min_by_key(shares[0], shares[1], |share| (2 * share).abs_diff(pieces));
    let king_chance = KING_CHANCES[rng.random_range(0..KING_CHANCES.len())];
    quiet_setup(variant, [white_pieces, pieces - white_pieces], king_chance, rng)
}
