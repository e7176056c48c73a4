//! The annotator's notes on a game's main line.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use damka_player::{Limits, Signals, TableFolder};
use damka_study::{Analyst, MoveNote};
use serde::Serialize;

use crate::search::Update;
use crate::sheet::Sheet;

/// A [`MoveNote`]. The page stores it as it is, so docs/formats.md describes it.
#[derive(Serialize)]
pub struct NoteView {
    before: f64,
    after: f64,
    mark: &'static str,
    remark: BTreeMap<&'static str, String>,
    better: Vec<String>,
    refutation: Vec<String>,
}

impl From<MoveNote> for NoteView {
    fn from(MoveNote { before, after, mark, remarks, better, refutation }: MoveNote) -> Self {
        let remark = remarks.into_iter().collect();
        Self { before, after, mark: mark.unwrap_or_default(), remark, better, refutation }
    }
}

/// Searches as `damka annotate` does by default, and gives a note for each move.
pub fn review(
    sheet: Sheet,
    tables: Option<TableFolder>,
    signals: Arc<Signals>,
    report: &(dyn Fn(Update) + Sync),
) -> Result<Vec<NoteView>> {
    let record = sheet.into_record()?;
    crate::check_length(record.plies())?;
    let [planned, done] = [0, 0].map(AtomicU64::new);
    let progress = |more_planned: u64, more_done: u64| {
        let planned = planned.fetch_add(more_planned, Relaxed) + more_planned;
        let done = done.fetch_add(more_done, Relaxed) + more_done;
        report(Update::Progress(done as f64 / planned as f64));
    };
    let analyst = Analyst::new(Limits::nodes(Analyst::USUAL_NODES), tables, signals)?;
    Ok(analyst.review(record, &progress)?.move_notes().map(NoteView::from).collect())
}
