//! Analysis and play by a certificate, in the library and on the command line.

mod common;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use common::Home;
use damka_player::{
    Certificate, Clock, Code, Color, Error, Game, Limits, Move, Options, Outcome, Piece, Player,
    Position, Probe, Request, Signals, SolveLimits, Square, Status, TableFolder, Value, Variant,
};
use damka_solver::Solver;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

/// White wins in 13 plies, and only with h4-g5.
const MAN_AGAINST_MAN: &str = "W:Wh4:Bb8";
/// In English, two kings drive one out of the double corner.
const DOUBLE_CORNER: &str = "W:WK1,K2:BK32";
const DRAW: &str = "W:Wc3,e3,g3,d4,f2:Bb6,d6,f6,h6,c7";
/// Its proof by `solve --hash 1`. This and the next two end in the tables of four pieces.
const SOLVED_DRAW: &[u8] = include_bytes!("data/certificates/solved-draw.cert");
/// Its proof by `prove --job-nodes 2000`.
const CAMPAIGN_DRAW: &[u8] = include_bytes!("data/certificates/campaign-draw.cert");
/// The same of a win.
const CAMPAIGN_WIN: &[u8] = include_bytes!("data/certificates/campaign-win.cert");
/// So shallow that a player needs its certificate.
const GLANCE: u32 = 1;

/// The Russian tables of four pieces, and the English of three.
fn tables() -> TableFolder {
    static FOLDER: LazyLock<TableFolder> = LazyLock::new(|| {
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("certificates-tables");
        std::fs::create_dir_all(&path).unwrap();
        for (variant, pieces) in [(Variant::Russian, 4), (Variant::English, 3)] {
            damka_endgame::build(&path, variant, pieces, &|_| {}).unwrap();
        }
        TableFolder::new(path).unwrap()
    });
    FOLDER.clone()
}

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(variant, fen).unwrap();
    game.play_text(moves).unwrap();
    game
}

fn named(game: &Game, text: &str) -> Move {
    game.position().parse_move(game.variant(), text).unwrap()
}

/// `None` if nothing is proved within `nodes`.
fn try_certify(game: &Game, tables: Option<&TableFolder>, nodes: u64) -> Option<Vec<u8>> {
    let solver = Solver { tables: tables.map(|it| it.open(game.variant())), ..Solver::default() };
    let limits = SolveLimits { nodes: Some(nodes), time: Duration::MAX, ..SolveLimits::default() };
    let mut bytes = Vec::new();
    let sink = &mut |more: &[u8]| {
        bytes.extend(more);
        Ok(())
    };
    let (_, value) = solver.certify(game, limits, &Signals::default(), &|_| {}, sink).unwrap();
    (value != Value::UNKNOWN).then_some(bytes)
}

fn certify(game: &Game, tables: Option<&TableFolder>) -> Vec<u8> {
    try_certify(game, tables, 5_000_000).unwrap()
}

fn player(certificate: Option<&[u8]>, tables: Option<TableFolder>) -> Player {
    let certificate = certificate.map(|bytes| Certificate::from_bytes(bytes.into()).unwrap());
    let options = Options::default().with_hash_mb(1).with_seed(1).with_tables(tables);
    Player::new(options.with_certificate(certificate)).unwrap()
}

/// Where each record's fields lie in a certificate.
fn records(bytes: &[u8]) -> Vec<std::ops::Range<usize>> {
    let mut records = Vec::new();
    let mut offset = "DAMKACRT".len() + 2;
    while let Some(length) = bytes[offset..].first_chunk() {
        let end = offset + 4 + u32::from_le_bytes(*length) as usize;
        records.push(offset + 4..end);
        offset = end + 4;
    }
    records
}

/// The results for `side` of games against an opponent that errs ever more often, at first never.
fn results(start: &Game, side: Color, player: &mut Player) -> Vec<Outcome> {
    let mut opponent = self::player(None, Some(tables()));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let result = |error_rate: f64| {
        let mut game = start.clone();
        while game.status() == Status::Playing {
            let mv = if game.position().turn() == side {
                player.new_game();
                player.play(&game, Limits::depth(GLANCE)).unwrap().best()
            } else if rng.random_bool(error_rate) {
                game.legal_moves().choose(&mut rng).copied()
            } else {
                opponent.play(&game, Limits::nodes(5000)).unwrap().best()
            };
            game.play(mv.unwrap()).unwrap();
        }
        match game.status() {
            Status::Won(winner) if winner == side => Outcome::Win,
            Status::Won(_) => Outcome::Loss,
            _ => Outcome::Draw,
        }
    };
    let results = [0.0, 0.05, 0.1, 0.1, 0.2, 0.2, 0.5, 1.0].map(result).into();
    assert_eq!(player.take_warnings(), []);
    results
}

