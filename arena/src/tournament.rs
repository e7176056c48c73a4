//! Plays a match's games, several at once.

use std::path::Path;

use damka_board::{Color, Game};
use damka_endgame::Tables;
use damka_engine::Signals;
use damka_files::Provenance;
use damka_words::{Code, Phrase, Result, ToField, error, phrase};
use parking_lot::Mutex;

use crate::engines::{Engine, EngineProcess};
use crate::file_names::GAMES_FILE;
use crate::game_record::GameRecord;
use crate::journal::{Header, Journal, default_folder};
use crate::openings::Openings;
use crate::recorder::Recorder;
use crate::referee::{PlayedGame, Referee};
use crate::results::{Results, Standing};
use crate::schedule::ScheduledGame;
use crate::settings::{Settings, Shard};

/// A match stops only after at least this many rounds of repeats, so a short one never does.
const MIN_REPEATED_ROUNDS: u64 = 50;
/// The same where the clock or chance has a say, since a new game may then come at any time.
const MIN_REPEATED_ROUNDS_BY_CHANCE: u64 = 1000;

pub struct Tournament<'a> {
    pub settings: &'a Settings,
    pub shard: Shard,
    /// In the order of the settings.
    pub engines: &'a [Engine],
    pub openings: &'a Openings,
    pub tables: Option<&'a Tables>,
    /// By default it is named after the settings and the engines' files.
    pub folder: Option<&'a Path>,
    /// Of the folder's PDN file, which is kept if a user has changed it.
    pub provenance: &'a Provenance,
    pub concurrency: usize,
    pub allow_forfeits: bool,
    /// They end the run. Games under way are dropped, and the next run plays them.
    pub signals: &'a Signals,
    /// Called at the start and after each game.
    pub progress: &'a (dyn Fn(&Results) + Sync),
}

pub struct Summary {
    pub results: Results,
    pub notices: Vec<Phrase>,
    /// An error if the run was interrupted, or if forfeits have made its results.
    pub status: Result<()>,
}

impl Tournament<'_> {
    /// Plays the games that the folder's journal lacks, until there is a reason to stop.
    pub fn run(&self) -> Result<Summary> {
        let header = Header::new(self.settings, self.shard, self.engines);
        let folder = self.folder.map_or_else(|| default_folder(&header), Path::to_owned);
        let mut notices = vec![phrase!(MatchGamesAreIn, path = folder.join(GAMES_FILE))];
        let (journal, results) = Journal::open(&folder, header, self.provenance, &mut notices)?;
        for engine in self.engines {
            engine.log.set_folder(&folder);
        }
        let recorder = Recorder::new(journal, results, self.allow_forfeits);
        let recorder = self.play_all(recorder)?;

        let mut status = recorder.check_forfeits();
        let results = recorder.results;
        for (standing, Engine { log, .. }) in results.standings.iter().zip(self.engines) {
            let engine = &standing.name;
            notices.extend(log.used_stderr().map(|path| phrase!(EngineStderrIsIn, engine, path)));
            notices.extend(forfeit_warning(standing, &status));
        }
        if status.is_ok() && !results.is_finished() {
            if self.only_repeats(&results) {
                notices.push(phrase!(MatchOnlyRepeats, games = results.games));
            } else {
                status = Err(error!(MatchInterrupted));
            }
        }
        Ok(Summary { results, notices, status })
    }

    fn play_all(&self, recorder: Recorder) -> Result<Recorder> {
        self.report_and_check(&recorder);
        let games = Mutex::new(recorder.results.schedule.clone().games());
        let recorder = Mutex::new(recorder);
        let work = || self.work(&games, &recorder).inspect_err(|_| self.signals.stop());
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.concurrency).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })?;
        Ok(recorder.into_inner())
    }

    fn work(
        &self,
        games: &Mutex<impl Iterator<Item = ScheduledGame>>,
        recorder: &Mutex<Recorder>,
    ) -> Result<()> {
        let mut processes: Vec<_> = self.engines.iter().map(EngineProcess::new).collect();
        let next_game = || games.lock().find(|game| !recorder.lock().results.has(game.number));

        while !self.signals.is_stopped()
            && let Some(game) = next_game()
        {
            let sides = processes.get_disjoint_mut(game.engines).expect("the engines differ");
            let opening = self.openings.of_round(game.round);
            let played = match self.play(&game, opening.game(), sides) {
                Err(cause) if cause.code() == Code::MatchInterrupted => break,
                played => played?,
            };
            for engine in self.engines {
                engine.log.check()?;
            }

            let mut recorder = recorder.lock();
            if !self.signals.is_stopped() {
                let names = game.engines.map(|place| &*recorder.results.standings[place].name);
                let record = GameRecord::new(game.number, &played, names, &opening.name);
                // No other thread may write after a line that failed.
                recorder.add(record, &played.ending).inspect_err(|_| self.signals.stop())?;
                self.report_and_check(&recorder);
            }
        }
        Ok(())
    }

    fn play(
        &self,
        game: &ScheduledGame,
        opening: Game,
        mut sides: [&mut EngineProcess; 2],
    ) -> Result<PlayedGame> {
        let referee = Referee {
            adjudication: self.settings.adjudication,
            tables: self.tables,
            time_margin: Some(self.settings.margin),
            ..Referee::default()
        };
        let limits = game.engines.map(|place| self.settings.engines[place].limits);

        let first_fault = [Color::White, Color::Black].into_iter().find_map(|side| {
            let seed = game.engine_seed(self.settings.seed, side);
            let fault = sides[side as usize].new_game(game.number, seed).err()?;
            Some(fault.ending(side))
        });
        let played = match first_fault {
            Some(ending) => PlayedGame { game: opening, thoughts: Vec::new(), ending: ending? },
            None => referee.play(opening, limits, |turn| {
                sides[turn.game.position().turn() as usize].think(turn)
            })?,
        };
        if let Some(winner) = played.ending.forfeit().and(played.ending.winner) {
            // The loser may be hung or still thinking, so its next game gets a new process.
            sides[!winner as usize].stop();
        }
        Ok(played)
    }

    fn report_and_check(&self, recorder: &Recorder) {
        let results = &recorder.results;
        (self.progress)(results);
        let has_failed = recorder.check_forfeits().is_err();
        if has_failed || results.is_finished() || self.only_repeats(results) {
            self.signals.stop();
        }
    }

    /// Whether every opening has been played again, and gave no new pair. Settings cannot prove
    /// that an engine will repeat itself, so the games have to show it.
    fn only_repeats(&self, results: &Results) -> bool {
        let may_vary = self.settings.engines.iter().any(|engine| engine.play_may_vary());
        let rounds = if may_vary { MIN_REPEATED_ROUNDS_BY_CHANCE } else { MIN_REPEATED_ROUNDS };
        self.openings.count().is_some_and(|openings| {
            results.ends_in_repeats(openings.max(rounds) * results.pairings.len() as u64)
        })
    }
}

/// Tells of an engine's last forfeit, unless the error in `status` does.
fn forfeit_warning(standing: &Standing, status: &Result<()>) -> Option<Phrase> {
    let engine = standing.name.to_field();
    if status.as_ref().is_err_and(|error| error.cause().field("engine") == Some(&engine)) {
        return None;
    }
    let game = standing.last_forfeit.as_ref()?;
    Some(phrase!(WarningLine, cause = phrase!(LastForfeitOf, engine, game)))
}
