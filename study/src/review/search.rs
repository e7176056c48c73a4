//! Searches a game on all threads of the current rayon pool.
//!
//! Every position gets one search. Where a move then seems to deserve a mark, the positions that
//! the mark rests on are searched again, deeper each time. That may clear the move and put the
//! blame on an earlier one, so it goes on in rounds until every mark has had the deepest search.

use std::collections::BTreeSet;

use damka_board::Game;
use damka_pdn::{Cursor, Record};
use damka_words::Result;
use rayon::prelude::*;

use super::judgement::Judgement;
use super::mark::Mark;
use super::reviewed_game::Review;
use super::values::{Searches, Values, game_after};
use crate::analyst::Analyst;
use crate::tactics::is_sacrifice;

struct Stage {
    /// As a multiple of the user's limits.
    effort: u32,
    /// A move that seems to lose less than this is not worth the search.
    least_loss: f64,
}

const STAGES: [Stage; 3] = [
    Stage { effort: 1, least_loss: 0.0 },
    Stage { effort: 4, least_loss: 0.05 },
    Stage { effort: 16, least_loss: Mark::LEAST_LOSS },
];
/// An only move is hard to find if a search needs this depth for it.
const HARD_DEPTH: u32 = 5;

type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

impl Analyst {
    /// Judges each move of the main line. It calls `progress` with the effort of the searches that
    /// it adds to its plan, and of those that it has made.
    pub fn review(&self, record: Record, progress: Progress) -> Result<Review> {
        self.switch_to(record.variant)?;
        let cursors = Vec::from_iter(record.main_line().filter_map(|(at, mv)| mv.and(Some(at))));
        let mut judgements = Vec::new();
        for game in record.games() {
            judgements.extend(self.judge(&game, &cursors[judgements.len()..], progress)?);
        }
        Ok(Review { record, judgements, fault: None })
    }

    /// `game` is a part of a record with no set-up in it. `cursors` start with those of its moves.
    fn judge(&self, game: &Game, cursors: &[Cursor], progress: Progress) -> Result<Vec<Judgement>> {
        let plies = game.moves().len();
        let mut searches: Vec<Searches> = (0..=plies).map(|_| Searches::default()).collect();
        let mut due: BTreeSet<usize> = (0..=plies).collect();
        while !due.is_empty() {
            self.search_again(game, &mut searches, &due, progress)?;
            let values = Values::new(game, &searches);
            self.rate_only_moves(&values)?;
            due = (0..plies).flat_map(|ply| unconfirmed(&values, ply)).collect();
        }

        let values = Values::new(game, &searches);
        let judge_move = |ply| Judgement::new(self, &values, ply, cursors[ply]);
        (0..plies).into_par_iter().map(judge_move).collect()
    }

    /// Gives each position in `due` its next search.
    fn search_again(
        &self,
        game: &Game,
        searches: &mut [Searches],
        due: &BTreeSet<usize>,
        progress: Progress,
    ) -> Result<()> {
        let effort = |found: &Searches| STAGES[found.stages_done].effort;
        progress(due.iter().map(|&ply| u64::from(effort(&searches[ply]))).sum(), 0);
        let due = searches.iter_mut().enumerate().filter(|(ply, _)| due.contains(ply));
        due.par_bridge().try_for_each(|(ply, found)| {
            let limits = self.limits(effort(found));
            let so_far = game_after(game, ply);
            let of_others = match game.moves().get(ply) {
                Some(&played) => self.search_without(&so_far, played, limits)?,
                None => Some(self.search(&so_far, limits)?),
            };
            (found.other, found.tables) = match of_others {
                Some(analysis) => (analysis.lines.into_iter().next(), analysis.tables),
                // Only the tables have anything to say of a forced move.
                None => (None, self.search(&so_far, limits.with_depth(1))?.tables),
            };
            progress(0, effort(found).into());
            found.stages_done += 1;
            Ok(())
        })
    }

    fn rate_only_moves(&self, values: &Values) -> Result<()> {
        let game = values.game;
        for (ply, &played) in game.moves().iter().enumerate() {
            let is_hard = &values.searches[ply].is_hard;
            if values.is_only_move(ply) && is_hard.get().is_none() {
                let depth = self.depth_to_find(&game_after(game, ply), played)?;
                // A search sees a sacrifice sooner than a person does.
                let is_unusual = is_sacrifice(&game.positions()[ply], &values.best_line(ply));
                is_hard
                    .get_or_init(|| depth >= if is_unusual { HARD_DEPTH / 2 } else { HARD_DEPTH });
            }
        }
        Ok(())
    }
}

/// The positions that need a deeper search before the move at `ply` can be judged.
fn unconfirmed(values: &Values, ply: usize) -> Vec<usize> {
    let stages_done = |ply: usize| values.searches[ply].stages_done;
    let mut plies = values.deciding_plies(ply).to_vec();
    let fewest = plies.iter().copied().map(stages_done).min().unwrap_or(0);
    let is_in_doubt = STAGES
        .get(fewest)
        .is_some_and(|stage| values.loss(ply) >= stage.least_loss || values.is_hard_only_move(ply));
    plies.retain(|&ply| is_in_doubt && stages_done(ply) == fewest);
    plies
}
