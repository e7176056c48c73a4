//! How many won endings the engine wins against the tables' best defence, with the draw rules on.
//! It needs the Russian tables of six pieces or more in the usual folder.
//! The engine always has White.
//! Given the path of a folder of tables without distances, it also plays with those.

use std::time::{Duration, Instant};

use damka_board::{Color, DrawReason, Game, Piece, Position, Square, Status, Variant};
use damka_endgame::{Effort, LimitCache, Outcome, Tables, Verdict};
use damka_player::{Limits, Options, Player, TableFolder};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

const VARIANT: Variant = Variant::Russian;
/// For a side that has the tables. It bounds only their search of the move limits.
const TIME_WITH_TABLES: Duration = Duration::from_millis(4);
const NODES_WITHOUT_DISTANCES: u64 = 200_000;
const TIME_WITHOUT_TABLES: Duration = Duration::from_secs(1);
const WON_ENDINGS: usize = 1000;
const KING_HUNTS: usize = 12;
/// A hunt is tried only if it takes at least this many plies.
const SHORTEST_HUNT: u16 = 15;

fn main() {
    let folder = TableFolder::usual();
    let tables = folder.open(VARIANT);
    if tables.pieces() < 6 {
        println!("skipped: run `damka endgame build --pieces 6` first");
        return;
    }
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);

    let piece_counts = (4..=tables.pieces() as usize).cycle().take(WON_ENDINGS);
    let endings: Vec<Position> =
        piece_counts.map(|pieces| won_ending(pieces, &tables, &mut rng)).collect();
    let count_wins = |own_tables: &TableFolder, limits| {
        let wins = |start: &&Position| wins_with_tables(**start, own_tables, limits, &tables);
        endings.par_iter().filter(wins).count()
    };
    println!(
        "with tables: won {} of {WON_ENDINGS}",
        count_wins(&folder, Limits::move_time(TIME_WITH_TABLES))
    );
    if let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        let wins =
            count_wins(&TableFolder::new(path).unwrap(), Limits::nodes(NODES_WITHOUT_DISTANCES));
        println!("without distances: won {wins} of {WON_ENDINGS}");
    }

    let hunts: Vec<Position> = (0..KING_HUNTS).map(|_| king_hunt(&tables, &mut rng)).collect();
    let wins = hunts.par_iter().filter(|&&start| wins_without_tables(start, &tables)).count();
    println!("three kings against one, without tables: won {wins} of {KING_HUNTS}");
}

/// A random position that White wins.
fn won_ending(piece_count: usize, tables: &Tables, rng: &mut impl Rng) -> Position {
    loop {
        let squares = Square::all().choose_multiple(rng, piece_count);
        let pieces = squares.into_iter().map(|square| (square, random_piece(rng)));
        if let Ok(position) = Position::new(Color::White, pieces)
            && tables.outcome(&position) == Some(Outcome::Win)
        {
            return position;
        }
    }
}

fn random_piece(rng: &mut impl Rng) -> Piece {
    let color = if rng.random() { Color::White } else { Color::Black };
    Piece { color, king: rng.random() }
}

/// A random long win of three white kings, which hold the long diagonal, against one black king.
fn king_hunt(tables: &Tables, rng: &mut impl Rng) -> Position {
    let colors = [Color::Black, Color::White, Color::White, Color::White];
    let kings = colors.map(|color| Piece { color, king: true });
    let on_long_diagonal = |square: &Square| square.file() == square.rank();
    loop {
        let mut squares = Square::all().choose_multiple(rng, kings.len());
        // `choose_multiple` leaves the order partly as it was.
        squares.rotate_left(rng.random_range(0..kings.len()));
        let black_king = squares[0];
        if on_long_diagonal(&black_king) || !squares.iter().any(on_long_diagonal) {
            continue;
        }
        let position = Position::new(Color::White, squares.into_iter().zip(kings)).unwrap();
        if let Some(Verdict::Win(SHORTEST_HUNT..)) = tables.verdict(&position) {
            return position;
        }
    }
}

fn wins_with_tables(
    start: Position,
    folder: &TableFolder,
    limits: Limits,
    tables: &Tables,
) -> bool {
    let player =
        Player::new(Options::default().with_hash_mb(8).with_tables(folder.clone())).unwrap();
    let status = play_out(start, player, limits, tables);
    if let Status::Drawn(reason) = status {
        report_draw(start, reason, tables);
    }
    status == Status::Won(Color::White)
}

fn wins_without_tables(start: Position, defence: &Tables) -> bool {
    let player = Player::new(Options::default().with_tables(None)).unwrap();
    play_out(start, player, Limits::move_time(TIME_WITHOUT_TABLES), defence)
        == Status::Won(Color::White)
}

/// Plays `player` against the tables, which also make the most of the move limits.
fn play_out(start: Position, mut player: Player, limits: Limits, defence: &Tables) -> Status {
    let mut game = Game::from_position(VARIANT, start);
    let mut cache = LimitCache::default();
    while game.status() == Status::Playing {
        let mv = match game.position().turn() {
            Color::White => player.analyze(&game, limits).unwrap().best().unwrap(),
            Color::Black => {
                let started = Instant::now();
                let out_of_time = || started.elapsed() > TIME_WITH_TABLES;
                let effort = &mut Effort { moves: 1, cache: &mut cache, give_up: &out_of_time };
                defence.advise_with(&game, effort).unwrap().moves[0].mv
            }
        };
        game.play(mv).unwrap();
    }
    game.status()
}

/// Says whether a won ending that was drawn could have been won at all.
fn report_draw(start: Position, reason: DrawReason, tables: &Tables) {
    let game = Game::from_position(VARIANT, start);
    let advice = tables.advise(&game).unwrap();
    let blame = if advice.spoiled {
        "no play meets the limit"
    } else {
        "not shown to be the limit's fault"
    };
    println!("{}: {}, drawn ({reason}); {blame}", game.fen(), advice.verdict);
}
