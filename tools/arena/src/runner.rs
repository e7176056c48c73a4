//! Plays a match's games, several at once, and records them in the journal.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use damka_board::Color;
use damka_endgame::Tables;

use crate::adjudication::TableRule;
use crate::ending::Ending;
use crate::entry::Entry;
use crate::error::Error;
use crate::hub_engine::HubEngine;
use crate::journal::Journal;
use crate::openings::Openings;
use crate::pdn;
use crate::referee::{Cancelled, Referee};
use crate::results::Results;
use crate::schedule::{Fixture, Schedule};
use crate::settings::{Settings, Shard};

/// A match stops only after at least this many rounds of repeats, so a short one never does.
const MIN_REPEATED_ROUNDS: u64 = 50;
/// The same where the clock or chance has a say, since a new game may then come at any time.
const MIN_REPEATED_ROUNDS_BY_CHANCE: u64 = 1000;

/// What one run of a match needs besides its settings.
pub struct Run<'a> {
    pub folder: &'a Path,
    pub openings: &'a Openings,
    pub shard: Shard,
    /// The number of games at once.
    pub concurrency: usize,
    /// The tables that adjudicate.
    pub tables: Option<&'a Tables>,
    /// Set it to end the run. Games under way are dropped, and the next run plays them.
    pub stop: Arc<AtomicBool>,
    /// Called at the start and after each game.
    pub progress: &'a (dyn Fn(&Results) + Sync),
}

/// How a run ended.
pub struct Outcome {
    pub results: Results,
    pub stop: Stop,
    /// The number of games in `results` that earlier runs played.
    pub earlier_games: u64,
    /// The number of games in the folder that lie beyond those asked for, and are not in `results`.
    pub surplus_games: u64,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// All the games have been played, or the SPRT has decided.
    Finished,
    /// Every opening has been played again, and gave no new pair.
    OnlyRepeats,
    Interrupted,
}

/// Plays the games that the folder's journal lacks, until there is a reason to [`Stop`].
pub fn run(settings: &Settings, run: &Run) -> Result<Outcome, Error> {
    let is_resumed = Journal::exists(run.folder);
    let new_names = if is_resumed { Vec::new() } else { check_engines(settings, run)? };
    let (journal, results) = Journal::open(run.folder, settings, run.shard, new_names)?;
    let earlier_games = results.games;
    let surplus_games = journal.surplus_games;
    (run.progress)(&results);
    if let Some(stop) = reason_to_stop(&results, run.openings) {
        return Ok(Outcome { results, stop, earlier_games, surplus_games });
    }
    if is_resumed {
        // An engine that has since gone missing must not forfeit the rest of the match.
        check_engines(settings, run)?;
    }

    let schedule = Schedule::new(settings);
    let runner = Runner {
        settings,
        run,
        names: results.standings.iter().map(|standing| standing.name.clone()).collect(),
        ledger: Mutex::new(Ledger {
            fixtures: Box::new(schedule.fixtures(run.shard)),
            journal,
            results,
        }),
    };
    runner.play_all()?;
    let results = runner.ledger.into_inner().unwrap_or_else(PoisonError::into_inner).results;
    let stop = reason_to_stop(&results, run.openings).unwrap_or(Stop::Interrupted);
    Ok(Outcome { results, stop, earlier_games, surplus_games })
}

fn reason_to_stop(results: &Results, openings: &Openings) -> Option<Stop> {
    if results.is_finished() {
        return Some(Stop::Finished);
    }
    // Settings cannot prove that an engine will repeat itself, so the games have to show it.
    let min_rounds = if results.settings.play_may_vary() {
        MIN_REPEATED_ROUNDS_BY_CHANCE
    } else {
        MIN_REPEATED_ROUNDS
    };
    let pairs = openings.count()?.max(min_rounds) * results.pairings.len() as u64;
    results.ends_in_repeats(pairs).then_some(Stop::OnlyRepeats)
}

