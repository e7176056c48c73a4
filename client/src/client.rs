//! The client's side of the Hub protocol.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use damka_board::{Move, Variant};
use damka_engine::Signals;
use damka_protocol::wire::{Info, Message, Notation, Param, Request};
use damka_words::{Phrase, phrase};
use itertools::Itertools;

use crate::failure::Failure;
use crate::launch::Launch;
use crate::process::{Listener, Output, Process};

/// The most output that may come before one awaited answer.
const FLOOD_BYTES: usize = 8 << 20;
/// A shorter line counts as this long, so that a flood of blank lines is noticed soon.
const MIN_LINE_BYTES: usize = 64;
/// How often a wait looks whether it has been cancelled, or its search stopped.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long an engine may take to heed `stop`.
const STOP_PATIENCE: Duration = Duration::from_secs(2);

/// A running Hub engine. Dropping it ends the process and all that it started.
pub struct Client {
    process: Process,
    cancelled: Box<dyn Fn() -> bool>,
    name: String,
    params: Vec<Param>,
    notation: Notation,
}

#[derive(Clone, Copy, Debug)]
pub struct Thought {
    pub mv: Move,
    /// From sending `go` until `done` came.
    pub time: Duration,
    /// The last score given, in men.
    pub score: Option<f64>,
    pub depth: Option<u32>,
}

struct Wait<'a> {
    reply: &'static str,
    started: Instant,
    patience: Duration,
    /// Those of a search that has not yet been sent `stop`.
    signals: Option<&'a Signals>,
}

impl Wait<'_> {
    fn new(reply: &'static str, patience: Duration) -> Self {
        Self { reply, started: Instant::now(), patience, signals: None }
    }
}