fn worst(start: &Game, side: Color, player: &mut Player) -> Outcome {
    results(start, side, player).into_iter().min().unwrap()
}

#[test]
fn a_win_by_king_moves_is_won_without_tables() {
    for fen in [DOUBLE_CORNER, "W:WK19,28:BK20", "W:WK14,K15:BK28"] {
        let start = game(Variant::English, fen, "");
        let by_proof = &mut player(Some(&certify(&start, None)), None);
        assert_eq!(worst(&start, Color::White, by_proof), Outcome::Win, "{fen}");
        assert_ne!(worst(&start, Color::White, &mut player(None, None)), Outcome::Win, "{fen}");
    }
}

#[test]
fn certificates_of_many_parts_are_played_through() {
    for (bytes, value) in
        [(SOLVED_DRAW, Value::DRAW), (CAMPAIGN_DRAW, Value::DRAW), (CAMPAIGN_WIN, Value::WIN)]
    {
        let certificate = Certificate::from_bytes(bytes.into()).unwrap();
        assert_eq!(certificate.value(), value);
        let (parts, claims) = (records(bytes).len() - 2, if value == Value::DRAW { 2 } else { 1 });
        assert!(parts > claims);
        let start = Game::from_position(Variant::Russian, certificate.position());
        let by_proof = &mut player(Some(bytes), Some(tables()));
        assert_eq!(worst(&start, Color::White, by_proof), value.at_least);
        if value == Value::DRAW {
            assert_eq!(worst(&start, Color::Black, by_proof), Outcome::Draw);
        }
    }
    let unaided = &mut player(None, Some(tables()));
    let start = game(Variant::Russian, DRAW, "");
    assert!(
        [Color::White, Color::Black]
            .into_iter()
            .any(|side| worst(&start, side, unaided) == Outcome::Loss)
    );
}

fn random_game(pieces: usize, rng: &mut impl Rng) -> Game {
    loop {
        let mut squares = Vec::from_iter(Square::all());
        squares.shuffle(rng);
        let colors = [Color::White, Color::Black].into_iter().cycle().take(pieces);
        let pieces = colors.map(|color| Piece { color, king: rng.random_bool(0.3) });
        if let Ok(position) = Position::new(Color::White, squares.into_iter().zip(pieces))
            && !position.legal_moves(Variant::Russian).is_empty()
        {
            return Game::from_position(Variant::Russian, position);
        }
    }
}

#[test]
fn nothing_is_called_proved_against_the_tables() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut judge = player(None, Some(tables()));
    let mut values_met = Vec::new();
    for pieces in [3, 4].repeat(20) {
        let start = random_game(pieces, &mut rng);
        let smaller = (pieces == 4).then(|| tables().up_to(3));
        let Some(bytes) = try_certify(&start, smaller.as_ref(), 30_000) else { continue };
        let mut analyst = player(Some(&bytes), smaller);
        analyst.set_options(analyst.options().clone().with_lines(3)).unwrap();
        for _ in 0..5 {
            let mut game = start.clone();
            loop {
                let analysis = analyst.analyze(&game, Limits::depth(GLANCE)).unwrap();
                let Some(proved) = &analysis.proved else { break };
                let Some(Probe::WithDistances { advice, .. }) =
                    judge.probe(&game, &Signals::default())
                else {
                    panic!("the tables lack {}", game.fen());
                };
                for rated in &advice.moves {
                    let truth = if rated.spoiled { Outcome::Draw } else { rated.verdict.outcome() };
                    let value = proved.value_of(rated.mv);
                    assert!((value.at_least..=value.at_most).contains(&truth), "{}", game.fen());
                    values_met.push(value);
                }
                for line in &analysis.lines {
                    let Value { at_least, at_most } = proved.value_of(line.pv[0]);
                    let by_score = match line.score.hundredths() {
                        ..0 => Outcome::Loss,
                        0 => Outcome::Draw,
                        1.. => Outcome::Win,
                    };
                    assert!((at_least..=at_most).contains(&by_score), "{}", game.fen());
                    assert!(at_least == Outcome::Loss || line.chances.loss == 0.0);
                    assert!(at_most == Outcome::Win || line.chances.win == 0.0);
                }
                game.play(proved.moves.choose(&mut rng).unwrap().0).unwrap();
            }
        }
    }
    for value in
        [Value::WIN, Value::LOSS, Value::DRAW, Value::AT_LEAST_A_DRAW, Value::AT_MOST_A_DRAW]
    {
        assert!(values_met.contains(&value), "no move was {value}");
    }
}

