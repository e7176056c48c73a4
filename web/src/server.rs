//! The port, and the routes that are served on it.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::post;
use axum::{Json, Router, middleware};
use damka_board::Variant;
use damka_player::TableFolder;

use crate::engines::Engines;
use crate::reviews::Reviewer;
use crate::{assets, guard, questions, reviews, thinking};

pub const USUAL_PORT: u16 = 8064;
/// With this port, the system chooses a free one.
const ANY_PORT: u16 = 0;

const MAX_REQUEST_BYTES: usize = 256 << 10;
const MAX_PDN_BYTES: usize = 8 << 20;
/// As JSON, a game takes several times the room of its PDN.
const MAX_SHEET_BYTES: usize = 8 * MAX_PDN_BYTES;
/// The threads for slow work, beside the one that serves requests.
const MAX_BLOCKING_THREADS: usize = 4;

pub struct Settings {
    /// `None` takes [`USUAL_PORT`] if it is free, and any other if not. Port 0 takes any.
    pub port: Option<u16>,
    /// The command that starts a Hub engine.
    pub engine: Vec<String>,
    /// What a first visit starts with.
    pub variant: Variant,
    pub tables: TableFolder,
}

/// A server that is bound to a loopback port and has a working engine.
pub struct Server {
    listener: TcpListener,
    router: Router,
}

impl Server {
    pub fn new(settings: Settings) -> io::Result<Self> {
        let listener = bind(settings.port)?;
        let engines = Engines::start(&settings.engine, settings.variant, settings.tables.path())
            .map_err(io::Error::other)?;
        Ok(Self { listener, router: router(engines, settings.tables) })
    }

    pub fn port(&self) -> io::Result<u16> {
        Ok(self.listener.local_addr()?.port())
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(MAX_BLOCKING_THREADS)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, self.router).await
        })
    }
}

fn bind(port: Option<u16>) -> io::Result<TcpListener> {
    match TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(USUAL_PORT))) {
        Err(cause) if cause.kind() == ErrorKind::AddrInUse && port.is_none() => {
            TcpListener::bind((Ipv4Addr::LOCALHOST, ANY_PORT))
        }
        listener => listener,
    }
}

fn router(engines: Engines, tables: TableFolder) -> Router {
    let pdn_limit = DefaultBodyLimit::max(MAX_PDN_BYTES);
    let sheet_limit = DefaultBodyLimit::max(MAX_SHEET_BYTES);
    let reviewer = Reviewer::new(tables.clone());
    assets::routes()
        .route("/api/about", post(Json(engines.about().clone())))
        .route("/api/position", post(questions::position).with_state(tables.clone()))
        .route("/api/tables", post(questions::tables).with_state(tables))
        .route("/api/games/{variant}/{encoding}", post(questions::games).layer(pdn_limit))
        .route("/api/read", post(questions::read).layer(sheet_limit))
        .route("/api/write", post(questions::write).layer(sheet_limit))
        .route("/api/think", post(thinking::think).with_state(Arc::new(engines)))
        .route("/api/review", post(reviews::review).with_state(reviewer).layer(sheet_limit))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::own_page_only))
}
