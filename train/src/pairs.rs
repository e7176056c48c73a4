//! Pairs of games between two players in this process, under the arena's referee. With no child
//! processes, games of a few milliseconds a move are possible.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use damka_arena::{
    Clock, Contestant, Fault, Limit, PairScore, Referee, ScoreRule, Signature, TableRule, Thought,
    Turn,
};
use damka_board::Move;
use damka_endgame::Tables;
use damka_openings::{Opening, Suite};
use damka_player::{Limits, Player, Variant};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::players::{self, best_line};

/// A game is won as soon as both sides' latest scores give one of them two men.
const WIN_RULE: ScoreRule = ScoreRule { men: 2.0, moves: 1, after_plies: 0 };
/// Each move adds this share of `--clock`.
const INCREMENT_SHARE: f64 = 0.01;

// The flags that `duel` and `tune` share. Clap would take a doc comment for the command's own.
#[derive(clap::Args)]
pub(crate) struct Conditions {
    #[arg(long, default_value_t)]
    pub(crate) variant: Variant,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Play on a clock of this many seconds instead, plus a hundredth of it for each move
    #[arg(long)]
    clock: Option<f32>,
    /// Shuffles the openings
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    /// The tables that adjudicate; the players do not use them [default: the usual folder]
    #[arg(long)]
    endgame_dir: Option<PathBuf>,
}

impl Conditions {
    fn limit(&self) -> Result<Limit> {
        let Some(seconds) = self.clock else {
            return Ok(Limit { nodes: Some(self.nodes), ..Limit::default() });
        };
        let remaining = Duration::try_from_secs_f32(seconds).context("--clock")?.as_secs_f64();
        let clock = Clock { remaining, increment: remaining * INCREMENT_SHARE };
        Ok(Limit { clock: Some(clock), ..Limit::default() })
    }
}

/// An endless series of pairs. A pair is one opening, played once with each colour.
pub(crate) struct Pairs {
    openings: Vec<Opening>,
    tables: Arc<Tables>,
    limit: Limit,
}

/// A finished pair.
pub(crate) struct PlayedPair {
    /// The first player's.
    pub(crate) score: PairScore,
    pub(crate) signature: Signature,
}

impl Pairs {
    pub(crate) fn new(conditions: &Conditions) -> Result<Self> {
        let variant = conditions.variant;
        let limit = conditions.limit()?;
        let table_folder = players::table_folder(conditions.endgame_dir.as_deref(), variant)?;
        let mut openings = Suite::Unbalanced.openings(variant);
        openings.shuffle(&mut ChaCha8Rng::seed_from_u64(conditions.seed));
        Ok(Self { openings, tables: table_folder.open(variant), limit })
    }

    /// The number of pairs after which the same two players can only repeat their games. `None`
    /// on the clock, where an opening may go differently the next time.
    pub(crate) fn most_distinct(&self) -> Option<u64> {
        self.limit.clock.is_none().then_some(self.openings.len() as u64)
    }

    /// Plays the pair with this number, and gives the scores of `first`.
    pub(crate) fn play(
        &self,
        number: u64,
        first: &mut Player,
        second: &mut Player,
    ) -> Result<PairScore> {
        Ok(self.play_with_signature(number, first, second)?.score)
    }

    /// Like [`Self::play`], for a caller that must recognise a repeated pair.
    pub(crate) fn play_with_signature(
        &self,
        number: u64,
        first: &mut Player,
        second: &mut Player,
    ) -> Result<PlayedPair> {
        let referee = Referee {
            win: Some(WIN_RULE),
            tables: Some(TableRule::IgnoringMoveLimits(&self.tables)),
            ..Referee::default()
        };
        let opening = &self.openings[number as usize % self.openings.len()];
        let mut first = PlayerContestant::new(first, self.limit);
        let mut second = PlayerContestant::new(second, self.limit);
        let score = referee.play_pair(&opening.game, &mut first, &mut second);
        if let Some(cause) = first.failure.or(second.failure) {
            return Err(cause);
        }
        let signature = Signature::of((opening.game.position(), first.moves, second.moves));
        Ok(PlayedPair { score: score?, signature })
    }
}