fn value_in(game: &Game, player: &mut Player) -> Value {
    let analysis = player.analyze(game, Limits::depth(GLANCE)).unwrap();
    analysis.proved.map_or(Value::UNKNOWN, |proved| proved.value)
}

#[test]
fn a_win_holds_with_lower_counts_and_no_others() {
    let fresh = game(Variant::English, DOUBLE_CORNER, "");
    let later = game(Variant::English, "W:WK1,K6:BK27", "6-2 27-32");
    assert_eq!(fresh.position(), later.position());
    assert_ne!(value_in(&later, &mut player(Some(&certify(&fresh, None)), None)), Value::WIN);

    let by_proof = &mut player(Some(&certify(&later, None)), None);
    for start in [fresh, later] {
        assert_eq!(value_in(&start, by_proof), Value::WIN);
        assert_eq!(worst(&start, Color::White, by_proof), Outcome::Win);
    }
}

#[test]
fn a_draw_by_the_move_limit_holds_only_as_late_in_a_game() {
    let late = "f2-g1 d2-a5 g1-c5 a5-c7 c5-b4 f4-h6 b4-a3 c7-g3 a3-c1";
    let late = game(Variant::Russian, "B:WKd2,Kf4:BKf2", late);
    let fresh = Game::from_position(Variant::Russian, *late.position());
    let bytes = certify(&late, None);
    // The tables call the position won, which is no reason to doubt the proof.
    for tables in [None, Some(tables())] {
        let analyst = &mut player(Some(&bytes), tables);
        assert_eq!(value_in(&late, analyst), Value::DRAW);
        assert_eq!(value_in(&fresh, analyst).at_most, Outcome::Win);
    }
}

#[test]
fn play_keeps_to_a_win_at_full_skill_and_among_the_moves_allowed() {
    let start = game(Variant::English, DOUBLE_CORNER, "");
    let mut player = player(Some(&certify(&start, None)), None);
    let analysis = player.play(&start, Limits::depth(GLANCE)).unwrap();
    let proved = analysis.proved.clone().unwrap();
    assert_eq!(proved.playable, Vec::from_iter(analysis.best()));

    let others = start.legal_moves().into_iter().filter(|mv| !proved.playable.contains(mv));
    for mv in others {
        let only = Request::new(Limits::depth(GLANCE)).only([mv]);
        assert_eq!(player.play(&start, only.clone()).unwrap().best(), Some(mv));
        assert_eq!(player.analyze(&start, only).unwrap().best(), Some(mv));
    }
    player.set_options(player.options().clone().with_skill(7)).unwrap();
    assert_eq!(player.play(&start, Limits::depth(GLANCE)).unwrap().proved, None);
}

#[test]
fn a_win_that_the_search_finds_is_better_than_a_proved_draw() {
    let start = game(Variant::Russian, DRAW, "");
    let mut player = player(Some(CAMPAIGN_DRAW), Some(tables()));
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut has_left_for_a_win = false;
    for _ in 0..20 {
        let mut game = start.clone();
        while game.status() == Status::Playing {
            let analysis = player.play(&game, Limits::nodes(20_000)).unwrap();
            let (Some(proved), line) = (&analysis.proved, &analysis.lines[0]) else { break };
            if !proved.playable.contains(&line.pv[0]) {
                assert!(line.score.men() >= 60.0, "{}", game.fen());
                has_left_for_a_win = true;
                break;
            }
            game.play(line.pv[0]).unwrap();
            let Some(&reply) = game.legal_moves().choose(&mut rng) else { break };
            game.play(reply).unwrap();
        }
    }
    assert!(has_left_for_a_win);
}

