//! Playing for a win. A weaker opponent goes wrong on a full board and seldom in a simple ending, so
//! an ambitious side counts each piece on the board, of either colour, as a small gain for itself.

use damka_board::{Color, Game, Position};

use crate::report::Report;
use crate::score::{Margin, Score};

/// With no more pieces than this there is no bonus, so it agrees with six-piece tables' draws.
const FEW_PIECES: u32 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Ambition {
    pub(crate) side: Color,
    /// What ten pieces beyond those are worth to that side, in hundredths of a man.
    pub(crate) per_ten_pieces: i32,
}

impl Ambition {
    /// What is added to the evaluation of `position`, for its side to move.
    #[inline(always)]
    pub(crate) fn bonus(self, position: &Position) -> Margin {
        let sign = if position.turn() == self.side { 1 } else { -1 };
        self.own_bonus(position) * sign
    }

    #[inline(always)]
    fn own_bonus(self, position: &Position) -> Margin {
        let pieces = position.piece_count().saturating_sub(FEW_PIECES);
        Margin(self.per_ten_pieces * pieces as i32 / 10)
    }

    /// Takes the bonus out of the ambitious side's score, since it is a preference and no advantage.
    /// The end of the line stands for the position that was evaluated, which may be a capture later.
    /// The search had endgame tables of `table_pieces`.
    pub(crate) fn discount(self, game: &Game, table_pieces: u32, mut report: Report) -> Report {
        if let Some(line) = report.lines.first_mut()
            && !line.score.is_decisive()
        {
            let end = line.pv.iter().fold(*game.position(), |position, &mv| position.after(mv));
            // A draw by the tables has no bonus in it, nor has one by the rules, which takes kings.
            let can_be_drawn = end.piece_count() <= table_pieces || !end.kings().is_empty();
            if line.score != Score::DRAW || !can_be_drawn {
                line.score = (line.score - self.own_bonus(&end)).as_evaluation();
            }
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use damka_board::Variant;

    use super::*;
    use crate::report::Line;

    #[test]
    fn a_zero_loses_the_bonus_unless_it_can_be_a_draw_by_the_rules_or_the_tables() {
        let discounted_zero = |fen, table_pieces| {
            let game = Game::from_fen(Variant::Russian, fen).unwrap();
            let line = Line { score: Score::DRAW, pv: vec![game.legal_moves()[0]] };
            let ambition = Ambition { side: Color::White, per_ten_pieces: 20 };
            let report = Report { lines: vec![line], ..Report::default() };
            ambition.discount(&game, table_pieces, report).lines[0].score.hundredths()
        };
        assert_eq!(discounted_zero("W:Wa1,c1,e1,g1:Bb8,d8,f8,h8", 7), -4);
        assert_eq!(discounted_zero("W:Wa1,c1,e1,g1:Bb8,d8,f8,h8", 8), 0);
        assert_eq!(discounted_zero("W:Wa1,c1,e1,Kg1:BKb8,d8,f8,h8", 7), 0);
    }
}
