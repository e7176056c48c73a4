//! Runs a search on a thread of its own, since the host's may have a small stack. The host's thread
//! meanwhile shows the progress and watches for a stop.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use damka_player::{Analysis, Game, Limits, Move, Player, Request, Signals};
use damka_words::{Error, Result, error, phrase};

use crate::player::with_player;

const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The hosts have little room for a line.
const PLIES_SHOWN: usize = 12;

/// The program that has loaded the library, during one search. It is called on its own thread.
pub(crate) trait Host {
    fn wants_to_stop(&self) -> bool;
    /// `analysis` has at least one line.
    fn show(&mut self, analysis: &Analysis);
    /// Not every interface has a place for a message.
    fn warn(&mut self, _: Error) {}
}

#[derive(Clone, Copy)]
pub(crate) enum Task {
    /// Choose a move, from the book if it has one.
    Play(Limits),
    /// Search until the host stops it.
    Analyze,
}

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
    let work = move || {
        // The host's thread listens until this one has ended.
        let send = |update| drop(sender.send(update));
        let ask = |player: &mut Player| search(player, game, task, signals, &send);
        // The answer comes after any warning, so that it is what stays in the host's status line.
        send(with_player(|refusal| send(Err(refusal)), ask).flatten());
    };
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(damka_player::STACK_BYTES);
        let searching = match builder.spawn_scoped(scope, work) {
            Ok(searching) => searching,
            Err(cause) => {
                return host.warn(Error::from(cause).within(phrase!(CannotStartSearchThread)));
            }
        };
        loop {
            match updates.recv_timeout(POLL_INTERVAL) {
                Ok(Ok(analysis)) => {
                    best = analysis.lines[0].pv[0];
                    host.show(&analysis);
                }
                Ok(Err(warning)) => host.warn(warning),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if host.wants_to_stop() {
                signals.stop();
            }
        }
        if searching.join().is_err() {
            host.warn(error!(SearchPanicked));
        }
    });
    Some(best)
}

/// `send` gets each iteration, and then any warnings.
fn search(
    player: &mut Player,
    game: &Game,
    task: Task,
    signals: &Signals,
    send: &dyn Fn(Result<Analysis>),
) -> Result<Analysis> {
    let progress = |analysis: &Analysis| send(Ok(analysis.clone()));
    let answer = match task {
        Task::Play(limits) => player.play_with(game, limits, signals, progress),
        Task::Analyze => {
            // The host may count the draw rules differently.
            let request = Request::new(Limits::default()).even_if_drawn();
            player.analyze_with(game, request, signals, progress)
        }
    };
    for warning in player.take_warnings() {
        send(Err(warning.into()));
    }
    answer
}