/// A player as one side of the referee's games.
struct PlayerContestant<'a> {
    player: &'a mut Player,
    limit: Limit,
    /// The score of its latest search in this game, in men.
    score: Option<f64>,
    /// Its moves in both games, except those that were forced.
    moves: Vec<Move>,
    /// Why it stopped the games. A forfeit instead would bias the result without a word.
    failure: Option<anyhow::Error>,
}

impl<'a> PlayerContestant<'a> {
    fn new(player: &'a mut Player, limit: Limit) -> Self {
        Self { player, limit, score: None, moves: Vec::new(), failure: None }
    }
}

impl Contestant for PlayerContestant<'_> {
    fn limit(&self) -> Limit {
        self.limit
    }

    fn new_game(&mut self) -> Result<(), Fault> {
        self.player.new_game();
        self.score = None;
        Ok(())
    }

    /// A lone legal move is not searched, and the latest score stands for it.
    fn think(&mut self, turn: &Turn) -> Result<Thought, Fault> {
        if let [only] = turn.game.legal_moves()[..] {
            return Ok(Thought { mv: only, score: self.score, depth: None, time: Duration::ZERO });
        }
        let started = Instant::now();
        let line =
            best_line(self.player, turn.game, search_limits(turn.limit)).map_err(|cause| {
                self.failure = Some(cause);
                Fault::Cancelled
            })?;
        self.score = Some(line.score.men());
        self.moves.push(line.pv[0]);
        Ok(Thought { mv: line.pv[0], score: self.score, depth: None, time: started.elapsed() })
    }
}

/// The referee's limit in the player's terms.
fn search_limits(limit: Limit) -> Limits {
    let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let mut limits = Limits::default();
    limits.depth = limit.depth;
    limits.nodes = limit.nodes;
    limits.move_time = limit.move_time.map(duration);
    if let Some(clock) = limit.clock {
        let left = duration(clock.available());
        limits.clock = Some(damka_player::Clock::new(left, duration(clock.increment)));
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::changes::options_with;

    #[test]
    fn a_clock_replaces_the_nodes_and_gains_a_hundredth_before_each_move() {
        let conditions = Conditions {
            variant: Variant::Russian,
            nodes: 1000,
            clock: Some(200.0),
            seed: 1,
            endgame_dir: None,
        };
        let limits = search_limits(conditions.limit().unwrap());
        let clock = damka_player::Clock::new(Duration::from_secs(202), Duration::from_secs(2));
        assert_eq!(limits.clock, Some(clock));
        assert_eq!(limits.nodes, None);
    }

    #[test]
    fn at_fixed_nodes_the_pairs_repeat_once_the_openings_run_out() {
        let no_tables = tempfile::tempdir().unwrap();
        let mut pairs = Pairs {
            openings: Suite::Unbalanced.openings(Variant::Russian)[..2].to_vec(),
            tables: Arc::new(Tables::open(no_tables.path(), Variant::Russian)),
            limit: Limit { nodes: Some(100), ..Limit::default() },
        };
        let player = || Player::new(options_with(Variant::Russian, "").unwrap()).unwrap();
        let mut first = player();
        let mut second = player();
        let signatures = [0, 1, 2].map(|number| {
            pairs.play_with_signature(number, &mut first, &mut second).unwrap().signature
        });
        assert_ne!(signatures[0], signatures[1]);
        assert_eq!(signatures[0], signatures[2]);
        assert_eq!(pairs.most_distinct(), Some(2));

        pairs.limit.clock = Some(Clock { remaining: 1.0, increment: 0.0 });
        assert_eq!(pairs.most_distinct(), None);
    }
}
