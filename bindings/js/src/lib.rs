//! The WebAssembly half of the npm package. The classes that users see are in lib/, and pass it
//! JSON text. The crate is built twice, once for each of two modules.
#![cfg(target_arch = "wasm32")]

#[cfg(not(feature = "reader"))]
pub mod play;
#[cfg(feature = "reader")]
pub mod reader;

use wasm_bindgen::JsError;

fn bad_input(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}
