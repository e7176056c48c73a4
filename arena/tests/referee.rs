//! The referee, with players whose moves, scores and times are made up.

use std::time::Duration;

use damka_arena::{
    Adjudication, Ending, Fault, Forfeit, PlayedGame, Reason, Referee, ScoreRule, Stats, Thought,
    Turn,
};
use damka_board::{Color, Game, Move, Status, Variant};
use damka_endgame::Tables;
use damka_engine::{Clock, Limits};
use damka_words::error;

/// Plays the first legal move, unless it is told otherwise.
#[derive(Default)]
struct Puppet {
    limits: Limits,
    score: Option<f64>,
    /// The milliseconds of its moves, over and over. With none, they take no time.
    times: Vec<u64>,
    moves: usize,
    fixed_move: Option<Move>,
    /// The time on its clock at each of its turns.
    clock_readings: Vec<f64>,
}

impl Puppet {
    fn think(&mut self, turn: &Turn) -> Result<Thought, Fault> {
        if let Some(clock) = turn.limits.clock {
            self.clock_readings.push((clock.left - clock.increment).as_secs_f64());
        }
        let mv = self.fixed_move.unwrap_or(turn.game.legal_moves()[0]);
        let milliseconds = self.times.iter().cycle().nth(self.moves).copied().unwrap_or(0);
        self.moves += 1;
        Ok(Thought {
            mv,
            score: self.score,
            depth: None,
            time: Duration::from_millis(milliseconds),
        })
    }
}

fn scoring(score: f64) -> Puppet {
    Puppet { score: Some(score), ..Puppet::default() }
}

/// It has 4 seconds and an increment of 1, and takes 3 for each move.
fn slow() -> Puppet {
    let clock = Clock::new(Duration::from_secs(5), Duration::from_secs(1));
    Puppet { limits: Limits::clock(clock), times: vec![3000], ..Puppet::default() }
}

fn start() -> Game {
    Game::new(Variant::Russian)
}

fn play(referee: Referee, mut white: Puppet, mut black: Puppet) -> PlayedGame {
    play_from(referee, start(), [&mut white, &mut black])
}

fn play_from(referee: Referee, opening: Game, mut sides: [&mut Puppet; 2]) -> PlayedGame {
    let limits = sides.each_ref().map(|side| side.limits);
    let think = |turn: &Turn| sides[turn.game.position().turn() as usize].think(turn);
    referee.play(opening, limits, think).unwrap()
}

fn adjudicating(win: Option<ScoreRule>, draw: Option<ScoreRule>, plies: usize) -> Referee<'static> {
    let adjudication = Adjudication { win, draw, max_plies: Some(plies), tables: None };
    Referee { adjudication, ..Referee::default() }
}

#[test]
fn the_rules_end_a_game() {
    let opening = Game::from_fen(Variant::Russian, "W:Wc3:Bd4").unwrap();
    let played = play_from(Referee::default(), opening, [&mut scoring(0.0), &mut scoring(0.0)]);
    assert_eq!(played.ending, Ending::win(Color::White, Reason::Rules(Status::Won(Color::White))));
    assert_eq!(played.thoughts.len(), 1);
}

#[test]
fn a_win_by_score_needs_both_sides_to_agree() {
    let win = Some(ScoreRule { men: 2.0, moves: 3, after_plies: 0 });
    let referee = adjudicating(win, None, 10);
    let agreed = play(referee, scoring(-2.0), scoring(2.5));
    assert_eq!(agreed.ending, Ending::win(Color::Black, Reason::Scores));
    assert_eq!(agreed.thoughts.len(), 6);
    for white in [scoring(-1.9), scoring(2.5), Puppet::default()] {
        let disputed = play(referee, white, scoring(2.5));
        assert_eq!(disputed.ending, Ending::draw(Reason::Length));
        assert_eq!(disputed.thoughts.len(), 10);
    }
}

/// How a game from `fen` ends within two plies, if both sides give White a lead of `score` and the
/// referee takes their word at once.
fn ending_with_lead(fen: &str, score: f64, tables: Option<&Tables>) -> Ending {
    let rule = |men| Some(ScoreRule { men, moves: 1, after_plies: 0 });
    let referee = Referee { tables, ..adjudicating(rule(2.0), rule(0.1), 2) };
    let opening = Game::from_fen(Variant::Russian, fen).unwrap();
    play_from(referee, opening, [&mut scoring(score), &mut scoring(-score)]).ending
}

#[test]
fn no_win_is_adjudicated_that_a_move_limit_may_draw() {
    let won = Ending::win(Color::White, Reason::Scores);
    let men = "W:Wa1,c1,e1:Bh8";
    assert_eq!(ending_with_lead(men, 2.0, None), won);
    assert_eq!(ending_with_lead(men, 99.5, None), won);
    // This is the score of a table win that is not settled.
    assert_eq!(ending_with_lead(men, 69.9, None), Ending::draw(Reason::Length));
    for score in [2.0, 69.9, 99.5] {
        assert_eq!(ending_with_lead("W:Wa1,e1,g3:BKf8", score, None), Ending::draw(Reason::Length));
    }
    assert_eq!(ending_with_lead("W:WKa1,c1,e1:Bh6", 2.0, None), won);
}

