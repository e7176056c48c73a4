//! What a line of play shows to a reader: where its point is, and whether it is a combination.

use std::collections::VecDeque;

use damka_board::{Color, Game, Move, Piece, Position, Status};
use damka_player::Limits;
use damka_words::Result;

use crate::analyst::Analyst;
use crate::assessment::Assessment;

/// What a king is worth, in men.
const KING: i32 = 3;
/// A line that wins no material is shown for about this many plies.
const QUIET_PLIES: usize = 5;
/// Or for up to this many, if that brings a sacrificed piece back.
const RECOVERY_PLIES: usize = 11;
/// A point that is further away than this is not looked for.
const FURTHEST_POINT: usize = 24;
/// For each search that carries a line on.
const CARRYING_NODES: u64 = 100_000;
/// The expected result from which a sacrifice counts as a winning combination.
const COMBINATION_WINS: f64 = 0.7;

/// `line` from `game`, carried on or cut so that it ends where its point is visible, and never
/// inside an exchange. `assessment` is what it leads to.
pub(crate) fn line_to_show(
    analyst: &Analyst,
    game: &Game,
    line: &[Move],
    assessment: Assessment,
) -> Result<Vec<Move>> {
    let start = game.moves().len();
    let mut played = game.clone();
    let mut unplayed = VecDeque::from_iter(line.iter().copied());
    let mut spots = Vec::new();
    loop {
        let plies = played.moves().len() - start;
        let is_over = plies > 0 && played.status() != Status::Playing;
        let must_capture = played.legal_moves().first().is_some_and(|mv| mv.is_capture());
        if is_over || plies > 0 && !must_capture {
            let (from, to) = (game.position(), played.position());
            let pieces_won = lead(to, Color::White, 1) - lead(from, Color::White, 1);
            let spot = QuietSpot { plies, gain: gain_since(from, to, Color::White), pieces_won };
            spots.push(spot);
            let is_visible = assessment.winner().is_none_or(|winner| spot.favours(winner));
            if is_over || plies >= FURTHEST_POINT || unplayed.is_empty() && is_visible {
                break;
            }
        }
        if unplayed.is_empty() {
            let analysis = analyst.search(&played, Limits::nodes(CARRYING_NODES))?;
            unplayed.extend(analysis.lines.iter().take(1).flat_map(|line| &line.pv));
        }
        let Some(mv) = unplayed.pop_front() else { break };
        played.push(mv);
    }
    let is_won = matches!(played.status(), Status::Won(_));
    // With a slight lead, extra material at the end of a line is about to be given back.
    let plies = point(&spots, assessment.clear_leader(), is_won);
    Ok(played.moves()[start..][..plies].to_vec())
}

/// A place in a line at which no capture is due.
#[derive(Clone, Copy)]
struct QuietSpot {
    plies: usize,
    /// What White has won since the line began, in men.
    gain: i32,
    /// The same in pieces, whatever they are.
    pieces_won: i32,
}

impl QuietSpot {
    fn favours(self, side: Color) -> bool {
        let sign = if side == Color::White { 1 } else { -1 };
        sign * self.gain > 0 || sign * self.pieces_won > 0
    }
}

/// The plies to show. That is up to where `leader` has won material for good, or else to the end of
/// a game that `is_won`, or else a few moves.
fn point(spots: &[QuietSpot], leader: Option<Color>, is_won: bool) -> usize {
    let Some(last) = spots.last() else { return 0 };
    let is_gain = |spot: &&QuietSpot| leader.is_some_and(|leader| spot.favours(leader));
    // Taking the last piece is a gain like any other, and an earlier one may make the point.
    if let Some(gain) = spots.iter().rev().take_while(is_gain).last() {
        let is_near_end = is_won && last.plies <= gain.plies + QUIET_PLIES;
        return if is_near_end { last.plies } else { gain.plies };
    }
    if is_won {
        return last.plies;
    }
    let mut long_enough = spots.iter().filter(|spot| spot.plies >= QUIET_PLIES);
    let is_even = |spot: &&QuietSpot| spot.plies <= RECOVERY_PLIES && spot.pieces_won == 0;
    let end = long_enough.clone().find(is_even).or(long_enough.next());
    end.unwrap_or(last).plies
}

