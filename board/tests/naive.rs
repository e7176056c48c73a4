//! Compares the move generator with a plain one that walks over files and ranks.

use std::collections::BTreeSet;

use damka_board::raw::{
    MaterialLimit, MoveList, Precedence, Rules, generate, key_after, perft_under,
};
use damka_board::{Color, Move, Piece, Position, Square, Variant, perft};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PlainMove {
    from: Square,
    to: Square,
    captured: BTreeSet<Square>,
    crowns: bool,
}

/// The rules stated afresh, so that a wrong constant in the library shows.
#[derive(Clone, Copy)]
struct PlainRules {
    flying_kings: bool,
    men_capture_backwards: bool,
    majority_capture: bool,
    crowns_in_passing: bool,
}

impl PlainRules {
    fn of(variant: Variant) -> Self {
        let pool = Self {
            flying_kings: true,
            men_capture_backwards: true,
            majority_capture: false,
            crowns_in_passing: false,
        };
        match variant {
            Variant::Russian => Self { crowns_in_passing: true, ..pool },
            Variant::Brazilian => Self { majority_capture: true, ..pool },
            Variant::Pool => pool,
            Variant::English => Self { flying_kings: false, men_capture_backwards: false, ..pool },
        }
    }
}

/// One piece of the side to move.
struct Mover {
    rules: PlainRules,
    position: Position,
    from: Square,
    began_as_king: bool,
}

/// The squares from `start` to the edge, going so many files right and ranks up at each step.
fn ray(start: Square, (right, up): (i8, i8)) -> impl Iterator<Item = Square> + Clone {
    (1..).map_while(move |steps| {
        let file = start.file() as i8 + steps * right;
        let rank = start.rank() as i8 + steps * up;
        Square::from_coordinates(file as u8, rank as u8)
    })
}

impl Mover {
    fn is_free(&self, square: Square) -> bool {
        square == self.from || self.position.piece_at(square).is_none()
    }

    fn is_last_rank(&self, square: Square) -> bool {
        square.rank() == if self.position.turn() == Color::White { 7 } else { 0 }
    }

    fn directions(&self, backwards_too: bool) -> Vec<(i8, i8)> {
        let up = if self.position.turn() == Color::White { 1 } else { -1 };
        let mut directions = vec![(1, up), (-1, up)];
        if backwards_too {
            directions.extend([(1, -up), (-1, -up)]);
        }
        directions
    }

    fn reach(&self, is_king: bool) -> usize {
        if is_king && self.rules.flying_kings { 8 } else { 1 }
    }

    fn free_squares(&self, start: Square, direction: (i8, i8), is_king: bool) -> Vec<Square> {
        let in_reach = ray(start, direction).take(self.reach(is_king));
        in_reach.take_while(|&square| self.is_free(square)).collect()
    }

    fn ending(&self, to: Square, captured: &BTreeSet<Square>, is_king: bool) -> PlainMove {
        let crowns = !self.began_as_king && (is_king || self.is_last_rank(to));
        PlainMove { from: self.from, to, captured: captured.clone(), crowns }
    }

    fn captures(&self, at: Square, is_king: bool, captured: &BTreeSet<Square>) -> Vec<PlainMove> {
        let mut found = Vec::new();
        for direction in self.directions(is_king || self.rules.men_capture_backwards) {
            let mut in_reach = ray(at, direction).take(self.reach(is_king));
            let Some(victim) = in_reach.find(|&square| !self.is_free(square)) else { continue };
            let is_own = self.position.piece_at(victim).unwrap().color == self.position.turn();
            if is_own || captured.contains(&victim) {
                continue;
            }
            let mut captured = captured.clone();
            captured.insert(victim);
            let landings = self.free_squares(victim, direction, is_king);
            let mut onward = Vec::new();
            for &landing in &landings {
                let is_crowned = self.rules.crowns_in_passing && self.is_last_rank(landing);
                onward.extend(self.captures(landing, is_king || is_crowned, &captured));
            }
            if onward.is_empty() {
                found.extend(landings.iter().map(|&to| self.ending(to, &captured, is_king)));
            }
            found.extend(onward);
        }
        found
    }

    fn steps(&self) -> Vec<PlainMove> {
        let is_king = self.began_as_king;
        self.directions(is_king)
            .into_iter()
            .flat_map(|direction| self.free_squares(self.from, direction, is_king))
            .map(|to| self.ending(to, &BTreeSet::new(), is_king))
            .collect()
    }
}

/// Sorted, and each move once.
fn plain_moves(rules: PlainRules, position: Position) -> Vec<PlainMove> {
    let movers: Vec<Mover> = position
        .pieces()
        .filter(|(_, piece)| piece.color == position.turn())
        .map(|(from, piece)| Mover { rules, position, from, began_as_king: piece.king })
        .collect();
    if movers.len() == position.pieces().count() {
        return Vec::new();
    }
    let mut moves: BTreeSet<PlainMove> = movers
        .iter()
        .flat_map(|mover| mover.captures(mover.from, mover.began_as_king, &BTreeSet::new()))
        .collect();
    let most_captured = moves.iter().map(|mv| mv.captured.len()).max();
    match most_captured {
        None => moves.extend(movers.iter().flat_map(Mover::steps)),
        Some(most) if rules.majority_capture => moves.retain(|mv| mv.captured.len() == most),
        Some(_) => {}
    }
    moves.into_iter().collect()
}

