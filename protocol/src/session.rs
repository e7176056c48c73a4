//! The commands that are carried out in order, and the state that they change.

use std::sync::Arc;
use std::time::Instant;

use damka_board::raw::excerpt;
use damka_board::{Game, Variant};
use damka_engine::{Limits, Signals};

use crate::backend::{Answer, Backend, Param, Request, Update};
use crate::server::{Defaults, Output};
use crate::{Message, Notation};

pub(crate) enum Job {
    Command(Message),
    Go { limits: Limits, analysis: bool, signals: Arc<Signals> },
    Error(String),
    BadPosition(String),
    BadGo(String),
}

pub(crate) struct Session<B> {
    backend: B,
    output: Output,
    variant: Variant,
    notation: Notation,
    /// After a bad `pos`, searching the position before it would answer the wrong question.
    game: Result<Game, String>,
}

impl<B: Backend> Session<B> {
    pub(crate) fn new(backend: B, output: Output, defaults: Defaults) -> Self {
        let variant = defaults.variant.or(backend.variants().first().copied()).unwrap_or_default();
        Self { backend, output, variant, notation: defaults.notation, game: Ok(Game::new(variant)) }
    }

    pub(crate) fn run(&mut self, job: Job) {
        match job {
            Job::Command(message) => self.command(&message),
            Job::Error(cause) => self.output.error(&cause),
            Job::BadPosition(cause) => self.set_game(Err(cause)),
            Job::BadGo(cause) => self.finish(Err(cause)),
            Job::Go { limits, analysis, signals } => {
                let answer = self.search(limits, analysis, &signals);
                // A client does not expect `done` before it has said how the opponent moved.
                while answer.is_ok() && signals.is_pondering() && !signals.is_stopped() {
                    std::thread::park();
                }
                // From here on a `ping` waits its turn, behind whatever the client sends next.
                drop(signals);
                self.finish(answer);
            }
        }
    }

    fn command(&mut self, message: &Message) {
        match message.command() {
            "hub" => self.introduce(),
            "ping" => self.output.send(&Message::new("pong")),
            "pos" => self.set_game(self.notation.parse_game(self.variant, message)),
            "init" | "new-game" => {
                let mut tell = teller(self.output.clone(), self.notation, self.variant);
                self.backend.prepare(self.variant, &mut tell);
                if message.command() == "init" {
                    self.output.send(&Message::new("ready"))
                } else {
                    self.backend.new_game()
                }
            }
            "set-param" => {
                let name = message.get("name").unwrap_or_default().to_ascii_lowercase();
                if let Err(cause) = self.set_param(&name, message.get("value").unwrap_or_default())
                {
                    self.output.error(&format!("{}: {cause}", excerpt(&name)));
                }
            }
            _ => {}
        }
    }

    fn introduce(&self) {
        let (name, version) = self.backend.identity();
        self.output.send(&Message::new("id").with("name", name).with("version", version));
        let own = [
            Param::choice("variant", self.variant, &self.backend.variants()),
            Param::choice("notation", self.notation, Notation::ALL),
        ];
        own.into_iter().chain(self.backend.params()).for_each(|param| self.output.send(&param.0));
        self.output.send(&Message::new("wait"));
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "notation" => self.notation = value.parse()?,
            "variant" => {
                let variant: Variant = value.parse().map_err(|cause| format!("{cause}"))?;
                if !self.backend.variants().contains(&variant) {
                    return Err(format!("this engine does not play {variant}"));
                }
                if variant != self.variant {
                    (self.variant, self.game) = (variant, Ok(Game::new(variant)));
                }
            }
            _ => self.backend.set_param(name, value)?,
        }
        Ok(())
    }

    fn set_game(&mut self, game: Result<Game, String>) {
        self.game = game.inspect_err(|cause| self.output.error(cause));
    }

    fn search(
        &mut self,
        limits: Limits,
        analysis: bool,
        signals: &Signals,
    ) -> Result<Answer, String> {
        let game = self
            .game
            .as_ref()
            .map_err(|cause| format!("there is no position to search: {cause}"))?;
        if game.legal_moves().is_empty() {
            return Err("the game is over: there is no legal move".to_owned());
        }
        let mut tell = teller(self.output.clone(), self.notation, self.variant);
        self.backend.search(&Request { game, limits, analysis, signals }, &mut tell)
    }

    /// Clients wait for ever for `done`, so even a failure sends one.
    fn finish(&self, answer: Result<Answer, String>) {
        let text = |mv| self.notation.move_text(self.variant, mv);
        let done = Message::new("done");
        self.output.send(&match answer {
            Ok(Answer { best, ponder }) => {
                done.with("move", text(best)).with_some("ponder", ponder.map(text))
            }
            Err(cause) => {
                self.output.error(&cause);
                done.with("move", "0-0")
            }
        });
    }
}

/// Sends a backend's updates, with the time since this call.
fn teller(output: Output, notation: Notation, variant: Variant) -> impl FnMut(Update) {
    let started = Instant::now();
    move |update| match update {
        Update::Problem(cause) => output.error(&cause),
        Update::Info(info) => {
            let seconds = started.elapsed().as_secs_f64();
            let millions =
                info.nodes.map(|nodes| format!("{:.1}", nodes as f64 / seconds.max(1e-6) / 1e6));
            let message = Message::new("info")
                .with_some("line", info.line)
                .with_some("depth", info.depth)
                .with_some("score", info.score.map(|score| format!("{score:.2}")))
                .with_some("nodes", info.nodes)
                .with("time", format!("{seconds:.3}"))
                .with_some("nps", millions)
                .with_some(
                    "pv",
                    Some(notation.line_text(variant, &info.pv)).filter(|pv| !pv.is_empty()),
                );
            output.send(&message);
        }
    }
}
