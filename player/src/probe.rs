//! What the endgame tables say of a position and of each of its moves.

use std::cmp::Reverse;

use damka_board::{Game, Move, Status};
use damka_endgame::{Advice, Effort, LimitCache, Outcome, Tables, Verdict};
use damka_engine::Signals;
use serde_json::{Value, json};

/// The answer of `damka endgame probe`.
pub enum Probe {
    /// The tables have the position's distance.
    WithDistances {
        /// Its result, and that of each move.
        advice: Advice,
        /// The whole of a win or a loss that no move limit spoils, or else empty.
        line: Vec<Move>,
    },
    /// No win is settled, and nothing says which move makes progress.
    WithoutDistances {
        /// For the side to move.
        outcome: Outcome,
        /// Best first.
        moves: Vec<(Move, Outcome)>,
    },
}

impl Probe {
    /// `None` if the tables do not hold the position, or the game is over. A stop through `signals`
    /// leaves wins unsettled.
    pub fn new(game: &Game, tables: &Tables, signals: &Signals) -> Option<Self> {
        let cache = &mut LimitCache::default();
        let every_move =
            &mut Effort { moves: usize::MAX, cache, give_up: &|| signals.is_stopped() };
        let Some(advice) = tables.advise_with(game, every_move) else {
            return Self::without_distances(game, tables);
        };
        let has_line = advice.verdict != Verdict::Draw && !advice.spoiled;
        let line = match advice.moves.first() {
            Some(best) if has_line => tables.line_in(game, best, every_move),
            _ => Vec::new(),
        };
        Some(Self::WithDistances { advice, line })
    }

    fn without_distances(game: &Game, tables: &Tables) -> Option<Self> {
        let position = game.position();
        let lacks_distances = position.piece_count() > tables.pieces_with_distances();
        if !lacks_distances || game.status() != Status::Playing {
            return None;
        }
        let rate = |mv| Some((mv, -tables.outcome(&position.after(mv))?));
        let mut moves: Vec<_> = game.legal_moves().into_iter().map(rate).collect::<Option<_>>()?;
        moves.sort_by_key(|&(_, outcome)| Reverse(outcome));
        Some(Self::WithoutDistances { outcome: tables.outcome(position)?, moves })
    }

    /// What `--json` prints, where `game` is the one that was probed.
    pub fn json(&self, game: &Game) -> Value {
        let position = game.position();
        let text = |mv| position.move_text(game.variant(), mv);
        let of_move = |mv, mut json: Value| {
            json["move"] = text(mv).into();
            json
        };
        let mut json;
        match self {
            Self::WithDistances { advice, line } => {
                let moves = advice.moves.iter().map(|rated| {
                    of_move(rated.mv, verdict_json(rated.verdict, rated.proven, rated.spoiled))
                });
                json = advice_json(advice);
                json["moves"] = moves.collect();
                json["line"] = position.line_text(game.variant(), line).into();
                json["best"] = advice.moves.first().map(|best| text(best.mv)).into();
            }
            Self::WithoutDistances { outcome, moves } => {
                let best = moves.first().filter(|_| *outcome == Outcome::Draw);
                let moves = moves.iter().map(|&(mv, outcome)| of_move(mv, outcome_json(outcome)));
                json = outcome_json(*outcome);
                json["moves"] = moves.collect();
                json["line"] = json!([]);
                json["best"] = best.map(|&(mv, _)| text(mv)).into();
            }
        }
        json["fen"] = game.fen().into();
        json
    }
}

pub(crate) fn advice_json(advice: &Advice) -> Value {
    verdict_json(advice.verdict, advice.proven, advice.spoiled)
}

fn verdict_json(verdict: Verdict, proven: bool, spoiled: bool) -> Value {
    json!({
        "result": verdict.outcome().name(),
        "plies": verdict.plies(),
        "proven": proven,
        "spoiled": spoiled,
    })
}

fn outcome_json(outcome: Outcome) -> Value {
    json!({
        "result": outcome.name(),
        "plies": null,
        "proven": outcome == Outcome::Draw,
        "spoiled": false,
    })
}
