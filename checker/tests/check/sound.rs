//! What is true is accepted, and described rightly.

use damka_board::{Color, Piece, Position, Square, Variant};
use damka_checker::{Aim, Claim, Side};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::writer::*;

/// Checks a certificate, and that the checker walked as much as the writer.
#[track_caller]
fn accept(certificate: &Certificate) -> damka_checker::Report {
    let report = certificate.check().unwrap();
    let sum = |count: fn(&Part) -> usize| certificate.parts.iter().map(count).sum::<usize>() as u64;
    assert_eq!(report.states, sum(|part| part.walked.len()));
    assert_eq!(report.choices, sum(|part| part.choices.len()));
    report
}

#[test]
fn a_win_trusts_distances_or_nothing() {
    for (pieces, trusted) in [(0, [0, 0]), (2, [0, 2]), (8, [0, 2])] {
        let state = State::new(RACE, [0; 3]);
        let report = accept(&Writer::russian().certificate(state, &[WHITE_WINS], pieces));
        assert_eq!(report.claims, [Claim { claimant: Side::White, aim: Aim::Wins }]);
        assert_eq!((&report.result[..], report.trusted_pieces), ("White wins", trusted));
    }
}

#[test]
fn a_draw_takes_both_sides_claims() {
    let state = State::new(KINGS, [3, 3, 0]);
    for (claims, result) in [
        (&[WHITE_NEVER_LOSES, BLACK_NEVER_LOSES][..], "draw"),
        (&[BLACK_HOLDS_OUT, WHITE_NEVER_LOSES], "draw"),
        (&[BLACK_HOLDS_OUT, BLACK_NEVER_LOSES], "Black does not lose"),
    ] {
        for pieces in [0, 2] {
            let report = accept(&Writer::russian().certificate(state, claims, pieces));
            assert_eq!((&report.result[..], report.trusted_pieces), (result, [pieces.into(), 0]));
        }
    }
}

#[test]
fn parts_rest_on_earlier_ones() {
    let certificate = Writer::russian().race_in_two_parts();
    assert!(certificate.parts[1].assumptions.len() > 1);
    accept(&certificate);
}

#[test]
fn thousands_of_parts_span_several_batches() {
    let writer = Writer::new(Variant::Pool, &[]);
    let state = State::new(KINGS, [0; 3]);
    let mut certificate = writer.certificate(state, &[WHITE_HOLDS_OUT], 0);
    // A part for each state, which assumes all the others that it reaches.
    let walked = certificate.parts.pop().unwrap().walked;
    for &state in walked.iter().rev() {
        let mut assumed = writer.successors(state, true);
        assumed.retain(|next| walked.contains(next));
        certificate.parts.push(writer.part(WHITE_HOLDS_OUT, 0, &[state], &assumed));
    }
    assert!(certificate.parts.len() > 1000, "{}", certificate.parts.len());
    let check = |certificate: &Certificate| {
        damka_checker::check(&mut &certificate.bytes()[..], &TABLES, 4 << 20, &|_| {})
    };
    assert_eq!(check(&certificate).unwrap().states, walked.len() as u64);
    certificate.parts[700].choices.push(0);
    assert!(check(&certificate).unwrap_err().to_string().starts_with("part 701, "));
}

#[test]
fn a_large_part_is_the_same_on_any_threads_and_in_any_memory_that_suffices() {
    let state = State::new("W:WKc1,Ke1:BKh8", [0; 3]);
    let mut certificate = Writer::russian().certificate(state, &[BLACK_NEVER_LOSES], 2);
    let states = accept(&certificate).states;
    assert!(states > 5000, "{states}");
    let check = |certificate: &Certificate, threads, memory| {
        let bytes = certificate.bytes();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let result =
            pool.install(|| damka_checker::check(&mut &bytes[..], &TABLES, memory, &|_| {}));
        result.map(|report| report.states).map_err(|error| format!("{error:#}"))
    };
    // With this little, duplicates must be dropped along the way.
    assert_eq!(check(&certificate, 1, 64 * states), Ok(states));
    assert_eq!(check(&certificate, 5, 1 << 30), Ok(states));
    assert_refused(check(&certificate, 2, 16 * states), "more memory than --memory allows");
    // After small parts, it outgrows its share of the memory.
    let small = Writer::russian().part(BLACK_NEVER_LOSES, 3, &[state], &[]);
    certificate.parts.splice(..0, vec![small; 4]);
    assert_eq!(check(&certificate, 2, 64 * states), Ok(states + 4));
}

#[test]
fn a_limit_or_a_repetition_saves_a_lost_ending() {
    let state = State::new("B:WKc1,Ke1:Bh8", [29, 0, 0]);
    let writer = Writer::russian();
    assert_refused(writer.certificate(state, &[BLACK_HOLDS_OUT], 3).check(), "loses by the tables");

    let (writer, state) =
        (Writer::new(Variant::English, &[]), State::new("B:WK29,K30:BK4", [78, 0, 0]));
    assert!(!writer.holds(BLACK_NEVER_LOSES, state));
    assert_eq!(accept(&writer.certificate(state, &[BLACK_HOLDS_OUT], 0)).fen, "B:WK29,K30:BK4");

    let state = State { counts: [8, 0, 0], ..state };
    let writer = Writer::new(Variant::English, &writer.successors(state, false));
    assert_eq!(
        accept(&writer.certificate(state, &[BLACK_NEVER_LOSES], 3)).repeated,
        ["W:WK29,K30:BK8"]
    );
}

fn random_state(writer: &Writer, random: &mut ChaCha8Rng) -> Option<State> {
    let squares = Square::all().choose_multiple(random, 3);
    let mut colors = [Color::White, Color::Black, *[Color::White, Color::Black].choose(random)?];
    colors.shuffle(random);
    let pieces = colors.map(|color| Piece { color, king: random.random_bool(0.7) });
    let turn = *colors.choose(random)?;
    let position = Position::new(turn, squares.into_iter().zip(pieces)).ok()?;
    let limits = writer.limits(State { position, counts: [0; 3] });
    let [kings, material] = limits.map(|limit| limit.saturating_sub(random.random_range(1..=8)));
    let state = State { position, counts: [kings, material, 0] };
    (!writer.successors(state, true).is_empty()).then_some(state)
}

#[test]
fn random_claims_near_the_limits_are_accepted_just_when_true() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for &variant in Variant::ALL {
        let writer = Writer::new(variant, &[]);
        let (mut wins, mut spoiled_wins) = (0, 0);
        for _ in 0..150 {
            let Some(state) = random_state(&writer, &mut random) else { continue };
            for side in 0..2 {
                let mut claims = vec![([side, 0], 3)];
                // Other walks would be long.
                if writer.score(side, state) > 0 {
                    claims.push(([side, 1], 3));
                    wins += 1;
                    spoiled_wins += u32::from(!writer.holds([side, 1], state));
                }
                if state.position.pieces().all(|(_, piece)| piece.king) {
                    claims.push(([side, 2], 2));
                }
                for (claim, pieces) in claims {
                    let result = writer.certificate(state, &[claim], pieces).check();
                    let is_provable = writer.holds(claim, state);
                    let fen = state.position.fen(variant);
                    assert_eq!(
                        result.is_ok(),
                        is_provable,
                        "{claim:?} {fen} {:?} {result:?}",
                        state.counts
                    );
                }
            }
        }
        assert!(spoiled_wins > 0 && wins > spoiled_wins, "{variant:?} {wins} {spoiled_wins}");
    }
}
