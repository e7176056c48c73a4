//! The port, and what is served on it.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};

use axum::{Router, middleware};
use damka_api::{About, Reach, Settings, to_json};
use damka_client::Launch;
use damka_words::{Context, Result, phrase};

use crate::calls::Backend;
use crate::pool::Pool;
use crate::{assets, calls, guard, hub_engine};

const USUAL_PORT: u16 = 8064;
/// With this port, the system chooses a free one.
const ANY_PORT: u16 = 0;
/// The threads for slow work, beside the one that serves requests.
const MAX_BLOCKING_THREADS: usize = 4;

/// A server that is bound to a loopback port.
pub struct Server {
    listener: TcpListener,
    router: Router,
}

impl Server {
    /// With no `port` it takes 8064 if that is free, and any other if not. `command` starts a Hub
    /// engine to use in place of Damka's own player, and is tried once now.
    pub fn new(port: Option<u16>, settings: &Settings, command: Option<&str>) -> Result<Self> {
        let listener =
            bind(port).within(phrase!(CannotServe, port = port.unwrap_or(USUAL_PORT)))?;
        let launch = command.map(|command| Launch::of_command(command, None)).transpose()?;
        let about = match launch.as_ref().zip(command) {
            Some((launch, command)) => {
                hub_engine::about(launch, settings).within(phrase!(OfEngine, command))?
            }
            None => About::new(settings, Reach::Page),
        };
        let backend = Backend {
            about: to_json(&about),
            options: settings.for_player().with_certificate(None),
            engines: Pool::new(settings, launch.as_ref())?,
            reviewing: Default::default(),
        };
        let routes = assets::routes().merge(calls::routes(backend));
        Ok(Self { listener, router: routes.layer(middleware::from_fn(guard::own_page_only)) })
    }

    /// The port that it has got.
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
