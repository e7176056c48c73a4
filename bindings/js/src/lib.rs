//! The WebAssembly half of the npm package. The classes that users see are in lib/, and pass it
//! JSON text. An error is thrown as the JSON of a `Refusal`.
#![cfg(target_arch = "wasm32")]
#![allow(missing_docs, reason = "each forwards to its namesake in damka-api")]

use std::io::Cursor;
use std::sync::Arc;

use damka_api::{Call, Refusal, to_json};
use damka_player::{Error, Options, Signals};
use wasm_bindgen::prelude::*;

// The worker defines these, for the call that it is answering.
#[wasm_bindgen(js_namespace = damkaCall)]
extern "C" {
    #[wasm_bindgen(js_name = shouldStop)]
    fn should_stop() -> bool;
    fn report(progress: String);
}

/// Answers a call that needs no network and no book.
#[wasm_bindgen]
pub fn answer(name: &str, request: &str) -> Result<String, String> {
    Call::new(name, request).answer(&Options::default()).map_err(thrown)
}

#[wasm_bindgen]
pub struct Engine(damka_api::Engine);

#[wasm_bindgen]
impl Engine {
    /// `values` are those of the options in `names`.
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>, values: Vec<String>) -> Result<Self, String> {
        let options = Vec::from_iter(names.into_iter().zip(values));
        damka_api::Engine::with_options(&options).map(Self).map_err(thrown)
    }

    pub fn network(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.0.use_network(bytes).map_err(thrown)
    }

    pub fn book(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.0.use_book(bytes).map_err(thrown)
    }

    pub fn answer(&mut self, name: &str, request: &str, bytes: &[u8]) -> Result<String, String> {
        let signals = Arc::new(Signals::polling(should_stop));
        self.0.answer(&Call { name, request, bytes, signals, progress: &report }).map_err(thrown)
    }
}

#[wasm_bindgen]
pub struct PdnReader(damka_api::PdnReader);

#[wasm_bindgen]
impl PdnReader {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, options: &str) -> Result<Self, String> {
        damka_api::PdnReader::new(Cursor::new(bytes), options).map(Self).map_err(thrown)
    }

    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&mut self) -> Result<Option<String>, String> {
        self.0.next_game().map_err(thrown)
    }
}

fn thrown(error: Error) -> String {
    to_json(&Refusal::from(error))
}