#[test]
fn a_certificate_comes_before_the_book() {
    let start = game(Variant::Russian, MAN_AGAINST_MAN, "");
    let home = Home::new();
    home.write("seeds.txt", MAN_AGAINST_MAN);
    home.text("book build --seed seeds.txt --positions 2 --nodes 100 --threads 1 --out own.book");
    let book = damka_player::Book::open(&home.path("own.book")).unwrap();
    let mut player = player(None, None);
    player.set_options(player.options().clone().with_book(book)).unwrap();
    assert!(player.play(&start, Limits::depth(GLANCE)).unwrap().from_book);

    let certificate = Certificate::from_bytes(certify(&start, None)).unwrap();
    player.set_options(player.options().clone().with_certificate(certificate)).unwrap();
    let analysis = player.play(&start, Limits::depth(GLANCE)).unwrap();
    assert_eq!((analysis.from_book, analysis.best()), (false, Some(named(&start, "h4-g5"))));
    assert!(player.play(&Game::new(Variant::English), Limits::depth(GLANCE)).unwrap().from_book);
}

#[test]
fn a_certificate_of_another_variant_is_put_aside_with_a_warning() {
    let start = game(Variant::Russian, MAN_AGAINST_MAN, "");
    let mut player = player(Some(&certify(&start, None)), None);
    for (variant, is_proved, warnings) in
        [(Variant::Pool, false, 1), (Variant::Pool, false, 0), (Variant::Russian, true, 0)]
    {
        let game = Game::from_position(variant, *start.position());
        let analysis = player.analyze(&game, Limits::depth(GLANCE)).unwrap();
        assert_eq!(
            (analysis.proved.is_some(), player.take_warnings().len()),
            (is_proved, warnings)
        );
    }
}

#[test]
fn outside_the_certificate_the_tables_and_the_rules_prove_nothing() {
    let mut player = player(Some(CAMPAIGN_DRAW), Some(tables()));
    for fen in ["W:Wa1,c1:BKh6,h8", "W:Wa1,c3,h2:Bd4,b4,h8"] {
        let analysis = player.play(&game(Variant::Russian, fen, ""), Limits::depth(4)).unwrap();
        assert_eq!(analysis.proved, None, "{fen}");
    }
}

#[test]
fn a_move_with_no_time_skips_a_walk_that_was_not_done_before_and_says_so() {
    let start = game(Variant::English, DOUBLE_CORNER, "");
    let mut player = player(Some(&certify(&start, None)), None);
    let no_time = Limits::clock(Clock::new(Duration::ZERO, Duration::ZERO));
    let hurried = player.play(&start, no_time).unwrap();
    assert!(hurried.best().is_some() && hurried.proved.is_none());
    let warnings = Vec::from_iter(player.take_warnings().iter().map(ToString::to_string));
    assert!(matches!(&warnings[..], [it] if it.contains("longer to look up")), "{warnings:?}");

    // The rest of that game neither tries nor warns again.
    let mut later = start.clone();
    later.push(hurried.best().unwrap());
    assert_eq!(player.play(&later, Limits::depth(2)).unwrap().proved, None);
    assert_eq!(player.take_warnings(), []);

    player.prepare_certificate();
    assert_eq!(player.play(&start, no_time).unwrap().proved.unwrap().value, Value::WIN);
}

#[test]
fn a_move_that_had_no_time_keeps_no_other_game_or_certificate_from_a_lookup() {
    let start = game(Variant::English, DOUBLE_CORNER, "");
    let bytes = certify(&start, None);
    let other_certificate = |player: &mut Player| {
        let certificate = Certificate::from_bytes(bytes.clone()).unwrap();
        player.set_options(player.options().clone().with_certificate(certificate)).unwrap();
    };
    let proved = player(Some(&bytes), None).play(&start, Limits::depth(2)).unwrap();
    let mut later = start.clone();
    later.push(proved.best().unwrap());
    for change in [&Player::new_game as &dyn Fn(&mut Player), &other_certificate] {
        let mut player = player(Some(&bytes), None);
        let no_time = Limits::clock(Clock::new(Duration::ZERO, Duration::ZERO));
        assert_eq!(player.play(&start, no_time).unwrap().proved, None);
        change(&mut player);
        assert!(player.play(&later, Limits::depth(2)).unwrap().proved.is_some());
    }
}

#[test]
fn missing_tables_get_one_warning_and_new_tables_a_new_try() {
    let start = game(Variant::Russian, "W:Wc3,e3:Bd6,f6", "");
    let mut player = player(Some(&certify(&start, Some(&tables().up_to(3)))), None);
    for warnings in [1, 0] {
        assert_eq!(value_in(&start, &mut player), Value::UNKNOWN);
        let codes = player.take_warnings().into_iter().map(|it| Error::from(it).code());
        assert_eq!(Vec::from_iter(codes), [Code::UnusableCertificate].repeat(warnings));
    }
    player.set_options(player.options().clone().with_tables(tables())).unwrap();
    assert_eq!(value_in(&start, &mut player), Value::DRAW);
}

