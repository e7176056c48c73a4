//! Searches a game on all threads of the current rayon pool.
//!
//! Every position gets one search. Where a move then seems to deserve a mark, the positions that
//! the mark rests on are searched again, deeper each time. That may clear the move and put the
//! blame on an earlier one, so it goes on in rounds until every mark has had the deepest search.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use damka_board::Game;
use damka_pdn::Record;
use damka_player::{Limits, Options, Signals, TableFolder};
use rayon::prelude::*;

use super::hindsight::{Finding, Hindsight};
use super::judgement::Judgement;
use super::mark::{LEAST_GAIN_OF_ONLY_MOVE, Mark};
use super::reviewed_game::Review;
use crate::error::Error;
use crate::searchers::{Searchers, deepened, game_after};
use crate::tactics::is_sacrifice;

/// One of the searches of a position.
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

// SHIM: use `Options`
pub trait IntoOptions {
    fn into_options(self) -> Options;
}

impl IntoOptions for Options {
    fn into_options(self) -> Options {
        self
    }
}

impl IntoOptions for Option<TableFolder> {
    fn into_options(self) -> Options {
        Options::default().with_tables(self)
    }
}

pub struct Analyst {
    searchers: Searchers,
    limits: Limits,
}

impl Analyst {
    /// The usual limit for the first search of each position.
    pub const USUAL_NODES: u64 = 200_000;

    /// `limits` are for the first search of each position, and `options` give the network and the
    /// tables. A stop through `signals` ends a review with [`Error::Interrupted`].
    pub fn new(
        limits: Limits,
        options: impl IntoOptions,
        signals: Arc<Signals>,
    ) -> Result<Self, Error> {
        Ok(Self { searchers: Searchers::new(options.into_options(), signals)?, limits })
    }

    /// Calls `progress` with the effort of the searches that it adds to its plan, and of those that
    /// it has made.
    pub fn review(
        &self,
        record: Record,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<Review, Error> {
        self.searchers.switch_to(record.variant)?;
        let mut judgements = Vec::new();
        for game in record.games() {
            judgements.extend(self.judge(&game, judgements.len(), progress)?);
        }
        Ok(Review::new(record, judgements))
    }

    /// The endgame tables that the last review could not use.
    pub fn take_warnings(&self) -> Vec<damka_words::Phrase> {
        self.searchers.take_warnings()
    }

    /// `game` is a part of a record with no set-up in it, and starts at the record's `first_ply`.
    fn judge(
        &self,
        game: &Game,
        first_ply: usize,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<Vec<Judgement>, Error> {
        let plies = game.moves().len();
        let mut findings: Vec<Finding> = (0..=plies).map(|_| Finding::default()).collect();
        let mut is_hard = HashMap::new();
        let mut due: BTreeSet<usize> = (0..=plies).collect();
        while !due.is_empty() {
            self.search_again(game, &mut findings, &due, progress)?;
            let hindsight = Hindsight::new(game, &findings);
            self.rate_only_moves(&hindsight, &mut is_hard)?;
            due = (0..plies).flat_map(|ply| unconfirmed(&hindsight, ply, &is_hard)).collect();
        }

        let hindsight = Hindsight::new(game, &findings);
        let judge_move = |ply: usize| {
            let mark = Mark::for_loss(hindsight.loss(ply))
                .filter(|_| !hindsight.changes_nothing(ply))
                .filter(|mark| mark.is_serious() || !hindsight.is_playable_opening(ply))
                .or(is_hard_only_move(&hindsight, ply, &is_hard).then_some(Mark::OnlyMove));
            Judgement::new(&self.searchers, &hindsight, ply, first_ply, mark)
        };
        (0..plies).into_par_iter().map(judge_move).collect()
    }

    /// Gives each position in `due` its next search.
    fn search_again(
        &self,
        game: &Game,
        findings: &mut [Finding],
        due: &BTreeSet<usize>,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<(), Error> {
        let effort = |finding: &Finding| STAGES[finding.searches].effort;
        progress(due.iter().map(|&ply| u64::from(effort(&findings[ply]))).sum(), 0);
        let due = findings.iter_mut().enumerate().filter(|(ply, _)| due.contains(ply));
        due.par_bridge().try_for_each(|(ply, finding)| {
            let limits = deepened(self.limits, effort(finding));
            let so_far = game_after(game, ply);
            let of_others = match game.moves().get(ply) {
                Some(&played) => self.searchers.search_without(&so_far, played, limits)?,
                None => Some(self.searchers.search(&so_far, limits)?),
            };
            (finding.other, finding.tables) = match of_others {
                Some(analysis) => (analysis.lines.into_iter().next(), analysis.tables),
                // Only the tables have anything to say of a forced move.
                None => (None, self.searchers.search(&so_far, limits.with_depth(1))?.tables),
            };
            progress(0, effort(finding).into());
            finding.searches += 1;
            Ok(())
        })
    }

    /// Notes, for each move that now seems to be the only one, whether it is hard to find.
    fn rate_only_moves(
        &self,
        hindsight: &Hindsight,
        is_hard: &mut HashMap<usize, bool>,
    ) -> Result<(), Error> {
        let game = hindsight.game;
        for (ply, &played) in game.moves().iter().enumerate() {
            if hindsight.gain(ply) >= LEAST_GAIN_OF_ONLY_MOVE && !is_hard.contains_key(&ply) {
                let depth = self.searchers.depth_to_find(&game_after(game, ply), played)?;
                // A search sees a sacrifice sooner than a person does.
                let is_unusual = is_sacrifice(&game.positions()[ply], &hindsight.best_line(ply));
                is_hard.insert(ply, depth >= if is_unusual { HARD_DEPTH / 2 } else { HARD_DEPTH });
            }
        }
        Ok(())
    }
}

fn is_hard_only_move(hindsight: &Hindsight, ply: usize, is_hard: &HashMap<usize, bool>) -> bool {
    hindsight.gain(ply) >= LEAST_GAIN_OF_ONLY_MOVE && is_hard.get(&ply) == Some(&true)
}

/// The positions that need a deeper search before the move at `ply` can be judged.
fn unconfirmed(hindsight: &Hindsight, ply: usize, is_hard: &HashMap<usize, bool>) -> Vec<usize> {
    let searches = |ply: usize| hindsight.findings[ply].searches;
    let mut witnesses = hindsight.witnesses(ply).to_vec();
    let fewest = witnesses.iter().copied().map(searches).min().unwrap_or(0);
    let is_in_doubt = STAGES.get(fewest).is_some_and(|stage| {
        hindsight.loss(ply) >= stage.least_loss || is_hard_only_move(hindsight, ply, is_hard)
    });
    witnesses.retain(|&witness| is_in_doubt && searches(witness) == fewest);
    witnesses
}
