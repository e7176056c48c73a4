//! How many won endings the engine wins against the tables' best defence, with the draw rules on.
//! It needs the Russian six-piece tables in the usual folder.

use std::sync::Arc;
use std::time::{Duration, Instant};

use damka_board::{Color, Game, Piece, Position, Square, Status, Variant};
use damka_endgame::{Outcome, Tables, Verdict};
use damka_engine::{Engine, Limits};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

const SAMPLES: usize = 1000;
/// For each side that has the tables. It bounds only the look at the move limits.
const MOVE_TIME: Duration = Duration::from_millis(4);

fn random_position(pieces: usize, rng: &mut impl Rng) -> Option<Position> {
    let squares = Square::all().choose_multiple(rng, pieces);
    let piece = |_| Piece {
        color: if rng.random() { Color::White } else { Color::Black },
        king: rng.random(),
    };
    Position::new(Color::White, squares.into_iter().zip((0..pieces).map(piece))).ok()
}

/// White's game against the tables, which also make the most of the limits.
fn play(start: Position, engine: &mut Engine, tables: &Tables, time: Duration) -> Game {
    let mut game = Game::from_position(Variant::Russian, start);
    engine.new_game();
    while game.status() == Status::Playing {
        let mv = match game.position().turn() {
            Color::White => engine.search(&game, &Limits::move_time(time)).best(),
            Color::Black => {
                let started = Instant::now();
                tables
                    .advise_until(&game, &|| started.elapsed() > MOVE_TIME)
                    .map(|advice| advice.moves[0].mv)
            }
        };
        game.play(mv.unwrap()).unwrap();
    }
    game
}

fn main() {
    let tables = Arc::new(Tables::open(&damka_endgame::default_folder(), Variant::Russian));
    if tables.pieces() < 6 {
        return println!("skipped: run `damka endgame build --pieces 6` first");
    }
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let won = |pieces| {
        let mut candidates = std::iter::repeat_with(|| random_position(pieces, &mut rng)).flatten();
        candidates.find(|it| tables.outcome(it) == Some(Outcome::Win))
    };
    let starts: Vec<Position> = (4..=6).cycle().take(SAMPLES).filter_map(won).collect();
    let is_won = |start: &&Position| {
        let mut engine = Engine::new(1, 1).unwrap();
        engine.set_tables(Some(tables.clone()));
        let (game, fresh) = (
            play(**start, &mut engine, &tables, MOVE_TIME),
            Game::from_position(Variant::Russian, **start),
        );
        if let Status::Drawn(reason) = game.status() {
            let advice = tables.advise(&fresh).unwrap();
            let blame = if advice.spoiled {
                "no play meets the limit"
            } else {
                "not shown to be the limit's fault"
            };
            println!("{}: {}, drawn ({reason}); {blame}", fresh.fen(), advice.verdict);
        }
        game.status() == Status::Won(Color::White)
    };
    println!("with tables: won {} of {SAMPLES}", starts.par_iter().filter(is_won).count());

    // The lone king is off the long diagonal, and the hunter has it.
    let hunt = |_| {
        let mut squares = Square::all().choose_multiple(&mut rng, 4);
        squares.rotate_left(rng.random_range(0..4));
        let on_diagonal = |square: &Square| square.file() == square.rank();
        let holds = !on_diagonal(&squares[0]) && squares.iter().any(on_diagonal);
        let kings = [Color::Black, Color::White, Color::White, Color::White]
            .map(|color| Piece { color, king: true });
        let position = Position::new(Color::White, squares.into_iter().zip(kings)).ok()?;
        (holds && matches!(tables.verdict(&position), Some(Verdict::Win(15..)))).then_some(position)
    };
    let hunts: Vec<Position> = (0..).filter_map(hunt).take(12).collect();
    let is_caught = |start: &&Position| {
        play(**start, &mut Engine::new(1, 64).unwrap(), &tables, Duration::from_secs(1)).status()
            == Status::Won(Color::White)
    };
    println!(
        "three kings against one, without tables: won {} of {}",
        hunts.par_iter().filter(is_caught).count(),
        hunts.len()
    );
}
