//! All that is said of one move.

use damka_board::{Color, Move};
use damka_pdn::Cursor;
use damka_player::{Advice, Verdict};
use damka_words::{Language, Phrase, Result, phrase};

use super::mark::Mark;
use super::values::{Values, WIN, game_after};
use crate::analyst::Analyst;
use crate::assessment::Assessment;
use crate::tactics::{is_combination, line_to_show};

pub(super) struct Judgement {
    /// The place before it.
    pub(super) cursor: Cursor,
    pub(super) played: Move,
    /// White's expected result before it and after it, where a win is 1 and a draw a half.
    pub(super) for_white: [f64; 2],
    pub(super) loss: f64,
    pub(super) mark: Option<Mark>,
    pub(super) misses_combination: bool,
    /// What should have been played, if the move is a bad one.
    pub(super) better: Option<SideLine>,
    /// The move and best play after it, if it is a mistake or a blunder.
    pub(super) refutation: Option<SideLine>,
    /// The best of the other moves, if the move is the only one.
    second_best: Option<SideLine>,
    sentences: Vec<Phrase>,
}

/// A line that starts in place of the move.
pub(super) struct SideLine {
    pub(super) label: Phrase,
    pub(super) moves: Vec<Move>,
    pub(super) assessment: Assessment,
}

impl Judgement {
    /// `ply` counts from the start of the game of `values`, and `cursor` is at the same place.
    pub(super) fn new(
        analyst: &Analyst,
        values: &Values,
        ply: usize,
        cursor: Cursor,
    ) -> Result<Self> {
        let mark = values.mark(ply);
        let (position, played) = (cursor.position, values.game.moves()[ply]);
        let mover = position.turn();
        let (before, after) = (values.before(ply), values.after(ply));
        let [was, now] = [before, after].map(|expected| Assessment::of(expected, mover));
        let (best, answer) = (values.best_line(ply), values.best_line(ply + 1));
        let mut judgement = Self {
            cursor,
            played,
            for_white: [before, after].map(|it| if mover == Color::White { it } else { WIN - it }),
            loss: values.loss(ply),
            mark,
            misses_combination: false,
            better: None,
            refutation: None,
            second_best: None,
            sentences: Vec::from_iter(mark.map(|mark| verdict(mark, mover, was, now))),
        };

        let side_line = |label, line: &[Move], assessment| -> Result<_> {
            let moves = line_to_show(analyst, &game_after(values.game, ply), line, assessment)?;
            Ok((!moves.is_empty()).then_some(SideLine { label, moves, assessment }))
        };
        let has_combination = is_combination(&position, &best, before);
        if mark.is_some_and(Mark::is_bad) {
            judgement.better = side_line(phrase!(BetterLine), &best, was)?;
        }
        if mark.is_some_and(Mark::is_serious) {
            // A move that only lets a win slip is not refuted.
            let is_refuted = now.leader() == Some(!mover);
            let label = if is_refuted { phrase!(RefutationLine) } else { phrase!(DefenceLine) };
            judgement.refutation = side_line(label, &[&[played], &answer[..]].concat(), now)?;
            judgement.misses_combination = has_combination;
            judgement.sentences.extend(has_combination.then(|| phrase!(MissesCombination)));
            if is_combination(&position.after(played), &answer, WIN - after) {
                judgement.sentences.push(phrase!(AllowsCombination));
            }
        }
        if let (Some(Mark::OnlyMove), Some(other)) = (mark, &values.searches[ply].other) {
            let assessment = Assessment::of(other.chances.expected(), mover);
            judgement.second_best = side_line(phrase!(WeakerLine), &other.pv, assessment)?;
            judgement.sentences.extend(has_combination.then(|| phrase!(StartsCombination)));
        }
        // What the tables say is news if the game has just entered them, or the move has a mark.
        if let Some(advice) = &values.searches[ply + 1].tables
            && (values.searches[ply].tables.is_none() || mark.is_some())
        {
            judgement.sentences.push(table_verdict(advice, !mover));
        }
        Ok(judgement)
    }

    pub(super) fn side_lines(&self) -> impl Iterator<Item = &SideLine> {
        [&self.better, &self.refutation, &self.second_best].into_iter().flatten()
    }

    pub(super) fn remark(&self, language: Language) -> Option<String> {
        let sentences: Vec<String> = self.sentences.iter().map(|it| it.say(language)).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

fn verdict(mark: Mark, mover: Color, before: Assessment, assessment: Assessment) -> Phrase {
    let mark = match mark {
        Mark::OnlyMove => return phrase!(RemarkOnlyMove, assessment),
        Mark::Inaccuracy => phrase!(MarkInaccuracy),
        Mark::Mistake => phrase!(MarkMistake),
        Mark::Blunder => phrase!(MarkBlunder),
    };
    if assessment.leader() == Some(mover) {
        phrase!(RemarkLessAhead, mark, assessment)
    } else if assessment == before {
        phrase!(RemarkFurtherBehind, mark, assessment)
    } else {
        phrase!(RemarkNow, mark, assessment)
    }
}

/// `turn` is the side to move in the position of `advice`.
fn table_verdict(advice: &Advice, turn: Color) -> Phrase {
    let (side, moves) = match advice.verdict {
        Verdict::Draw => return phrase!(TableDraw),
        _ if advice.spoiled => return phrase!(TableWinSpoiled),
        Verdict::Win(plies) => (turn, plies.div_ceil(2)),
        Verdict::Loss(plies) => (!turn, plies.div_ceil(2)),
    };
    if advice.proven {
        phrase!(TableWin, side, moves)
    } else {
        phrase!(TableWinUnsettled, side, moves)
    }
}
