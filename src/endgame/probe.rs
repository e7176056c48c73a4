//! `damka endgame probe`: what the tables say of a position and its moves.

use damka_board::Game;
use damka_endgame::{Advice, Outcome, RatedMove, Tables};
use damka_player::{Move, Probe, Signals};
use damka_words::{Phrase, Result, phrase};

use super::common::CommonArgs;
use crate::arguments::{PositionArgs, report_problems};
use crate::describe;
use crate::output::{say, say_json};

pub(super) fn probe(position: &PositionArgs, common: &CommonArgs) -> Result<()> {
    let game = position.game()?;
    let tables = common.open(game.variant())?;
    let probe = Probe::new(&game, &tables, &Signals::default());
    report_problems(&tables);
    let probe = probe.ok_or_else(|| why_no_advice(&game, &tables))?;
    if common.json {
        return say_json(&probe.json(&game));
    }
    match probe {
        Probe::WithDistances { advice, line } => print_advice(&game, &advice, &line),
        Probe::WithoutDistances { outcome, moves } => print_outcomes(&game, outcome, &moves),
    }
}

fn print_advice(game: &Game, advice: &Advice, line: &[Move]) -> Result<()> {
    say!("{}", describe::advice(game.position().turn(), advice))?;
    for rated in &advice.moves {
        let verdict = describe::verdict(rated.verdict, rated.least_plies);
        say!("{:<12} {verdict}{}", move_text(game, rated.mv), caveat(rated))?;
    }
    if !line.is_empty() {
        say!("{}", describe::whole_line(&game.position().line_text(game.variant(), line)))?;
    }
    Ok(())
}

fn print_outcomes(game: &Game, outcome: Outcome, moves: &[(Move, Outcome)]) -> Result<()> {
    let caveat = match outcome {
        Outcome::Draw => "",
        _ => ", but with no distances it is not settled whether a move limit spoils the win",
    };
    say!("Endgame tables: {} for {}{caveat}.", outcome.name(), game.position().turn())?;
    for &(mv, outcome) in moves {
        say!("{:<12} {}", move_text(game, mv), outcome.name())?;
    }
    Ok(())
}

fn caveat(rated: &RatedMove) -> &'static str {
    if rated.spoiled {
        ", spoiled by a move limit"
    } else if rated.proven {
        ""
    } else {
        ", not settled under the move limits"
    }
}

fn why_no_advice(game: &Game, tables: &Tables) -> Phrase {
    let pieces = game.position().piece_count();
    if pieces > tables.pieces() {
        return phrase!(BeyondTables, pieces, most = tables.pieces());
    }
    game.status().ending().unwrap_or_else(|| phrase!(NeededTableUnusable))
}

fn move_text(game: &Game, mv: Move) -> String {
    game.position().move_text(game.variant(), mv)
}
