//! Decides which finished games count, and records them.

use std::collections::HashMap;
use std::iter::Peekable;

use damka_words::{Phrase, Result, phrase};

use crate::ending::{Ending, Forfeit, Reason};
use crate::game_record::GameRecord;
use crate::journal::Journal;
use crate::results::Results;
use crate::schedule::ScheduledGame;

/// An engine that forfeits this many games in a row is broken.
const LONG_STREAK: usize = 3;

pub(crate) struct Recorder {
    pub(crate) results: Results,
    journal: Journal,
    allow_forfeits: bool,
    /// The schedule, from the first game that is not finished.
    unfinished: Peekable<Box<dyn Iterator<Item = ScheduledGame> + Send>>,
    /// The forfeits after that game, by number. Crashes end sooner than sound games, so they have
    /// to wait for their turn, or they would seem to come in streaks and in great numbers.
    waiting: HashMap<u64, (GameRecord, Phrase)>,
    /// The games that each engine has forfeited since its last sound one. They are kept out of the
    /// journal until it has played another, so that they are played again if it is broken.
    streaks: Vec<Vec<GameRecord>>,
}

impl Recorder {
    pub(crate) fn new(journal: Journal, results: Results, allow_forfeits: bool) -> Self {
        let games: Box<dyn Iterator<Item = _> + Send> = Box::new(results.schedule.clone().games());
        Self {
            unfinished: games.peekable(),
            waiting: HashMap::new(),
            streaks: results.standings.iter().map(|_| Vec::new()).collect(),
            results,
            journal,
            allow_forfeits,
        }
    }

    /// Takes a game, and counts the forfeits that turn out to be no part of a long streak.
    pub(crate) fn add(&mut self, record: GameRecord, ending: &Ending) -> Result<()> {
        if let Reason::Forfeit(kind, cause) = &ending.reason {
            let number = record.game + 1;
            let account = phrase!(ForfeitedGame, number, kind = kind.name(), cause);
            self.waiting.insert(record.game, (record, account));
        } else {
            self.count(&record)?;
        }
        while let Some(&game) = self.unfinished.peek() {
            if let Some((record, account)) = self.waiting.remove(&game.number) {
                let [white, black] = game.engines;
                let loser = if record.white_half_points == 0 { white } else { black };
                self.results.standings[loser].last_forfeit = Some(account);
                self.streaks[loser].push(record);
                if self.allow_forfeits {
                    self.end_streaks([loser])?;
                } else if self.streaks[loser].len() >= LONG_STREAK {
                    return Ok(());
                }
            } else if self.results.has(game.number) {
                self.end_streaks(game.engines)?;
            } else {
                return Ok(());
            }
            self.unfinished.next();
        }
        self.end_streaks(0..self.streaks.len())
    }

    pub(crate) fn check_forfeits(&self) -> Result<()> {
        for (standing, streak) in self.results.standings.iter().zip(&self.streaks) {
            if streak.len() >= LONG_STREAK {
                let is_time = |it: &GameRecord| it.forfeit.as_deref() == Some(Forfeit::Time.name());
                let cause = phrase!(ForfeitStreak, games = LONG_STREAK);
                return Err(standing.failure(cause, streak.iter().any(is_time)));
            }
        }
        self.results.check_forfeits(self.allow_forfeits, self.results.is_finished())
    }

    fn end_streaks(&mut self, engines: impl IntoIterator<Item = usize>) -> Result<()> {
        for engine in engines {
            for record in std::mem::take(&mut self.streaks[engine]) {
                self.count(&record)?;
            }
        }
        Ok(())
    }

    fn count(&mut self, record: &GameRecord) -> Result<()> {
        // A game that ends after the SPRT's decision could undo it.
        if !self.results.is_finished() {
            self.journal.append(record)?;
            self.results.add(record);
        }
        Ok(())
    }
}
