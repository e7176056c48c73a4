//! The module that reads PDN. Its tables of encodings are large, so it is loaded only when needed.

use std::io::Cursor;

use wasm_bindgen::prelude::*;

use crate::bad_input;

/// See [`damka_bindings::PdnReader`].
#[wasm_bindgen]
pub struct PdnReader(damka_bindings::PdnReader);

#[wasm_bindgen]
impl PdnReader {
    /// Starts to read `bytes`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, options: &str) -> Result<Self, JsError> {
        damka_bindings::PdnReader::new(Cursor::new(bytes), options).map(Self).map_err(bad_input)
    }

    /// Gives nothing at the end. After a faulty game it can be called again.
    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&mut self) -> Result<Option<String>, JsError> {
        self.0.next().transpose().map_err(bad_input)
    }
}

/// See [`damka_bindings::rewrite_pdn`].
#[wasm_bindgen(js_name = rewritePdn)]
pub fn rewrite_pdn(game: &str, tags: &str, text: &str) -> Result<String, JsError> {
    damka_bindings::rewrite_pdn(game, tags, text).map_err(bad_input)
}
