//! Verdicts under the move limits, in each command that gives one.

mod brute_force;
#[path = "../common/mod.rs"]
mod common;
mod distances;
mod samples;
mod tables;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use common::Home;
use damka_board::{Color, Game, Status, Variant};
use damka_endgame::{Effort, LimitCache, Verdict};
use damka_engine::{Engine, Limits, Query, Signals};
use damka_player::{Options, Player, TableFolder};
use serde_json::{Value, json};

/// Three kings against one, with 14 plies left and 18 needed.
const LATE_HUNT: &str = "W:WKa7,Kg3,Ke1:BKb8";
const LATE_HUNT_MOVES: &str = "24-27 1-19 31-17 19-15 5-14 15-11 14-23 11-2 23-18 2-13 17-3 13-6 \
                               3-21 6-28 18-9 28-19";
/// Three kings against one, with time enough.
const EARLY_HUNT: &str = "W:WKa1,Kc1,Ke1:BKb8";
/// A win that is too long to be sure of without a search.
const LONG_WIN: &str = "W:WKe7,e5,f4:BKa5";
/// In English, with nine plies left. The win in 21 takes longer to capture, so it needs 35.
const LATE_CHASE: &str = "W:WK2:BK22,K26,K28";
const LATE_CHASE_MOVES: &str = "\
    2-6 28-32 6-2 32-27 2-6 26-23 6-2 22-18 2-6 18-15 6-2 15-19 2-7 19-24 7-2 23-18 2-7 24-19 \
    7-2 27-23 2-6 23-27 6-1 27-23 1-5 23-27 5-9 27-23 9-13 23-27 13-17 27-23 17-21 19-16 21-17 \
    23-19 17-21 18-23 21-17 19-24 17-21 24-27 21-17 23-26 17-21 27-31 21-17 26-23 17-22 23-26 \
    22-25 26-23 25-21 23-19 21-25 16-20 25-21 19-24 21-17 24-19 17-13 19-24 13-9 20-16 9-13 \
    31-26 13-9 16-20 9-13 24-19 13-9";
/// Three kings a side, one ply before the limit on king moves.
const LAST_PLY: &str = "W:WK30,K31,K32:BK1,K2,K3";
const LAST_PLY_MOVES: &str = "30-21 2-6 21-30 6-13 30-12 1-10 32-23 10-6 23-5 6-10 12-16 13-6 \
    16-20 6-2 31-26 3-8 5-32 10-28 26-17 8-12 17-13 12-8 32-27 28-19 27-5 19-6 13-31 8-12 5-1";

/// The arguments that give a command the four-piece Russian tables.
fn with_tables() -> String {
    let folder = tables::folder_with(Variant::Russian);
    format!("--endgame-dir {}", shell_words::quote(folder.to_str().unwrap()))
}

fn engine_with_tables() -> Engine {
    let mut engine = Engine::new(1, 1).unwrap();
    engine.set_tables(Some(Arc::new(tables::open(Variant::Russian))));
    engine
}

fn russian(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(Variant::Russian, fen).unwrap();
    game.play_text(moves).unwrap();
    game
}

#[test]
fn a_hunt_that_is_four_plies_short_is_a_draw() {
    let home = Home::new();
    let position = format!("{LATE_HUNT} --moves '{LATE_HUNT_MOVES}' {}", with_tables());
    let analysis = home.json(&format!("analyze {position} --depth 1"));
    let spoiled_win = json!({ "result": "win", "plies": 21, "spoiled": true, "proven": true });
    assert_eq!(analysis["tables"], spoiled_win);
    assert_eq!(analysis["lines"][0]["score"], 0.0);
    assert_eq!(analysis["lines"][0]["proven"], true);

    let probe = home.json(&format!("endgame probe {position}"));
    assert_eq!(probe["proven"], true);
    // The limit draws them all, and the quickest win without it is first.
    assert_eq!(probe["moves"][0]["plies"], 21);
    for rated in probe["moves"].as_array().unwrap() {
        assert_eq!(rated["proven"], true, "{rated}");
        assert_eq!(rated["spoiled"], rated["result"] != "draw", "{rated}");
    }
}

#[test]
fn a_win_that_there_was_no_time_to_settle_is_not_called_forced() {
    let home = Home::new();
    let hurried = format!("analyze {LONG_WIN} --nodes 1 {}", with_tables());
    let analysis = home.json(&hurried);
    assert_eq!(analysis["tables"]["proven"], false);
    assert_eq!(analysis["lines"][0]["proven"], false);
    assert_eq!(analysis["lines"][0]["plies_to_win"], Value::Null);
    let text = home.text(&hurried);
    assert!(text.contains("(table win)") && text.contains("not settled"), "{text}");

    home.write("hunt.txt", LONG_WIN);
    let row = home.text(&format!("analyze --batch hunt.txt --nodes 1 {}", with_tables()));
    assert!(row.contains("\ttable win, not settled\t"), "{row}");

    let settled = home.json(&format!("analyze {LONG_WIN} --depth 1 {}", with_tables()));
    assert_eq!(settled["tables"]["proven"], true);
    assert_eq!(settled["lines"][0]["plies_to_win"], settled["tables"]["plies"]);
}

