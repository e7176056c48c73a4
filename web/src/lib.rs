//! The server behind `damka serve`. This crate is not part of the stable interface.
//! page/backend.js is the other end of its routes, and `damka-views` has most of the answers.
//!
//! | File | Job |
//! |---|---|
//! | `server.rs`, `guard.rs`, `assets.rs` | The routes, who may use them, and the page's files |
//! | `questions.rs` | The routes that give one answer |
//! | `thinking.rs`, `task.rs` | A search |
//! | `engines.rs`, `worker.rs` | The engine processes that search |
//! | `reviews.rs` | A review |
//! | `updates.rs`, `refusal.rs` | What several routes give |

mod assets;
mod engines;
mod guard;
mod questions;
mod refusal;
mod reviews;
mod server;
mod task;
mod thinking;
mod updates;
mod worker;

pub use server::{Server, Settings, USUAL_PORT};
