//! How much the solver settles. It needs the Russian six-piece tables in the usual folder.
//!
//! With no argument it solves random positions of five and six pieces with four-piece tables, and
//! compares the answers with the larger tables. If there are seven-piece tables, it checks those by
//! the six-piece ones instead. With files of games as arguments, it solves quiet positions from
//! those with all the tables.

use std::fs::File;
use std::time::Duration;

use damka_board::{Color, Game, Piece, Position, Square, Variant};
use damka_endgame::Outcome;
use damka_pdn::Reader;
use damka_player::{Options, Player, Signals, SolveLimits, SolveProgress, TableFolder, Value};
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const VARIANT: Variant = Variant::Russian;
const RANDOM_POSITIONS: usize = 1000;
const RANDOM_POSITION_TIME: Duration = Duration::from_secs(1);
const KING_CHANCE: f64 = 0.2;
/// The pieces on the board, and the most positions with so many.
const SIZES: [(u32, usize); 4] = [(8, 100), (10, 100), (12, 50), (14, 30)];
const GAME_POSITION_TIME: Duration = Duration::from_secs(10);

fn main() {
    let folder = TableFolder::usual();
    if folder.open(VARIANT).pieces() < 6 {
        println!("skipped: run `damka endgame build --pieces 6` first");
        return;
    }
    let files: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    if files.is_empty() {
        compare_with_tables(&folder, &mut rng);
    } else {
        solve_games(&files, &folder, &mut rng);
    }
}

fn compare_with_tables(folder: &TableFolder, rng: &mut impl Rng) {
    let tables = folder.open(VARIANT);
    let (sizes, given) = if tables.pieces() >= 7 { (7..=7, 6) } else { (5..=6, 4) };
    let positions: Vec<_> =
        sizes.cycle().take(RANDOM_POSITIONS).map(|pieces| random_position(pieces, rng)).collect();
    let values = values(&positions, &folder.clone().up_to(given), RANDOM_POSITION_TIME);
    let mut contradictions = 0;
    for (position, value) in positions.iter().zip(&values) {
        let truth = tables.outcome(position).unwrap();
        if !(value.at_least..=value.at_most).contains(&truth) {
            println!("{}: {value}, but the tables say {}", position.fen(VARIANT), truth.name());
            contradictions += 1;
        }
    }
    println!("{}; {contradictions} contradictions", summary(&values));
}

fn random_position(pieces: usize, rng: &mut impl Rng) -> Position {
    loop {
        let mut squares = Square::all().choose_multiple(rng, pieces);
        squares.shuffle(rng);
        let white_pieces = rng.random_range(2..=pieces - 2);
        let placed = squares.into_iter().enumerate().map(|(index, square)| {
            let color = if index < white_pieces { Color::White } else { Color::Black };
            (square, Piece { color, king: rng.random_bool(KING_CHANCE) })
        });
        if let Ok(position) = Position::new(Color::White, placed) {
            return position;
        }
    }
}

/// From each game it takes the first quiet position of each size.
fn solve_games(files: &[String], folder: &TableFolder, rng: &mut impl Rng) {
    let read = |file| Reader::new(File::open(file).unwrap(), Some(VARIANT)).unwrap().flatten();
    let records = files.iter().flat_map(read);
    let games: Vec<Game> = records.map(|record| record.game()).collect();
    for (pieces, most) in SIZES {
        let fits = |position: &&Position| position.piece_count() == pieces && is_quiet(position);
        let firsts = games.iter().filter_map(|game| game.positions().iter().find(fits).copied());
        let positions = firsts.choose_multiple(rng, most);
        println!("{pieces} pieces: {}", summary(&values(&positions, folder, GAME_POSITION_TIME)));
    }
}

/// The side to move has a move, and no capture.
fn is_quiet(position: &Position) -> bool {
    position.legal_moves(VARIANT).first().is_some_and(|mv| !mv.is_capture())
}

/// Each position gets one thread.
fn values(positions: &[Position], folder: &TableFolder, time: Duration) -> Vec<Value> {
    let value = |position: &Position| {
        let options = Options::default().with_hash_mb(1).with_tables(folder.clone());
        let signals = Signals::default();
        // The explanation that follows a proof is of no interest here.
        let stop_once_settled = |so_far: SolveProgress| {
            if so_far.value.outcome().is_some() {
                signals.stop();
            }
        };
        let game = Game::from_position(VARIANT, *position);
        let limits = SolveLimits { time, ..SolveLimits::default() };
        Player::new(options).unwrap().solve_with(&game, limits, &signals, stop_once_settled).value
    };
    positions.par_iter().with_max_len(1).map(value).collect()
}

fn summary(values: &[Value]) -> String {
    let count = |test: &dyn Fn(Value) -> bool| values.iter().filter(|&&value| test(value)).count();
    let draws = count(&|value| value.outcome() == Some(Outcome::Draw));
    let wins = count(&|value| value.outcome().is_some()) - draws;
    let unknown = count(&|value| value == Value::UNKNOWN);
    let halves = values.len() - draws - wins - unknown;
    format!(
        "of {}, {wins} wins, {draws} draws, {halves} half proved, {unknown} unknown",
        values.len()
    )
}
