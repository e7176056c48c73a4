//! Reads the figures that a library reports, and puts its scores on Hub's scale, which counts men.

use std::ffi::c_int;

use damka_protocol::wire::Info;

use crate::abi::kallisto;

const HUNDREDTHS_PER_MAN: f64 = 100.0;
/// Clients take a larger score for a forced result.
const LARGEST_EVALUATION: f64 = 79.0;
/// A win on the spot. Each ply until the win takes a hundredth off.
const WIN: f64 = 100.0;
/// A score within this many plies of [`kallisto::WIN`] is a forced result.
const LONGEST_WIN: f64 = 1000.0;

/// A CheckerBoard status line has no fixed form, but engines label their figures.
pub(crate) fn read_status(status: &str) -> Info {
    let status = status.to_ascii_lowercase();
    let figure = |labels: &[&str]| {
        let (_, after_label) = labels.iter().find_map(|label| status.split_once(label))?;
        split_number(after_label.trim_start_matches([' ', '=', ':']))
    };
    Info {
        depth: figure(&["depth"]).map(|(depth, _)| depth as u32),
        score: figure(&["value", "eval", "score"]).map(|(score, _)| evaluation(score)),
        nodes: figure(&["nodes"]).map(|(count, rest)| (count * unit_at(rest)).round() as u64),
        ..Info::default()
    }
}

pub(crate) fn split_number(text: &str) -> Option<(f64, &str)> {
    let rest = text.trim_start_matches(|letter| matches!(letter, '0'..='9' | '+' | '-' | '.'));
    Some((text.strip_suffix(rest)?.parse().ok()?, rest))
}

/// The unit that `text` starts with. A speed such as `kn/s` is none.
fn unit_at(text: &str) -> f64 {
    let ends_word = |letter: char| !letter.is_ascii_alphabetic() && letter != '/';
    match text.trim_start().split(ends_word).next() {
        Some("k" | "kn" | "knodes") => 1e3,
        Some("m" | "mn" | "mnodes") => 1e6,
        _ => 1.0,
    }
}

fn evaluation(hundredths: f64) -> f64 {
    (hundredths / HUNDREDTHS_PER_MAN).clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION)
}

pub(crate) fn kallisto_score(score: c_int) -> f64 {
    let score = f64::from(score);
    let plies = f64::from(kallisto::WIN) - score.abs();
    if (0.0..LONGEST_WIN).contains(&plies) {
        (WIN - plies / HUNDREDTHS_PER_MAN).copysign(score)
    } else {
        evaluation(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(depth: u32, score: f64, nodes: u64) -> Info {
        Info { depth: Some(depth), score: Some(score), nodes: Some(nodes), ..Info::default() }
    }

    #[test]
    fn status_lines_of_different_engines_are_read() {
        assert_eq!(
            read_status("depth 13/25/12.1 time 0.10s value=-14 nodes 5120"),
            info(13, -0.14, 5120)
        );
        assert_eq!(read_status("[Depth 9][Eval 30][Nodes 1.5M]"), info(9, 0.3, 1_500_000));
        assert_eq!(read_status("forced move"), Info::default());
    }

    #[test]
    fn only_a_forced_result_gets_the_score_of_one() {
        assert_eq!(kallisto_score(-25), -0.25);
        assert_eq!(kallisto_score(20_000), 79.0);
        assert_eq!(kallisto_score(kallisto::WIN - 25), 99.75);
        assert_eq!(kallisto_score(50 - kallisto::WIN), -99.5);
    }

    #[test]
    fn a_node_count_is_read_in_its_unit() {
        for (status, nodes) in [
            ("Nodes: 512kn", 512_000),
            ("nodes 1.001 kN, pv", 1001),
            ("nodes=7k", 7000),
            ("nodes 2.5Mn", 2_500_000),
            ("nodes 512 kN/s 90", 512),
            ("nodes 512 move 9-13", 512),
        ] {
            assert_eq!(read_status(status).nodes, Some(nodes), "{status}");
        }
    }
}
