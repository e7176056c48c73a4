//! Well-formed certificates that prove less than they claim.

use damka_board::Variant;

use crate::writer::*;

fn race() -> Certificate {
    Writer::russian().certificate(State::new(RACE, [0; 3]), &[WHITE_WINS], 0)
}

#[track_caller]
fn refuse(mut certificate: Certificate, forge: impl Fn(&mut Certificate), cause: &str) {
    certificate.check().unwrap();
    forge(&mut certificate);
    assert_refused(certificate.check(), cause);
}

#[test]
fn choices_must_be_used_up_exactly() {
    refuse(race(), |it| _ = it.parts[0].choices.pop(), "the choices have run out");
    refuse(race(), |it| it.parts[0].choices.push(0), "more choices than it needs");
    refuse(race(), |it| it.parts[0].choices.resize(5 << 20, 0), "more choices than it needs");
}

#[test]
fn a_refusal_names_the_part_the_position_and_the_cause() {
    let mut certificate = Writer::russian().race_in_two_parts();
    let root = State::new("W:Wc3:Bh8", [0; 3]);
    certificate.parts[1] =
        Part { roots: vec![root], choices: vec![2], ..certificate.parts[1].clone() };
    assert_eq!(
        certificate.check().unwrap_err(),
        "part 2, which claims that White wins before any draw rule applies: \
         at W:Wc3:Bh8: there is no choice 2",
    );
}

#[test]
fn a_bad_move_is_refused() {
    let writer = Writer::russian();
    let worst =
        |next: &[State]| (0..next.len()).min_by_key(|&at| writer.score(0, next[at])).unwrap();
    for (pieces, cause) in [(0, "White loses by the end of the game"), (2, "loses by the tables")] {
        for claim in [WHITE_NEVER_LOSES, WHITE_HOLDS_OUT] {
            let sound = writer.certificate(State::new(KINGS, [0; 3]), &[claim], pieces);
            refuse(sound, |it| it.parts[0] = writer.walk(it.parts[0].clone(), &worst), cause);
        }
    }
}

#[test]
fn a_reply_cannot_be_left_out() {
    let writer = Writer::russian();
    let state = State::new("B:Wg5:Bb8", [0; 3]);
    let sound = writer.certificate(state, &[WHITE_WINS], 0);
    for reply in writer.successors(state, true) {
        let skip = |it: &mut Certificate| {
            it.parts[0] =
                Part { assumptions: vec![], ..writer.part(WHITE_WINS, 0, &[state], &[reply]) };
        };
        refuse(sound.clone(), skip, "part 1, which");
    }
}

#[test]
fn a_win_cannot_run_in_a_circle() {
    let (writer, state) = (Writer::russian(), State::new(KINGS, [0; 3]));
    assert_refused(writer.certificate(state, &[WHITE_WINS], 2).check(), "a draw by a move limit");
    // The circles that hold a draw, presented as a win.
    let relabel =
        |it: &mut Certificate| (it.parts[0].claim, it.conclusion[0]) = (WHITE_WINS, WHITE_WINS);
    refuse(writer.certificate(state, &[WHITE_NEVER_LOSES], 0), relabel, "part 1, which");
}

#[test]
fn a_limit_spoils_a_win_unless_its_last_ply_wins() {
    let writer = Writer::new(Variant::English, &[]);
    let fen = "W:WK14,K15:BK5";
    let distance = (1000 - writer.score(0, State::new(fen, [0; 3]))) as u8;
    assert!(distance > 4);
    for pieces in [0, 3] {
        let check = |count| {
            writer.certificate(State::new(fen, [count, 0, 0]), &[WHITE_WINS], pieces).check()
        };
        check(80 - distance).unwrap();
        assert_refused(check(81 - distance), "a draw by a move limit");
    }
    // Here a quiet move leaves Black without one.
    let blockade = State::new("W:WK8,K15:BK4", [79, 0, 0]);
    writer.certificate(blockade, &[WHITE_WINS], 0).check().unwrap();
}

