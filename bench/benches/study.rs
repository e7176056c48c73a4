//! How well the findings of `annotate` and `puzzles` hold.
//!
//! With two annotated files of the same games as arguments, it compares the marks of the first with
//! those of the second, deeper run. With one file of puzzles, it searches each choice of each
//! solution again, far deeper.

use std::collections::BTreeMap;
use std::fs::File;

use damka_pdn::{Item, Reader, Record};
use damka_player::{Game, Limits, Options, Player, Request};
use rayon::prelude::*;

/// Twenty times what `puzzles` confirms a move with.
const PUZZLE_NODES: u64 = 20_480_000;
const PUZZLES: usize = 100;
/// A move with this expected result wins, and one with its complement loses.
const WINNING: f64 = 0.8;

fn main() {
    let files: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match &files[..] {
        [puzzles] => check_puzzles(&read(puzzles)),
        [usual, deep] => compare_marks(&read(usual), &read(deep)),
        _ => println!("skipped: give a file of puzzles, or two of annotated games"),
    }
}

fn read(path: &str) -> Vec<Record> {
    Reader::new(File::open(path).unwrap(), None).unwrap().map(Result::unwrap).collect()
}

/// By game and ply.
fn marks(records: &[Record]) -> BTreeMap<(usize, usize), &str> {
    let mut marks = BTreeMap::new();
    for (game, record) in records.iter().enumerate() {
        let mut plies = 0;
        for item in &record.items {
            match item {
                Item::Move(_) => plies += 1,
                Item::Strength(mark) => _ = marks.insert((game + 1, plies), mark.as_str()),
                _ => {}
            }
        }
    }
    marks
}

fn compare_marks(usual: &[Record], deep: &[Record]) {
    let games = usual.len().min(deep.len());
    let (usual, deep) = (marks(&usual[..games]), marks(&deep[..games]));
    let is_bad = |mark: &str| mark.contains('?');
    let agree =
        |mark: &str, other: Option<&&str>| other.is_some_and(|it| is_bad(it) == is_bad(mark));
    let kept = usual.iter().filter(|&(place, mark)| agree(mark, deep.get(place))).count();
    let same = usual.iter().filter(|&(place, mark)| deep.get(place) == Some(mark)).count();
    println!("{games} games; of {} marks, {kept} survive, {same} unchanged", usual.len());
    let serious = || deep.iter().filter(|(_, mark)| matches!(**mark, "?" | "??"));
    let found = serious().filter(|&(place, mark)| agree(mark, usual.get(place))).count();
    println!("of the deep run's {} mistakes and blunders, {found} are marked", serious().count());
}

fn check_puzzles(puzzles: &[Record]) {
    let puzzles = &puzzles[..puzzles.len().min(PUZZLES)];
    let faults: Vec<String> = puzzles.par_iter().with_max_len(1).filter_map(fault).collect();
    println!("{}", faults.join("\n"));
    println!("of {} puzzles, {} have a second or a failed solution", puzzles.len(), faults.len());
}

fn fault(puzzle: &Record) -> Option<String> {
    let is_to_win = matches!(&puzzle.items[0], Item::Comment(task) if task.contains("and win"));
    let needed = if is_to_win { WINNING } else { 1.0 - WINNING };
    let mut player = Player::new(Options::default()).unwrap();
    let mut game = Game::from_position(puzzle.variant, puzzle.start);
    for (ply, &mv) in puzzle.game().moves().iter().enumerate() {
        let mut others = game.legal_moves();
        others.retain(|&other| other != mv);
        if ply % 2 == 0 && !others.is_empty() {
            let [own, other] = [vec![mv], others].map(|moves| {
                let request = Request::new(Limits::nodes(PUZZLE_NODES)).only(moves);
                player.analyze(&game, request).unwrap().lines[0].chances.expected()
            });
            if own < needed || other >= needed {
                return Some(format!("{}: {own:.2}, and another move {other:.2}", game.fen()));
            }
        }
        game.play(mv).unwrap();
    }
    None
}