fn sorted(moves: &[Move]) -> Vec<PlainMove> {
    let as_plain = |mv: &Move| PlainMove {
        from: mv.from(),
        to: mv.to(),
        captured: mv.captured().collect(),
        crowns: mv.crowns(),
    };
    let mut moves: Vec<PlainMove> = moves.iter().map(as_plain).collect();
    moves.sort();
    moves
}

fn random_color(rng: &mut impl Rng) -> Color {
    if rng.random() { Color::White } else { Color::Black }
}

fn random_positions(count: usize) -> impl Iterator<Item = Position> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    let attempt = move || {
        let piece_count = rng.random_range(2..20);
        let share_of_kings = [0.0, 0.2, 0.7][rng.random_range(0..3)];
        let turn = random_color(&mut rng);
        let mut pieces = Vec::new();
        for square in Square::all().choose_multiple(&mut rng, piece_count) {
            let color = random_color(&mut rng);
            pieces.push((square, Piece { color, king: rng.random_bool(share_of_kings) }));
        }
        Position::new(turn, pieces).ok()
    };
    std::iter::repeat_with(attempt).flatten().take(count)
}

fn count_by_making(position: Position, depth: u32, moves: &impl Fn(&Position) -> Vec<Move>) -> u64 {
    if depth == 0 {
        return 1;
    }
    let count_after = |mv: Move| count_by_making(position.after(mv), depth - 1, moves);
    moves(&position).into_iter().map(count_after).sum()
}

#[test]
fn moves_keys_and_text_agree_with_the_plain_versions() {
    for (position, &variant) in random_positions(20_000).zip(Variant::ALL.iter().cycle()) {
        let moves = position.legal_moves(variant);
        let expected = plain_moves(PlainRules::of(variant), position);
        assert_eq!(sorted(&moves), expected, "{variant} {position:?}");
        assert_eq!(Position::from_fen(variant, &position.fen(variant)), Ok(position));
        for mv in moves {
            assert_eq!(key_after(position.key(), &position, mv), position.after(mv).key());
            let text = position.move_text(variant, mv);
            assert_eq!(position.parse_move(variant, &text), Ok(mv), "{variant} {position:?}");
        }
    }
}

#[test]
fn twelve_flying_kings_have_all_their_moves() {
    let kings = "W:WKa3,Ka5,Kb8,Kc1,Kd8,Ke1,Kf8,Kg1,Kh4,Kh6,Ka1,Kh2";
    for others in [":Ba7", ":Bb2,d2,f2,b4,d4,f4,b6,d6,f6", ":Bc3,e3,g3,c5,e5,g5,c7,e7,g7"] {
        let position = Position::from_fen(Variant::Russian, &format!("{kings}{others}")).unwrap();
        let expected = plain_moves(PlainRules::of(Variant::Russian), position);
        assert_eq!(sorted(&position.legal_moves(Variant::Russian)), expected, "{others}");
    }
}

#[test]
fn bulk_counting_agrees_with_making_every_move() {
    for (position, &variant) in random_positions(6000).zip(Variant::ALL.iter().cycle()) {
        let expected = count_by_making(position, 3, &|position| position.legal_moves(variant));
        assert_eq!(perft(variant, &position, 3), expected, "{variant} {position:?}");
    }
}

/// Rules that no variant has yet.
#[derive(Clone, Copy)]
struct Mixed<const FLYING: bool, const BACKWARDS: bool, const MAJORITY: bool>;

impl<const FLYING: bool, const BACKWARDS: bool, const MAJORITY: bool> Rules
    for Mixed<FLYING, BACKWARDS, MAJORITY>
{
    const VARIANT: Variant = Variant::Pool;
    const FLYING_KINGS: bool = FLYING;
    const MEN_CAPTURE_BACKWARDS: bool = BACKWARDS;
    const PRECEDENCE: Precedence = if MAJORITY { Precedence::MostPieces } else { Precedence::None };
    const CROWNS_IN_PASSING: bool = false;
    const KING_MOVE_PLIES: u8 = 60;
    const MATERIAL_LIMIT: MaterialLimit = MaterialLimit::None;
    const LONG_DIAGONAL_DRAW: bool = false;
}

#[test]
fn flying_kings_backward_captures_and_precedence_are_separate_rules() {
    fn check<R: Rules>() {
        let rules = PlainRules {
            flying_kings: R::FLYING_KINGS,
            men_capture_backwards: R::MEN_CAPTURE_BACKWARDS,
            majority_capture: R::PRECEDENCE == Precedence::MostPieces,
            ..PlainRules::of(R::VARIANT)
        };
        let moves_of = |position: &Position| {
            let mut moves = MoveList::new();
            generate::<R>(position, &mut moves);
            moves.to_vec()
        };
        for position in random_positions(2000).filter(|position| !position.opponent().is_empty()) {
            assert_eq!(sorted(&moves_of(&position)), plain_moves(rules, position), "{position:?}");
            let expected = count_by_making(position, 3, &moves_of);
            assert_eq!(perft_under::<R>(&position, 3), expected, "{position:?}");
        }
    }
    check::<Mixed<true, false, false>>();
    check::<Mixed<false, true, false>>();
    check::<Mixed<true, false, true>>();
    check::<Mixed<false, false, true>>();
}
