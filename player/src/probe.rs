//! What the endgame tables say of a position and of each of its moves.

use std::cmp::Reverse;

use damka_board::{Game, Move, Status};
use damka_endgame::{Advice, Effort, LimitCache, Outcome, RatedMove, Tables, Verdict};
use damka_engine::Signals;
use serde::Serialize;

/// The answer of `damka endgame probe`.
#[allow(missing_docs, reason = "each variant's own says what its fields hold")]
pub enum Probe {
    /// `line` is the whole of a win or a loss that no move limit spoils, or else empty.
    WithDistances { advice: Advice, line: Vec<Move> },
    /// No win is settled, and nothing says which move makes progress. The best moves are first.
    WithoutDistances { outcome: Outcome, moves: Vec<(Move, Outcome)> },
}

/// docs/endgames.md describes the fields.
#[derive(Serialize)]
struct ProbeJson {
    best: Option<String>,
    fen: String,
    line: Vec<String>,
    moves: Vec<MoveJson>,
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Serialize)]
struct MoveJson {
    #[serde(rename = "move")]
    text: String,
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Serialize)]
pub(crate) struct ValueJson {
    plies: Option<u16>,
    proven: bool,
    result: &'static str,
    spoiled: bool,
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
    pub fn json(&self, game: &Game) -> impl Serialize + use<> {
        let text = |mv: Move| game.position().move_text(game.variant(), mv);
        match self {
            Self::WithDistances { advice, line } => {
                let move_json = |rated: &RatedMove| MoveJson {
                    text: text(rated.mv),
                    value: ValueJson::new(rated.verdict, rated.proven, rated.spoiled),
                };
                ProbeJson {
                    best: advice.moves.first().map(|best| text(best.mv)),
                    fen: game.fen(),
                    line: game.position().line_text(game.variant(), line),
                    moves: advice.moves.iter().map(move_json).collect(),
                    value: advice.into(),
                }
            }
            Self::WithoutDistances { outcome, moves } => {
                let move_json = |&(mv, outcome): &(Move, Outcome)| MoveJson {
                    text: text(mv),
                    value: outcome.into(),
                };
                let best = moves.first().filter(|_| *outcome == Outcome::Draw);
                ProbeJson {
                    best: best.map(|&(mv, _)| text(mv)),
                    fen: game.fen(),
                    line: Vec::new(),
                    moves: moves.iter().map(move_json).collect(),
                    value: (*outcome).into(),
                }
            }
        }
    }
}

impl ValueJson {
    fn new(verdict: Verdict, proven: bool, spoiled: bool) -> Self {
        Self { plies: verdict.plies(), proven, result: verdict.outcome().name(), spoiled }
    }
}

impl From<&Advice> for ValueJson {
    fn from(advice: &Advice) -> Self {
        Self::new(advice.verdict, advice.proven, advice.spoiled)
    }
}

impl From<Outcome> for ValueJson {
    fn from(outcome: Outcome) -> Self {
        let proven = outcome == Outcome::Draw;
        Self { plies: None, proven, result: outcome.name(), spoiled: false }
    }
}
