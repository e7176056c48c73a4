//! The text of the protocol, in both directions. It knows neither a player nor a process.

mod input;
mod level;
mod message;
mod notation;
mod param;
mod position;
mod search;

pub use input::{Line, MAX_LINE_BYTES, read_line};
pub use level::Level;
pub use message::Message;
pub use notation::Notation;
pub use param::Param;
pub use position::{position_text, read_position};
pub use search::{Answer, Info, Mode, Request};
