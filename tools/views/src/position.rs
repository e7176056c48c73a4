//! Everything that the page needs to know about a position, so that it holds no rules itself.

use std::collections::BTreeMap;
use std::time::Duration;

use damka_board::{DrawReason, Game, Square, Status, Variant};
use damka_player::{Book, TableFolder};
use serde::Serialize;
use web_time::Instant;

use crate::advice::AdviceView;
use crate::color_name;
use crate::move_view::MoveView;

/// How long the tables may look for a move limit that spoils a win, while the board waits. The page
/// asks again for what that leaves unsettled.
const TABLE_TIME: Duration = Duration::from_millis(60);
/// The length of the rule behind [`DrawReason::LongDiagonal`].
const LONG_DIAGONAL_MOVES: u8 = 5;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PositionView {
    fen: String,
    turn: &'static str,
    first_mover: &'static str,
    /// The letter of the piece on each occupied square.
    pieces: BTreeMap<String, char>,
    /// The number of each square, in the variants that number them.
    labels: BTreeMap<String, u8>,
    last: Option<MoveView>,
    legal: Vec<MoveView>,
    ending: Option<Ending>,
    book: Vec<BookMoveView>,
    tables: Option<AdviceView>,
}

impl PositionView {
    pub fn new(game: &Game, tables: Option<&TableFolder>) -> Self {
        let variant = game.variant();
        let position = game.position();
        let pieces = position.pieces().map(|(square, piece)| (square.to_string(), piece.letter()));
        let legal = game.legal_moves().into_iter().map(|mv| MoveView::new(variant, position, mv));
        let started = Instant::now();
        let out_of_time = || started.elapsed() > TABLE_TIME;
        Self {
            fen: game.fen(),
            turn: color_name(position.turn()),
            first_mover: color_name(variant.first_mover()),
            pieces: pieces.collect(),
            labels: labels(variant),
            last: last_move(game),
            legal: legal.collect(),
            ending: Ending::new(game.status()),
            book: book_moves(game),
            tables: tables.and_then(|tables| AdviceView::new(game, tables, &out_of_time)),
        }
    }
}

fn labels(variant: Variant) -> BTreeMap<String, u8> {
    if !variant.is_numeric() {
        return BTreeMap::new();
    }
    Square::all().map(|square| (square.to_string(), square.number())).collect()
}

fn last_move(game: &Game) -> Option<MoveView> {
    let [.., before, _] = game.positions() else { return None };
    Some(MoveView::new(game.variant(), before, *game.moves().last()?))
}

/// How a game has ended.
#[derive(Serialize)]
struct Ending {
    result: &'static str,
    /// A key of the page's texts.js, which has the words for each rule in each language.
    rule: String,
    /// The length of the rule's move limit, or 0 if it has none.
    moves: u8,
}

impl Ending {
    fn new(status: Status) -> Option<Self> {
        let by = |rule: &str, moves| Self { result: status.name(), rule: rule.to_owned(), moves };
        Some(match status {
            Status::Playing => return None,
            Status::Won(_) => by("noMove", 0),
            Status::Drawn(DrawReason::Repetition) => by("repetition", 0),
            Status::Drawn(DrawReason::KingMoves(moves)) => by("kingMoves", moves),
            Status::Drawn(DrawReason::LoneKingUncaught(moves)) => by("loneKing", moves),
            Status::Drawn(DrawReason::UnchangedMaterial(moves)) => by("unchangedMaterial", moves),
            Status::Drawn(DrawReason::LongDiagonal) => by("longDiagonal", LONG_DIAGONAL_MOVES),
            // The page shows an unknown key as it is, so a new rule appears in its English words.
            Status::Drawn(new_rule) => by(&new_rule.to_string(), 0),
        })
    }
}

#[derive(Serialize)]
struct BookMoveView {
    text: String,
    /// In men, for the side to move.
    score: f64,
    playable: bool,
}

fn book_moves(game: &Game) -> Vec<BookMoveView> {
    let mut views = Vec::new();
    for book_move in Book::built_in(game.variant()).moves(game.position()) {
        views.push(BookMoveView {
            text: game.position().move_text(game.variant(), book_move.mv),
            score: book_move.score.men(),
            playable: book_move.playable,
        });
    }
    views
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_has_words_for_each_draw_rule() {
        let texts = include_str!("../../../web/page/words/texts.js");
        for (reason, rule) in [
            (DrawReason::Repetition, "repetition"),
            (DrawReason::KingMoves(15), "kingMoves"),
            (DrawReason::LoneKingUncaught(15), "loneKing"),
            (DrawReason::UnchangedMaterial(30), "unchangedMaterial"),
            (DrawReason::LongDiagonal, "longDiagonal"),
        ] {
            assert_eq!(Ending::new(Status::Drawn(reason)).unwrap().rule, rule);
            assert!(texts.contains(&format!(" {rule}: [")), "{rule}");
        }
    }
}
