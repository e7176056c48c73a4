//! Reads a CheckerBoard library's status line. It has no fixed form, but engines label their
//! figures.

use damka_protocol::raw::Info;

use crate::score;

const THOUSAND: f64 = 1e3;
const MILLION: f64 = 1e6;

struct Figure {
    number: f64,
    /// What the word after it multiplies it by.
    unit: f64,
}

impl Figure {
    /// The one after the first of `labels` that `status` has.
    fn find(status: &str, labels: &[&str]) -> Option<Self> {
        let (_, after_label) = labels.iter().find_map(|label| status.split_once(label))?;
        let text = after_label.trim_start_matches([' ', '=', ':']);
        let ends_number = |letter: char| !matches!(letter, '0'..='9' | '+' | '-' | '.');
        let (number, rest) = text.split_at(text.find(ends_number).unwrap_or(text.len()));
        Some(Self { number: number.parse().ok()?, unit: unit_at(rest) })
    }

    fn count(self) -> u64 {
        (self.number * self.unit).round() as u64
    }
}

/// The unit that `text` starts with. A speed such as `kn/s` is none.
fn unit_at(text: &str) -> f64 {
    let ends_word = |letter: char| !letter.is_ascii_alphabetic() && letter != '/';
    match text.trim_start().split(ends_word).next() {
        Some("k" | "kn" | "knodes") => THOUSAND,
        Some("m" | "mn" | "mnodes") => MILLION,
        _ => 1.0,
    }
}

pub(crate) fn read(status: &str) -> Info {
    let status = status.to_ascii_lowercase();
    let depth = Figure::find(&status, &["depth"]);
    let value = Figure::find(&status, &["value", "eval", "score"]);
    let nodes = Figure::find(&status, &["nodes"]);
    Info {
        depth: depth.map(|depth| depth.number as u32),
        score: value.map(|value| score::evaluation(value.number)),
        nodes: nodes.map(Figure::count),
        ..Info::default()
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
        assert_eq!(read("depth 13/25/12.1 time 0.10s value=-14 nodes 5120"), info(13, -0.14, 5120));
        assert_eq!(read("[Depth 9][Eval 30][Nodes 1.5M]"), info(9, 0.3, 1_500_000));
        assert_eq!(read("forced move"), Info::default());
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
            assert_eq!(read(status).nodes, Some(nodes), "{status}");
        }
    }
}
