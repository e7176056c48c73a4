//! All that is said of one move.

use damka_board::{Color, Move, Position, Variant};
use damka_player::Advice;

use super::hindsight::{Hindsight, WIN};
use super::mark::Mark;
use crate::error::Error;
use crate::searchers::{Searchers, game_after};
use crate::tactics::{is_combination, up_to_its_point};
use crate::words::Standing;

/// One move of the main line.
pub(super) struct Judgement {
    pub(super) variant: Variant,
    /// The move's place in the main line, from 0.
    pub(super) ply: usize,
    /// The position before it.
    pub(super) position: Position,
    pub(super) played: Move,
    /// The mover's expected results, where a win is 1 and a draw a half.
    pub(super) before: f64,
    pub(super) after: f64,
    pub(super) loss: f64,
    pub(super) mark: Option<Mark>,
    /// What should have been played, if the move is a bad one.
    pub(super) better: Vec<Move>,
    /// The move and best play after it, if it is a mistake or a blunder.
    pub(super) refutation: Vec<Move>,
    /// The best of the other moves and its expected result, if the move is the only one.
    pub(super) second_best: Option<(Vec<Move>, f64)>,
    /// Best play from `position` is a combination.
    pub(super) has_combination: bool,
    pub(super) allows_combination: bool,
    /// What the tables say after the move, where that is news: the game has just entered them, or
    /// the move has a mark.
    pub(super) tables: Option<Advice>,
}

impl Judgement {
    /// `ply` counts from the start of the hindsight's game, which is the main line's `first_ply`.
    pub(super) fn new(
        searchers: &Searchers,
        hindsight: &Hindsight,
        ply: usize,
        first_ply: usize,
        mark: Option<Mark>,
    ) -> Result<Self, Error> {
        let game = hindsight.game;
        let (position, played) = (game.positions()[ply], game.moves()[ply]);
        let (before, after) = (hindsight.before(ply), hindsight.after(ply));
        let shown = |line: &[Move], expected: f64| {
            let standing = Standing::of(expected, position.turn());
            up_to_its_point(searchers, &game_after(game, ply), line, standing)
        };
        let is_bad = mark.is_some_and(Mark::is_bad);
        let is_serious = mark.is_some_and(Mark::is_serious);
        let best = hindsight.best_line(ply);
        let answer = hindsight.best_line(ply + 1);
        let second_best = match &hindsight.findings[ply].other {
            Some(line) if mark == Some(Mark::OnlyMove) => {
                let expected = line.chances.expected();
                Some((shown(&line.pv, expected)?, expected))
            }
            _ => None,
        };
        let is_news = hindsight.findings[ply].tables.is_none() || mark.is_some();
        Ok(Self {
            variant: game.variant(),
            ply: first_ply + ply,
            position,
            played,
            before,
            after,
            loss: hindsight.loss(ply),
            mark,
            better: if is_bad { shown(&best, before)? } else { Vec::new() },
            refutation: if is_serious {
                shown(&[&[played], &answer[..]].concat(), after)?
            } else {
                Vec::new()
            },
            second_best,
            has_combination: is_combination(&position, &best, before),
            allows_combination: is_serious
                && is_combination(&position.after(played), &answer, WIN - after),
            tables: hindsight.findings[ply + 1].tables.clone().filter(|_| is_news),
        })
    }

    pub(super) fn mover(&self) -> Color {
        self.position.turn()
    }

    pub(super) fn misses_combination(&self) -> bool {
        self.has_combination && self.mark.is_some_and(Mark::is_serious)
    }

    pub(super) fn standing_before(&self) -> Standing {
        Standing::of(self.before, self.mover())
    }

    pub(super) fn standing_after(&self) -> Standing {
        Standing::of(self.after, self.mover())
    }

    /// White's expected result, where the mover's is `expected`.
    pub(super) fn for_white(&self, expected: f64) -> f64 {
        if self.mover() == Color::White { expected } else { WIN - expected }
    }
}
