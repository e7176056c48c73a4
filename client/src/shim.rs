//! SHIM: use `Client::{launch, go}` and `Launch::{of_command, own}`.
#![allow(missing_docs)]

use std::path::Path;
use std::time::Duration;

use crate::{Client, Failure, Info, Launch, Mode, Request, Thought};

pub struct Search<'a> {
    pub game: &'a damka_board::Game,
    pub level: damka_protocol::raw::Level,
    pub mode: Mode,
    pub patience: Option<Duration>,
}

pub struct Sender(std::sync::mpsc::Sender<String>);

impl Sender {
    pub fn send(&self, messages: &[damka_protocol::Message]) {
        let _ = self.0.send(messages.iter().map(|message| format!("{message}\n")).collect());
    }
}

impl Client {
    pub fn start(
        words: &[String],
        patience: Duration,
        cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Self, Failure> {
        Self::launch(&Launch::new(words, None), std::sync::Arc::new(|_, _| {}), patience, cancelled)
    }

    pub fn search(
        &mut self,
        search: &Search,
        progress: Option<&mut dyn FnMut(Info)>,
    ) -> Result<Thought, Failure> {
        let Search { game, level, mode, patience } = *search;
        let request =
            Request { game, limits: level.to_limits(), mode, signals: &Default::default() };
        self.go(&request, patience.unwrap_or(Duration::MAX), progress)
    }

    pub fn sender(&self) -> Sender {
        Sender(self.process.input.clone())
    }

    pub fn defaults(&self) -> impl Iterator<Item = (&str, &str)> {
        self.params().iter().map(|param| (param.name(), param.value()))
    }
}

impl Launch {
    pub fn new(words: &[String], dir: Option<&Path>) -> Self {
        let arguments = words[1..].to_vec();
        Self { program: (&words[0]).into(), arguments, dir: dir.map(Path::to_owned) }
    }

    pub fn parse(command: &str, dir: Option<&Path>) -> Result<Self, String> {
        Self::of_command(command, dir).map_err(|cause| cause.to_string())
    }

    fn words(self) -> Vec<String> {
        [vec![self.program.display().to_string()], self.arguments].concat()
    }
}

pub fn split_command(command: &str) -> damka_words::Result<Vec<String>> {
    Launch::of_command(command, None).map(Launch::words)
}

pub fn own_command() -> damka_words::Result<Vec<String>> {
    Launch::own(None).map(Launch::words)
}
