//! Import and export as the first release had them, for programs that were written against it. The
//! page uses neither.

mod sheet;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Path;
use damka_board::{Game, Variant};
use damka_pdn::{Reader, Record};
use damka_views::lone_fen;
use serde::Serialize;
use tokio::task::spawn_blocking;

use self::sheet::Sheet;
use crate::refusal::Refusal;

/// The most games of one file that are listed.
const MAX_LISTED: usize = 1000;

#[derive(Serialize)]
pub(crate) struct Imported {
    /// One for each game of the file. A FEN has none.
    titles: Vec<String>,
    #[serde(flatten)]
    game: ImportedGame,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ImportedGame {
    Sheet(Sheet),
    /// Why this game cannot be read. The file's others may still be sound.
    Error(String),
}

/// The game at `index`, from 0, of a file's bytes. A FEN is a game of no moves in `variant`.
pub(crate) async fn import(
    Path((variant, index)): Path<(String, usize)>,
    bytes: Bytes,
) -> Result<Json<Imported>, Refusal> {
    let variant: Variant = variant.parse()?;
    let read = move || match lone_fen(&bytes, None).map_err(Refusal::bad_request)? {
        Some(fen) => import_fen(variant, &fen),
        None => import_pdn(&bytes, index),
    };
    Ok(Json(spawn_blocking(read).await??))
}

pub(crate) async fn export(Json(sheet): Json<Sheet>) -> Result<Json<String>, Refusal> {
    Ok(Json(sheet.into_record()?.to_string()))
}

fn import_fen(variant: Variant, fen: &str) -> Result<Imported, Refusal> {
    let record = Record::new(&Game::from_fen(variant, fen)?);
    Ok(Imported { titles: Vec::new(), game: ImportedGame::Sheet(Sheet::from_record(record)) })
}

fn import_pdn(bytes: &[u8], index: usize) -> Result<Imported, Refusal> {
    let reader = Reader::new(bytes, None).map_err(Refusal::bad_request)?;
    let games: Vec<_> = reader.take(MAX_LISTED).collect();
    let titles = games.iter().map(title).collect();
    let game = match games.into_iter().nth(index) {
        Some(Ok(record)) => ImportedGame::Sheet(Sheet::from_record(record)),
        Some(Err(error)) => ImportedGame::Error(error.to_string()),
        None => return Err(Refusal::bad_request("there is no FEN or game in this text")),
    };
    Ok(Imported { titles, game })
}

fn title(game: &Result<Record, damka_pdn::Error>) -> String {
    match game {
        Ok(record) => {
            let white = record.tag("White").unwrap_or("?");
            let black = record.tag("Black").unwrap_or("?");
            format!("{white} – {black} {}", record.result)
        }
        Err(error) => error.cause.clone(),
    }
}
