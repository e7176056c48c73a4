//! The static site's back end. It answers the routes of `damka serve`, inside a worker, and
//! page/worker.js is its other end.
#![cfg(target_arch = "wasm32")]

mod thinker;

use std::sync::Arc;

use anyhow::{Result, bail};
use damka_player::{MAX_SKILL, Signals, Variant};
use damka_views::{About, Place, PositionView, Sheet, Update, list_games, review};
use serde::Serialize;
use serde_json::{from_slice, to_string};
use wasm_bindgen::prelude::*;

use crate::thinker::Thinker;

// The worker defines these, for the request that it is answering.
#[wasm_bindgen(js_namespace = damkaRequest)]
extern "C" {
    #[wasm_bindgen(js_name = shouldStop)]
    fn should_stop() -> bool;
    fn report(update: String);
}

/// It keeps its engine from one request to the next.
#[wasm_bindgen]
#[derive(Default)]
pub struct Backend {
    thinker: Thinker,
}

#[wasm_bindgen]
impl Backend {
    /// The engine starts when it is first needed.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives JSON. For a search or a review that is the last update, and the others are reported.
    pub fn answer(&mut self, route: &str, body: &[u8]) -> Result<String, JsError> {
        self.route(route, body).map_err(|error| JsError::new(&format!("{error:#}")))
    }

    fn route(&mut self, route: &str, body: &[u8]) -> Result<String> {
        let signals = Signals::polling(should_stop);
        Ok(match route.split('/').collect::<Vec<_>>()[..] {
            ["about"] => json(about()),
            ["position"] => json(PositionView::new(&from_slice::<Place>(body)?.game()?, None)),
            ["games", variant, encoding] => json(list_games(body, variant, encoding)?),
            ["read"] => json(Sheet::read(&from_slice::<String>(body)?)?),
            ["write"] => json(from_slice::<Sheet>(body)?.write()?),
            ["think"] => {
                json(Update::Move(self.thinker.think(&from_slice(body)?, &signals, send)?))
            }
            ["review"] => {
                json(Update::Notes(review(from_slice(body)?, None, Arc::new(signals), &send)?))
            }
            _ => bail!("there is no route {route}"),
        })
    }
}

fn about() -> About {
    About {
        name: concat!("Damka ", env!("CARGO_PKG_VERSION")).to_owned(),
        variants: Variant::ALL.iter().map(|variant| variant.name()).collect(),
        variant: Variant::default().name(),
        levels: MAX_SKILL,
        lowest_level: 0,
    }
}

fn send(update: Update) {
    report(json(update));
}

fn json(answer: impl Serialize) -> String {
    to_string(&answer).expect("an answer has only text as its keys")
}
