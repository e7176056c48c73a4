//! A player's answer.

use std::time::Duration;

use damka_board::{Game, Move, Position, Status, Variant};
use damka_endgame::Advice;
use damka_engine::{Chances, Network, Report, Score};
use damka_openings::BookMove;
use damka_solver::{ProvedMoves, Value};

/// A move with its expected continuation.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// For the side to move at the start of the line.
    pub score: Score,
    /// What that score means for the result of the game.
    pub chances: Chances,
    /// The principal variation: the move and the best play after it. A player's is never empty. In a
    /// final analysis, the line of a decisive score goes on to the last move of the game.
    pub pv: Vec<Move>,
    /// The score is an exact result under the move limits: a forced win or loss, or a draw by the
    /// endgame tables. An evaluation is not, nor is a table win that a limit may still spoil.
    pub proven: bool,
}

/// What a player has found in a position. It serialises to what `damka analyze --json` prints, with
/// the moves as text.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// The game's rules.
    pub variant: Variant,
    /// The position that was analysed.
    pub position: Position,
    /// How the game stands there by the rules.
    pub status: Status,
    /// The best lines, best first. Empty if the game is over.
    pub lines: Vec<Line>,
    /// The last whole iteration, in plies. If the tables answered, the length of the best line.
    pub depth: u32,
    /// Positions visited, over all threads. If the tables answered, the number of moves.
    pub nodes: u64,
    /// The time that the search has taken.
    pub elapsed: Duration,
    /// What the endgame tables say, if they hold the position. It is about all the legal moves,
    /// whichever were considered.
    pub tables: Option<Advice>,
    /// The move is from the opening book, and nothing was searched.
    pub from_book: bool,
    /// What the player's certificate proves here. It is about all the legal moves, and no line's
    /// score or chances contradict it. A win or a loss with no known distance scores 70 men.
    pub proved: Option<ProvedMoves>,
}

impl Analysis {
    /// The move to play. `None` if the game is over.
    pub fn best(&self) -> Option<Move> {
        self.lines.first()?.pv.first().copied()
    }

    /// The score of the best move. `None` if the game is over.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    /// [`Analysis::best`] in the variant's notation, such as `c3-d4`.
    pub fn best_text(&self) -> Option<String> {
        Some(self.position.move_text(self.variant, self.best()?))
    }

    /// The moves of one of its lines, in the variant's notation.
    pub fn line_text(&self, line: &Line) -> Vec<String> {
        self.position.line_text(self.variant, &line.pv)
    }

    /// What the certificate proves of the first move of one of its lines, if anything.
    pub fn proved_of(&self, line: &Line) -> Option<Value> {
        Some(self.proved.as_ref()?.value_of(line.pv[0])).filter(|&value| value != Value::UNKNOWN)
    }

    /// What another engine has said of `game`: each line's score and moves, best first.
    pub fn from_lines(game: &Game, depth: u32, lines: Vec<(Score, Vec<Move>)>) -> Self {
        let lines = lines.into_iter().map(|(score, pv)| damka_engine::Line { score, pv });
        let report = Report { depth, lines: lines.collect(), ..Report::default() };
        Self::of_search(game, &report, Network::built_in(game.variant()))
    }

    pub(crate) fn of_book_move(game: &Game, book_move: BookMove, network: &Network) -> Self {
        let score = book_move.score;
        let chances = network.chances(score, game.position());
        let lines = vec![Line { score, chances, pv: vec![book_move.mv], proven: false }];
        Self { lines, from_book: true, ..Self::of_search(game, &Report::default(), network) }
    }

    pub(crate) fn of_search(game: &Game, report: &Report, network: &Network) -> Self {
        let with_chances = |line: &damka_engine::Line| {
            // The tables' draw is certain, unlike a level score.
            let is_table_draw = report.advice.is_some() && !line.score.is_decisive();
            let chances = if is_table_draw {
                Chances::DRAW
            } else {
                network.chances(line.score, game.position())
            };
            let proven = is_table_draw || line.score.plies_to_win().is_some();
            Line { score: line.score, chances, pv: line.pv.clone(), proven }
        };
        Self {
            variant: game.variant(),
            position: *game.position(),
            status: game.status(),
            lines: report.lines.iter().map(with_chances).collect(),
            depth: report.depth,
            nodes: report.nodes,
            elapsed: report.elapsed,
            tables: report.advice.clone(),
            from_book: false,
            proved: None,
        }
    }
}
