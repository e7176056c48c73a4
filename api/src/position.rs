//! All that a board on a screen needs to know about a position, so that it holds no rules itself.

use std::collections::BTreeMap;
use std::time::Duration;

use damka_board::{DrawReason, Game, Move, Position, Square, Status, Variant};
use damka_endgame::{Effort, LimitCache};
use damka_player::{Options, Probe};
use serde::Serialize;
use web_time::Instant;

use crate::game::color_name;

/// How long the tables may look for a move limit that spoils a win, while the board waits. The page
/// asks again for what that leaves unsettled.
const TABLE_TIME: Duration = Duration::from_millis(60);
/// The length of the rule behind [`DrawReason::LongDiagonal`].
const LONG_DIAGONAL_MOVES: u8 = 5;

/// Its squares are algebraic in every variant.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PositionView {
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
    tables: Option<serde_json::Value>,
}

impl PositionView {
    pub(crate) fn new(game: &Game, options: &Options) -> Self {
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
            book: book_moves(game, options),
            tables: table_advice(game, options, &out_of_time),
        }
    }
}

/// `None` if the tables do not hold the position. It looks at the move limits as long as
/// `damka endgame probe` does, unless `give_up` says so sooner, and it leaves out the line.
pub(crate) fn table_advice(
    game: &Game,
    options: &Options,
    give_up: &dyn Fn() -> bool,
) -> Option<serde_json::Value> {
    let tables = options.tables.as_ref()?.open(game.variant());
    let cache = &mut LimitCache::default();
    let advice = tables.advise_with(game, &mut Effort { moves: usize::MAX, cache, give_up })?;
    serde_json::to_value(Probe::WithDistances { advice, line: Vec::new() }.json(game)).ok()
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

#[derive(Serialize)]
struct MoveView {
    text: String,
    /// Every route by which the piece can make this move.
    paths: Vec<Vec<String>>,
    captured: Vec<String>,
}

impl MoveView {
    fn new(variant: Variant, position: &Position, mv: Move) -> Self {
        Self {
            text: position.move_text(variant, mv),
            paths: position.paths(variant, mv).into_iter().map(square_names).collect(),
            captured: square_names(mv.captured()),
        }
    }
}

fn square_names(squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

#[derive(Serialize)]
struct Ending {
    result: &'static str,
    /// The browser board stores it, and page.ftl has its words.
    rule: &'static str,
    /// The length of the rule's move limit, or 0 if it has none.
    moves: u8,
}

impl Ending {
    fn new(status: Status) -> Option<Self> {
        let by = |rule, moves| Self { result: status.name(), rule, moves };
        Some(match status {
            Status::Playing => return None,
            Status::Won(_) => by("noMove", 0),
            Status::Drawn(DrawReason::Repetition) => by("repetition", 0),
            Status::Drawn(DrawReason::KingMoves(moves)) => by("kingMoves", moves),
            Status::Drawn(DrawReason::LoneKingUncaught(moves)) => by("loneKing", moves),
            Status::Drawn(DrawReason::UnchangedMaterial(moves)) => by("unchangedMaterial", moves),
            Status::Drawn(DrawReason::LongDiagonal) => by("longDiagonal", LONG_DIAGONAL_MOVES),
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

fn book_moves(game: &Game, options: &Options) -> Vec<BookMoveView> {
    let Some(book) = options.book_for(game.variant()) else { return Vec::new() };
    let views = book.moves(game.position()).into_iter().map(|book_move| BookMoveView {
        text: game.position().move_text(game.variant(), book_move.mv),
        score: book_move.score.men(),
        playable: book_move.playable,
    });
    views.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_has_words_for_each_draw_rule() {
        let texts = damka_words::Language::default().attributes(damka_words::Code::Page);
        for (reason, rule) in [
            (DrawReason::Repetition, "repetition"),
            (DrawReason::KingMoves(15), "kingMoves"),
            (DrawReason::LoneKingUncaught(15), "loneKing"),
            (DrawReason::UnchangedMaterial(30), "unchangedMaterial"),
            (DrawReason::LongDiagonal, "longDiagonal"),
        ] {
            assert_eq!(Ending::new(Status::Drawn(reason)).unwrap().rule, rule);
            assert!(texts.contains_key(rule), "{rule}");
        }
    }
}
