//! The client's side of the Hub protocol.

use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use damka_board::Variant;
use damka_protocol::raw::{Info, Input};
use damka_protocol::{Message, Notation};

use crate::command::Launch;
use crate::failure::Failure;
use crate::process::{Listener, Output, Process, Sender};
use crate::search::{Dialogue, Search, Thought};

/// The most output that may come before one awaited answer.
const FLOOD_BYTES: usize = 8 << 20;
/// A shorter line counts as this long, so that a flood of blank lines is noticed soon.
const MIN_LINE_BYTES: usize = 64;
/// How often a wait looks whether it has been cancelled.
const CANCEL_CHECK: Duration = Duration::from_millis(20);

/// A running Hub engine. Dropping it ends the process and all that it started.
pub struct Client {
    process: Process,
    cancelled: Box<dyn Fn() -> bool>,
    name: String,
    /// The engine's `param` lines.
    params: Vec<Message>,
    notation: Notation,
}

/// An awaited line.
struct Reply {
    message: Message,
    arrived: Instant,
}

impl Client {
    /// Starts the engine and learns its parameters. Every wait ends early once `cancelled` says so.
    ///
    /// On Linux the engine is killed when the calling thread ends.
    pub fn start(
        command: &[String],
        patience: Duration,
        cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Self, Failure> {
        Self::launch(&Launch::new(command, None), Arc::new(|_, _| {}), patience, cancelled)
    }

    /// [`Self::start`] in a working directory, with a `listener` to all that is said.
    pub fn launch(
        launch: &Launch,
        listener: Listener,
        patience: Duration,
        cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Self, Failure> {
        let process = Process::spawn(launch, &listener)
            .map_err(|cause| Failure::Crashed(format!("it cannot be started: {cause}")))?;
        let mut client = Self {
            process,
            cancelled: Box::new(cancelled),
            name: String::new(),
            params: Vec::new(),
            notation: Notation::Standard,
        };
        let mut name = String::new();
        let mut params = Vec::new();
        client.send(&[Message::new("hub")]);
        client.wait_for("wait", Some(patience), |message| match message.command() {
            "id" => name = name_and_version(&message),
            "param" => params.push(message),
            _ => {}
        })?;
        client.name = if name.is_empty() { launch.program.display().to_string() } else { name };
        client.params = params;
        Ok(client)
    }

    /// What the engine calls itself, or else its program.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The declaration of a parameter.
    pub fn param(&self, name: &str) -> Option<&Message> {
        self.params.iter().find(|param| param.get("name") == Some(name))
    }

    /// The name of each parameter, with the value that it had at the start.
    pub fn defaults(&self) -> impl Iterator<Item = (&str, &str)> {
        self.params.iter().filter_map(|param| param.get("name").zip(param.get("value")))
    }

    /// The engine's processes as they are now. Only Linux tells them.
    pub fn running(&self) -> Vec<Launch> {
        self.process.running()
    }

    /// Whether it plays `variant`. An engine that declares none is trusted to.
    pub fn plays(&self, variant: Variant) -> bool {
        let declared = self.param("variant").and_then(|param| param.get("values"));
        declared.is_none_or(|values| values.split_whitespace().any(|value| value == variant.name()))
    }

    /// For stopping a search from another thread.
    pub fn sender(&self) -> Sender {
        self.process.sender.clone()
    }

    /// Sets a parameter if the engine has declared it.
    pub fn offer(&self, name: &str, value: impl ToString) {
        if self.param(name).is_some() {
            self.send(&[Message::new("set-param").with("name", name).with("value", value)]);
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
            return Err(Failure::Refused(format!("it does not play {variant}")));
        }
        self.offer("variant", variant);
        for (name, value) in options {
            self.require_param(name)?;
            self.offer(name, value);
        }
        self.notation = self.notation_with(options).unwrap_or_default();

        let mut refusal = None;
        self.send(&[Message::new("init")]);
        self.wait_for("ready", Some(patience), |message| {
            if let Some(text) = refusal_of(options, &message) {
                refusal = Some(text.to_owned());
            }
        })?;
        match refusal {
            Some(text) => Err(Failure::Refused(text)),
            None => Ok(()),
        }
    }

    fn require_param(&self, name: &str) -> Result<(), Failure> {
        if self.param(name).is_some() {
            return Ok(());
        }
        let names: Vec<&str> = self.params.iter().filter_map(|param| param.get("name")).collect();
        Err(Failure::Refused(format!("it has no parameter '{name}', only {}", names.join(", "))))
    }

    /// The notation that `options` choose, or else the one that the engine has declared.
    fn notation_with(&self, options: &[(String, String)]) -> Option<Notation> {
        match options.iter().rfind(|(name, _)| name == "notation") {
            Some((_, chosen)) => chosen.parse().ok(),
            None => self.param("notation")?.get("value")?.parse().ok(),
        }
    }

    /// Starts a game, and waits until the engine has cleared its memory.
    pub fn new_game(&mut self, patience: Duration) -> Result<(), Failure> {
        self.send(&[Message::new("new-game"), Message::new("ping")]);
        self.wait_for("pong", Some(patience), |_| {})?;
        Ok(())
    }

    /// Asks for a move, and passes each `info` that has a score to `progress`.
    pub fn search(
        &mut self,
        search: &Search,
        mut progress: Option<&mut dyn FnMut(Info)>,
    ) -> Result<Thought, Failure> {
        let mut dialogue = Dialogue::new(search, self.notation);
        let request = dialogue.request();
        let started = Instant::now();
        self.send(&request);
        let done = self.wait_for("done", search.patience, |message| {
            dialogue.note(&message);
            if let Some(progress) = &mut progress
                && let Some(info) = dialogue.info(&message)
            {
                progress(info);
            }
        })?;
        let time = done.arrived.saturating_duration_since(started);
        dialogue.finish(&done.message, time).map_err(|cause| Failure::Illegal(self.explain(cause)))
    }

    /// `account` of a failure, with the engine's last words.
    fn explain(&self, account: impl ToString) -> String {
        self.process.last_words.after(account)
    }

    fn send(&self, messages: &[Message]) {
        self.process.sender.send(messages);
    }

    /// Waits for the line with this command. The lines before it go to `on_other`.
    fn wait_for(
        &mut self,
        command: &'static str,
        patience: Option<Duration>,
        mut on_other: impl FnMut(Message),
    ) -> Result<Reply, Failure> {
        let deadline = patience.and_then(|patience| Instant::now().checked_add(patience));
        let mut bytes = 0;
        while let Some(Output { line, arrived }) = self.next_output(deadline)? {
            let line = match line {
                Input::Line(line) if bytes < FLOOD_BYTES => line,
                _ => return Err(Failure::Flooded(self.explain("it flooded its output"))),
            };
            bytes += line.len().max(MIN_LINE_BYTES);
            match Message::parse(&line) {
                Some(message) if message.command() == command => {
                    return Ok(Reply { message, arrived });
                }
                Some(message) => {
                    if let Some(text) = error_text(&message) {
                        self.process.last_words.add(text);
                    }
                    on_other(message);
                }
                None => {}
            }
        }
        Err(Failure::Silent(self.explain(format!("it did not send '{command}' in time"))))
    }

    /// The next line, or `None` if none arrived by the deadline.
    fn next_output(&mut self, deadline: Option<Instant>) -> Result<Option<Output>, Failure> {
        while !(self.cancelled)() {
            let time_left = match deadline {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match self.process.receive(time_left.min(CANCEL_CHECK)) {
                Ok(output) => {
                    let is_in_time = deadline.is_none_or(|deadline| output.arrived <= deadline);
                    return Ok(is_in_time.then_some(output));
                }
                Err(RecvTimeoutError::Timeout) if time_left.is_zero() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Failure::Crashed(self.process.clean_up_crash()));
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

/// The text of an `error` line that starts with the name of one of `options`.
fn refusal_of<'a>(options: &[(String, String)], message: &'a Message) -> Option<&'a str> {
    let text = error_text(message)?;
    let names_an_option = options.iter().any(|(name, _)| text.starts_with(&format!("{name}:")));
    names_an_option.then_some(text)
}
