//! The routes under /api. Each call runs off the thread that serves requests.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::routing::post;
use damka_api::{Call, Search};
use damka_player::Options;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use crate::pool::Pool;
use crate::replies::Replies;

const MAX_REQUEST_BYTES: usize = 256 << 10;
const MAX_PDN_BYTES: usize = 8 << 20;
/// As JSON, a game takes several times the room of its PDN.
const MAX_TREE_BYTES: usize = 8 * MAX_PDN_BYTES;
/// No search is longer, so that a forgotten tab frees its engine.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(600);

pub(crate) struct Backend {
    /// The JSON of the engine's [`About`](damka_api::About).
    pub(crate) about: String,
    /// For the calls that need no engine.
    pub(crate) options: Options,
    pub(crate) engines: Pool,
    /// A review takes every core, so each waits for this lock.
    pub(crate) reviewing: Arc<Mutex<()>>,
}

pub(crate) fn routes(backend: Backend) -> Router {
    let named =
        async |backend, Path(name), request| call(backend, name, request, Bytes::new()).await;
    let games =
        async |backend, Path(request), bytes| call(backend, "games".into(), request, bytes).await;
    let mut router = Router::new()
        .route("/api/{name}", post(named))
        .route("/api/games/{request}", post(games).layer(DefaultBodyLimit::max(MAX_PDN_BYTES)));
    for name in ["read", "write", "review"] {
        let handler =
            async |backend, request| call(backend, name.into(), request, Bytes::new()).await;
        let large = post(handler).layer(DefaultBodyLimit::max(MAX_TREE_BYTES));
        router = router.route(&format!("/api/{name}"), large);
    }
    router.layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES)).with_state(Arc::new(backend))
}

async fn call(backend: State<Arc<Backend>>, name: String, request: String, bytes: Bytes) -> Body {
    let (replies, body) = Replies::new();
    match &*name {
        "about" => replies.finish(Ok(backend.about.clone())),
        "analyze" | "play" => match Search::parse(&request, name == "play") {
            Ok(mut search) => {
                let time = &mut search.request.limits.move_time;
                *time = Some(time.unwrap_or(Duration::MAX).min(MAX_SEARCH_TIME));
                backend.engines.submit(search, replies).await;
            }
            Err(error) => replies.finish(Err(error)),
        },
        _ => {
            let turn = match &*name {
                "review" => Some(backend.reviewing.clone().lock_owned().await),
                _ => None,
            };
            spawn_blocking(move || {
                let signals = replies.signals.clone();
                let progress = &|json| replies.progress(json);
                let call =
                    Call { name: &name, request: &request, bytes: &bytes, signals, progress };
                let answer = call.answer(&backend.options);
                drop(turn);
                replies.finish(answer);
            });
        }
    }
    body
}
