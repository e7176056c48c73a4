//! The drawn openings of Russian and Brazilian tournaments that are set-ups and not moves. Each
//! side puts one man on any square, or passes, and White is then to move.

use crate::input_text::is_dashes;
use crate::piece::{Color, Piece};
use crate::position::Position;
use crate::read_move::WrittenMove;
use crate::square::Square;
use crate::variant::Variant;

/// On each line a placement of White's, and then those of Black's that go with it. They are the
/// IDF's and the FMJD's tables of draw, as Mind-Sports-Games/strategygames (MIT) records them.
const TABLE: &str = include_str!("ballots.txt");
/// The one ballot that the IDF ends after White's half, with Black to move.
const WHITE_ALONE: &str = "a1-a5";
const PASS: &str = "---";

/// A set-up that the first words of a game stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ballot {
    /// The position that play starts from.
    pub position: Position,
    /// The words that it takes.
    pub plies: usize,
}

impl Ballot {
    /// The ballot that `words` start with, if a game in `position` can have one. Legal moves are no
    /// ballot.
    pub fn read(variant: Variant, position: &Position, words: &[&str]) -> Option<Self> {
        if variant.first_mover() != Color::White || *position != Position::start(variant) {
            return None;
        }
        let after_white =
            position.parse_move(variant, words.first()?).ok().map(|mv| position.after(mv));
        let is_legal_reply = |position: Position| {
            words.get(1).is_some_and(|reply| position.parse_move(variant, reply).is_ok())
        };
        if after_white.is_some_and(is_legal_reply) {
            return None;
        }
        let white = Placement::parse(words[0])?;
        let black = words.get(1).and_then(|word| Placement::parse(word));
        if let Some(black) = black {
            if black == Placement::Pass && holds_place_of_reply(variant, after_white, words.get(2))
            {
                return None;
            }
            let is_all_free = after_white.is_none() && !is_legal_reply(position.passed());
            // Beside a legal move, a placement that the tables do not pair with it is likelier a
            // typing mistake.
            let is_deliberate = is_all_free || [white, black].contains(&Placement::Pass);
            if is_listed_pair(white, black) || (is_deliberate && are_listed_apart(white, black)) {
                return Self::set_up(position, &[white, black]);
            }
        }
        if Placement::parse(WHITE_ALONE) == Some(white) {
            return Self::set_up(position, &[white]);
        }
        None
    }

    /// The men move at once, so either may land where the other stood.
    fn set_up(start: &Position, placements: &[Placement]) -> Option<Self> {
        let placed = |(square, piece): (Square, Piece)| {
            let destination = placements.iter().find_map(|placement| match *placement {
                Placement::Man { from, to } if from == square => Some(to),
                _ => None,
            });
            (destination.unwrap_or(square), piece)
        };
        let plies = placements.len();
        let turn = if plies == 1 { Color::Black } else { Color::White };
        Some(Self { position: Position::new(turn, start.pieces().map(placed)).ok()?, plies })
    }
}

/// Whether the `next` word after dashes is Black's reply, and cannot be White's second move.
fn holds_place_of_reply(
    variant: Variant,
    after_white: Option<Position>,
    next: Option<&&str>,
) -> bool {
    after_white.zip(next).is_some_and(|(position, next)| {
        position.parse_move(variant, next).is_ok()
            && position.passed().parse_move(variant, next).is_err()
    })
}

/// One side's half of a ballot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Placement {
    Pass,
    Man { from: Square, to: Square },
}

impl Placement {
    fn parse(word: &str) -> Option<Self> {
        if is_dashes(word) {
            return Some(Self::Pass);
        }
        // Numbers are a sign of another game, such as Italian.
        if !word.starts_with(char::is_alphabetic) {
            return None;
        }
        let written = WrittenMove::parse(word).ok()?;
        match written.squares[..] {
            [from, to] if written.from_file.is_none() => Some(Self::Man { from, to }),
            _ => None,
        }
    }

    /// As the table writes it.
    fn text(self) -> String {
        match self {
            Self::Pass => PASS.to_owned(),
            Self::Man { from, to } => format!("{from}-{to}"),
        }
    }
}

/// White's placements, each with the text of Black's.
fn table() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().filter_map(|line| line.split_once(' '))
}

fn is_listed_pair(white: Placement, black: Placement) -> bool {
    let (white, black) = (white.text(), black.text());
    table().any(|(first, replies)| first == white && replies.contains(&black))
}

fn are_listed_apart(white: Placement, black: Placement) -> bool {
    let (white, black) = (white.text(), black.text());
    table().any(|(first, _)| first == white) && table().any(|(_, replies)| replies.contains(&black))
}