impl Client {
    /// Starts the engine and learns its parameters. Every wait ends early once `cancelled` says so.
    ///
    /// On Linux the engine is killed when the calling thread ends.
    pub fn launch(
        launch: &Launch,
        listener: Listener,
        patience: Duration,
        cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Self, Failure> {
        let process = Process::spawn(launch, &listener)
            .map_err(|cause| Failure::Crashed(phrase!(EngineNotStarted, cause)))?;
        let mut client = Self {
            process,
            cancelled: Box::new(cancelled),
            name: String::new(),
            params: Vec::new(),
            notation: Notation::Standard,
        };

        let mut name = String::new();
        let mut params = Vec::new();
        let note = |message: Message| match message.command() {
            "id" => name = name_and_version(&message),
            "param" => params.push(Param(message)),
            _ => {}
        };
        client.ask(&[Message::new("hub")], Wait::new("wait", patience), note)?;

        client.name = if name.is_empty() { launch.program.display().to_string() } else { name };
        client.params = params;
        Ok(client)
    }

    /// What the engine calls itself, or else its program.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn params(&self) -> &[Param] {
        &self.params
    }

    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name() == name)
    }

    pub fn running(&self) -> Vec<Launch> {
        self.process.running()
    }

    /// Whether it plays `variant`. An engine that declares none is trusted to.
    pub fn plays(&self, variant: Variant) -> bool {
        let declared = self.param("variant").and_then(Param::choices);
        declared.is_none_or(|mut names| names.any(|name| name == variant.name()))
    }

    /// Sets a parameter if the engine has declared it.
    pub fn offer(&self, name: &str, value: impl ToString) {
        if self.param(name).is_some() {
            self.process.send(&[Message::new("set-param").with("name", name).with("value", value)]);
        }
    }

    /// Sets the variant and the `options`, all of which it must take, and waits until it is ready.
    pub fn init(
        &mut self,
        variant: Variant,
        options: &[(String, String)],
        patience: Duration,
    ) -> Result<(), Failure> {
        if !self.plays(variant) {
            return Err(Failure::Refused(phrase!(EngineLacksVariant, variant = variant.name())));
        }
        self.offer("variant", variant);
        let mut notation = self.param("notation").map(Param::value);
        for (name, value) in options {
            if self.param(name).is_none() {
                let known = self.params.iter().map(Param::name).join(", ");
                return Err(Failure::Refused(phrase!(EngineLacksParameter, name, known)));
            }
            if name == "notation" {
                notation = Some(value);
            }
            self.offer(name, value);
        }
        self.notation = notation.and_then(|name| name.parse().ok()).unwrap_or_default();

        let mut outcome = Ok(());
        self.ask(&[Message::new("init")], Wait::new("ready", patience), |message| {
            if let Some(text) = error_text(&message)
                && options.iter().any(|(name, _)| text.starts_with(&format!("{name}:")))
            {
                outcome = Err(Failure::Refused(phrase!(Foreign, message = text)));
            }
        })?;
        outcome
    }

    /// Starts a game, and waits until the engine has cleared its memory.
    pub fn new_game(&mut self, patience: Duration) -> Result<(), Failure> {
        let commands = ["new-game", "ping"].map(Message::new);
        self.ask(&commands, Wait::new("pong", patience), drop).map(drop)
    }

    /// Asks for a move, and passes each `info` that has a score to `progress`. Once the request's
    /// signals are stopped, the engine is sent `stop` and has two seconds to answer.
    pub fn go(
        &mut self,
        request: &Request,
        patience: Duration,
        mut progress: Option<&mut dyn FnMut(Info)>,
    ) -> Result<Thought, Failure> {
        let game = request.game;
        let notation = self.notation;
        let mut score = None;
        let mut depth = None;
        let note = |message: Message| {
            if message.command() != "info" || !message.has("score") {
                return;
            }
            let info = Info::read_figures(&message);
            if info.line.is_none_or(|rank| rank == 1) {
                score = info.score;
                depth = info.depth.or(depth);
            }
            if let Some(progress) = &mut progress {
                let pv = notation.read_pv(game, message.get("pv").unwrap_or_default());
                progress(Info { pv, ..info });
            }
        };

        let commands = request.messages(notation);
        let wait = Wait { signals: Some(request.signals), ..Wait::new("done", patience) };
        let (done, time) = self.ask(&commands, wait, note)?;
        let text = done.get("move").unwrap_or_default();
        match notation.read_move(game.variant(), game.position(), text) {
            Ok(mv) => Ok(Thought { mv, time, score, depth }),
            Err(error) => Err(Failure::Illegal(self.explain(error.cause().clone()))),
        }
    }

    fn explain(&self, cause: Phrase) -> Phrase {
        self.process.last_words.after(cause)
    }

    /// Sends `commands`, and gives the reply with the time that it took. The lines before the reply
    /// go to `on_other`.
    fn ask(
        &mut self,
        commands: &[Message],
        mut wait: Wait,
        mut on_other: impl FnMut(Message),
    ) -> Result<(Message, Duration), Failure> {
        self.process.send(commands);
        let mut bytes = 0;
        loop {
            let Output { line, arrived } = self.next_output(&mut wait)?;
            if line.is_cut || bytes >= FLOOD_BYTES {
                return Err(Failure::Flooded(self.explain(phrase!(EngineFlooded))));
            }
            bytes += line.text.len().max(MIN_LINE_BYTES);
            let Some(message) = Message::parse(&line.text) else { continue };
            if message.command() == wait.reply {
                return Ok((message, arrived - wait.started));
            }
            if let Some(text) = error_text(&message) {
                self.process.last_words.add(text);
            }
            on_other(message);
        }
    }

    fn next_output(&mut self, wait: &mut Wait) -> Result<Output, Failure> {
        while !(self.cancelled)() {
            if wait.signals.take_if(|signals| signals.is_stopped()).is_some() {
                self.process.send(&[Message::new("stop")]);
                wait.patience = wait.patience.min(wait.started.elapsed() + STOP_PATIENCE);
            }
            let time_left = wait.patience.saturating_sub(wait.started.elapsed());
            match self.process.output.recv_timeout(time_left.min(POLL_INTERVAL)) {
                Ok(output) if output.arrived - wait.started <= wait.patience => return Ok(output),
                Err(RecvTimeoutError::Timeout) if !time_left.is_zero() => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Failure::Crashed(self.process.clean_up_crash()));
                }
                _ => {
                    let cause = phrase!(EngineSilent, reply = wait.reply);
                    return Err(Failure::Silent(self.explain(cause)));
                }
            }
        }
        Err(Failure::Cancelled)
    }
}

fn name_and_version(id: &Message) -> String {
    let name = id.get("name").unwrap_or_default();
    let version = id.get("version").unwrap_or_default();
    format!("{name} {version}").trim().to_owned()
}

fn error_text(message: &Message) -> Option<&str> {
    message.get("message").filter(|_| message.command() == "error")
}
