//! Finds the move that the user means by two clicks in CheckerBoard.
//!
//! The clicks are a move's start and end. But several captures can share both, so each of them
//! after the first gets another square for its second click.

use damka_player::{Move, Position, Square, Variant};

pub(crate) fn move_for(
    variant: Variant,
    position: &Position,
    from: Square,
    second_click: Square,
) -> Option<Move> {
    let mut moves = position.legal_moves(variant);
    moves.retain(|mv| mv.from() == from);
    // A click on one of the mover's own pieces starts another move.
    let is_own =
        |square| position.piece_at(square).is_some_and(|piece| piece.color == position.turn());
    let mut taken: Vec<Square> = Square::all().filter(|&square| is_own(square)).collect();
    taken.extend(moves.iter().map(|mv| mv.to()));

    for &mv in &moves {
        let first = *moves.iter().find(|other| other.to() == mv.to())?;
        let square = if mv == first {
            mv.to()
        } else {
            let mut choices = stand_ins(variant, position, mv, first).into_iter();
            choices.find(|square| !taken.contains(square))?
        };
        if square == second_click {
            return Some(mv);
        }
        taken.push(square);
    }
    None
}

/// The squares that may stand for `mv`, best first. Those that tell it from `first` are best.
fn stand_ins(variant: Variant, position: &Position, mv: Move, first: Move) -> Vec<Square> {
    let shared = squares_on_route(variant, position, first);
    let mut squares = squares_on_route(variant, position, mv);
    squares.sort_by_key(|square| shared.contains(square));
    squares.extend(Square::all());
    squares
}

/// Those of the captured pieces, and then the landings.
fn squares_on_route(variant: Variant, position: &Position, mv: Move) -> Vec<Square> {
    position.victims(variant, mv).into_iter().chain(position.path(variant, mv)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_legal_move_has_exactly_one_pair_of_clicks() {
        let mut shared_ends = 0;
        for fen in [
            "W:WK19,K11,K14:BK13",
            "W:We1:Bd2,f2,d4,f4",
            "W:WKe1:Bd2,f2,d4,f4,d6,f6",
            "W:WKa1:Bb2,b4,d4,f4,b6,d6,f6,d2,f2",
            "W:WKa5:Bg7,d4,f4,b4,f2,c5",
        ] {
            for &variant in Variant::ALL {
                let position = Position::from_fen(variant, fen).unwrap();
                let mut playable = Vec::new();
                for from in Square::all() {
                    for click in Square::all() {
                        let Some(mv) = move_for(variant, &position, from, click) else { continue };
                        shared_ends += usize::from(click != mv.to());
                        playable.push(mv);
                    }
                }
                let legal = position.legal_moves(variant);
                assert_eq!(playable.len(), legal.len(), "{variant} {fen}");
                assert!(legal.iter().all(|mv| playable.contains(mv)), "{variant} {fen}");
            }
        }
        assert!(shared_ends > 0);
    }

    #[test]
    fn the_second_of_two_captures_with_one_end_is_chosen_by_its_first_victim() {
        let position = Position::from_fen(Variant::English, "W:We1:Bd2,f2,d4,f4").unwrap();
        let click = |name: &str| {
            move_for(Variant::English, &position, "e1".parse().unwrap(), name.parse().unwrap())
        };
        let first = click("e5").unwrap();
        let takes_d2 = first.captured().into_iter().any(|square| square.to_string() == "d2");
        let second = click(if takes_d2 { "f2" } else { "d2" }).unwrap();
        assert_ne!(second, first);
        assert_eq!(second.to(), first.to());
    }
}
