//! `damka endgame probe`: what the tables say of a position and its moves.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use damka_board::raw::describe_ending;
use damka_board::{Game, Status};
use damka_endgame::{Advice, Effort, LimitCache, Outcome, RatedMove, Tables, Verdict};
use serde_json::{Value, json};

use super::common::CommonArgs;
use crate::arguments::{PositionArgs, report_problems};
use crate::describe;
use crate::output::say;

pub(super) fn probe(position: &PositionArgs, common: &CommonArgs) -> Result<()> {
    let game = position.game()?;
    let tables = common.open(game.variant())?;
    let cache = &mut LimitCache::default();
    let every_move = &mut Effort { moves: usize::MAX, cache, give_up: &|| false };
    let advice = tables.advise_with(&game, every_move);
    report_problems(&tables);
    let Some(advice) = advice else {
        return probe_outcomes(&game, &tables, common);
    };

    let mut line = Vec::new();
    if let Some(best) = advice.moves.first()
        && advice.verdict != Verdict::Draw
        && !advice.spoiled
    {
        line = game.position().line_text(game.variant(), &tables.line_in(&game, best, every_move));
    }

    if common.json {
        return say!("{}", advice_json(&game, &advice, &line));
    }
    say!("{}", describe::advice(game.position().turn(), &advice))?;
    for rated in &advice.moves {
        say!("{:<12} {}{}", move_text(&game, rated), rated.verdict, caveat(rated))?;
    }
    if !line.is_empty() {
        say!("{}", describe::whole_line(&line))?;
    }
    Ok(())
}

/// For a position whose tables were built without distances. No win is settled then, and nothing
/// says which move makes progress.
fn probe_outcomes(game: &Game, tables: &Tables, common: &CommonArgs) -> Result<()> {
    let position = game.position();
    let rate =
        |mv| Some((position.move_text(game.variant(), mv), -tables.outcome(&position.after(mv))?));
    let moves: Option<Vec<(String, Outcome)>> = game.legal_moves().into_iter().map(rate).collect();
    let lacks_distances = position.piece_count() > tables.pieces_with_distances();
    let outcome =
        tables.outcome(position).filter(|_| lacks_distances && game.status() == Status::Playing);
    report_problems(tables);
    let (Some(outcome), Some(mut moves)) = (outcome, moves) else {
        bail!(why_no_advice(game, tables));
    };
    moves.sort_by_key(|&(_, outcome)| Reverse(outcome));

    if common.json {
        let fields = |outcome: Outcome| {
            let proven = outcome == Outcome::Draw;
            json!({ "result": outcome.name(), "plies": null, "spoiled": false, "proven": proven })
        };
        let mut answer = fields(outcome);
        answer["fen"] = game.fen().into();
        answer["best"] = json!(moves.first().filter(|_| outcome == Outcome::Draw).map(|it| &it.0));
        answer["line"] = json!([]);
        answer["moves"] = (moves.iter())
            .map(|(text, outcome)| {
                let mut rated = fields(*outcome);
                rated["move"] = text.as_str().into();
                rated
            })
            .collect();
        return say!("{answer}");
    }
    let caveat = match outcome {
        Outcome::Draw => "",
        _ => ", but with no distances it is not settled whether a move limit spoils the win",
    };
    say!("Endgame tables: {} for {}{caveat}.", outcome.name(), position.turn())?;
    moves.iter().try_for_each(|(text, outcome)| say!("{text:<12} {}", outcome.name()))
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

fn why_no_advice(game: &Game, tables: &Tables) -> String {
    let pieces = game.position().piece_count();
    if pieces > tables.pieces() {
        return format!(
            "the position has {pieces} pieces, and the tables reach {}",
            tables.pieces()
        );
    }
    match describe_ending(game.status()) {
        Some(ending) => ending,
        None => "a table that it needs cannot be used".to_owned(),
    }
}

fn advice_json(game: &Game, advice: &Advice, line: &[String]) -> Value {
    let moves: Value = advice.moves.iter().map(|rated| move_json(game, rated)).collect();
    json!({
        "fen": game.fen(),
        "result": advice.verdict.outcome().name(),
        "plies": advice.verdict.plies(),
        "spoiled": advice.spoiled,
        "proven": advice.proven,
        "best": advice.moves.first().map(|best| move_text(game, best)),
        "line": line,
        "moves": moves,
    })
}

fn move_json(game: &Game, rated: &RatedMove) -> Value {
    json!({
        "move": move_text(game, rated),
        "result": rated.verdict.outcome().name(),
        "plies": rated.verdict.plies(),
        "spoiled": rated.spoiled,
        "proven": rated.proven,
    })
}

fn move_text(game: &Game, rated: &RatedMove) -> String {
    game.position().move_text(game.variant(), rated.mv)
}
