//! Certificates whose bytes have been cut or changed.

use damka_board::Variant;

use crate::writer::*;

/// Small certificates of each aim.
fn samples() -> [Certificate; 3] {
    let (writer, kings) = (Writer::russian(), State::new(KINGS, [8, 8, 0]));
    let mut win = writer.race_in_two_parts();
    win.parts[0] = writer.part(WHITE_WINS, 2, &win.parts[0].roots, &[]);
    let holds_out = writer.certificate(kings, &[WHITE_HOLDS_OUT], 0);
    [win, holds_out, writer.certificate(kings, &[BLACK_NEVER_LOSES], 2)]
}

#[test]
fn every_truncation_and_any_appendix_is_refused() {
    for certificate in samples() {
        let (bytes, records) = (certificate.bytes(), certificate.records());
        check(&bytes, &TABLES).unwrap();
        for length in 0..bytes.len() {
            assert!(check(&bytes[..length], &TABLES).is_err(), "{length}");
        }
        assert_refused(
            check(&[&bytes[..], &[0]].concat(), &TABLES),
            "goes on after the conclusion",
        );
        for (number, record) in records.iter().enumerate() {
            let longer = [&record[..], &[0]].concat();
            for changed in (0..record.len()).map(|length| &record[..length]).chain([&longer[..]]) {
                let mut records = records.clone();
                records[number] = changed.to_vec();
                assert!(check(&file(&records), &TABLES).is_err(), "{number} {}", changed.len());
            }
        }
    }
}

#[test]
fn every_change_of_a_bit_is_refused() {
    for bytes in samples().map(|certificate| certificate.bytes()) {
        for bit in 0..8 * bytes.len() {
            let mut changed = bytes.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(check(&changed, &TABLES).is_err(), "{bit}");
        }
    }
}

#[test]
fn behind_a_repaired_checksum_every_change_of_a_byte_is_refused_or_true() {
    let mut accepted = 0;
    for records in samples().map(|certificate| certificate.records()) {
        let places =
            (0..records.len()).flat_map(|at| (0..records[at].len()).map(move |to| (at, to)));
        for ((number, offset), flip) in places.flat_map(|at| (1..=255).map(move |flip| (at, flip)))
        {
            let mut changed = records.clone();
            changed[number][offset] ^= flip;
            let Ok(report) = check(&file(&changed), &TABLES) else { continue };
            let variant = Variant::ALL.iter().find(|it| it.name() == report.variant).unwrap();
            let (writer, state) =
                (Writer::new(*variant, &[]), State::new(&report.fen, report.counts));
            for claim in report.claims {
                let claim = [claim.claimant as u8, claim.aim as u8];
                assert!(writer.holds(claim, state), "{number} {offset} {flip}");
            }
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}

#[test]
fn each_senseless_field_is_named() {
    let [_, _, draw] = samples();
    let patch = |number: usize, offset: usize, bytes: &[u8]| {
        let mut records = draw.records();
        records[number][offset..][..bytes.len()].copy_from_slice(bytes);
        check(&file(&records), &TABLES)
    };
    assert_refused(patch(0, 0, &[1]), "first record is not the problem");
    assert_refused(patch(0, 1, &[20]), "the variant 20 is unknown");
    assert_refused(patch(0, 2, &[0; 4]), "a side with no piece");
    assert_refused(patch(0, 2, &[1]), "two pieces on one square");
    assert_refused(patch(0, 2, &[2]), "has a man on its last rank");
    assert_refused(patch(0, 11, &[1]), "a king on an empty square");
    assert_refused(patch(0, 14, &[2]), "neither White nor Black");
    assert_refused(patch(0, 18, &[255; 4]), "cut short");
    assert_refused(patch(1, 0, &[0]), "a record of kind 0 does not belong here");
    assert_refused(patch(1, 2, &[3]), "an aim is unknown");
    assert_refused(patch(1, 3, &[9]), "no tables of 9 pieces");
    assert_refused(patch(1, 28, &[255; 8]), "it states 18446744073709551615 choices, but has 0");
    assert_refused(patch(1, 36, &[0]), "its choices are damaged");

    let mut bytes = draw.bytes();
    bytes[8] = 2;
    assert_refused(check(&bytes, &TABLES), "version 2, and only version 1 is known");
    assert_refused(check(b"[Event \"?\"]", &TABLES), "not a certificate");
}

#[test]
fn an_endless_record_stops_at_the_memory_limit() {
    let mut input =
        std::io::Read::chain(&b"DAMKACRT\x01\0\xff\xff\xff\xff"[..], std::io::repeat(0));
    let error = damka_checker::check(&mut input, &TABLES, 1 << 20, &|_| {}).unwrap_err();
    assert!(error.to_string().contains("more memory than --memory allows"));
}
