//! Verdicts and adjudication on random endings of four kings, against the brute-force solver.

use std::collections::HashSet;
use std::ops::Range;

use damka_arena::{Referee, Turn};
use damka_board::{Color, Game, Move, Piece, Position, Square, Status, Variant};
use damka_endgame::{Effort, LimitCache, Outcome, RatedMove, Tables, Verdict};
use damka_words::{Result, error};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::brute_force::BruteForce;
use crate::distances::Deadlines;
use crate::tables;

/// One game in this many has repeated positions in its past.
const GAMES_PER_REPEATING_GAME: usize = 4;
/// Such a game is at most this far from its limit, so that all its lines can be played out.
const REPEATING_PLIES_LEFT: usize = 8;
/// Most random endings are plain draws, so only this share of those is kept.
const SHARE_OF_DRAWS: f64 = 0.03;

#[derive(Clone, Copy, PartialEq)]
enum Past {
    NoPositionTwice,
    Repeating,
}

/// The winner by the tables, or an error if the referee asks for a move.
fn adjudicate(tables: &Tables, game: &Game) -> Result<Option<Color>> {
    let referee = Referee { tables: Some(tables), ..Referee::default() };
    let abort = |_: &Turn| Err(error!(MatchInterrupted).into());
    Ok(referee.play(game.clone(), Default::default(), abort)?.ending.winner)
}

struct Check {
    tables: Tables,
    solver: BruteForce,
    rng: ChaCha8Rng,
    /// It lasts through all games, so a bound that is stored too boldly misleads a later one.
    cache: LimitCache,
    won_games: usize,
    spoiled_games: usize,
    moves_spoiled_by_repetition: usize,
    delayed_moves: usize,
}

impl Check {
    fn random_start(&mut self) -> Position {
        let mut squares: Vec<Square> = Square::all().collect();
        squares.shuffle(&mut self.rng);
        let white_kings = self.rng.random_range(1..=3);
        let pieces = (0..4).map(|index| {
            let color = if index < white_kings { Color::White } else { Color::Black };
            (squares[index], Piece { color, king: true })
        });
        Position::new(Color::White, pieces).unwrap()
    }

    /// Random king moves that offer no capture. `None` if they lead nowhere.
    fn random_game(&mut self, past: Past) -> Option<Game> {
        let mut game = Game::from_position(self.tables.variant(), self.random_start());
        let limit = self.solver.limit(game.position());
        let lengths: Range<usize> = match past {
            Past::NoPositionTwice => 1..limit,
            Past::Repeating => limit - REPEATING_PLIES_LEFT..limit,
        };
        let plies = self.rng.random_range(lengths);
        while game.moves().len() < plies {
            let is_late = game.moves().len() + REPEATING_PLIES_LEFT >= plies;
            let repeats = past == Past::Repeating && is_late;
            let mut moves = game.legal_moves();
            moves.retain(|&mv| is_calm(&game, mv) && (repeats || !goes_back(&game, mv)));
            let back = moves.iter().find(|&&mv| takes_back(&game, mv));
            let mv = match back {
                Some(&mv) if self.rng.random_bool(0.8) => mv,
                _ => *moves.choose(&mut self.rng)?,
            };
            game.play(mv).unwrap();
            if game.status() != Status::Playing {
                return None;
            }
        }
        let is_draw = self.tables.outcome(game.position()) == Some(Outcome::Draw);
        (!is_draw || self.rng.random_bool(SHARE_OF_DRAWS)).then_some(game)
    }

    fn truth(&self, game: &mut Game, past: Past) -> Outcome {
        match past {
            Past::NoPositionTwice => self.solver.outcome(game),
            Past::Repeating => self.solver.outcome_with_repetitions(game),
        }
    }

    fn compare(&mut self, game: &mut Game, past: Past) {
        let name = describe(game);
        let truth = self.truth(game, past);
        let advice = self.tables.advise(game).unwrap();
        assert!(advice.proven, "{name}");
        assert_eq!(result(advice.verdict, advice.spoiled), truth, "{name}");
        self.won_games += usize::from(truth != Outcome::Draw);
        self.spoiled_games += usize::from(advice.spoiled);

        let winner = match truth {
            Outcome::Win => Some(game.position().turn()),
            Outcome::Loss => Some(!game.position().turn()),
            Outcome::Draw => None,
        };
        assert_eq!(adjudicate(&self.tables, game), Ok(winner), "{name}");

        let effort = &mut Effort { moves: usize::MAX, cache: &mut self.cache, give_up: &|| false };
        let moves = self.tables.advise_with(game, effort).unwrap().moves;
        assert_eq!(moves[0], advice.moves[0], "{name}");
        assert_eq!(result(moves[0].verdict, moves[0].spoiled), truth, "{name}");
        if truth != Outcome::Draw {
            let mut played = game.clone();
            for mv in self.tables.line_in(game, &moves[0], effort) {
                assert_eq!(played.status(), Status::Playing, "{name}");
                played.play(mv).unwrap();
            }
            assert_eq!(Some(played.status()), winner.map(Status::Won), "{name}");
            let plies = played.moves().len() - game.moves().len();
            assert_eq!(advice.verdict.plies(), Some(plies as u16), "{name}");
            assert_eq!(advice.least_plies, plies as u16, "{name}");
        }
        for rated in moves {
            game.play(rated.mv).unwrap();
            let truth = -self.truth(game, past);
            self.moves_spoiled_by_repetition += usize::from(truth != -self.solver.outcome(game));
            game.undo();
            assert!(rated.proven, "{name}: {rated:?}");
            assert_eq!(result(rated.verdict, rated.spoiled), truth, "{name}: {rated:?}");
            if truth != Outcome::Draw {
                self.compare_distance(game, &rated);
            }
        }
    }

