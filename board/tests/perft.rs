//! Perft against a separate implementation (data/VARIANT.tsv) and dctl's figures (start-perft.tsv).

use std::ops::RangeInclusive;

use damka_board::{Position, Variant, perft};

/// The rows of a table in data/, without its heading.
fn rows<const COLUMNS: usize>(name: &str) -> Vec<[String; COLUMNS]> {
    let path = format!("{}/tests/data/{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let cells = |line: &str| line.split('\t').map(str::to_owned).collect::<Vec<_>>();
    let rows: Vec<_> = text.lines().skip(1).map(|line| cells(line).try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

fn check_start(depths: RangeInclusive<u32>) {
    for [variant, depth, expected] in rows("start-perft") {
        let variant: Variant = variant.parse().unwrap();
        let depth: u32 = depth.parse().unwrap();
        if depths.contains(&depth) {
            let count = perft(variant, &Position::start(variant), depth);
            assert_eq!(count.to_string(), expected, "{variant} at depth {depth}");
        }
    }
}

#[test]
fn the_start_position_to_depth_nine() {
    check_start(1..=9);
}

#[test]
#[ignore = "takes minutes even in a release build"]
fn the_start_position_to_full_depth() {
    check_start(10..=u32::MAX);
}

#[test]
fn positions_rich_in_captures() {
    for &variant in Variant::ALL {
        for [fen, expected @ ..] in rows::<4>(variant.name()) {
            let position = Position::from_fen(variant, &fen).unwrap();
            let counts = [1, 3, 5].map(|depth| perft(variant, &position, depth).to_string());
            assert_eq!(counts, expected, "{variant} {fen}");
        }
    }
}
