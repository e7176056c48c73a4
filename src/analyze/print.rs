//! An analysis as `damka analyze` prints it.

use damka_board::raw::CpuLevel;
use damka_player::{Analysis, Line, Value};
use damka_words::Result;

use crate::describe;
use crate::output::{InBatch, millions_a_second, say, say_json, table_cell};

/// The plies of a line that a row shows, unless it is a batch's and the line is decisive.
const SHOWN_PLIES: usize = 10;

/// A row for each line of one iteration, under a heading if it is the first.
pub(super) fn rows(analysis: &Analysis) -> Result<()> {
    let Analysis { depth, nodes, .. } = analysis;
    if *depth == 1 || analysis.tables.is_some() {
        say!("depth       score    time       nodes  line")?;
    }
    let seconds = analysis.elapsed.as_secs_f64();
    for line in &analysis.lines {
        let moves = shown_moves(analysis, line);
        let score = score_text(analysis, line);
        let mark =
            analysis.proved_of(line).map(|it| format!("  (proved {it})")).unwrap_or_default();
        say!("{depth:>5} {score:>11} {seconds:>7.2} {nodes:>11}  {moves}{mark}")?;
    }
    Ok(())
}

/// The best move and what it leads to, or how the game has ended.
pub(super) fn conclusion(analysis: &Analysis) -> Result<()> {
    let (Some(best_move), Some(line)) = (analysis.best_text(), analysis.lines.first()) else {
        return say!("{}", ending(analysis));
    };
    say!("\nBest move: {best_move} ({})", verdict(analysis, line))?;
    let turn = analysis.position.turn();
    if let Some(plies) = line.score.plies_to_win() {
        let winner = if plies > 0 { turn } else { !turn };
        say!("{winner} wins by force. The distance is in plies, which are moves by either side.")?;
    }
    for line in analysis.lines.iter().filter(|line| has_whole_line(analysis, line)) {
        say!("{}", describe::whole_line(&analysis.line_text(line)))?;
    }
    if let Some(advice) = &analysis.tables {
        say!("{}", describe::advice(turn, advice))?;
        if let Some(best_of_all) = advice.moves.first().filter(|rated| rated.mv != line.pv[0]) {
            let text = analysis.position.move_text(analysis.variant, best_of_all.mv);
            say!("That is with {text}, which --only leaves out.")?;
        }
        return Ok(());
    }
    if is_unsettled(analysis, line) {
        say!("It is not settled whether a move limit spoils the tables' win.")?;
    } else {
        let win = line.chances.win * 100.0;
        let draw = line.chances.draw * 100.0;
        let loss = line.chances.loss * 100.0;
        say!("Chances for {turn}: win {win:.0}%, draw {draw:.0}%, loss {loss:.0}%.")?;
    }
    let speed = millions_a_second(analysis.nodes, analysis.elapsed);
    say!("Searched {speed:.1} million nodes a second ({}).", CpuLevel::best().name())
}

/// What the certificate proves of the position, and then a row of moves for each value.
pub(super) fn proof(analysis: &Analysis) -> Result<()> {
    let Some(proved) = &analysis.proved else {
        return say!("\nNo move here is proved by the certificate.");
    };
    match proved.value {
        Value::UNKNOWN => say!("\nBy the certificate:")?,
        value => say!("\nBy the certificate, for {}: proved {value}.", analysis.position.turn())?,
    }
    let best_first =
        [Value::WIN, Value::AT_LEAST_A_DRAW, Value::DRAW, Value::AT_MOST_A_DRAW, Value::LOSS];
    for value in best_first {
        let moves = proved.moves.iter().filter(|&&(_, of_move)| of_move == value);
        let texts =
            Vec::from_iter(moves.map(|&(mv, _)| analysis.position.move_text(analysis.variant, mv)));
        if !texts.is_empty() {
            say!("  proved {value}: {}", texts.join(" "))?;
        }
    }
    Ok(())
}

/// One position of a batch: its JSON with a `name` and a `variant`, or for each line a row of the
/// FEN, the score, the moves and the name between tabs.
pub(super) fn batch_result(analysis: &Analysis, name: &str, as_json: bool) -> Result<()> {
    if as_json {
        return say_json(&InBatch { name, variant: analysis.variant.name(), answer: analysis });
    }
    let fen = analysis.position.fen(analysis.variant);
    let name = table_cell(name);
    let row = |verdict: &str| say!("{}", format!("{fen}\t{verdict}\t{name}").trim_end());
    if analysis.lines.is_empty() {
        return row(&ending(analysis));
    }
    for line in &analysis.lines {
        // Outside the tables no table win is settled, and the score's own words say that.
        let is_open = analysis.tables.is_some() && is_unsettled(analysis, line);
        let caveat = if is_open { ", not settled" } else { "" };
        let moves = if has_whole_line(analysis, line) {
            analysis.line_text(line).join(" ")
        } else {
            shown_moves(analysis, line)
        };
        row(&format!("{}{caveat}\t{moves}", verdict(analysis, line)))?;
    }
    Ok(())
}

fn ending(analysis: &Analysis) -> String {
    analysis.status.ending().map(|ending| ending.to_string()).unwrap_or_default()
}

/// Whether it is a table win or loss that a move limit may still draw.
fn is_unsettled(analysis: &Analysis, line: &Line) -> bool {
    has_whole_line(analysis, line) && !line.proven
}

fn has_whole_line(analysis: &Analysis, line: &Line) -> bool {
    line.score.is_decisive() && certificates_result(analysis, line).is_none()
}

/// A win or a loss that only the certificate has settled, and that has no distance.
fn certificates_result(analysis: &Analysis, line: &Line) -> Option<Value> {
    analysis.proved_of(line).filter(|&it| !line.proven && matches!(it, Value::WIN | Value::LOSS))
}

fn score_text(analysis: &Analysis, line: &Line) -> String {
    certificates_result(analysis, line).map_or(line.score.to_string(), |it| it.to_string())
}

/// The score, with what is proved.
fn verdict(analysis: &Analysis, line: &Line) -> String {
    match (certificates_result(analysis, line), analysis.proved_of(line)) {
        (Some(value), _) => format!("proved {value}"),
        (None, Some(value)) => format!("{}, proved {value}", line.score),
        (None, None) => line.score.to_string(),
    }
}

fn shown_moves(analysis: &Analysis, line: &Line) -> String {
    let mut moves = analysis.line_text(line);
    moves.truncate(SHOWN_PLIES);
    moves.join(" ")
}