/// What the threads of a run share.
struct Runner<'a> {
    settings: &'a Settings,
    run: &'a Run<'a>,
    names: Vec<String>,
    ledger: Mutex<Ledger<'a>>,
}

/// The games still to be handed out, and those that are finished.
struct Ledger<'a> {
    fixtures: Box<dyn Iterator<Item = Fixture> + Send + 'a>,
    journal: Journal,
    results: Results,
}

impl<'a> Runner<'a> {
    fn play_all(&self) -> Result<(), Error> {
        std::thread::scope(|scope| {
            let workers: Vec<_> =
                (0..self.run.concurrency).map(|_| scope.spawn(|| self.work())).collect();
            for worker in workers {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            Ok(())
        })
    }

    /// Plays one game after another, with engine processes of this thread's own.
    fn work(&self) -> Result<(), Error> {
        let mut engines = hub_engines(self.settings, self.run);
        while let Some(fixture) = self.next_fixture() {
            match self.play(&fixture, &mut engines) {
                Ok(entry) => self.record(&entry)?,
                Err(Cancelled) => break,
            }
        }
        Ok(())
    }

    fn next_fixture(&self) -> Option<Fixture> {
        let Ledger { fixtures, results, .. } = &mut *self.ledger();
        if self.run.stop.load(Relaxed) {
            return None;
        }
        fixtures.find(|fixture| !results.has(fixture.number))
    }

    fn play(&self, fixture: &Fixture, engines: &mut [HubEngine]) -> Result<Entry, Cancelled> {
        let [white, black] = engines
            .get_disjoint_mut([fixture.white, fixture.black])
            .expect("the schedule pairs two different engines");
        white.set_seed(fixture.engine_seed(self.settings.seed, Color::White));
        black.set_seed(fixture.engine_seed(self.settings.seed, Color::Black));
        let opening = self.run.openings.of_round(fixture.round);
        let played = self.referee().play(&opening.game, white, black)?;
        if let Ending::Forfeit { loser, .. } = played.ending {
            // It may be hung or still thinking, so its next game gets a new process.
            engines[fixture.engine(loser)].stop();
        }
        let pdn = pdn::game_text(fixture, &self.names, &opening, &played);
        Ok(Entry::new(fixture.number, &played, pdn))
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

    /// Counts a game, and stops the run if it has a reason to or the journal cannot be written.
    fn record(&self, entry: &Entry) -> Result<(), Error> {
        let mut ledger = self.ledger();
        // A game that ends after the SPRT's decision could undo it.
        if self.run.stop.load(Relaxed) {
            return Ok(());
        }
        if let Err(error) = ledger.journal.append(entry) {
            self.run.stop.store(true, Relaxed);
            return Err(error);
        }
        ledger.results.add(entry);
        (self.run.progress)(&ledger.results);
        if reason_to_stop(&ledger.results, self.run.openings).is_some() {
            self.run.stop.store(true, Relaxed);
        }
        Ok(())
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn hub_engines<'a>(settings: &'a Settings, run: &Run) -> Vec<HubEngine<'a>> {
    settings.engines.iter().map(|entrant| HubEngine::new(entrant, settings, &run.stop)).collect()
}

/// Starts each engine once to see that it works, and gives the engines' names.
fn check_engines(settings: &Settings, run: &Run) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for entrant in &settings.engines {
        let mut engine = HubEngine::new(entrant, settings, &run.stop);
        let command = if entrant.command.is_empty() { "damka" } else { &entrant.command };
        let own_name = engine.own_name().map_err(|cause| Error::Engine {
            command: command.to_owned(),
            cause: cause.to_string(),
        })?;
        names.push(entrant.name.clone().unwrap_or(own_name));
    }
    Ok(numbered_where_equal(&names))
}

/// Adds the engine's number to each name that is not unique.
fn numbered_where_equal(names: &[String]) -> Vec<String> {
    let mut distinct = names.to_vec();
    for (place, name) in names.iter().enumerate() {
        if names.iter().filter(|other| *other == name).count() > 1 {
            distinct[place] = format!("{name} #{}", place + 1);
        }
    }
    distinct
}
