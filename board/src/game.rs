//! A game: the positions so far, and the rules that need them.

use damka_words::{Error, Phrase, error, phrase};

use crate::ballot::Ballot;
use crate::draws::{Counters, DrawReason};
use crate::input_text::is_dashes;
use crate::move_list::split_moves;
use crate::movegen::can_move;
use crate::moves::Move;
use crate::piece::Color;
use crate::position::Position;
use crate::rules::{Rules, with_rules};
use crate::variant::Variant;

/// How a game stands by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It goes on.
    Playing,
    /// This side has won, because the other cannot move.
    Won(Color),
    /// It is drawn.
    Drawn(DrawReason),
}

impl Status {
    /// The test for the end of a game. Having no move comes first, even on the ply that reaches a
    /// limit. `is_repetition` says whether `position` stands for the third time.
    #[inline(always)]
    pub fn of<R: Rules>(position: &Position, counters: Counters, is_repetition: bool) -> Self {
        if !can_move::<R>(position) {
            Self::Won(Self::winner_if_no_move::<R>(position.turn))
        } else if is_repetition {
            Self::Drawn(DrawReason::Repetition)
        } else {
            counters.draw::<R>(position).map_or(Self::Playing, Self::Drawn)
        }
    }

    /// Who wins if `side` has no move. A search that has found no move needs only this.
    #[inline(always)]
    pub fn winner_if_no_move<R: Rules>(side: Color) -> Color {
        !side
    }

    /// `playing`, `white-wins`, `black-wins` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won(Color::White) => "white-wins",
            Self::Won(Color::Black) => "black-wins",
            Self::Drawn(_) => "draw",
        }
    }

    /// Why the game is over.
    fn reason_phrase(self) -> Option<Phrase> {
        match self {
            Self::Playing => None,
            Self::Won(winner) => Some(phrase!(SideHasNoMove, side = !winner)),
            Self::Drawn(reason) => Some(reason.phrase()),
        }
    }

    /// The same in English.
    pub fn reason(self) -> Option<String> {
        Some(self.reason_phrase()?.to_string())
    }

    /// A sentence with the result of a finished game and its reason.
    pub fn ending(self) -> Option<Phrase> {
        let reason = self.reason_phrase()?;
        Some(match self {
            Self::Won(side) => phrase!(GameOverWon, side, reason),
            _ => phrase!(GameOverDrawn, reason),
        })
    }
}

/// A start position and the moves played from it.
///
/// Play may go on in a drawn position, since other programs count the limits differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    variant: Variant,
    /// One more than the moves.
    positions: Vec<Position>,
    /// One for each position.
    counters: Vec<Counters>,
    moves: Vec<Move>,
}

impl Game {
    /// A game from the usual start.
    pub fn new(variant: Variant) -> Self {
        Self::from_position(variant, Position::start(variant))
    }

    /// A game from `start`, with no ply counted toward any limit.
    pub fn from_position(variant: Variant, start: Position) -> Self {
        Self { variant, positions: vec![start], counters: vec![Counters::default()], moves: vec![] }
    }

    /// A game from a FEN; see [`Position::from_fen`].
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, Error> {
        Ok(Self::from_position(variant, Position::from_fen(variant, fen)?))
    }

    /// Its rules.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position from the start to the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The current position's FEN, in the variant's notation.
    pub fn fen(&self) -> String {
        self.position().fen(self.variant)
    }

    /// The legal moves in the current position.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.position().legal_moves(self.variant)
    }

    /// Plays `mv` if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.position().try_after(self.variant, mv)?;
        self.push(mv);
        Ok(())
    }

    /// Plays a list of moves as people write it, such as `1. cd4 f6-e5 2. d4:f6`.
    /// After an error the game is as it was.
    ///
    /// A new game may open with a ballot that places men freely, such as `a1-a5 g7-e5`. It then
    /// starts from that set-up.
    pub fn play_text(&mut self, moves: &str) -> Result<(), Error> {
        let words = split_moves(moves);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (mut played, plies_read) = match Ballot::read(self.variant, self.position(), &words) {
            Some(ballot) => (Self::from_position(self.variant, ballot.position), ballot.plies),
            None => (self.clone(), 0),
        };
        for (index, text) in words.iter().enumerate().skip(plies_read) {
            let in_list = |cause: Error| cause.within(phrase!(AtPly, ply = index + 1));
            let parse = |text| played.position().parse_move(self.variant, text);
            if !is_dashes(text) {
                played.push(parse(text).map_err(in_list)?);
            } else if words.get(index + 1).is_none_or(|next| parse(next).is_err()) {
                // Before a legal move, dashes only hold the place of one that is not shown.
                return Err(in_list(error!(PassedTurn)));
            }
        }
        *self = played;
        Ok(())
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        self.counters.pop();
        Some(mv)
    }

    /// The verdict on the current position.
    pub fn status(&self) -> Status {
        let position = self.position();
        let times_before = self.repeatable().iter().filter(|earlier| *earlier == position).count();
        // Only a FEN can leave the side that is not to move without pieces.
        with_rules!(self.variant, R => if position.opponent.is_empty() {
            Status::Won(Status::winner_if_no_move::<R>(!position.turn))
        } else {
            Status::of::<R>(position, self.counters(), times_before >= 2)
        })
    }

    /// Plays a move known to be legal.
    pub fn push(&mut self, mv: Move) {
        let before = self.position();
        let after = before.after(mv);
        let counters =
            with_rules!(self.variant, R => self.counters().after::<R>(before, mv, &after));
        self.counters.push(counters);
        self.positions.push(after);
        self.moves.push(mv);
    }

    /// A copy of the game with one more move, which is known to be legal.
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.push(mv);
        next
    }

    /// The plies counted toward each move limit in the current position.
    pub fn counters(&self) -> Counters {
        self.counters[self.moves.len()]
    }

    /// The positions that have occurred twice and can still recur, which would draw the game.
    pub fn repeated_positions(&self) -> Vec<Position> {
        let earlier = self.repeatable();
        let all = earlier.iter().chain([self.position()]).enumerate();
        let again = all.filter(|&(index, position)| earlier[..index].contains(position));
        again.map(|(_, position)| *position).collect()
    }

    /// The earlier positions that can still recur, oldest first.
    pub fn repeatable(&self) -> &[Position] {
        let now = self.moves.len();
        &self.positions[now - usize::from(self.counters().king_plies)..now]
    }
}
