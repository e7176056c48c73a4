//! Runs a search on a thread of its own, since the host's may have a small stack. The host's thread
//! meanwhile shows the progress and watches for a stop.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use damka_player::{Analysis, Error, Game, Limits, Move, Player, Request, Signals};

use crate::player::with_player;

const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The hosts have little room for a line.
const PLIES_SHOWN: usize = 12;

/// The program that has loaded the library, during one search. It is called on its own thread.
pub(crate) trait Host {
    fn wants_to_stop(&self) -> bool;
    /// `analysis` has at least one line.
    fn show(&mut self, analysis: &Analysis);
    fn warn(&mut self, text: &str);
}

#[derive(Clone, Copy)]
pub(crate) enum Task {
    /// Choose a move, from the book if it has one.
    Play(Limits),
    /// Search until the host stops it.
    Analyze,
}

enum Update {
    Progress(Box<Analysis>),
    Warning(String),
}

/// The start of the best line, as much as a host can show.
pub(crate) fn shown_line(analysis: &Analysis) -> &[Move] {
    let pv = &analysis.lines[0].pv;
    &pv[..pv.len().min(PLIES_SHOWN)]
}

/// The best move, or `None` if there is no legal one. The hosts know no errors, so if the search
/// cannot be made this is just any legal move.
pub(crate) fn best_move(game: &Game, task: Task, host: &mut impl Host) -> Option<Move> {
    let mut best = *game.legal_moves().first()?;
    let signals = &Signals::default();
    let (sender, updates) = mpsc::channel();
    thread::scope(|scope| {
        let search = Search { game, task, signals, sender };
        let builder = thread::Builder::new().stack_size(damka_player::STACK_BYTES);
        let searching = match builder.spawn_scoped(scope, move || search.run()) {
            Ok(searching) => searching,
            Err(cause) => return host.warn(&format!("cannot start a thread: {cause}")),
        };
        loop {
            match updates.recv_timeout(POLL_INTERVAL) {
                Ok(Update::Progress(analysis)) => {
                    best = analysis.lines[0].pv[0];
                    host.show(&analysis);
                }
                Ok(Update::Warning(text)) => host.warn(&text),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if host.wants_to_stop() {
                signals.stop();
            }
        }
        if searching.join().is_err() {
            host.warn("the search has failed");
        }
    });
    Some(best)
}

/// The searching thread's side.
struct Search<'a> {
    game: &'a Game,
    task: Task,
    signals: &'a Signals,
    sender: Sender<Update>,
}

impl Search<'_> {
    fn run(self) {
        if let Err(cause) = with_player(|refusal| self.warn(refusal), |player| self.ask(player)) {
            self.warn(cause);
        }
    }

    /// The last progress that it sends is the answer.
    fn ask(&self, player: &mut Player) -> Result<(), Error> {
        let progress = |analysis: &Analysis| self.send(Update::Progress(analysis.clone().into()));
        let answer = match self.task {
            Task::Play(limits) => player.play_with(self.game, limits, self.signals, progress)?,
            Task::Analyze => {
                // The host may count the draw rules differently.
                let request = Request::new(Limits::default()).even_if_drawn();
                player.analyze_with(self.game, request, self.signals, progress)?
            }
        };
        for warning in player.take_warnings() {
            self.warn(warning);
        }
        // This comes last, so that it is what stays in the host's status line.
        progress(&answer);
        Ok(())
    }

    fn warn(&self, cause: impl ToString) {
        self.send(Update::Warning(cause.to_string()));
    }

    fn send(&self, update: Update) {
        // The host's thread listens until this one has ended.
        let _ = self.sender.send(update);
    }
}
