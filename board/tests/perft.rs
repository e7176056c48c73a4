//! Counts against a separate implementation (data/VARIANT.tsv) and dctl's figures (start-perft.tsv).

use damka_board::{Position, Variant, perft, perft_parallel};

fn rows(name: &str) -> Vec<Vec<String>> {
    let text =
        std::fs::read_to_string(format!("{}/tests/data/{name}.tsv", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    let rows: Vec<_> =
        text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

fn check_start(depths: std::ops::RangeInclusive<u32>) {
    for row in rows("start-perft").iter().filter(|row| depths.contains(&row[1].parse().unwrap())) {
        let variant: Variant = row[0].parse().unwrap();
        assert_eq!(
            perft_parallel(variant, &Position::start(variant), row[1].parse().unwrap()).to_string(),
            row[2],
            "{row:?}"
        );
    }
}

#[test]
fn the_start_position_to_depth_nine() {
    check_start(1..=9);
}

#[test]
#[ignore = "takes a minute even in a release build"]
fn the_start_position_to_full_depth() {
    check_start(10..=u32::MAX);
}

#[test]
fn positions_rich_in_captures() {
    for &variant in Variant::ALL {
        for row in rows(variant.name()) {
            let position = Position::from_fen(variant, &row[0]).unwrap();
            assert_eq!(
                [1, 3, 5].map(|depth| perft(variant, &position, depth).to_string()),
                row[1..],
                "{variant} {}",
                row[0]
            );
        }
    }
}
