//! Tables that are sound, wrong, damaged or missing.

use std::fs;
use std::path::Path;

use damka_board::Variant;

use crate::table_writer::TableCopy;
use crate::writer::*;

fn check_tables(variant: &str, folder: &Path, pieces: [u32; 2]) -> Result<u64, String> {
    damka_checker::check_tables(variant, folder, pieces, &|_| {}).map_err(|it| format!("{it:#}"))
}

#[test]
fn damkas_tables_are_consistent() {
    for variant in Variant::ALL {
        // endgame/tests/data/totals.tsv has the positions of two and of three pieces.
        assert_eq!(check_tables(variant.name(), &TABLES, [3, 3]), Ok(2 * (3488 + 196_032)));
    }
    assert_refused(check_tables("russian", &TABLES, [0, 9]), "at most 8 pieces");
}

#[test]
fn a_wrong_value_is_found_behind_valid_checksums() {
    let copy = TableCopy::new(Variant::Russian);
    for (kind, wrong_values) in [("wdl", &[0, 1][..]), ("dtm", &[0, 12, 13, 16])] {
        let right = copy.true_values(kind);
        for &wrong in wrong_values {
            let mut values = right.clone();
            values[363] = wrong;
            copy.write(kind, &values);
            let result = check_tables("russian", copy.folder.path(), [2, 2]);
            assert_refused(result, &format!("1m0k-1m0k.{kind} has "));
        }
        copy.write(kind, &right);
        assert_eq!(check_tables("russian", copy.folder.path(), [2, 2]), Ok(2 * 3488));
    }
}

#[test]
fn contradicting_claims_expose_wrong_tables() {
    let copy = TableCopy::new(Variant::Russian);
    copy.write("wdl", &[0; 28 * 28]);
    let claims = [WHITE_WINS, BLACK_NEVER_LOSES];
    let certificate = Writer::russian().certificate(State::new(RACE, [0; 3]), &claims, 2);
    assert_refused(check(&certificate.bytes(), copy.folder.path()), "the tables are wrong");
}

#[test]
fn in_pool_no_win_of_over_26_plies_is_sure() {
    let copy = TableCopy::new(Variant::Pool);
    let writer = Writer::new(Variant::Pool, &[]);
    let bytes = writer.certificate(State::new(RACE, [0; 3]), &[WHITE_WINS], 2).bytes();
    copy.write("dtm", &[26 + 1; 28 * 28]);
    check(&bytes, copy.folder.path()).unwrap();
    copy.write("dtm", &[28 + 1; 28 * 28]);
    assert_refused(check(&bytes, copy.folder.path()), "the choices have run out");
}

#[test]
fn a_missing_misnamed_or_damaged_table_refuses_the_proof() {
    let copy = TableCopy::new(Variant::Russian);
    let bytes = Writer::russian().certificate(State::new(RACE, [0; 3]), &[WHITE_WINS], 2).bytes();
    let path = copy.path("1m0k-1m0k.dtm");
    let check_with = |table: &[u8]| {
        fs::write(&path, table).unwrap();
        check(&bytes, copy.folder.path())
    };
    let table = fs::read(&path).unwrap();
    check_with(&table).unwrap();
    for offset in 0..table.len() {
        let mut changed = table.clone();
        changed[offset] ^= 1 << (offset % 8);
        assert_refused(check_with(&changed), "1m0k-1m0k.dtm: ");
        assert_refused(check_with(&table[..offset]), "1m0k-1m0k.dtm: ");
    }
    assert_refused(check_with(&[b"DAMKAEGT\x03", &table[9..]].concat()), "version 3");
    for other in ["pool/1m0k-1m0k.dtm", "russian/1m0k-1m0k.wdl", "russian/1m0k-0m1k.dtm"] {
        assert_refused(check_with(&fs::read(TABLES.join(other)).unwrap()), "of another variant");
    }
    fs::remove_file(&path).unwrap();
    assert_refused(check(&bytes, copy.folder.path()), "cannot read ");
}

#[test]
fn behind_repaired_checksums_a_changed_table_is_refused_or_means_the_same() {
    let copy = TableCopy::new(Variant::Russian);
    let path = copy.path("1m0k-1m0k.wdl");
    let table = fs::read(&path).unwrap();
    let body = table.len() - u64::from_le_bytes(table[56..64].try_into().unwrap()) as usize;
    let claim = |fen| Writer::russian().certificate(State::new(fen, [0; 3]), &[BLACK_HOLDS_OUT], 2);
    let (true_claim, false_claim) = (claim("B:Wa1:Bh4").bytes(), claim(RACE).bytes());
    let mut accepted = 0;
    for (offset, flip) in (0..table.len()).flat_map(|at| [(at, 1 << (at % 8)), (at, 255)]) {
        let mut changed = table.clone();
        changed[offset] ^= flip;
        for (covered, at) in [(body..table.len(), body - 8), (0..body - 4, body - 4)] {
            let checksum = crc32fast::hash(&changed[covered]);
            changed[at..][..4].copy_from_slice(&checksum.to_le_bytes());
        }
        fs::write(&path, changed).unwrap();
        if check_tables("russian", copy.folder.path(), [2, 0]).is_ok() {
            check(&true_claim, copy.folder.path()).unwrap();
            assert_refused(check(&false_claim, copy.folder.path()), "Black loses by the tables");
            accepted += 1;
        }
    }
    assert!(accepted > 0 && accepted < table.len(), "{accepted}");
}
