//! The routes that give one answer.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use damka_player::TableFolder;
use damka_views::{AdviceView, Entry, Place, PositionView, Sheet, list_games};
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

use crate::refusal::Refusal;

type Answer<T> = Result<Json<T>, Refusal>;

pub(crate) async fn position(
    State(tables): State<TableFolder>,
    Json(place): Json<Place>,
) -> Answer<PositionView> {
    answer(move || Ok(PositionView::new(&place.game()?, Some(&tables)))).await
}

/// It may take seconds, so it stops when the page hangs up.
pub(crate) async fn tables(
    State(tables): State<TableFolder>,
    Json(place): Json<Place>,
) -> Answer<Option<AdviceView>> {
    // Hanging up drops this future, and the receiver with it.
    let (page, _receiver) = oneshot::channel::<()>();
    answer(move || Ok(AdviceView::new(&place.game()?, &tables, &|| page.is_closed()))).await
}

pub(crate) async fn games(
    Path((variant, encoding)): Path<(String, String)>,
    bytes: Bytes,
) -> Answer<Vec<Entry>> {
    answer(move || list_games(&bytes, &variant, &encoding)).await
}

pub(crate) async fn read(Json(pdn): Json<String>) -> Answer<Sheet> {
    answer(move || Sheet::read(&pdn)).await
}

pub(crate) async fn write(Json(sheet): Json<Sheet>) -> Answer<String> {
    answer(move || sheet.write()).await
}

/// Keeps the work off the thread that serves requests.
async fn answer<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Answer<T> {
    Ok(Json(spawn_blocking(work).await??))
}