    fn compare_distance(&mut self, game: &Game, rated: &RatedMove) {
        let name = format!("{}: {rated:?}", describe(game));
        let mover = game.position().turn();
        let winner = if rated.verdict.outcome() == Outcome::Win { mover } else { !mover };
        let mut deadlines = Deadlines::new(&self.tables, game, winner);
        let next = game.after(rated.mv);
        let plies = rated.verdict.plies().unwrap() - 1;
        assert!(deadlines.wins_within(&next, plies), "{name}");
        assert!(plies == 0 || !deadlines.wins_within(&next, plies - 1), "{name}");
        assert_eq!(rated.least_plies, plies + 1, "{name}");
        let unlimited = self.tables.verdict(next.position()).and_then(Verdict::plies);
        self.delayed_moves += usize::from(unlimited < Some(plies));
    }
}

fn result(verdict: Verdict, spoiled: bool) -> Outcome {
    if spoiled { Outcome::Draw } else { verdict.outcome() }
}

fn describe(game: &Game) -> String {
    let start = game.positions()[0];
    let moves = start.line_text(game.variant(), game.moves()).join(" ");
    format!("{} {} {moves}", game.variant(), start.fen(game.variant()))
}

fn is_calm(game: &Game, mv: Move) -> bool {
    let replies = game.position().after(mv).legal_moves(game.variant());
    !mv.is_capture() && replies.first().is_some_and(|reply| !reply.is_capture())
}

/// Whether `mv` leads to a position that has occurred.
fn goes_back(game: &Game, mv: Move) -> bool {
    game.positions().contains(&game.position().after(mv))
}

/// Whether `mv` undoes the mover's last move, in a game that may repeat itself.
fn takes_back(game: &Game, mv: Move) -> bool {
    let [.., last, _] = game.moves() else { return false };
    mv.from() == last.to() && mv.to() == last.from()
}

/// Gives the number of moves whose wins take longer than the tables say.
fn compare_random_games(variant: Variant, count: usize) -> usize {
    let mut check = Check {
        tables: tables::open(variant),
        solver: BruteForce::new(variant),
        rng: ChaCha8Rng::seed_from_u64(13),
        cache: LimitCache::default(),
        won_games: 0,
        spoiled_games: 0,
        moves_spoiled_by_repetition: 0,
        delayed_moves: 0,
    };
    let mut positions = HashSet::new();
    while positions.len() < count {
        let repeats = positions.len() % GAMES_PER_REPEATING_GAME == 0;
        let past = if repeats { Past::Repeating } else { Past::NoPositionTwice };
        if let Some(mut game) = check.random_game(past)
            && positions.insert(*game.position())
        {
            check.compare(&mut game, past);
        }
    }
    let Check { won_games, spoiled_games, moves_spoiled_by_repetition, delayed_moves, .. } = check;
    println!(
        "{variant}: {won_games} won, {spoiled_games} spoiled, \
         {moves_spoiled_by_repetition} moves spoiled by repetition, {delayed_moves} delayed"
    );
    assert!(won_games > count / 10 && spoiled_games > count / 10);
    delayed_moves
}

#[test]
fn the_referee_plays_on_while_a_win_is_not_settled() {
    let tables = tables::open(Variant::Russian);
    // The longest win with four pieces has a larger proof than the referee looks for at one ply.
    let game = Game::from_fen(Variant::Russian, "W:Wa1,e1,e3:BKf8").unwrap();
    assert_eq!(tables.verdict(game.position()), Some(Verdict::Win(85)));
    assert_eq!(adjudicate(&tables, &game), Err(error!(MatchInterrupted)));
}

#[test]
fn a_sample_agrees_with_brute_force() {
    let delayed_moves = Variant::ALL.iter().map(|&variant| compare_random_games(variant, 100));
    assert!(delayed_moves.sum::<usize>() > 0);
}

#[test]
#[ignore = "it is slow"]
fn two_thousand_games_in_each_variant_agree_with_brute_force() {
    for &variant in Variant::ALL {
        compare_random_games(variant, 2000);
    }
}
