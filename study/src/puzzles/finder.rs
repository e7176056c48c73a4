//! Looks for puzzles in games, on all threads of the current rayon pool.
//!
//! A puzzle is set without the moves that led to it, so its searches know nothing of them either.

use std::collections::HashSet;

use damka_board::{Game, Move, Position, Status, Variant};
use damka_pdn::{Cursor, Record};
use damka_player::Line;
use damka_words::Result;
use rayon::prelude::*;

use super::puzzle::{Goal, Puzzle};
use crate::analyst::Analyst;
use crate::assessment::Assessment;
use crate::games::Name;
use crate::tactics::{is_sacrifice, line_to_show};

/// Each move of a solution is confirmed with this many times the effort of the first look.
const CONFIRMING_EFFORT: u32 = 32;
/// How much less clear a position may seem at first.
const FIRST_SLACK: f64 = 0.1;
/// An only move that a shallower search finds is obvious, unless it is a sacrifice or was missed.
const LEAST_DEPTH: u32 = 3;
/// The least expected result of the best move, and the most of any other. The gap is wide, so that
/// a deeper search does not change the answer.
const GOALS: [(Goal, f64, f64); 2] = [(Goal::Win, 0.96, 0.6), (Goal::Save, 0.43, 0.04)];
const KEPT_TAGS: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "GameType"];

pub struct PuzzleFinder<'a> {
    analyst: &'a Analyst,
    player: Option<&'a Name>,
    /// The positions of the puzzles so far, and those that their lines pass through, which as
    /// diagrams would give the answers away.
    used: HashSet<(Variant, Position)>,
}

impl<'a> PuzzleFinder<'a> {
    /// With `player`, only that player's chances count.
    pub fn new(analyst: &'a Analyst, player: Option<&'a Name>) -> Self {
        Self { analyst, player, used: HashSet::new() }
    }

    /// The puzzles of one game's main line that no earlier game has given.
    pub fn find(&mut self, record: &Record) -> Result<Vec<Puzzle>> {
        let variant = record.variant;
        self.analyst.switch_to(variant)?;
        // The last position counts too, since a player may resign right after a blunder.
        let (cursors, moves): (Vec<Cursor>, Vec<Option<Move>>) = record.main_line().unzip();
        let try_position = |(index, at): (usize, Cursor)| {
            let is_wanted = !self.used.contains(&(variant, at.position))
                && self.player.is_none_or(|name| name.plays(record, at.position.turn()));
            if !is_wanted {
                return Ok(None);
            }
            let played: Vec<Move> = moves[index..].iter().map_while(|&mv| mv).collect();
            self.puzzle(record, at, played)
        };
        let found = cursors.into_par_iter().enumerate().with_max_len(1).map(try_position);
        let found: Vec<Option<Puzzle>> = found.collect::<Result<_>>()?;

        let mut puzzles: Vec<Puzzle> = found.into_iter().flatten().collect();
        // A chance that both players overlook is there again a move later.
        let mut keys = HashSet::new();
        puzzles.retain(|puzzle| {
            let is_new =
                !self.used.contains(&(variant, puzzle.bare.start)) && keys.insert(puzzle.line[0]);
            self.used.extend(puzzle.positions().map(|position| (variant, position)));
            is_new
        });
        Ok(puzzles)
    }

    /// `played` is how the game went on from `at`.
    fn puzzle(&self, record: &Record, at: Cursor, played: Vec<Move>) -> Result<Option<Puzzle>> {
        let game = &Game::from_position(at.variant, at.position);
        let Some((_, glance)) = self.only_move(game, 1, FIRST_SLACK)? else { return Ok(None) };
        let key = glance.pv[0];
        let depth = self.analyst.depth_to_find(game, key)?;
        let was_missed = played.first().is_some_and(|&mv| mv != key);
        if depth < LEAST_DEPTH && !was_missed && !is_sacrifice(&at.position, &glance.pv) {
            return Ok(None);
        }
        let Some((goal, line)) = self.confirm(game, key)? else { return Ok(None) };

        let assessment = Assessment::of(line.chances.expected(), at.position.turn());
        let line = line_to_show(self.analyst, game, &line.pv, assessment)?;
        let (plies, choices) = self.unique_part(game, &line, goal)?;
        let difficulty = depth + 2 * choices;
        let kept = |name: &str| Some((name.to_owned(), record.tag(name)?.to_owned()));
        let mut bare = Record::new(game);
        bare.tags = KEPT_TAGS.into_iter().filter_map(kept).collect();
        Ok(Some(Puzzle { bare, ply: at.ply, played, goal, line, plies, assessment, difficulty }))
    }

    /// How many plies of `line` there are up to the last of the solver's moves that are each the
    /// only one, and at how many of those the solver has a choice. The first is known to be one.
    fn unique_part(&self, game: &Game, line: &[Move], goal: Goal) -> Result<(usize, u32)> {
        let mut game = game.clone();
        game.push(line[0]);
        let (mut plies, mut choices) = (1, 1);
        while let Some(&[reply, next]) = line.get(plies..plies + 2) {
            game.push(reply);
            if game.status() != Status::Playing {
                break;
            }
            if game.legal_moves().len() > 1 {
                if self.confirm(&game, next)?.is_none_or(|(met, _)| met != goal) {
                    break;
                }
                choices += 1;
            }
            game.push(next);
            plies += 2;
        }
        Ok((plies, choices))
    }

    fn confirm(&self, game: &Game, key: Move) -> Result<Option<(Goal, Line)>> {
        let only = self.only_move(game, CONFIRMING_EFFORT, 0.0)?;
        Ok(only.filter(|(_, line)| line.pv[0] == key))
    }

    /// The goal that just one move meets, and that move's line.
    fn only_move(&self, game: &Game, effort: u32, slack: f64) -> Result<Option<(Goal, Line)>> {
        if game.legal_moves().len() < 2 {
            return Ok(None);
        }
        let limits = self.analyst.limits(effort);
        let best = self.analyst.search(game, limits)?;
        // A win that a move limit may spoil is no answer, and neither is such a loss a failure.
        let is_unsettled = best.tables.is_some_and(|advice| !advice.proven || advice.spoiled);
        let Some(line) = best.lines.into_iter().next().filter(|_| !is_unsettled) else {
            return Ok(None);
        };
        let others = self.analyst.search_without(game, line.pv[0], limits)?;
        let Some(second) = others.iter().find_map(|it| it.lines.first()) else { return Ok(None) };
        let met = GOALS.into_iter().find(|(_, least, most)| {
            line.chances.expected() >= least - slack && second.chances.expected() <= most + slack
        });
        Ok(met.map(|(goal, ..)| (goal, line)))
    }
}
