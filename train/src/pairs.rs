//! Pairs of games between two players in this process, under the arena's referee. With no child
//! processes, games of a few milliseconds a move are possible.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use damka_api::value;
use damka_arena::{Adjudication, PlayedGame, Referee, ScoreRule, Thought, Turn, hash};
use damka_board::Color;
use damka_endgame::Tables;
use damka_openings::{Opening, Suite};
use damka_player::{Clock, Limits, Player, Variant};
use damka_words::Result;
use rand::seq::SliceRandom;

use crate::players::{self, best_line};
use crate::random;

/// A game is won as soon as both sides' latest scores give one of them two men.
const WIN_RULE: ScoreRule = ScoreRule { men: 2.0, moves: 1, after_plies: 0 };

// The flags that `duel` and `tune` share. Clap would take a doc comment for the command's own.
#[derive(clap::Args)]
pub(crate) struct Conditions {
    #[arg(long, default_value_t)]
    pub(crate) variant: Variant,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Play on a clock of this many seconds instead, plus a hundredth of it for each move
    #[arg(long, value_parser = value::seconds)]
    clock: Option<Duration>,
    /// Shuffles the openings
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    /// The tables that adjudicate; the players do not use them [default: the usual folder]
    #[arg(long)]
    endgame_dir: Option<PathBuf>,
}

impl Conditions {
    fn limits(&self) -> Limits {
        match self.clock {
            Some(time) => Limits::clock(Clock::new(time + time / 100, time / 100)),
            None => Limits::nodes(self.nodes),
        }
    }
}

/// An endless series of pairs. A pair is one opening, played once with each colour.
pub(crate) struct Pairs {
    openings: Vec<Opening>,
    tables: Arc<Tables>,
    limits: Limits,
}

impl Pairs {
    pub(crate) fn new(conditions: &Conditions) -> Result<Self> {
        let variant = conditions.variant;
        let table_folder = players::table_folder(conditions.endgame_dir.as_deref(), variant)?;
        let mut openings = Suite::Unbalanced.openings(variant);
        openings.shuffle(&mut random::stream(conditions.seed, 0));
        Ok(Self { openings, tables: table_folder.open(variant), limits: conditions.limits() })
    }

    /// The number of pairs after which the same two players can only repeat their games. `None`
    /// on the clock, where an opening may go differently the next time.
    pub(crate) fn most_distinct(&self) -> Option<u64> {
        self.limits.clock.is_none().then_some(self.openings.len() as u64)
    }

    pub(crate) fn play(
        &self,
        number: u64,
        first: &mut Player,
        second: &mut Player,
    ) -> Result<Pair> {
        let opening = &self.openings[number as usize % self.openings.len()];
        let as_white = self.play_game(opening, [first, second])?;
        let as_black = self.play_game(opening, [second, first])?;
        Ok(Pair {
            half_points: [
                as_white.ending.half_points(Color::White),
                as_black.ending.half_points(Color::Black),
            ],
            signature: hash([as_white.positions(), as_black.positions()]),
        })
    }

    fn play_game(&self, opening: &Opening, mut sides: [&mut Player; 2]) -> Result<PlayedGame> {
        let referee = Referee {
            adjudication: Adjudication { win: Some(WIN_RULE), ..Adjudication::default() },
            tables: Some(&self.tables),
            ignores_move_limits: true,
            ..Referee::default()
        };
        sides.iter_mut().for_each(|player| player.new_game());
        referee.play(opening.game.clone(), [self.limits; 2], |turn| {
            Ok(think(sides[turn.game.position().turn() as usize], turn)?)
        })
    }
}

pub(crate) struct Pair {
    /// The first player's, in each game.
    pub(crate) half_points: [u8; 2],
    /// A repeat of the pair has the same.
    pub(crate) signature: u64,
}

/// A lone legal move is not searched, and the player's previous score stands for it.
fn think(player: &mut Player, turn: &Turn) -> Result<Thought> {
    if let [mv] = turn.game.legal_moves()[..] {
        let score = turn.thoughts.iter().nth_back(1).and_then(|previous| previous.score);
        return Ok(Thought { mv, score, depth: None, time: Duration::ZERO });
    }
    let started = Instant::now();
    let line = best_line(player, turn.game, turn.limits)?;
    Ok(Thought {
        mv: line.pv[0],
        score: Some(line.score.men()),
        depth: None,
        time: started.elapsed(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_replaces_the_nodes_and_gains_a_hundredth_before_each_move() {
        let conditions = Conditions {
            variant: Variant::Russian,
            nodes: 1000,
            clock: Some(Duration::from_secs(200)),
            seed: 1,
            endgame_dir: None,
        };
        let limits = conditions.limits();
        let clock = Clock::new(Duration::from_secs(202), Duration::from_secs(2));
        assert_eq!(limits.clock, Some(clock));
        assert_eq!(limits.nodes, None);
    }

    #[test]
    fn at_fixed_nodes_the_pairs_repeat_once_the_openings_run_out() {
        let no_tables = tempfile::tempdir().unwrap();
        let mut pairs = Pairs {
            openings: Suite::Unbalanced.openings(Variant::Russian)[..2].to_vec(),
            tables: Arc::new(Tables::open(no_tables.path(), Variant::Russian)),
            limits: Limits::nodes(100),
        };
        let player = || Player::new(players::options(Variant::Russian)).unwrap();
        let mut first = player();
        let mut second = player();
        let signatures =
            [0, 1, 2].map(|number| pairs.play(number, &mut first, &mut second).unwrap().signature);
        assert_ne!(signatures[0], signatures[1]);
        assert_eq!(signatures[0], signatures[2]);
        assert_eq!(pairs.most_distinct(), Some(2));

        pairs.limits.clock = Some(Clock::new(Duration::from_secs(1), Duration::ZERO));
        assert_eq!(pairs.most_distinct(), None);
    }
}
