//! What all of Damka's interfaces share.

mod options;
mod settings;
pub mod value;

pub use options::{Kind, NamedOption, OPTIONS, Reach, Use};
pub use settings::Settings;
