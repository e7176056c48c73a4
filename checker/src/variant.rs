//! The variants as data, from docs/rules.md.

use crate::position::{Position, Side, squares};
use crate::value::Value;

pub(crate) struct Variant {
    pub(crate) name: &'static str,
    pub(crate) game_type: u8,
    pub(crate) numbers_squares: bool,
    pub(crate) kings_fly: bool,
    pub(crate) men_capture_backwards: bool,
    pub(crate) men_capture_kings: bool,
    pub(crate) crowns_in_passing: bool,
    /// Only the captures of the highest priority are legal. `victims` has a leading 1, and then a
    /// bit for each victim in turn, which is 1 for a king.
    pub(crate) priority: fn(by_king: bool, victims: u32) -> u64,
    pub(crate) without_move: Value,
    /// The limits on king moves, unchanged material and the long diagonal, where they run.
    pub(crate) limits: fn(Position) -> [Option<u8>; 3],
    /// No longer table win is sure. `--tables` confirms that no shorter limit spoils one.
    pub(crate) longest_sure_win: u8,
}

const RUSSIAN: Variant = Variant {
    name: "russian",
    game_type: 25,
    numbers_squares: false,
    kings_fly: true,
    men_capture_backwards: true,
    men_capture_kings: true,
    crowns_in_passing: true,
    priority: |_, _| 0,
    without_move: Value::LOSS,
    limits: russian_limits,
    longest_sure_win: 30,
};

const BRAZILIAN: Variant = Variant {
    name: "brazilian",
    game_type: 26,
    crowns_in_passing: false,
    priority: |_, victims| victims.ilog2().into(),
    ..RUSSIAN
};

const POOL: Variant = Variant {
    name: "pool",
    game_type: 23,
    numbers_squares: true,
    crowns_in_passing: false,
    limits: pool_limits,
    longest_sure_win: 26,
    ..RUSSIAN
};

const ENGLISH: Variant = Variant {
    name: "english",
    game_type: 21,
    kings_fly: false,
    men_capture_backwards: false,
    limits: |_| [Some(80), None, None],
    longest_sure_win: 80,
    ..POOL
};

pub(crate) static VARIANTS: [Variant; 4] = [RUSSIAN, BRAZILIAN, POOL, ENGLISH];

/// The names of the variants that can be checked.
pub fn variant_names() -> Vec<&'static str> {
    VARIANTS.iter().map(|variant| variant.name).collect()
}

fn russian_limits(position: Position) -> [Option<u8>; 3] {
    const LONG_DIAGONAL: u32 = 0x1122_4488;
    let Position { mover, other, kings, .. } = position;
    if mover & kings == 0 || other & kings == 0 {
        return [Some(30), None, None];
    }
    // For 2 or 3 pieces, for 4 or 5, and for 6 or 7.
    let material = [10, 60, 120].get(position.pieces() as usize / 2 - 1).copied();
    let on_diagonal = (mover | other) & LONG_DIAGONAL;
    let is_lone_king = on_diagonal.is_power_of_two() && [mover, other].contains(&on_diagonal);
    [Some(30), material, (is_lone_king && position.pieces() == 4).then_some(10)]
}

fn pool_limits(position: Position) -> [Option<u8>; 3] {
    let are_four_kings = position.kings == !position.empty() && position.pieces() == 4;
    let three_face_one = are_four_kings && matches!(position.mover.count_ones(), 1 | 3);
    [Some(60), three_face_one.then_some(26), None]
}

impl Variant {
    /// A position as a FEN, in the variant's usual notation.
    pub(crate) fn fen(&self, position: Position) -> String {
        let name = |square: u32| {
            let king = if position.kings & square != 0 { "K" } else { "" };
            let number = square.trailing_zeros() as u8;
            let (row, column) = (number / 4, number % 4);
            let algebraic = format!("{king}{}{}", char::from(b'b' + 2 * column - row % 2), 8 - row);
            if self.numbers_squares { format!("{king}{}", number + 1) } else { algebraic }
        };
        let [mover, other] = [position.mover, position.other].map(|set| {
            let mut pieces: Vec<u32> = squares(set).collect();
            pieces.sort_by_key(|at| (!self.numbers_squares).then(|| 7 - at.trailing_zeros() / 4));
            pieces.into_iter().map(name).collect::<Vec<_>>().join(",")
        });
        match position.side {
            Side::White => format!("W:W{mover}:B{other}"),
            Side::Black => format!("B:W{other}:B{mover}"),
        }
    }
}
