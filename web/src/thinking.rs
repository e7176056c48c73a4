//! The route that streams a search to the page. The search stops when the page hangs up.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use damka_views::Wish;

use crate::engines::Engines;
use crate::refusal::Refusal;
use crate::task::Task;
use crate::updates;

pub(crate) async fn think(
    State(engines): State<Arc<Engines>>,
    Json(wish): Json<Wish>,
) -> Result<Body, Refusal> {
    let (updates, body) = updates::stream();
    if engines.submit(Task { game: wish.game()?, wish, updates }).await.is_err() {
        return Err(Refusal::unavailable("every engine is busy; close another tab"));
    }
    Ok(body)
}
