//! The referee, with contestants whose moves, scores and times are made up.

use std::time::Duration;

use damka_arena::{
    Cancelled, Clock, Contestant, Ending, Fault, GameScore, Limit, Novelty, Offence, PairScore,
    PlayedGame, Referee, ScoreRule, TableRule, Tally, Thought, Turn,
};
use damka_board::{Color, Game, Move, Variant};
use damka_endgame::Tables;

/// Plays the first legal move, unless it is told otherwise.
#[derive(Default)]
struct Puppet {
    limit: Limit,
    score: Option<f64>,
    /// The milliseconds of its moves, over and over. With none, they take no time.
    times: Vec<u64>,
    moves: usize,
    fixed_move: Option<Move>,
    fault: Option<Fault>,
    games: usize,
    /// The time on its clock at each of its turns.
    clock_readings: Vec<f64>,
}

impl Contestant for Puppet {
    fn limit(&self) -> Limit {
        self.limit
    }

    fn new_game(&mut self) -> Result<(), Fault> {
        self.games += 1;
        Ok(())
    }

    fn think(&mut self, turn: &Turn) -> Result<Thought, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if let Some(clock) = turn.limit.clock {
            self.clock_readings.push(clock.remaining);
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
    let clock = Clock { remaining: 4.0, increment: 1.0 };
    Puppet {
        limit: Limit { clock: Some(clock), ..Limit::default() },
        times: vec![3000],
        ..Puppet::default()
    }
}

fn start() -> Game {
    Game::new(Variant::Russian)
}

fn play(referee: Referee, mut white: Puppet, mut black: Puppet) -> PlayedGame {
    referee.play(&start(), &mut white, &mut black).unwrap()
}

#[test]
fn the_rules_end_a_game() {
    let opening = Game::from_fen(Variant::Russian, "W:Wc3:Bd4").unwrap();
    let played = Referee::default().play(&opening, &mut scoring(0.0), &mut scoring(0.0)).unwrap();
    assert_eq!(played.ending, Ending::WonByRules(Color::White));
    assert_eq!(played.plies.len(), 1);
}

#[test]
fn a_win_by_score_needs_both_sides_to_agree() {
    let win = Some(ScoreRule::for_wins(2.0));
    let referee = Referee { win, max_plies: Some(10), ..Referee::default() };
    let agreed = play(referee, scoring(-2.0), scoring(2.5));
    assert_eq!(agreed.ending, Ending::WonByScore(Color::Black));
    assert_eq!(agreed.plies.len(), 6);
    for white in [scoring(-1.9), scoring(2.5), Puppet::default()] {
        let disputed = play(referee, white, scoring(2.5));
        assert_eq!(disputed.ending, Ending::DrawnByLength);
        assert_eq!(disputed.plies.len(), 10);
    }
}

/// How a game from `fen` ends within two plies, if both sides give White a lead of `score` and the
/// referee takes their word at once.
fn ending_with_lead(fen: &str, score: f64, tables: Option<TableRule>) -> Ending {
    let rule = |men| Some(ScoreRule { men, moves: 1, after_plies: 0 });
    let referee =
        Referee { win: rule(2.0), draw: rule(0.1), max_plies: Some(2), tables, time_margin: None };
    let opening = Game::from_fen(Variant::Russian, fen).unwrap();
    referee.play(&opening, &mut scoring(score), &mut scoring(-score)).unwrap().ending
}

#[test]
fn no_win_is_adjudicated_that_a_move_limit_may_draw() {
    let won = Ending::WonByScore(Color::White);
    let men = "W:Wa1,c1,e1:Bh8";
    assert_eq!(ending_with_lead(men, 2.0, None), won);
    assert_eq!(ending_with_lead(men, 99.5, None), won);
    // This is the score of a table win that is not settled.
    assert_eq!(ending_with_lead(men, 69.9, None), Ending::DrawnByLength);
    for score in [2.0, 69.9, 99.5] {
        assert_eq!(ending_with_lead("W:Wa1,e1,g3:BKf8", score, None), Ending::DrawnByLength);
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
    for (score, by_scores) in [(3.0, Ending::WonByScore(Color::White)), (0.0, Ending::DrawnByScore)]
    {
        assert_eq!(ending_with_lead(fen, score, None), by_scores);
        let by_tables = ending_with_lead(fen, score, Some(TableRule::WithMoveLimits(&tables)));
        assert_eq!(by_tables, Ending::WonByTables(Color::Black));
    }
}

#[test]
fn the_margin_forgives_jitter_but_no_steady_overrun() {
    let move_time = Limit { move_time: Some(0.02), ..Limit::default() };
    let increment =
        Limit { clock: Some(Clock { remaining: 0.0, increment: 0.02 }), ..Limit::default() };
    let referee = Referee { time_margin: Some(0.2), max_plies: Some(30), ..Referee::default() };
    for limit in [move_time, increment] {
        for (times, losing_move) in [
            (vec![110], Some(6)),
            (vec![90], Some(12)),
            (vec![230], Some(1)),
            (vec![70], None),
            // As on a machine with four times as much work as it has cores.
            (vec![31, 45, 62, 96, 50, 24, 86, 176, 60], None),
            (vec![210, 20, 20, 20, 20], None),
        ] {
            let mut white = Puppet { limit, times, ..Puppet::default() };
            let played = referee.play(&start(), &mut white, &mut Puppet::default()).unwrap();
            match losing_move {
                Some(_) => assert_eq!(played.ending.offence(), Some(Offence::Time)),
                None => assert_eq!(played.ending, Ending::DrawnByLength),
            }
            assert_eq!(white.moves, losing_move.unwrap_or(15), "{:?}", white.times);
        }
    }
}

#[test]
fn a_draw_by_score_waits_for_its_ply() {
    let draw = Some(ScoreRule { men: 0.1, moves: 2, after_plies: 9 });
    let played = play(Referee { draw, ..Referee::default() }, scoring(0.1), scoring(0.0));
    assert_eq!(played.ending, Ending::DrawnByScore);
    assert_eq!(played.plies.len(), 9);
}

#[test]
fn a_clock_runs_down_and_only_a_margin_makes_it_lose() {
    for (time_margin, offence, readings) in [
        (Some(1.5), Some(Offence::Time), vec![4.0, 2.0, 0.0]),
        (Some(2.0), None, vec![4.0, 2.0, 0.0, 0.0]),
        (None, None, vec![4.0, 2.0, 0.0, 0.0]),
    ] {
        let referee = Referee { time_margin, max_plies: Some(8), ..Referee::default() };
        let mut white = slow();
        let played = referee.play(&start(), &mut white, &mut Puppet::default()).unwrap();
        assert_eq!(played.ending.offence(), offence);
        assert_eq!(white.clock_readings, readings);
    }
}

#[test]
fn an_illegal_move_loses() {
    let whites_move = start().legal_moves()[0];
    let black = Puppet { fixed_move: Some(whites_move), ..Puppet::default() };
    let played = play(Referee::default(), Puppet::default(), black);
    assert_eq!(played.ending.offence(), Some(Offence::IllegalMove));
    assert_eq!(played.score(Color::Black), GameScore::Loss);
}

#[test]
fn a_cancelled_game_has_no_result() {
    let mut black = Puppet { fault: Some(Fault::Cancelled), ..Puppet::default() };
    let outcome = Referee::default().play_pair(&start(), &mut Puppet::default(), &mut black);
    assert_eq!(outcome, Err(Cancelled));
}

#[test]
fn a_pair_swaps_the_colours_and_is_scored_for_the_first_contestant() {
    let referee = Referee { win: Some(ScoreRule::for_wins(2.0)), ..Referee::default() };
    let mut first = scoring(3.0);
    let mut second = scoring(-3.0);
    let white_wins = Game::from_fen(Variant::Russian, "W:Wc3:Bd4").unwrap();
    let split = referee.play_pair(&white_wins, &mut first, &mut second).unwrap();
    assert_eq!(split, PairScore { as_white: GameScore::Win, as_black: GameScore::Loss });
    let swept = referee.play_pair(&start(), &mut first, &mut second).unwrap();
    assert_eq!(swept.lead(), 2);
    assert_eq!([first.games, second.games], [4, 4]);

    let mut tally = Tally::default();
    tally.add_pair(split, Novelty::New);
    tally.add_pair(swept, Novelty::New);
    assert_eq!(tally, Tally { wins: 3, draws: 0, losses: 1, pairs: [0, 0, 1, 0, 1], repeats: 0 });

    let elo = tally.elo();
    tally.add_pair(swept, Novelty::Repeat);
    assert_eq!(tally, Tally { wins: 5, draws: 0, losses: 1, pairs: [0, 0, 1, 0, 1], repeats: 1 });
    assert_eq!(tally.elo(), elo);
}
