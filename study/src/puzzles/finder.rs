//! Looks for puzzles in games, on all threads of the current rayon pool.
//!
//! A puzzle is set without the moves that led to it, so its searches know nothing of them either.

use std::collections::HashSet;
use std::sync::Arc;

use damka_board::{Game, Move, Position, Status, Variant};
use damka_pdn::Record;
use damka_player::{Limits, Line, Signals, TableFolder};
use rayon::prelude::*;

use super::goal::Goal;
use super::puzzle::{Puzzle, Solution, Source};
use crate::error::Error;
use crate::games::Name;
use crate::searchers::{Searchers, deepened};
use crate::tactics::{is_sacrifice, up_to_its_point};
use crate::words::Standing;

/// Each move of a solution is confirmed with this many times the effort of the first look.
const CONFIRMING_EFFORT: u32 = 32;
/// How much less clear a position may seem at first.
const FIRST_SLACK: f64 = 0.1;
/// An only move that a shallower search finds is obvious, unless it is a sacrifice or was missed.
const LEAST_DEPTH: u32 = 3;

pub struct PuzzleFinder {
    searchers: Searchers,
    limits: Limits,
    player: Option<Name>,
    /// The positions of the puzzles so far, and those that their lines pass through, which as
    /// diagrams would give the answers away.
    used: HashSet<(Variant, Position)>,
}

/// The one move that meets a goal, and the play after it.
struct OnlyMove {
    goal: Goal,
    line: Line,
}

impl PuzzleFinder {
    /// `limits` are for the first look at each position. With `player`, only that player's chances
    /// count. A stop through `signals` ends a search with [`Error::Interrupted`].
    pub fn new(
        limits: Limits,
        player: Option<Name>,
        tables: TableFolder,
        signals: Arc<Signals>,
    ) -> Result<Self, Error> {
        Ok(Self {
            searchers: Searchers::new(
                damka_player::Options::default().with_tables(tables),
                signals,
            )?,
            limits,
            player,
            used: HashSet::new(),
        })
    }

    /// The endgame tables that could not be used.
    pub fn take_warnings(&self) -> Vec<damka_words::Phrase> {
        self.searchers.take_warnings()
    }

    /// The puzzles of one game's main line that no earlier game has given.
    pub fn find(&mut self, record: &Record) -> Result<Vec<Puzzle>, Error> {
        let variant = record.variant;
        self.searchers.switch_to(variant)?;
        let games = record.games();
        // The last position counts too, since a player may resign right after a blunder.
        let mut turns = Vec::new();
        let mut first_ply = 0;
        for game in &games {
            for (ply, &position) in game.positions().iter().enumerate() {
                turns.push((first_ply + ply, position, &game.moves()[ply..]));
            }
            first_ply += game.moves().len();
        }
        let is_wanted = |position: &Position| {
            !self.used.contains(&(variant, *position))
                && self.player.as_ref().is_none_or(|name| name.plays(record, position.turn()))
        };
        turns.retain(|(_, position, _)| is_wanted(position));
        let try_turn = |(ply, position, played)| {
            let solution = self.solve(&Game::from_position(variant, position), played)?;
            let source = || Source::new(record, ply, played);
            Ok(solution.map(|solution| Puzzle { variant, position, solution, source: source() }))
        };
        let found: Vec<Option<Puzzle>> =
            turns.into_par_iter().with_max_len(1).map(try_turn).collect::<Result<_, Error>>()?;

        let mut puzzles: Vec<Puzzle> = found.into_iter().flatten().collect();
        // A chance that both players overlook is there again a move later.
        let mut keys = HashSet::new();
        puzzles.retain(|puzzle| {
            let is_new = !self.used.contains(&(variant, puzzle.position))
                && keys.insert(puzzle.solution.moves[0]);
            self.used.extend(puzzle.positions().into_iter().map(|position| (variant, position)));
            is_new
        });
        Ok(puzzles)
    }

    /// The solution, if the game's position makes a puzzle. `played` is how the game went on.
    fn solve(&self, game: &Game, played: &[Move]) -> Result<Option<Solution>, Error> {
        let Some(glance) = self.only_move(game, self.limits, FIRST_SLACK)? else { return Ok(None) };
        let key = glance.line.pv[0];
        let depth = self.searchers.depth_to_find(game, key)?;
        let was_missed = played.first().is_some_and(|&mv| mv != key);
        if depth < LEAST_DEPTH && !was_missed && !is_sacrifice(game.position(), &glance.line.pv) {
            return Ok(None);
        }
        let Some(OnlyMove { goal, line }) = self.confirmed(game)?.filter(|it| it.line.pv[0] == key)
        else {
            return Ok(None);
        };

        let standing = Standing::of(line.chances.expected(), game.position().turn());
        let mut moves = up_to_its_point(&self.searchers, game, &line.pv, standing)?;
        let (unique_plies, choices) = self.unique_part(game, &moves, goal)?;
        let continuation = moves.split_off(unique_plies);
        Ok(Some(Solution { goal, moves, continuation, standing, difficulty: depth + 2 * choices }))
    }

    /// How many plies of `line` there are up to the last of the solver's moves that are each the
    /// only one, and at how many of those the solver has a choice. The first is known to be one.
    fn unique_part(&self, game: &Game, line: &[Move], goal: Goal) -> Result<(usize, u32), Error> {
        let mut game = game.clone();
        game.push(line[0]);
        let (mut plies, mut choices) = (1, 1);
        while let Some(&[reply, next]) = line.get(plies..plies + 2) {
            game.push(reply);
            if game.status() != Status::Playing {
                break;
            }
            if game.legal_moves().len() > 1 {
                let only = self.confirmed(&game)?;
                if !only.is_some_and(|only| only.goal == goal && only.line.pv[0] == next) {
                    break;
                }
                choices += 1;
            }
            game.push(next);
            plies += 2;
        }
        Ok((plies, choices))
    }

    fn confirmed(&self, game: &Game) -> Result<Option<OnlyMove>, Error> {
        self.only_move(game, deepened(self.limits, CONFIRMING_EFFORT), 0.0)
    }

    fn only_move(
        &self,
        game: &Game,
        limits: Limits,
        slack: f64,
    ) -> Result<Option<OnlyMove>, Error> {
        if game.legal_moves().len() < 2 {
            return Ok(None);
        }
        let best = self.searchers.search(game, limits)?;
        // A win that a move limit may spoil is no answer, and neither is such a loss a failure.
        let is_unsettled = best.tables.is_some_and(|advice| !advice.proven || advice.spoiled);
        let Some(line) = best.lines.into_iter().next().filter(|_| !is_unsettled) else {
            return Ok(None);
        };
        let others = self.searchers.search_without(game, line.pv[0], limits)?;
        let second = others.and_then(|others| Some(others.lines.first()?.chances.expected()));
        let goal = second.and_then(|it| Goal::of_only_move(line.chances.expected(), it, slack));
        Ok(goal.map(|goal| OnlyMove { goal, line }))
    }
}
