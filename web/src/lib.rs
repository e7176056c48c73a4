//! The server behind `damka serve`. It serves the page, and answers the calls of `damka-api` over
//! HTTP. page/backend.js is the other end.

mod assets;
mod calls;
mod guard;
mod hub_engine;
mod pool;
mod replies;
mod server;

pub use server::Server;