#[test]
fn a_stop_ends_the_solving_and_a_proof_is_kept_for_the_game() {
    let game = russian(LONG_WIN, "");
    let mut engine = engine_with_tables();
    let signals = Signals::default();
    signals.stop();
    let stopped = engine.answer(&Query::new(&game, Limits::default(), &signals), &mut |_| {});
    assert!(stopped.best().is_some());
    assert!(!stopped.advice.unwrap().proven);

    let is_proven =
        |engine: &mut Engine, limits| engine.search(&game, &limits).advice.unwrap().proven;
    assert!(!is_proven(&mut engine, Limits::nodes(1)));
    assert!(!is_proven(&mut engine, Limits::move_time(Duration::ZERO)));
    assert!(is_proven(&mut engine, Limits::default()));
    assert!(is_proven(&mut engine, Limits::nodes(1)));
    engine.new_game();
    assert!(!is_proven(&mut engine, Limits::nodes(1)));
}

#[test]
fn annotation_marks_a_lost_win_only_if_it_is_settled() {
    let home = Home::new();
    home.write("game.pdn", format!("[FEN \"{EARLY_HUNT}\"]\n1. a1-e5 *\n"));
    home.text(&format!("annotate game.pdn --depth 1 --out settled.pdn {}", with_tables()));
    assert!(home.read("settled.pdn").contains("a1-e5??"), "{}", home.read("settled.pdn"));
    home.text(&format!("annotate game.pdn --nodes 1 --out hurried.pdn {}", with_tables()));
    let hurried = home.read("hurried.pdn");
    assert!(hurried.contains("a1-e5 "), "{hurried}");
}

#[test]
fn a_match_adjudicates_a_late_hunt_as_a_draw() {
    let home = Home::new();
    let moves = "11-4 32-28 22-25 28-1 25-29 1-5 4-15 5-1 15-8 1-19 8-25 19-1 25-30";
    home.write("late.pdn", format!("[GameType \"25\"] [FEN \"W:WKf6,Ka5,Kc3:BKg1\"] {moves} *"));
    let options = "--openings late.pdn --games 2 --depth 1 --adjudicate-tables 4 --out m";
    home.text(&format!("match {options} {}", with_tables()));
    let games = home.read("m/games.pdn").replace('\n', " ");
    assert_eq!(games.matches("[Result \"1/2-1/2\"]").count(), 2, "{games}");
    assert!(games.contains("a move limit spoils the tables' win"), "{games}");
}

#[test]
fn on_the_last_ply_the_search_plays_a_move_that_also_draws_without_the_limit() {
    let game = russian(LAST_PLY, LAST_PLY_MOVES);
    let report = engine_with_tables().search(&game, &Limits::depth(8));
    assert_eq!(report.lines[0].score.hundredths(), 0);

    let loses_if_play_goes_on = |mv| {
        let fresh = Game::from_position(Variant::Russian, game.position().after(mv));
        let score = engine_with_tables().search(&fresh, &Limits::depth(6)).lines[0].score;
        score.is_decisive() && score.men() > 0.0
    };
    assert!(loses_if_play_goes_on(game.position().parse_move(game.variant(), "2-7").unwrap()));
    assert!(!loses_if_play_goes_on(report.best().unwrap()));
}

#[test]
fn the_move_that_breaks_a_tie_has_the_last_row() {
    let command = format!("analyze {LAST_PLY} --moves '{LAST_PLY_MOVES}' --depth 8");
    let text = Home::new().text(&command);
    let (rows, conclusion) = text.split_once("\n\nBest move: ").unwrap();
    let shown_move = rows.lines().last().unwrap().split_whitespace().nth(4);
    assert_eq!(shown_move, conclusion.split(' ').next(), "{text}");
}

fn with_english_tables(fen: &str, moves: &str) -> String {
    let folder = tables::folder_with(Variant::English);
    let folder = shell_words::quote(folder.to_str().unwrap());
    format!("{fen} --variant english --moves '{moves}' --endgame-dir {folder}")
}

#[test]
fn a_win_that_repetitions_lengthen_says_so() {
    let text = |moves| {
        Home::new().text(&format!("analyze {}", with_english_tables("B:WK18,K31:BK24", moves)))
    };
    let fresh = text("24-28");
    assert!(fresh.contains("wins by force") && !fresh.contains("draw rules"), "{fresh}");
    let delayed = text("24-28 18-14 28-24 14-18 24-28 18-14 28-24");
    let verdict = "win in 21 plies for White. The draw rules block the quickest way, which would \
                   take 17.";
    assert!(delayed.contains(verdict) && delayed.contains("Line of 21 plies"), "{delayed}");
}

