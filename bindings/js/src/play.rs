//! The module that every page loads: the rules and the engine.

use damka_player::Signals;
use wasm_bindgen::prelude::*;

use crate::bad_input;

// The worker defines these, for the search that it is running.
#[wasm_bindgen(js_namespace = damkaSearch)]
extern "C" {
    #[wasm_bindgen(js_name = shouldStop)]
    fn should_stop() -> bool;
    fn report(analysis: String);
}

/// See [`damka_bindings::describe_game`].
#[wasm_bindgen(js_name = describeGame)]
pub fn describe_game(game: &str, more_moves: &str) -> Result<String, JsError> {
    damka_bindings::describe_game(game, more_moves).map_err(bad_input)
}

/// See [`damka_bindings::write_pdn`].
#[wasm_bindgen(js_name = writePdn)]
pub fn write_pdn(game: &str, tags: &str) -> Result<String, JsError> {
    damka_bindings::write_pdn(game, tags).map_err(bad_input)
}

/// See [`damka_bindings::Engine`].
#[wasm_bindgen]
pub struct Engine(damka_bindings::Engine);

#[wasm_bindgen]
impl Engine {
    /// It needs a network and a book before it can search.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Self, JsError> {
        damka_bindings::Engine::new(options, None).map(Self).map_err(bad_input)
    }

    /// Takes the contents of a variant's files.
    #[wasm_bindgen(js_name = useData)]
    pub fn use_data(&mut self, network: &[u8], book: &[u8]) -> Result<(), JsError> {
        self.0.use_data(network, book).map_err(bad_input)
    }

    /// Forgets the searches so far.
    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// Searches the game's position.
    pub fn analyze(&mut self, game: &str, options: &str) -> Result<String, JsError> {
        self.0.analyze(game, options, &Signals::polling(should_stop), &report).map_err(bad_input)
    }

    /// Chooses a move as in a real game.
    pub fn play(&mut self, game: &str, options: &str) -> Result<String, JsError> {
        self.0.play(game, options, &Signals::polling(should_stop), &report).map_err(bad_input)
    }
}
