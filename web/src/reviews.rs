//! The route that streams a review to the page. The review stops when the page hangs up.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use damka_player::{Signals, TableFolder};
use damka_views::{Sheet, Update};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use crate::updates::{self, Updates};

#[derive(Clone)]
pub(crate) struct Reviewer {
    /// A review takes every core, so each waits for this lock.
    tables: Arc<Mutex<TableFolder>>,
}

impl Reviewer {
    pub(crate) fn new(tables: TableFolder) -> Self {
        Self { tables: Arc::new(Mutex::new(tables)) }
    }
}

pub(crate) async fn review(State(reviewer): State<Reviewer>, Json(sheet): Json<Sheet>) -> Body {
    let (updates, body) = updates::stream();
    let tables = reviewer.tables.lock_owned().await;
    spawn_blocking(move || run(sheet, &tables, &updates));
    body
}

fn run(sheet: Sheet, tables: &TableFolder, updates: &Updates) {
    let signals = Arc::new(Signals::default());
    let send = |update| {
        if updates.send(update).is_err() {
            signals.stop();
        }
    };
    send(match damka_views::review(sheet, Some(tables.clone()), signals.clone(), &send) {
        Ok(notes) => Update::Notes(notes),
        Err(cause) => Update::Failure(cause.to_string()),
    });
}