/// `expected` is for the side that starts `line`.
pub(crate) fn is_combination(start: &Position, line: &[Move], expected: f64) -> bool {
    expected >= COMBINATION_WINS && is_sacrifice(start, line)
}

/// Whether `line` starts by giving up material by force, in more than plain one-for-one trades.
pub(crate) fn is_sacrifice(start: &Position, line: &[Move]) -> bool {
    if !matches!(line, [first, reply, ..] if !first.is_capture() && reply.is_capture()) {
        return false;
    }
    let mut position = *start;
    let mut most_given = 0;
    let mut gain = 0;
    for turn in line.chunks(2) {
        position = position.after(turn[0]);
        // A quiet move after the last capture is no longer part of the sequence.
        if turn[0].is_capture() {
            gain = gain_since(start, &position, start.turn());
        }
        let Some(&reply) = turn.get(1).filter(|reply| reply.is_capture()) else { break };
        position = position.after(reply);
        gain = gain_since(start, &position, start.turn());
        most_given = most_given.max(-gain);
    }
    let offered = start.after(line[0]);
    let first_given = gain_since(&offered, &offered.after(line[1]), offered.turn());
    let is_even_trade = gain == 0 && line[1].captured().count() == 1 && most_given <= first_given;
    !is_even_trade
}

/// The material that `side` has won from one position to the other, in men.
fn gain_since(start: &Position, end: &Position, side: Color) -> i32 {
    lead(end, side, KING) - lead(start, side, KING)
}

/// How many men `side` is ahead by, if a king is worth `king`.
fn lead(position: &Position, side: Color, king: i32) -> i32 {
    let worth = |piece: Piece| {
        let men = if piece.king { king } else { 1 };
        if piece.color == side { men } else { -men }
    };
    position.pieces().map(|(_, piece)| worth(piece)).sum()
}

#[cfg(test)]
mod tests {
    use damka_board::Variant;

    use super::*;

    fn played(fen: &str, moves: &str) -> Game {
        let mut game = Game::from_fen(Variant::Russian, fen).unwrap();
        game.play_text(moves).unwrap();
        game
    }

    fn is_sacrifice_in(fen: &str, moves: &str) -> bool {
        let game = played(fen, moves);
        is_sacrifice(&game.positions()[0], game.moves())
    }

    #[test]
    fn a_plain_trade_is_no_sacrifice() {
        assert!(!is_sacrifice_in("W:Wb2,a1,c3:Be5,h8", "c3-d4 e5:c3 b2:d4 h8-g7"));
        assert!(!is_sacrifice_in("W:Wb2,a1,c3:Be5,h8", "c3-b4 e5-f4"));
    }

    #[test]
    fn one_for_two_and_a_man_for_nothing_are_sacrifices() {
        assert!(is_sacrifice_in("W:Wb2,a1,c3:Be5,c5,h8", "c3-d4 e5:c3 b2:d4:b6 h8-g7"));
        assert!(is_sacrifice_in("W:Wh2,c3:Be5,h8", "c3-d4 e5:c3 h2-g3 h8-g7"));
    }

    const ONE_FOR_TWO: &str = "W:Wb2,a1,c3,e3,f2,g1,h2:Be5,c5,h8,g7,f8,h6,d8";

    fn shown(moves: &str, expected: f64) -> Vec<Move> {
        let options = damka_player::Options::default().with_tables(None);
        let analyst = Analyst::new(Limits::default(), options, Default::default()).unwrap();
        let [start, line] = ["", moves].map(|moves| played(ONE_FOR_TWO, moves));
        let assessment = Assessment::of(expected, Color::White);
        line_to_show(&analyst, &start, line.moves(), assessment).unwrap()
    }

    #[test]
    fn a_line_that_ends_inside_an_exchange_is_carried_on_to_its_point() {
        assert_eq!(shown("c3-d4", 0.95), played(ONE_FOR_TWO, "c3-d4 e5:c3 b2:d4:b6").moves());
    }

    #[test]
    fn material_is_the_point_only_of_a_clear_lead() {
        let moves = "c3-d4 e5:c3 b2:d4:b6 g7-f6 h2-g3 h8-g7";
        assert_eq!(shown(moves, 0.8).len(), 3);
        assert_eq!(shown(moves, 0.6).len(), QUIET_PLIES);
    }
}
