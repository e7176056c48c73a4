//! What the endgame tables say about a position and about each move.

use damka_board::Game;
use damka_endgame::{Effort, LimitCache};
use damka_player::{TableFolder, Verdict};
use serde::Serialize;

#[derive(Serialize)]
pub struct AdviceView {
    verdict: VerdictView,
    moves: Vec<RatedMoveView>,
}

#[derive(Serialize)]
struct RatedMoveView {
    text: String,
    verdict: VerdictView,
}

#[derive(Serialize)]
struct VerdictView {
    outcome: &'static str,
    plies: Option<u16>,
    /// A move limit draws the game before the win can be forced.
    spoiled: bool,
    /// It is settled whether a limit does so.
    proven: bool,
}

impl AdviceView {
    /// `None` if the tables do not hold the position. It looks at the move limits as long as
    /// `damka endgame probe` does, unless `give_up` says so sooner.
    pub fn new(game: &Game, folder: &TableFolder, give_up: &dyn Fn() -> bool) -> Option<Self> {
        let tables = folder.open(game.variant());
        let cache = &mut LimitCache::default();
        let advice = tables.advise_with(game, &mut Effort { moves: usize::MAX, cache, give_up })?;
        let mut moves = Vec::new();
        for rated in &advice.moves {
            moves.push(RatedMoveView {
                text: game.position().move_text(game.variant(), rated.mv),
                verdict: VerdictView::new(rated.verdict, rated.spoiled, rated.proven),
            });
        }
        Some(Self {
            verdict: VerdictView::new(advice.verdict, advice.spoiled, advice.proven),
            moves,
        })
    }
}

impl VerdictView {
    fn new(verdict: Verdict, spoiled: bool, proven: bool) -> Self {
        Self { outcome: verdict.outcome().name(), plies: verdict.plies(), spoiled, proven }
    }
}
