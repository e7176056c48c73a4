use super::{in_repository, parse, rows, variants};
use crate::consistency::Scan;
use crate::position::Position;
use crate::tables::{Kind, Tables, locate};
use crate::value::Value;
use crate::variant::{VARIANTS, Variant};

#[test]
fn the_manuals_example_has_its_index_and_value_in_both_versions() {
    let position = parse("W:Wh4:Bb8");
    assert_eq!(locate(position), ([1, 0, 1, 0], 363, 784));
    for version in ["version-1", "version-2"] {
        let folder = in_repository("endgame/tests/data").join(version);
        let tables = Tables::new(&VARIANTS[0], &folder);
        assert_eq!(tables.value(Kind::Dtm, position).unwrap(), Value(14));
        assert_eq!(tables.value(Kind::Wdl, position).unwrap(), Value::WIN);
        assert_eq!(crate::check_tables("russian", &folder, [2, 0], &|_| {}).unwrap(), 3488);
    }
}

#[test]
fn values_match_the_recorded_ones() {
    let folder = tempfile::tempdir().unwrap();
    for (variant, theirs) in variants() {
        damka_endgame::build(folder.path(), theirs, 4, &|_| {}).unwrap();
        let tables = Tables::new(variant, folder.path());
        for row in rows(&format!("endgame/tests/data/{}.tsv", variant.name)) {
            let outcome = ["draw", "loss", "win"].iter().position(|&it| it == row[1]).unwrap();
            let expected = [outcome as u32, row[2].parse().map_or(0, |plies: u32| plies + 1)];
            let found = [Kind::Wdl, Kind::Dtm].map(|it| tables.value(it, parse(&row[0])).unwrap());
            assert_eq!(found, expected.map(Value), "{} {}", variant.name, row[0]);
        }
    }
}

#[test]
fn a_short_limit_that_spoils_a_win_is_found() {
    let folder = in_repository("endgame/tests/data/version-1");
    let scan = |limits: fn(Position) -> [Option<u8>; 3]| {
        let variant = Variant { limits, ..VARIANTS[0] };
        let tables = &Tables::new(&variant, &folder);
        Scan { tables, kind: Kind::Dtm, progress: &|_| {} }.run(2)
    };
    // The longest win takes 13 plies, but a crowning or a capture comes by the 11th.
    assert_eq!(scan(|_| [Some(30), Some(11), None]).unwrap(), 3488);
    let error = scan(|_| [Some(30), Some(4), None]).unwrap_err().to_string();
    assert!(error.starts_with("the limit of 4 plies spoils the win in "), "{error}");
}
