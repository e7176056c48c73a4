//! Compares the generator with one that walks over files and ranks.

use std::collections::BTreeSet;

use damka_board::raw::key_after;
use damka_board::{Color, Piece, Position, Square, Variant, perft};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

/// From, to, the captured squares and whether it crowns.
type Plain = (Square, Square, BTreeSet<Square>, bool);

struct Naive {
    variant: Variant,
    position: Position,
    from: Square,
}

impl Naive {
    fn ray(at: Square, (right, up): (i8, i8)) -> impl Iterator<Item = Square> + Clone {
        (1..).map_while(move |steps| {
            Square::from_coordinates(
                (at.file() as i8 + steps * right) as u8,
                (at.rank() as i8 + steps * up) as u8,
            )
        })
    }

    fn is_free(&self, square: Square) -> bool {
        square == self.from || self.position.piece_at(square).is_none()
    }

    fn directions(&self, backwards_too: bool) -> Vec<(i8, i8)> {
        let up = if self.position.turn() == Color::White { 1 } else { -1 };
        [(1, up), (-1, up), (1, -up), (-1, -up)][..if backwards_too { 4 } else { 2 }].to_vec()
    }

    fn reach(&self, king: bool) -> usize {
        if king && self.variant != Variant::English { 8 } else { 1 }
    }

    fn ending(&self, to: Square, taken: BTreeSet<Square>, king: bool) -> Plain {
        (
            self.from,
            to,
            taken,
            !self.position.piece_at(self.from).unwrap().king && (king || self.is_last_rank(to)),
        )
    }

    fn is_last_rank(&self, square: Square) -> bool {
        square.rank() == if self.position.turn() == Color::White { 7 } else { 0 }
    }

    fn captures(&self, at: Square, king: bool, taken: &BTreeSet<Square>) -> Vec<Plain> {
        let mut found = Vec::new();
        for direction in self.directions(king || self.variant != Variant::English) {
            let Some(victim) =
                Self::ray(at, direction).take(self.reach(king)).find(|&it| !self.is_free(it))
            else {
                continue;
            };
            if taken.contains(&victim)
                || self.position.piece_at(victim).unwrap().color == self.position.turn()
            {
                continue;
            }
            let taken: BTreeSet<Square> = taken.iter().copied().chain([victim]).collect();
            let landings = Self::ray(victim, direction)
                .take(self.reach(king))
                .take_while(|&it| self.is_free(it));
            let king_on =
                |landing| king || self.variant == Variant::Russian && self.is_last_rank(landing);
            let onward: Vec<Plain> =
                landings.clone().flat_map(|it| self.captures(it, king_on(it), &taken)).collect();
            if onward.is_empty() {
                found.extend(landings.map(|it| self.ending(it, taken.clone(), king)));
            }
            found.extend(onward);
        }
        found
    }

    fn steps(&self, king: bool) -> Vec<Plain> {
        let along = |direction| {
            Self::ray(self.from, direction)
                .take(self.reach(king))
                .take_while(|&it| self.is_free(it))
        };
        self.directions(king)
            .into_iter()
            .flat_map(along)
            .map(|to| self.ending(to, BTreeSet::new(), king))
            .collect()
    }
}

fn naive_moves(variant: Variant, position: Position) -> BTreeSet<Plain> {
    let own = || {
        position
            .pieces()
            .filter(|it| it.1.color == position.turn())
            .map(|(from, piece)| (Naive { variant, position, from }, piece.king))
    };
    let mut captures: BTreeSet<Plain> =
        own().flat_map(|(it, king)| it.captures(it.from, king, &BTreeSet::new())).collect();
    let most = captures.iter().map(|it| it.2.len()).max().unwrap_or(0);
    captures.retain(|it| variant != Variant::Brazilian || it.2.len() == most);
    if captures.is_empty() {
        own().flat_map(|(it, king)| it.steps(king)).collect()
    } else {
        captures
    }
}

fn random_positions(count: usize) -> impl Iterator<Item = Position> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    let attempt = move || {
        let (pieces, kings) = (rng.random_range(2..20), [0.0, 0.2, 0.7][rng.random_range(0..3)]);
        let squares = Square::all().choose_multiple(&mut rng, pieces);
        let mut color = || if rng.random() { Color::White } else { Color::Black };
        let (turn, colors) = (color(), squares.iter().map(|_| color()).collect::<Vec<_>>());
        let pieces = colors.into_iter().map(|color| Piece { color, king: rng.random_bool(kings) });
        Position::new(turn, squares.into_iter().zip(pieces)).ok()
    };
    std::iter::repeat_with(attempt).flatten().take(count)
}

#[test]
fn moves_keys_and_text_agree_with_the_plain_versions() {
    for (position, &variant) in random_positions(20_000).zip(Variant::ALL.iter().cycle()) {
        let moves = position.legal_moves(variant);
        let mut plain: Vec<Plain> = moves
            .iter()
            .map(|mv| (mv.from(), mv.to(), mv.captured().collect(), mv.crowns()))
            .collect();
        plain.sort();
        assert_eq!(plain, Vec::from_iter(naive_moves(variant, position)), "{variant} {position:?}");
        assert_eq!(Position::from_fen(variant, &position.fen(variant)), Ok(position));
        for mv in moves {
            assert_eq!(key_after(position.key(), &position, mv), position.after(mv).key());
            assert_eq!(
                position.parse_move(variant, &position.move_text(variant, mv)),
                Ok(mv),
                "{variant} {position:?}"
            );
        }
    }
}

#[test]
fn twelve_flying_kings_have_all_their_moves() {
    let kings = "W:WKa3,Ka5,Kb8,Kc1,Kd8,Ke1,Kf8,Kg1,Kh4,Kh6,Ka1,Kh2";
    for victims in [":B", ":Bb2,d2,f2,b4,d4,f4,b6,d6,f6", ":Bc3,e3,g3,c5,e5,g5,c7,e7,g7"] {
        let position = Position::from_fen(Variant::Russian, &format!("{kings}{victims}")).unwrap();
        assert_eq!(
            position.legal_moves(Variant::Russian).len(),
            naive_moves(Variant::Russian, position).len()
        );
    }
}

#[test]
fn bulk_counting_agrees_with_making_every_move() {
    fn count(variant: Variant, position: Position, depth: u32) -> u64 {
        if depth == 0 {
            1
        } else {
            position
                .legal_moves(variant)
                .into_iter()
                .map(|mv| count(variant, position.after(mv), depth - 1))
                .sum()
        }
    }
    for (position, &variant) in random_positions(6000).zip(Variant::ALL.iter().cycle()) {
        assert_eq!(
            perft(variant, &position, 3),
            count(variant, position, 3),
            "{variant} {position:?}"
        );
    }
}
