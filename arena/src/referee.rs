//! Plays a game: the rules, the clocks and adjudication.

use std::time::Duration;

use damka_board::{Color, Game, Position, Status};
use damka_client::Thought;
use damka_endgame::{LimitCache, Outcome, Tables};
use damka_engine::Limits;
use damka_words::{Error, Result, error};

use crate::adjudication::{Adjudication, is_spoiled};
use crate::ending::{Ending, Forfeit, Reason};

/// This share of a move's time may be overstepped on every move.
const TOLERATED_SHARE: f64 = 0.1;
/// So may this share of the margin, for the delays of a busy machine. One move uses up at most as
/// much again, so a few stalls do not lose a game.
const SHARE_OF_MARGIN: f64 = 0.25;

type Rule<'a> = &'a dyn Fn(&Game, &[Thought]) -> Option<Ending>;

/// Plays games. By default only the rules of draughts end them.
#[derive(Clone, Copy, Default)]
pub struct Referee<'a> {
    pub adjudication: Adjudication,
    /// They end a game once they hold its position, and a search has settled whether the move
    /// limits leave time for the win.
    pub tables: Option<&'a Tables>,
    /// Every table win counts, which saves that search.
    pub ignores_move_limits: bool,
    /// The seconds by which a move may overstep its time, and the moves of a game together. With
    /// `None`, nobody loses on time.
    pub time_margin: Option<f64>,
    /// It comes before all other rules.
    pub own_rule: Option<Rule<'a>>,
}

/// The referee's request for a move. The game is not over.
pub struct Turn<'a> {
    /// With its opening.
    pub game: &'a Game,
    /// The moves since the opening.
    pub thoughts: &'a [Thought],
    /// The mover's, with the clock as it stands now.
    pub limits: Limits,
    /// A move that takes longer than this loses on time, so there is no use in waiting for it.
    pub forfeit_after: Option<Duration>,
}

pub enum Fault {
    /// It loses the game.
    Forfeit(Forfeit, Error),
    /// The game has no result.
    Abort(Error),
}

impl Fault {
    pub(crate) fn ending(self, side: Color) -> Result<Ending> {
        match self {
            Self::Forfeit(kind, cause) => Ok(Ending::win(!side, Reason::Forfeit(kind, cause))),
            Self::Abort(cause) => Err(cause),
        }
    }
}

impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        Self::Abort(cause)
    }
}

pub struct PlayedGame {
    /// With its opening.
    pub game: Game,
    pub thoughts: Vec<Thought>,
    pub ending: Ending,
}

impl PlayedGame {
    /// From the end of the opening on.
    pub fn positions(&self) -> &[Position] {
        &self.game.positions()[self.game.moves().len() - self.thoughts.len()..]
    }
}

impl Referee<'_> {
    /// Plays `game` to its end. `limits` are White's and Black's, and `think` moves for both.
    pub fn play(
        &self,
        mut game: Game,
        limits: [Limits; 2],
        mut think: impl FnMut(&Turn) -> Result<Thought, Fault>,
    ) -> Result<PlayedGame> {
        let margin = self.time_margin;
        let mut timers = limits.map(|limits| Timer { limits, margin, overrun: 0.0 });
        let mut thoughts = Vec::new();
        let mut cache = LimitCache::default();
        let ending = loop {
            if let Some(ending) = self.ending(&game, &thoughts, &mut cache) {
                break ending;
            }

            let mover = game.position().turn();
            let timer = &mut timers[mover as usize];
            let turn = Turn {
                game: &game,
                thoughts: &thoughts,
                limits: timer.limits,
                forfeit_after: timer.forfeit_after(),
            };
            let played = think(&turn).and_then(|thought| {
                timer.charge(thought.time)?;
                game.play(thought.mv)
                    .map_err(|cause| Fault::Forfeit(Forfeit::IllegalMove, cause))?;
                Ok(thought)
            });
            match played {
                Ok(thought) => thoughts.push(thought),
                Err(fault) => break fault.ending(mover)?,
            }
        };
        Ok(PlayedGame { game, thoughts, ending })
    }

    fn ending(&self, game: &Game, thoughts: &[Thought], cache: &mut LimitCache) -> Option<Ending> {
        if let Some(ending) = self.own_rule.and_then(|rule| rule(game, thoughts)) {
            return Some(ending);
        }
        let status = game.status();
        match status {
            Status::Won(winner) => Some(Ending::win(winner, Reason::Rules(status))),
            Status::Drawn(_) => Some(Ending::draw(Reason::Rules(status))),
            Status::Playing => self.adjudicate(game, thoughts, cache).or_else(|| {
                let is_too_long = thoughts.len() >= self.adjudication.max_plies?;
                is_too_long.then_some(Ending::draw(Reason::Length))
            }),
        }
    }

    /// Where the tables know the position, the scores have no say.
    fn adjudicate(
        &self,
        game: &Game,
        thoughts: &[Thought],
        cache: &mut LimitCache,
    ) -> Option<Ending> {
        let position = game.position();
        let winner = match self.tables.and_then(|tables| tables.outcome(position)) {
            None => return self.adjudication.by_scores(position, thoughts),
            Some(Outcome::Draw) => return Some(Ending::draw(Reason::Tables)),
            Some(Outcome::Win) => position.turn(),
            Some(Outcome::Loss) => !position.turn(),
        };
        if !self.ignores_move_limits && is_spoiled(self.tables?, game, cache)? {
            return Some(Ending::draw(Reason::MoveLimit));
        }
        Some(Ending::win(winner, Reason::Tables))
    }
}

struct Timer {
    limits: Limits,
    margin: Option<f64>,
    /// The seconds of the margin that its moves have used up.
    overrun: f64,
}

impl Timer {
    /// The most seconds that the next move may take, if time is limited at all.
    fn allowed(&self) -> Option<f64> {
        let on_clock = self.limits.clock.map(|clock| clock.left);
        let time = on_clock.into_iter().chain(self.limits.move_time).min()?;
        Some(time.as_secs_f64())
    }

    fn forfeit_after(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.allowed()? + self.margin?).ok()
    }

    /// A quick move makes up for earlier late ones. A late one leaves the clock empty, not in debt.
    fn charge(&mut self, time: Duration) -> Result<(), Fault> {
        if let Some((allowed, margin)) = self.allowed().zip(self.margin) {
            let jitter = margin * SHARE_OF_MARGIN;
            let late = time.as_secs_f64() - allowed * (1.0 + TOLERATED_SHARE) - jitter;
            self.overrun = (self.overrun + late.min(jitter)).max(0.0);
            let seconds = format!("{:.3}", time.as_secs_f64());
            if self.forfeit_after().is_some_and(|most| time > most) {
                return Err(Fault::Forfeit(Forfeit::Time, error!(MoveTooLate, seconds)));
            }
            if self.overrun > margin {
                let cause = error!(MovesKeptLate, seconds, allowed = format!("{allowed:.3}"));
                return Err(Fault::Forfeit(Forfeit::Time, cause));
            }
        }
        if let Some(clock) = &mut self.limits.clock {
            clock.left = clock.left.saturating_sub(time) + clock.increment;
        }
        Ok(())
    }
}