#[test]
fn the_tables_outrank_the_scores() {
    let folder = tempfile::tempdir().unwrap();
    damka_endgame::build(folder.path(), Variant::Russian, 3, &|_| {}).unwrap();
    let tables = Tables::open(folder.path(), Variant::Russian);
    // An exchange leaves one white man against two.
    let fen = "W:Wa1,c3:Bd4,f6,g7";
    for (score, by_scores) in
        [(3.0, Ending::win(Color::White, Reason::Scores)), (0.0, Ending::draw(Reason::Scores))]
    {
        assert_eq!(ending_with_lead(fen, score, None), by_scores);
        let by_tables = ending_with_lead(fen, score, Some(&tables));
        assert_eq!(by_tables, Ending::win(Color::Black, Reason::Tables));
    }
}

#[test]
fn the_margin_forgives_jitter_but_no_steady_overrun() {
    let time = Duration::from_millis(20);
    let move_time = Limits::move_time(time);
    let increment = Limits::clock(Clock::new(time, time));
    let referee = Referee { time_margin: Some(0.2), ..adjudicating(None, None, 30) };
    for limits in [move_time, increment] {
        for (times, losing_move) in [
            (vec![110], Some(6)),
            (vec![90], Some(12)),
            (vec![230], Some(1)),
            (vec![70], None),
            // As on a machine with four times as much work as it has cores.
            (vec![31, 45, 62, 96, 50, 24, 86, 176, 60], None),
            (vec![210, 20, 20, 20, 20], None),
        ] {
            let mut white = Puppet { limits, times, ..Puppet::default() };
            let played = play_from(referee, start(), [&mut white, &mut Puppet::default()]);
            match losing_move {
                Some(_) => assert_eq!(played.ending.forfeit(), Some(Forfeit::Time)),
                None => assert_eq!(played.ending, Ending::draw(Reason::Length)),
            }
            assert_eq!(white.moves, losing_move.unwrap_or(15), "{:?}", white.times);
        }
    }
}

#[test]
fn a_draw_by_score_waits_for_its_ply() {
    let draw = Some(ScoreRule { men: 0.1, moves: 2, after_plies: 9 });
    let played = play(adjudicating(None, draw, 99), scoring(0.1), scoring(0.0));
    assert_eq!(played.ending, Ending::draw(Reason::Scores));
    assert_eq!(played.thoughts.len(), 9);
}

#[test]
fn a_clock_runs_down_and_only_a_margin_makes_it_lose() {
    for (time_margin, forfeit, readings) in [
        (Some(1.5), Some(Forfeit::Time), vec![4.0, 2.0, 0.0]),
        (Some(2.0), None, vec![4.0, 2.0, 0.0, 0.0]),
        (None, None, vec![4.0, 2.0, 0.0, 0.0]),
    ] {
        let referee = Referee { time_margin, ..adjudicating(None, None, 8) };
        let mut white = slow();
        let played = play_from(referee, start(), [&mut white, &mut Puppet::default()]);
        assert_eq!(played.ending.forfeit(), forfeit);
        assert_eq!(white.clock_readings, readings);
    }
}

#[test]
fn an_illegal_move_loses() {
    let whites_move = start().legal_moves()[0];
    let black = Puppet { fixed_move: Some(whites_move), ..Puppet::default() };
    let played = play(Referee::default(), Puppet::default(), black);
    assert_eq!(played.ending.forfeit(), Some(Forfeit::IllegalMove));
    assert_eq!(played.ending.half_points(Color::Black), 0);
}

#[test]
fn an_aborted_game_has_no_result() {
    let abort = |_: &Turn| Err(error!(MatchInterrupted).into());
    let played = Referee::default().play(start(), Default::default(), abort);
    assert_eq!(played.err(), Some(error!(MatchInterrupted)));
}

#[test]
fn the_callers_own_rule_comes_before_those_of_draughts() {
    let agreed = Ending::draw(Reason::Scores);
    let rule = |_: &Game, thoughts: &[Thought]| thoughts.last().map(|_| agreed.clone());
    let referee = Referee { own_rule: Some(&rule), ..Referee::default() };
    let white_wins = Game::from_fen(Variant::Russian, "W:Wc3:Bd4").unwrap();
    let played = play_from(referee, white_wins, [&mut scoring(0.0), &mut scoring(0.0)]);
    assert_eq!(played.ending, agreed);
}

#[test]
fn a_repeated_pair_counts_in_the_games_but_not_in_the_elo() {
    let add = |stats: &mut Stats, half_points: [u8; 2], is_new| {
        half_points.into_iter().for_each(|game| stats.add_game(game));
        stats.add_pair(half_points.iter().sum(), is_new);
    };
    let mut stats = Stats::default();
    add(&mut stats, [2, 0], true);
    add(&mut stats, [2, 2], true);
    assert_eq!(stats, Stats { wins: 3, draws: 0, losses: 1, pairs: [0, 0, 1, 0, 1], repeats: 0 });

    let elo = stats.elo();
    add(&mut stats, [2, 2], false);
    assert_eq!(stats, Stats { wins: 5, draws: 0, losses: 1, pairs: [0, 0, 1, 0, 1], repeats: 1 });
    assert_eq!(stats.elo(), elo);
}
