//! A plain minimax over forcing lines. It shares nothing with the engine's search, so it can judge
//! it. A win that it finds is proved, since every defence is tried.

use damka_board::raw::{MoveList, Rules, can_move, generate};
use damka_board::{Position, Variant, with_rules};

/// A move is forcing if the defender must then capture, or has no more moves than this.
const MOST_QUIET_REPLIES: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) plies: u32,
    /// It gives up after trying the attacker's moves in this many positions.
    pub(crate) positions: u32,
}

/// The plies of the shortest win by forcing moves alone, if `effort` is enough to find one.
pub(crate) fn forced_win(variant: Variant, position: &Position, effort: Effort) -> Option<u32> {
    let mut minimax = Minimax { positions_left: effort.positions };
    let mut lengths = (1..=effort.plies).step_by(2);
    with_rules!(variant, R => lengths.find(|&plies| minimax.wins_within::<R>(position, plies)))
}

struct Minimax {
    positions_left: u32,
}

impl Minimax {
    fn wins_within<R: Rules>(&mut self, position: &Position, plies: u32) -> bool {
        if self.positions_left == 0 {
            return false;
        }
        self.positions_left -= 1;
        let mut moves = MoveList::new();
        generate::<R>(position, &mut moves);
        moves.iter().any(|&mv| self.loses_within::<R>(&position.after(mv), plies - 1))
    }

    fn loses_within<R: Rules>(&mut self, position: &Position, plies: u32) -> bool {
        if plies == 0 {
            return !can_move::<R>(position);
        }
        let mut replies = MoveList::new();
        generate::<R>(position, &mut replies);
        let is_forced = replies.len() <= MOST_QUIET_REPLIES || replies[0].is_capture();
        is_forced && replies.iter().all(|&mv| self.wins_within::<R>(&position.after(mv), plies - 1))
    }
}

#[cfg(test)]
mod tests {
    use damka_board::Game;

    use super::*;

    #[test]
    fn the_shortest_forcing_win_is_found_and_no_other() {
        let plies = |fen, plies| {
            let game = Game::from_fen(Variant::Russian, fen).unwrap();
            forced_win(Variant::Russian, game.position(), Effort { plies, positions: u32::MAX })
        };
        let shut_in = "W:Wa1,g1,h2,e3,h4,h6,Kh8:BKc1,Ke1,b2,d2,f2,a3,c3,c5";
        assert_eq!(plies(shut_in, 9), Some(3));
        assert_eq!(plies(shut_in, 2), None);
        assert_eq!(plies("W:Wa1,h2,g3,e7,Kb8,Kh8:BKc1,Ke1,Kg1,d2,f2,a3,b4", 9), Some(5));
        assert_eq!(plies("W:We1,f2,b4,b6,d6,c7:BKa1,Kc1,b2,f4,e5,b8", 9), Some(9));
        assert_eq!(plies("W:W21-32:B1-12", 9), None);
    }
}