#[test]
fn a_certificate_is_shared_by_threads() {
    let start = game(Variant::English, DOUBLE_CORNER, "");
    let certificate = Arc::new(Certificate::from_bytes(certify(&start, None)).unwrap());
    let (is_walking, may_go_on) = (std::sync::Barrier::new(2), std::sync::Barrier::new(2));
    let hold_up = || {
        is_walking.wait();
        may_go_on.wait();
        true
    };
    std::thread::scope(|scope| {
        scope.spawn(|| certificate.moves(&start, None, &hold_up));
        is_walking.wait();
        let hurried = certificate.moves(&start, None, &|| true);
        may_go_on.wait();
        assert_eq!(hurried.unwrap_err().code(), Code::Interrupted);
    });
}

#[test]
fn analyze_starts_from_the_certificate_and_says_what_is_proved() {
    let home = Home::new();
    home.write("won.cert", certify(&game(Variant::English, DOUBLE_CORNER, ""), None));
    let line = "analyze --certificate won.cert --depth 2";
    let answer = home.json(line);
    let win = json!({"result": "win", "at_least": "win", "at_most": "win"});
    assert_eq!(answer["fen"], DOUBLE_CORNER);
    assert_eq!(answer["proved"]["result"], "win");
    let best = &answer["lines"][0];
    assert_eq!([&best["proved"], &best["score"]], [&win, &json!(70.0)]);
    assert_eq!([&best["proven"], &best["plies_to_win"]], [&json!(false), &json!(null)]);

    let (text, best) = (home.text(line), answer["best"].as_str().unwrap());
    assert!(text.contains(&format!("Best move: {best} (proved win)")), "{text}");
    assert!(text.contains("for White: proved win.") && !text.contains("table"), "{text}");
    let text = home.text(&format!("{line} {DOUBLE_CORNER} --moves {best}"));
    assert!(text.contains("for Black: proved loss."), "{text}");

    let elsewhere = format!("{line} --moves 11-15");
    assert!(home.text(&elsewhere).ends_with("No move here is proved by the certificate.\n"));
    assert_eq!(home.json(&elsewhere).get("proved"), None);
}

#[test]
fn hub_plays_by_a_certificate() {
    let home = Home::new();
    home.write("won.cert", certify(&game(Variant::Russian, MAN_AGAINST_MAN, ""), None));
    let mut engine = home.start("hub --notation algebraic");
    engine.send("set-param name=certificate value=won.cert\ninit");
    // With no time for a walk, the proof is known only if `init` has walked it.
    engine.send(format!("pos fen={MAN_AGAINST_MAN}\nlevel depth=1 time=0\ngo think"));
    let text = engine.until("done");
    assert!(text.contains("score=70") && text.contains("done move=h4-g5"), "{text}");
}

#[test]
fn a_bad_file_is_refused_and_a_false_part_proves_nothing() {
    let home = Home::new();
    let sound = certify(&game(Variant::Russian, MAN_AGAINST_MAN, ""), None);
    home.write("text.cert", "no proof at all");
    home.write("cut.cert", &sound[..sound.len() - 1]);
    for command in ["analyze", "hub", "serve"] {
        home.refuses(&format!("{command} --certificate text.cert"), 1, "not a Damka certificate");
        home.refuses(&format!("{command} --certificate cut.cert"), 1, "--certificate: cut.cert");
    }

    // Each record has its own checksum, so the parts fit under another problem's rules.
    let under_english = certify(&game(Variant::English, "W:WK19,28:BK20", ""), None);
    let under_russian = certify(&game(Variant::Russian, "W:WK19,28:BK20", ""), Some(&tables()));
    let parts_start = records(&under_english)[0].end + 4;
    home.write(
        "false.cert",
        [&under_russian[..parts_start], &under_english[parts_start..]].concat(),
    );
    home.write("twice.txt", "W:WK19,28:BK20\nW:WK19,28:BK20");
    let outcome = home.run("analyze --certificate false.cert --depth 2 --batch twice.txt");
    let warnings = outcome.stderr.matches("the certificate is not used: false.cert: part ");
    assert_eq!((outcome.status, warnings.count()), (0, 1), "{}", outcome.stderr);
    assert!(!outcome.stdout.contains("proved"), "{}", outcome.stdout);
}
