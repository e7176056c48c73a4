//! `damka book`, and the files that may be standard input.

mod common;

use std::fs::File;

use common::Home;

#[test]
fn a_book_covers_the_variations_of_its_seeds() {
    let home = Home::new();
    home.write("seeds.pdn", "1. c3-d4 (1. a3-b4 h6-g5 (1... b6-a5)) f6-g5 *");
    home.text("book build --out my.book --seed seeds.pdn --positions 1 --nodes 50");
    let covers = |moves| {
        home.json(&format!("book --file my.book --moves '{moves}'"))["moves"][0].is_object()
    };
    assert!(covers("a3-b4 h6-g5") && covers("a3-b4 b6-a5") && covers("c3-d4 f6-g5"));
    assert!(!covers("g3-h4"));
}

#[test]
fn a_book_or_a_network_may_come_on_standard_input() {
    let home = Home::new();
    for (line, file) in [
        ("book --file", "openings/tests/data/version-2.book"),
        ("analyze --depth 3 --batch list.txt --network", "engine/tests/data/version-2.net"),
    ] {
        home.write("list.txt", "c3-d4");
        let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
        let piped = home.command(&format!("{line} -")).stdin(File::open(&path).unwrap()).output();
        let piped = String::from_utf8(piped.unwrap().stdout).unwrap();
        assert_eq!(piped, home.text(&format!("{line} '{path}'")));
    }
    home.refuses("book --file -", 1, "-: it is not a Damka book");
    home.refuses("analyze --batch - --network -", 2, "only one file");
}
