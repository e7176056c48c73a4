//! What all of Damka's interfaces share: the player's [options by name](OPTIONS), [values](value)
//! as users write them, and the [calls](Call) that Python, JavaScript and the browser board make.
//!
//! A game lives with the caller, as its variant, start and moves. So it needs no freeing, and can be
//! copied or sent to a worker or a server.
#![allow(missing_docs, reason = "it is no public library, and most names say it all")]

mod about;
mod call;
mod engine;
mod game;
mod json;
mod listing;
mod named;
mod options;
mod pdn;
mod position;
mod search;
mod settings;
mod tree;
pub mod value;

#[cfg(feature = "os")]
pub use about::CertificateInfo;
pub use about::{About, OptionInfo};
pub use call::Call;
pub use engine::Engine;
pub use json::{Refusal, to_json};
pub use options::{Kind, NamedOption, OPTIONS, Reach};
pub use pdn::PdnReader;
pub use search::{DEFAULT_TIME, Search};
pub use settings::Settings;
