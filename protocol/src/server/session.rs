//! The commands that are carried out in order, and the state that they change.

use std::sync::mpsc::Receiver;
use std::time::Instant;

use damka_board::raw::excerpt;
use damka_board::{Game, Variant};
use damka_engine::Signals;
use damka_words::{Context, Error, Result, ensure, error, phrase};

use super::output::Output;
use super::queue::{Go, Job, Skipped};
use crate::backend::{Backend, Identity};
use crate::wire::{Answer, Message, Notation, Param, Request};

pub(super) struct Session {
    backend: Box<dyn Backend>,
    variant: Variant,
    notation: Notation,
    /// Or what was wrong with the last `pos`. A search of the position before that one would give
    /// the client a move for the wrong position.
    game: Result<Game>,
    output: Output,
    /// Gets a message whenever a search's signals may have changed.
    wakeups: Receiver<()>,
}

impl Session {
    pub(super) fn new(
        backend: Box<dyn Backend>,
        variant: Option<Variant>,
        notation: Notation,
        output: Output,
        wakeups: Receiver<()>,
    ) -> Self {
        let variant = variant.unwrap_or_else(|| backend.identity().variants[0]);
        Self { backend, variant, notation, game: Ok(Game::new(variant)), output, wakeups }
    }

    pub(super) fn run(mut self, jobs: impl IntoIterator<Item = Job>) {
        for job in jobs {
            match job {
                Job::Command(line) => {
                    self.command(&line).unwrap_or_else(|cause| self.output.error(cause));
                }
                Job::Go(go) => self.go(go),
                Job::Refused(cause, skipped) => self.refuse(cause, &skipped),
                Job::Dropped(skipped) => {
                    self.refuse(error!(CommandsDropped, count = skipped.count), &skipped);
                }
            }
        }
    }

    fn command(&mut self, line: &str) -> Result<()> {
        let Some(message) = Message::parse(line) else { return Ok(()) };
        match message.command() {
            "hub" => self.introduce(),
            "ping" => self.output.send(&Message::new("pong")),
            "init" => self.init(),
            "pos" => {
                self.game = self.notation.read_game(self.variant, &message);
                self.game.as_ref().map_err(Error::clone)?;
            }
            "new-game" => {
                self.prepare_for_game()?;
                self.backend.new_game();
            }
            "set-param" => {
                let name = message.get("name").unwrap_or_default().to_ascii_lowercase();
                let value = message.get("value").unwrap_or_default();
                self.set_param(&name, value).within(excerpt(&name))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn introduce(&self) {
        let Identity { name, version, variants } = self.backend.identity();
        self.output.send(&Message::new("id").with("name", name).with("version", version));
        let variant = Param::choice("variant", self.variant, &variants);
        let notation = Param::choice("notation", self.notation, Notation::ALL);
        for Param(message) in [variant, notation].into_iter().chain(self.backend.params()) {
            self.output.send(&message);
        }
        self.output.send(&Message::new("wait"));
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "notation" => self.notation = value.parse()?,
            "variant" => {
                let variant: Variant = value.parse()?;
                let is_played = self.backend.identity().variants.contains(&variant);
                ensure!(is_played, VariantNotPlayed, variant = variant.name());
                if variant != self.variant {
                    self.variant = variant;
                    self.game = Ok(Game::new(variant));
                }
            }
            _ => self.backend.set_param(name, value)?,
        }
        Ok(())
    }

    fn init(&mut self) {
        self.prepare_for_game().unwrap_or_else(|cause| self.output.error(cause));
        self.output.send(&Message::new("ready"));
    }

    fn prepare_for_game(&mut self) -> Result<()> {
        self.prepare()?;
        self.backend.warm_up();
        self.send_warnings();
        Ok(())
    }

    fn prepare(&mut self) -> Result<()> {
        self.backend.prepare(self.variant)?;
        self.send_warnings();
        Ok(())
    }

    fn send_warnings(&mut self) {
        for warning in self.backend.take_warnings() {
            self.output.error(warning);
        }
    }

    /// Whatever a client may be waiting for is still sent. Some wait for ever for `done`.
    fn refuse(&mut self, cause: Error, skipped: &Skipped) {
        self.output.error(&cause);
        if skipped.has_position {
            self.game = Err(cause);
        }
        for _ in 0..skipped.handshakes {
            self.introduce();
        }
        for _ in 0..skipped.inits {
            self.init();
        }
        for _ in 0..skipped.searches {
            self.output.send(&Answer::no_move());
        }
    }

    fn go(&mut self, go: Go) {
        let answer = self.search(&go);
        self.send_warnings();
        if answer.is_ok() {
            self.wait_while_pondering(&go.signals);
        }
        // The reader must see the search as answered before the client does. Otherwise a `ping`
        // could overtake the commands that the client sends after `done`.
        drop(go);
        match answer {
            Ok(answer) => self.output.send(&answer.message(self.notation, self.variant)),
            Err(cause) => self.refuse(cause, &Skipped::of("go")),
        }
    }

    /// A client that lets the engine ponder expects no `done` before its `ponder-hit` or `stop`.
    fn wait_while_pondering(&self, signals: &Signals) {
        while signals.is_pondering() && !signals.is_stopped() && self.wakeups.recv().is_ok() {}
    }

    fn search(&mut self, go: &Go) -> Result<Answer> {
        let started = Instant::now();
        let game = self.game.clone().within(phrase!(NoPositionToSearch))?;
        ensure!(!game.legal_moves().is_empty(), NoMoveToSearch);
        self.prepare()?;

        let request =
            Request { game: &game, limits: go.limits, mode: go.mode, signals: &go.signals };
        self.backend.search(&request, &mut |info| {
            self.output.send(&info.message(self.notation, self.variant, started.elapsed()));
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufRead, BufReader};
    use std::sync::{Arc, mpsc};
    use std::thread;

    use damka_engine::Limits;

    use super::*;
    use crate::adapter::Damka;
    use crate::wire::Mode;

    /// The commands of the lines that a session writes for a `go ponder` that ends by itself. A
    /// line `waiting` marks the moment at which the session waits, after which `release` is given.
    fn commands_around_pondering(release: fn(&Signals)) -> Vec<String> {
        let (lines, writer) = io::pipe().unwrap();
        let output = Output::new(writer);
        let mut damka = Damka::default();
        damka.set_param("bb-size", "0").unwrap();

        let signals = Arc::new(Signals::pondering());
        // With no buffer, a send succeeds only when the session is waiting, and fails if it has
        // answered without waiting. So nothing here depends on which thread is faster.
        let (wake, wakeups) = mpsc::sync_channel(0);
        let session =
            Session::new(Box::new(damka), None, Notation::Standard, output.clone(), wakeups);
        let limits = Limits::depth(1);
        let go = Go { limits, mode: Mode::Think, signals: signals.clone() };
        thread::spawn(move || session.run([Job::Go(go)]));
        wake.send(()).expect("the session waits");
        wake.send(()).expect("the session waits on while it is pondering");
        output.send(&Message::new("waiting"));
        drop(output);
        release(&signals);
        // The session may have seen the signal already.
        let _ = wake.send(());
        assert!(wake.send(()).is_err(), "the session waits no longer");

        let command = |line: String| Message::parse(&line).unwrap().command().to_owned();
        BufReader::new(lines).lines().map(Result::unwrap).map(command).collect()
    }

    #[test]
    fn pondering_holds_its_answer_until_the_hit_or_the_stop() {
        for release in [Signals::ponder_hit, Signals::stop] {
            assert_eq!(commands_around_pondering(release), ["info", "waiting", "done"]);
        }
    }
}
