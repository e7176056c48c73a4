//! A solution as `damka solve` prints it.

use damka_player::{Game, Solution, Value};
use damka_words::Result;

use crate::describe;
use crate::output::{InBatch, say, say_json, table_cell};

pub(super) fn solution(game: &Game, solution: &Solution) -> Result<()> {
    if let Some(ending) = game.status().ending() {
        return say!("{ending}");
    }
    say!("{}", describe::proved(solution.value, solution.position.turn()))?;
    if solution.ran_out_of_memory {
        say!("The proof has outgrown --hash, and more memory would make it quicker.")?;
    }
    if solution.winner().is_some() {
        let line = marked_line(solution);
        if solution.is_line_cut_short {
            say!("The line is cut short: {}", line.join(" "))?;
        } else {
            say!("{}", describe::whole_line(&line))?;
        }
        duals(solution)?;
    }
    say!("\nFirst moves, for {}:", solution.position.turn())?;
    let mut moves = solution.moves.clone();
    moves.sort_by_key(|(_, value)| std::cmp::Reverse((value.at_least, value.at_most)));
    for (mv, value) in moves {
        say!("  {:<8} {value}", solution.position.move_text(solution.variant, mv))?;
    }
    say!("\n{} nodes in {:.2} s.", solution.nodes, solution.elapsed.as_secs_f64())
}

fn marked_line(solution: &Solution) -> Vec<String> {
    let marked = |(ply, text)| if solution.is_only_move(ply) { format!("{text}!") } else { text };
    solution.line_text().into_iter().enumerate().map(marked).collect()
}

fn duals(solution: &Solution) -> Result<()> {
    let line = solution.line_text();
    if (0..line.len()).any(|ply| solution.is_only_move(ply)) {
        say!("A move with ! is proved to be the only one that wins.")?;
    }
    let duals = solution.duals_text();
    for group in duals.chunk_by(|(ply, _), (next_ply, _)| ply == next_ply) {
        let ply = group[0].0;
        let moves = Vec::from_iter(group.iter().map(|(_, text)| text.as_str())).join(" ");
        say!("Duals at move {}, in place of {}, are {moves}", ply / 2 + 1, line[ply])?;
    }
    match unsettled_moves(solution) {
        0 if duals.is_empty() => say!("There is no dual."),
        0 => Ok(()),
        count => say!("The winner's other moves that are not settled, and may be duals: {count}."),
    }
}

fn unsettled_moves(solution: &Solution) -> usize {
    let values = solution.line.iter().flat_map(|step| &step.alternatives).map(|other| other.value);
    values.filter(|value| matches!(*value, Value::UNKNOWN | Value::AT_LEAST_A_DRAW)).count()
}

/// One position of a batch: its JSON with a `name` and a `variant`, or a row of the FEN, the
/// result, the line, the duals and the name between tabs.
pub(super) fn batch_result(solution: &Solution, name: &str, as_json: bool) -> Result<()> {
    if as_json {
        return say_json(&InBatch { name, variant: solution.variant.name(), answer: solution });
    }
    let fen = solution.position.fen(solution.variant);
    let line = marked_line(solution).join(" ");
    let mut duals = String::new();
    if solution.winner().is_some() {
        let count = solution.duals_text().len();
        duals = format!("duals: {count}, not settled: {}", unsettled_moves(solution));
    }
    say!("{fen}\t{}\t{line}\t{duals}\t{}", solution.value, table_cell(name))
}