#[test]
fn a_win_that_a_limit_lengthens_has_its_real_distance_everywhere() {
    let home = Home::new();
    let position = with_english_tables(LATE_CHASE, LATE_CHASE_MOVES);
    for command in ["analyze", "endgame probe", "solve"] {
        let json = home.json(&format!("{command} {position}"));
        let (value, line) = match command {
            "analyze" => (&json["tables"], &json["lines"][0]["pv"]),
            _ => (&json, &json["line"]),
        };
        let plies = (value["plies"].as_u64(), line.as_array().unwrap().len());
        assert_eq!(plies, (Some(35), 35), "{command}");
    }
    let slower = home.json(&format!("analyze {position} --only 26-22"));
    assert_eq!(slower["lines"][0]["plies_to_win"], 37);

    let folder = tables::folder_with(Variant::English);
    let mut hub = home.start("hub --variant english");
    hub.send(format!("set-param name=endgame-dir value=\"{}\"", folder.display()));
    hub.send(format!("pos fen={LATE_CHASE} moves=\"{LATE_CHASE_MOVES}\"\ngo analyze"));
    let answer = hub.until("done");
    assert!(answer.contains("depth=35 score=99.65 "), "{answer}");
}

#[test]
fn a_distance_that_there_was_no_time_to_settle_is_never_too_short() {
    let tables = tables::open(Variant::English);
    let mut game = Game::from_fen(Variant::English, LATE_CHASE).unwrap();
    game.play_text(LATE_CHASE_MOVES).unwrap();
    let mut ranges = 0;
    for most_positions in [0, 1, 3, 10, 30, 100, 1000] {
        let cache = &mut LimitCache::default();
        let results_only = &mut Effort { moves: 1, cache, give_up: &|| false };
        tables.rate_moves(&game, &game.legal_moves(), results_only).unwrap();
        let searched = Cell::new(0);
        let give_up = &|| searched.replace(searched.get() + 1) >= most_positions;
        let advice = tables.advise_with(&game, &mut Effort { moves: 1, cache, give_up }).unwrap();
        let range = advice.least_plies..=advice.verdict.plies().unwrap();
        assert!(advice.proven && range.contains(&35), "{advice:?}");
        ranges += usize::from(range.len() > 1);
    }
    assert!(ranges > 0);
}

#[test]
fn a_loser_whom_a_limit_saves_still_resists_longest() {
    let tables = tables::open(Variant::Russian);
    let mut game = russian(LATE_HUNT, LATE_HUNT_MOVES);
    game.play(tables.advise(&game).unwrap().moves[0].mv).unwrap();
    let advice = tables.advise(&game).unwrap();
    assert!(advice.spoiled && advice.proven);
    assert_eq!(advice.moves[0].verdict, Verdict::Loss(20));
}

/// The game after the moves of a JSON list.
fn after_line(fen: &str, line: &Value) -> Game {
    let moves: Vec<&str> = line.as_array().unwrap().iter().flat_map(Value::as_str).collect();
    russian(fen, &moves.join(" "))
}

#[test]
fn a_table_position_comes_with_its_whole_line() {
    let home = Home::new();
    let fen = "W:Wg5:Bb8,d8";
    let probe = home.json(&format!("endgame probe {fen} {}", with_tables()));
    let game = after_line(fen, &probe["line"]);
    assert_eq!(game.moves().len(), 25);
    assert_eq!(game.status(), Status::Won(Color::White));

    let moves = game.positions()[0].line_text(Variant::Russian, game.moves()).join(" ");
    for command in ["endgame probe", "analyze"] {
        let text = home.text(&format!("{command} {fen} {}", with_tables()));
        assert!(text.contains(&format!("Line of 25 plies: {moves}\n")), "{text}");
    }
}

#[test]
fn a_searched_win_is_carried_on_through_the_captures_and_the_tables() {
    let home = Home::new();
    let fen = "W:Wa1,c3,e3:Bd4,h8";
    let analysis = home.json(&format!("analyze {fen} --depth 1 {}", with_tables()));
    let line = &analysis["lines"][0];
    assert_eq!(after_line(fen, &line["pv"]).status(), Status::Won(Color::White), "{line}");

    let mut hub = home.start("hub");
    let folder = tables::folder_with(Variant::Russian);
    hub.send(format!("set-param name=endgame-dir value=\"{}\"", folder.display()));
    hub.send(format!("init\npos fen={fen}\nlevel depth=1\ngo analyze"));
    let answer = hub.until("done");
    let last_pv = answer.rsplit("pv=").next().unwrap().lines().next().unwrap();
    assert_eq!(last_pv.split(' ').count(), line["pv"].as_array().unwrap().len(), "{answer}");
}

#[test]
fn a_win_has_its_whole_line_wherever_the_search_is_stopped() {
    let folder = TableFolder::new(tables::folder_with(Variant::Russian)).unwrap();
    let mut player = Player::new(Options::default().with_hash_mb(4).with_tables(folder)).unwrap();
    let mut wins = 0;
    for nodes in (1..=60).map(|step| 25 * step * step) {
        let mut game = russian("W:Wc3,e3,g3,d2:Bd6,f6", "");
        player.new_game();
        let line = player.analyze(&game, Limits::nodes(nodes)).unwrap().lines.remove(0);
        if line.score.is_decisive() {
            wins += 1;
            for mv in line.pv {
                game.play(mv).unwrap();
            }
            assert_eq!(game.status(), Status::Won(Color::White), "{nodes} nodes");
        }
    }
    assert!(wins > 0);
}
