//! SHIM: use `wire::Info` and the engine's `Limits`.
#![allow(missing_docs)]

pub use crate::wire::Info;

#[derive(Clone, Copy, Default)]
pub struct Level {
    pub depth: Option<f64>,
    pub nodes: Option<f64>,
    pub move_time: Option<f64>,
    pub time: Option<f64>,
    pub inc: Option<f64>,
    pub infinite: bool,
}

impl Level {
    pub fn to_limits(self) -> damka_engine::Limits {
        let message = crate::Message::new("level")
            .with_some("depth", self.depth)
            .with_some("nodes", self.nodes)
            .with_some("move-time", self.move_time)
            .with_some("time", self.time)
            .with_some("inc", self.inc);
        let mut level = crate::wire::Level::default();
        let _ = level.add(&message);
        level.limits().unwrap_or_default()
    }
}
