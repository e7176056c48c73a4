//! Plays a match's games, several at once, and hands them to the ledger.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use damka_board::Color;
use damka_endgame::Tables;
use damka_files::Author;

use crate::adjudication::TableRule;
use crate::ending::Ending;
use crate::engines::{EngineLog, HubEngine, Lineup};
use crate::entry::Entry;
use crate::error::Error;
use crate::journal::{Journal, Past};
use crate::ledger::{Finished, Forfeit, Ledger, Stop};
use crate::openings::Openings;
use crate::pdn;
use crate::referee::{Cancelled, Referee};
use crate::results::Results;
use crate::schedule::{Fixture, Fixtures, Schedule};
use crate::settings::{Settings, Shard};

/// What one run of a match needs besides its settings.
pub struct Run<'a> {
    pub folder: &'a Path,
    /// Of the folder's PDN file, which is kept if a user has changed it.
    pub author: &'a Author,
    pub lineup: &'a Lineup,
    pub openings: &'a Openings,
    pub shard: Shard,
    /// The number of games at once.
    pub concurrency: usize,
    /// The tables that adjudicate.
    pub tables: Option<&'a Tables>,
    /// Go on with an engine that keeps failing.
    pub allow_forfeits: bool,
    /// Set it to end the run. Games under way are dropped, and the next run plays them.
    pub stop: Arc<AtomicBool>,
    /// Called at the start and after each game.
    pub progress: &'a (dyn Fn(&Results) + Sync),
}

/// How a run ended.
pub struct Outcome {
    pub results: Results,
    pub stop: Stop,
    pub past: Past,
    /// For each engine, the game that it forfeited last in this run, and how.
    pub last_forfeits: Vec<Option<String>>,
    /// For each engine, the file that took its standard error, if it wrote any.
    pub stderr_files: Vec<Option<PathBuf>>,
}

/// Plays the games that the folder's journal lacks, until there is a reason to [`Stop`].
pub fn run(settings: &Settings, run: &Run) -> Result<Outcome, Error> {
    let (journal, results, past) =
        Journal::open(run.folder, settings, run.shard, run.lineup, run.author)?;
    (run.progress)(&results);
    let mut logs = Vec::new();
    for (place, engine) in run.lineup.engines.iter().enumerate() {
        logs.push(EngineLog::open(place, &engine.paths, Some(run.folder))?);
    }
    let schedule = Schedule::new(settings);
    let fixtures = || schedule.fixtures(run.shard);
    let runner = Runner {
        settings,
        run,
        names: results.standings.iter().map(|standing| standing.name.clone()).collect(),
        logs,
        fixtures: Mutex::new(fixtures()),
        ledger: Mutex::new(Ledger::new(
            journal,
            results,
            fixtures(),
            run.openings,
            run.allow_forfeits,
        )),
    };
    if runner.ledger().reason_to_stop().is_none() {
        runner.play_all()?;
    }
    let ledger = runner.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Outcome {
        stop: ledger.reason_to_stop().unwrap_or(Stop::Interrupted),
        results: ledger.results,
        past,
        last_forfeits: ledger.last_forfeits,
        stderr_files: runner.logs.iter().map(|log| log.used_stderr()).collect(),
    })
}

/// What the threads of a run share.
struct Runner<'a> {
    settings: &'a Settings,
    run: &'a Run<'a>,
    names: Vec<String>,
    logs: Vec<Arc<EngineLog>>,
    /// The games still to be handed out.
    fixtures: Mutex<Fixtures<'a>>,
    ledger: Mutex<Ledger<'a>>,
}

impl<'a> Runner<'a> {
    fn play_all(&self) -> Result<(), Error> {
        let work = || self.work().inspect_err(|_| self.run.stop.store(true, Relaxed));
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.run.concurrency).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    /// Plays one game after another, with engine processes of this thread's own.
    fn work(&self) -> Result<(), Error> {
        let mut engines = Vec::new();
        for (engine, log) in self.run.lineup.engines.iter().zip(&self.logs) {
            engines.push(HubEngine::new(engine, log, self.settings, &self.run.stop));
        }
        while let Some(fixture) = self.next_fixture() {
            let played = self.play(&fixture, &mut engines);
            engines.iter().try_for_each(HubEngine::check)?;
            match played {
                Ok(game) => self.record(game)?,
                Err(Cancelled) => break,
            }
        }
        Ok(())
    }

    fn next_fixture(&self) -> Option<Fixture> {
        let mut fixtures = self.fixtures.lock().unwrap_or_else(PoisonError::into_inner);
        let ledger = self.ledger();
        if self.run.stop.load(Relaxed) {
            return None;
        }
        fixtures.find(|fixture| !ledger.results.has(fixture.number))
    }

    fn play(&self, fixture: &Fixture, engines: &mut [HubEngine]) -> Result<Finished, Cancelled> {
        let places = [fixture.white, fixture.black];
        let [white, black] =
            engines.get_disjoint_mut(places).expect("the schedule pairs two different engines");
        white.enter(fixture, Color::White);
        black.enter(fixture, Color::Black);
        let opening = self.run.openings.of_round(fixture.round);
        let played = self.referee().play(&opening.game, white, black)?;
        let mut forfeit = None;
        if let Ending::Forfeit { loser, offence, detail } = &played.ending {
            let engine = fixture.engine(*loser);
            // It may be hung or still thinking, so its next game gets a new process.
            engines[engine].stop();
            let account = format!("game {} ({}): {detail}", fixture.number + 1, offence.name());
            forfeit = Some(Forfeit { engine, account });
        }
        let pdn = pdn::game_text(fixture, &self.names, &opening, &played);
        Ok(Finished { entry: Entry::new(fixture.number, &played, pdn), forfeit })
    }

    fn referee(&self) -> Referee<'a> {
        let adjudication = self.settings.adjudication;
        Referee {
            win: adjudication.win,
            draw: adjudication.draw,
            max_plies: adjudication.max_plies,
            tables: self.run.tables.map(TableRule::WithMoveLimits),
            time_margin: Some(self.settings.margin),
        }
    }

    /// Hands a game to the ledger, and stops the run if that has a reason to.
    fn record(&self, game: Finished) -> Result<(), Error> {
        let mut ledger = self.ledger();
        if self.run.stop.load(Relaxed) {
            return Ok(());
        }
        // No other thread may write after a line that failed.
        ledger.add(game).inspect_err(|_| self.run.stop.store(true, Relaxed))?;
        (self.run.progress)(&ledger.results);
        if ledger.reason_to_stop().is_some() {
            self.run.stop.store(true, Relaxed);
        }
        Ok(())
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
