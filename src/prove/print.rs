//! What `damka prove` prints.

use std::time::Duration;

use damka_player::Game;
use damka_solver::{CampaignStatus, Estimate, Job, Solver};
use damka_words::Result;
use indicatif::HumanDuration;
use serde_json::json;

use crate::describe;
use crate::output::{say, say_json};

/// Such as `32` or `3.2e9`.
pub(super) fn count(nodes: f64) -> String {
    if nodes < 1000.0 { format!("{nodes:.0}") } else { format!("{nodes:.1e}") }
}

pub(super) fn status(game: &Game, status: &CampaignStatus, as_json: bool) -> Result<()> {
    if as_json {
        let job = |file: &std::path::PathBuf| {
            let result = Job::result_path(file);
            json!({ "file": file.display().to_string(), "result": result.display().to_string() })
        };
        return say_json(&json!({
            "fen": game.fen(),
            "result": status.value.name(),
            "at_least": status.value.at_least.name(),
            "at_most": status.value.at_most.name(),
            "expected": status.planned.name(),
            "certificate": status.certificate.as_ref().map(|path| path.display().to_string()),
            "jobs_done": status.jobs_done,
            "nodes": status.nodes,
            "nodes_left": status.nodes_left.round(),
            "jobs": Vec::from_iter(status.jobs.iter().map(job)),
        }));
    }
    say!("{}", describe::proved(status.value, game.position().turn()))?;
    if let Some(path) = &status.certificate {
        say!("Certificate: {}", path.display())?;
    }
    say!("Jobs done: {}, with {} nodes.", status.jobs_done, status.nodes)?;
    if !status.jobs.is_empty() {
        say!("About {} nodes are left. Run each of these with --job:", count(status.nodes_left))?;
    }
    status.jobs.iter().try_for_each(|job| say!("{}", job.display()))
}

pub(super) fn estimate(
    game: &Game,
    estimate: &Estimate,
    solver: &Solver,
    as_json: bool,
) -> Result<()> {
    let table_pieces = solver.tables.as_ref().map_or(0, |tables| tables.pieces());
    if as_json {
        return say_json(&estimate_json(game, estimate, table_pieces));
    }
    let Estimate { planned, leaves, samples, .. } = *estimate;
    say!("Expected, but not proved: {planned} for {}.", game.position().turn())?;
    say!("{}", work_ahead(estimate))?;
    say!(
        "Threads: {}. Pieces in the tables: {table_pieces}. Leaves: {leaves}. Samples: {samples}.",
        solver.threads
    )
}

fn estimate_json(game: &Game, estimate: &Estimate, table_pieces: u32) -> serde_json::Value {
    let Estimate { planned, nodes, interval: (least, most), seconds_per_node, leaves, samples } =
        *estimate;
    let if_bounded = |figure: f64| most.is_finite().then_some(figure);
    json!({
        "fen": game.fen(),
        "expected": planned.name(),
        "nodes": if_bounded(nodes.round()),
        "interval": [least.round(), if_bounded(most.round())],
        "seconds": if_bounded(nodes * seconds_per_node),
        "table_pieces": table_pieces,
        "leaves": leaves,
        "samples": samples,
    })
}

fn work_ahead(estimate: &Estimate) -> String {
    let Estimate { nodes, interval: (least, most), seconds_per_node, .. } = *estimate;
    if most.is_infinite() {
        return format!(
            "The jobs will take at least {} nodes, and perhaps far more.\n\
             The samples were too hard to tell; larger endgame tables make them easier.",
            count(least)
        );
    }
    let time = |nodes: f64| {
        let seconds = (nodes * seconds_per_node).max(1.0);
        HumanDuration(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    };
    let duration = if most * seconds_per_node < 1.0 {
        "under a second".to_owned()
    } else {
        format!("about {}, and likely {} to {}", time(nodes), time(least), time(most))
    };
    let [nodes, least, most] = [nodes, least, most].map(count);
    format!(
        "The jobs will take about {nodes} nodes, and likely {least} to {most}.\n\
         At this speed that is {duration}."
    )
}

#[cfg(test)]
mod tests {
    use damka_player::Variant;
    use damka_solver::Value;

    use super::*;

    #[test]
    fn a_lower_bound_is_not_shown_as_an_estimate() {
        let estimate = Estimate {
            planned: Value::DRAW,
            nodes: 4e9,
            interval: (2e9, f64::INFINITY),
            seconds_per_node: 1e-6,
            leaves: 100,
            samples: 4,
        };
        let shown = estimate_json(&Game::new(Variant::Russian), &estimate, 5);
        assert_eq!(
            json!([shown["nodes"], shown["seconds"], shown["interval"]]),
            json!([null, null, [2e9, null]])
        );
        let words = work_ahead(&estimate);
        assert!(words.contains("at least 2.0e9 nodes") && !words.contains("4.0e9"), "{words}");
    }
}
