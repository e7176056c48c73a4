//! Plays a game between two contestants: the rules, the clocks and adjudication.

use std::time::Duration;

use damka_board::{Color, Game};
use damka_endgame::LimitCache;

use crate::adjudication::{ScoreRule, TableRule};
use crate::contestant::{Contestant, Fault, Offence, Ply, Thought, Turn};
use crate::ending::Ending;
use crate::limit::Limit;
use crate::overrun::Overrun;
use crate::score::{GameScore, PairScore};

/// Plays games. By default only the rules of draughts end them.
#[derive(Clone, Copy, Default)]
pub struct Referee<'a> {
    pub win: Option<ScoreRule>,
    pub draw: Option<ScoreRule>,
    /// A game is drawn once this many plies have been played after the opening.
    pub max_plies: Option<usize>,
    pub tables: Option<TableRule<'a>>,
    /// The seconds by which a move may overstep its time, and the moves of a game together. With
    /// `None`, nobody loses on time.
    pub time_margin: Option<f64>,
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// The moves after the opening.
    pub plies: Vec<Ply>,
    pub ending: Ending,
}

impl PlayedGame {
    pub fn score(&self, side: Color) -> GameScore {
        GameScore::of(side, self.ending.winner())
    }
}

/// A contestant answered [`Fault::Cancelled`], so the game has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game was cancelled")]
pub struct Cancelled;

/// A contestant in a game, with its running clock.
struct Side<'a> {
    contestant: &'a mut dyn Contestant,
    limit: Limit,
    overrun: Overrun,
}

impl<'a> Side<'a> {
    fn new(contestant: &'a mut dyn Contestant) -> Self {
        Self { limit: contestant.limit(), contestant, overrun: Overrun::default() }
    }
}

impl Referee<'_> {
    /// Plays `opening` twice, first with `first` as White, and gives the scores of `first`.
    pub fn play_pair(
        &self,
        opening: &Game,
        first: &mut dyn Contestant,
        second: &mut dyn Contestant,
    ) -> Result<PairScore, Cancelled> {
        let as_white = self.play(opening, first, second)?.score(Color::White);
        let as_black = self.play(opening, second, first)?.score(Color::Black);
        Ok(PairScore { as_white, as_black })
    }

    /// Plays one game on from `opening`.
    pub fn play(
        &self,
        opening: &Game,
        white: &mut dyn Contestant,
        black: &mut dyn Contestant,
    ) -> Result<PlayedGame, Cancelled> {
        let mut sides = [Side::new(white), Side::new(black)];
        let mut game = opening.clone();
        let mut plies = Vec::new();
        let mut limit_cache = LimitCache::default();
        for color in [Color::White, Color::Black] {
            if let Err(fault) = sides[color as usize].contestant.new_game() {
                return forfeit(color, fault, plies);
            }
        }
        loop {
            if let Some(ending) = self.ending(&game, &plies, &mut limit_cache) {
                return Ok(PlayedGame { plies, ending });
            }
            let mover = game.position().turn();
            match self.take_turn(&mut game, &mut sides[mover as usize]) {
                Ok(thought) => plies.push(Ply { mover, thought }),
                Err(fault) => return forfeit(mover, fault, plies),
            }
        }
    }

    /// Asks `side` for a move, checks it, plays it and charges the clock.
    fn take_turn(&self, game: &mut Game, side: &mut Side) -> Result<Thought, Fault> {
        let forfeit_after = self.forfeit_after(&side.limit);
        let thought = side.contestant.think(&Turn { game, limit: side.limit, forfeit_after })?;
        let seconds = thought.time.as_secs_f64();
        if forfeit_after.is_some_and(|allowed| thought.time > allowed) {
            let detail = format!("it took {seconds:.3} seconds");
            return Err(Fault::Forfeit { offence: Offence::Time, detail });
        }
        if let Some((allowed, margin)) = side.limit.seconds_for_move().zip(self.time_margin) {
            side.overrun.add(seconds, allowed, margin);
            if side.overrun.exceeds(margin) {
                let detail = format!(
                    "it kept overstepping its time, and last took {seconds:.3} seconds of {allowed:.3}"
                );
                return Err(Fault::Forfeit { offence: Offence::Time, detail });
            }
        }
        if let Err(cause) = game.play(thought.mv) {
            let detail = cause.to_string();
            return Err(Fault::Forfeit { offence: Offence::IllegalMove, detail });
        }
        if let Some(clock) = &mut side.limit.clock {
            clock.spend(seconds);
        }
        Ok(thought)
    }

    fn forfeit_after(&self, limit: &Limit) -> Option<Duration> {
        let seconds = limit.seconds_for_move()? + self.time_margin?;
        Duration::try_from_secs_f64(seconds).ok()
    }

    /// `None` while the game goes on.
    fn ending(&self, game: &Game, plies: &[Ply], limit_cache: &mut LimitCache) -> Option<Ending> {
        let is_too_long = self.max_plies.is_some_and(|most| plies.len() >= most);
        // Where the tables know the position, the scores have no say.
        let adjudicate = || match self.tables.filter(|tables| tables.covers(game.position())) {
            Some(tables) => tables.ending(game, limit_cache),
            None => self.ending_by_scores(game, plies),
        };
        Ending::by_rules(game.status())
            .or_else(adjudicate)
            .or(is_too_long.then_some(Ending::DrawnByLength))
    }

    fn ending_by_scores(&self, game: &Game, plies: &[Ply]) -> Option<Ending> {
        let win = self.win.and_then(|rule| rule.win(game.position(), plies));
        win.or_else(|| self.draw?.draw(plies))
    }
}

fn forfeit(loser: Color, fault: Fault, plies: Vec<Ply>) -> Result<PlayedGame, Cancelled> {
    match fault {
        Fault::Cancelled => Err(Cancelled),
        Fault::Forfeit { offence, detail } => {
            Ok(PlayedGame { plies, ending: Ending::Forfeit { loser, offence, detail } })
        }
    }
}