#[test]
fn a_repetition_spoils_a_win_also_inside_the_tables() {
    let state = State::new("W:WK14,K15:BK5", [8, 0, 0]);
    let writer = Writer::new(Variant::English, &[]);
    let line = writer.certificate(state, &[WHITE_WINS], 0).parts.remove(0).walked;
    // The tables' win is no longer sure after the first move, though the repetition comes later.
    let repeated = vec![State { counts: [0; 3], ..line[2] }];
    let repeat = |it: &mut Certificate| it.repeated = repeated.clone();
    refuse(writer.certificate(state, &[WHITE_WINS], 0), repeat, "a draw by repetition");
    refuse(writer.certificate(state, &[WHITE_WINS], 3), repeat, "part 1, which");
    // One from before a capture cannot come again.
    let mut certificate = writer.certificate(state, &[WHITE_WINS], 3);
    certificate.repeated = vec![State::new("W:WK14,K15:BK5,K32", [0; 3])];
    certificate.check().unwrap();
}

#[test]
fn a_repeated_position_must_be_possible() {
    // Black would be saved, if the position after White's only move had been seen twice.
    let state = State::new(RACE, [0; 3]);
    let future = Writer::russian().successors(state, false);
    let forged = Writer::new(Variant::Russian, &future).certificate(state, &[BLACK_NEVER_LOSES], 2);
    assert_refused(forged.check(), "B:Wg5:Bb8 cannot be a repeated position here");
    for other in [State::new("W:Wf4:Bb8", [0; 3]), State::new("W:WKc1,h4:Bb8", [1, 0, 0])] {
        refuse(race(), |it| it.repeated = vec![other], "cannot be a repeated position here");
    }
}

#[test]
fn the_conclusion_must_be_what_the_parts_prove() {
    for claim in [BLACK_WINS, BLACK_HOLDS_OUT, WHITE_NEVER_LOSES] {
        refuse(race(), |it| it.conclusion.push(claim), "no part proves for W:Wh4:Bb8 that");
    }
    refuse(race(), |it| it.parts.clear(), "no part proves");
    refuse(race(), |it| it.conclusion.clear(), "cut short");
    for state in [State::new("B:Wh4:Bb8", [0; 3]), State::new(RACE, [1, 0, 0])] {
        refuse(race(), |it| it.state = state, "no part proves");
    }
}

#[test]
fn a_proof_does_not_serve_another_side_or_variant() {
    let swap =
        |it: &mut Certificate| (it.parts[0].claim, it.conclusion[0]) = (BLACK_WINS, BLACK_WINS);
    refuse(race(), swap, "part 1, which claims that Black wins");
    refuse(race(), |it| it.variant = Variant::English, "part 1, which");
}

#[test]
fn an_assumption_needs_an_earlier_part_with_its_claim() {
    let writer = Writer::russian();
    let sound = || writer.race_in_two_parts();
    refuse(sound(), |it| it.parts.reverse(), "part 1 assumes");
    refuse(sound(), |it| _ = it.parts.remove(0), "part 1 assumes");
    let cut = sound().parts[0].roots.clone();
    refuse(
        sound(),
        |it| it.parts[0] = writer.part(WHITE_WINS, 0, &cut[1..], &[]),
        "part 2 assumes",
    );
    refuse(
        sound(),
        |it| it.parts[0] = writer.part(WHITE_HOLDS_OUT, 2, &cut, &[]),
        "part 2 assumes",
    );
    refuse(sound(), |it| it.parts[0].assumptions = cut.clone(), "part 1 assumes");
    // A part that nothing needs must be sound too.
    refuse(
        sound(),
        |it| it.parts.push(writer.part(BLACK_HOLDS_OUT, 2, &cut, &[])),
        "part 3, which",
    );
}

#[test]
fn a_root_must_be_a_game_that_goes_on() {
    let with_root = |root: State| move |it: &mut Certificate| it.parts[0].roots.push(root);
    refuse(race(), with_root(State::new("W:Wh2:Bg3,f4", [0; 3])), "the game is over");
    refuse(race(), with_root(State::new(KINGS, [30, 0, 0])), "the game is over");
    refuse(race(), with_root(State::new(KINGS, [0, 255, 0])), "the game is over");
    refuse(race(), with_root(State::new(RACE, [0, 1, 0])), "a limit that does not run");
    let draw = Writer::russian().certificate(State::new(KINGS, [0; 3]), &[WHITE_NEVER_LOSES], 2);
    refuse(draw, with_root(State::new(KINGS, [29, 9, 0])), "aim 0 has no counts");
}
