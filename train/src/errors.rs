//! The `errors` command: counts the engine's mistakes in positions whose truth is known. Unlike
//! Elo, the count does not saturate as games turn into draws.

use std::fs::File;
use std::io::stdin;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use damka_board::{Move, Position};
use damka_endgame::Tables;
use damka_files::Lines;
use damka_player::{Game, Limits, Line, Options, Player, Variant};
use damka_words::{Context, Result, bail, ensure, error, phrase};
use indicatif::ProgressBar;
use rand::Rng;
use rayon::prelude::*;

use crate::output::{say, tell};
use crate::players::{self, JUDGING_HASH_MB, best_line, options_with};
use crate::random::{self, quiet_setup};

/// Smaller endings are too easy to tell engines apart.
const ENDING_PIECES: RangeInclusive<u32> = 5..=6;
const KING_CHANCE: f64 = 0.2;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The sizes of the searches, with commas between
    #[arg(long, default_value = "1000,10000,100000", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Vec<u64>,
    /// How many random endings to try
    #[arg(long, default_value_t = 10_000)]
    endings: u64,
    /// Try the forced wins in this file instead, as `wins` prints them; - is standard input
    #[arg(long, conflicts_with_all = ["endings", "seed", "endgame_dir", "variant"])]
    wins: Option<PathBuf>,
    /// What the engine plays with, as for `duel`
    #[arg(long, default_value = "")]
    with: String,
    /// Print each position that it gets wrong
    #[arg(long)]
    list: bool,
    /// Chooses the endings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The tables that judge; the engine does not use them [default: the usual folder]
    #[arg(long)]
    endgame_dir: Option<PathBuf>,
}

struct Problem {
    game: Game,
    /// The moves that keep the tables' result. `None` for a forced win, which the score must show.
    sound_moves: Option<Vec<Move>>,
}

impl Problem {
    fn is_solved_by(&self, line: &Line) -> bool {
        match &self.sound_moves {
            Some(moves) => moves.contains(&line.pv[0]),
            None => line.score.plies_to_win().is_some_and(|plies| plies > 0),
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let options = options_with(args.variant, &args.with)?.with_hash_mb(JUDGING_HASH_MB);
    let Some(path) = &args.wins else {
        players::warn_of_foreign_network(&options);
        return count_errors(args, &options, &random_endings(args)?, "endings lose their result");
    };
    let mut problems = Vec::new();
    let mut unused = 0;
    for line in read_wins(path)? {
        match line {
            Ok(problem) => problems.push(problem),
            Err(error) => {
                tell(phrase!(ErrorLine, cause = error));
                unused += 1;
            }
        }
    }
    count_errors(args, &options, &problems, "forced wins are missed")?;
    ensure!(unused == 0, UnusedLines, count = unused);
    Ok(())
}

fn count_errors(args: &Args, options: &Options, problems: &[Problem], fault: &str) -> Result<()> {
    ensure!(!problems.is_empty(), NothingToTry);
    for &nodes in &args.nodes {
        let unsolved = unsolved(problems, options, nodes)?;
        for Problem { game, .. } in unsolved.iter().filter(|_| args.list) {
            say(format!("{} {}", game.variant(), game.fen()))?;
        }
        let errors = unsolved.len();
        let total = problems.len();
        let percent = 100.0 * errors as f64 / total as f64;
        say(format!("{nodes} nodes: {errors} of {total} {fault} ({percent:.2}%)"))?;
    }
    Ok(())
}

fn unsolved<'a>(
    problems: &'a [Problem],
    options: &Options,
    nodes: u64,
) -> Result<Vec<&'a Problem>> {
    let bar = ProgressBar::new(problems.len() as u64);
    let unsolved_among = |share: &'a [Problem]| {
        let mut player = Player::new(options.clone())?;
        let mut unsolved = Vec::new();
        for problem in share {
            player.new_game();
            let line = best_line(&mut player, &problem.game, Limits::nodes(nodes))?;
            if !problem.is_solved_by(&line) {
                unsolved.push(problem);
            }
            bar.inc(1);
        }
        Ok(unsolved)
    };
    let shares = problems.par_chunks(problems.len().div_ceil(rayon::current_num_threads()));
    Ok(shares.map(unsolved_among).collect::<Result<Vec<_>>>()?.concat())
}

fn read_wins(path: &Path) -> Result<Vec<Result<Problem>>> {
    let is_stdin = path == Path::new("-");
    let lines = if is_stdin { Lines::new(stdin()) } else { File::open(path).and_then(Lines::new) };
    let mut problems = Vec::new();
    for (number, line) in (1..).zip(lines.within(path)?) {
        let line = line.within(path)?;
        let text = line.split_once('#').map_or(line.as_str(), |(text, _comment)| text);
        if !text.trim().is_empty() {
            problems.push(read_win(text).within(phrase!(AtLine, line = number)).within(path));
        }
    }
    Ok(problems)
}

fn read_win(line: &str) -> Result<Problem> {
    let (variant, fen) = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [variant, fen] => (variant, fen),
        [variant, fen, plies] if plies.parse::<u32>().is_ok() => (variant, fen),
        _ => bail!(NotAWinLine),
    };
    let game = Game::from_fen(variant.parse()?, fen)?;
    ensure!(!game.legal_moves().is_empty(), NoMovesToConsider);
    Ok(Problem { game, sound_moves: None })
}

/// Endings as level in pieces as their size allows, in which a move can throw the result away.
fn random_endings(args: &Args) -> Result<Vec<Problem>> {
    let folder = players::table_folder(args.endgame_dir.as_deref(), args.variant)?;
    let tables = folder.open(args.variant);
    let least_pieces = *ENDING_PIECES.start();
    ensure!(tables.pieces() >= least_pieces, TablesTooSmall, least_pieces);
    let most_pieces = tables.pieces().min(*ENDING_PIECES.end());
    let mut rng = random::stream(args.seed, 0);
    let mut problems = Vec::new();
    while (problems.len() as u64) < args.endings {
        let pieces = rng.random_range(least_pieces..=most_pieces) as usize;
        let white = (pieces + rng.random_range(0..=1)) / 2;
        let position = quiet_setup(args.variant, [white, pieces - white], KING_CHANCE, &mut rng);
        let sound_moves = sound_moves(&tables, &position)?;
        if sound_moves.len() < position.legal_moves(args.variant).len() {
            let game = Game::from_position(args.variant, position);
            problems.push(Problem { game, sound_moves: Some(sound_moves) });
        }
    }
    Ok(problems)
}

/// The moves that keep the position's outcome, with no move limits.
fn sound_moves(tables: &Tables, position: &Position) -> Result<Vec<Move>> {
    let outcome_of =
        |position: &Position| tables.outcome(position).ok_or_else(|| error!(TablesNotWhole));
    let outcome = outcome_of(position)?;
    let mut sound_moves = Vec::new();
    for mv in position.legal_moves(tables.variant()) {
        if -outcome_of(&position.after(mv))? == outcome {
            sound_moves.push(mv);
        }
    }
    Ok(sound_moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::forcing::{Effort, forced_win};

    const WORKING: &str = include_str!("../../tools/train/wins/working.txt");
    const SET_ASIDE: &str = include_str!("../../tools/train/wins/set-aside.txt");

    #[test]
    fn every_kept_win_is_proved_at_its_length() {
        for line in WORKING.lines().chain(SET_ASIDE.lines()) {
            let game = read_win(line).unwrap().game;
            let effort = Effort { plies: 11, positions: u32::MAX };
            let plies = forced_win(game.variant(), game.position(), effort).unwrap();
            assert!(line.ends_with(&format!(" {plies}")), "{line}");
        }
    }

    #[test]
    fn a_tiny_search_misses_wins_that_a_larger_one_sees() {
        let is_short = |line: &&str| line.ends_with(" 5");
        let problems: Vec<_> = WORKING.lines().filter(is_short).flat_map(read_win).collect();
        let options = players::options(Variant::Russian);
        let missed = |nodes| unsolved(&problems, &options, nodes).unwrap().len();
        assert!(missed(1) > problems.len() / 2);
        assert_eq!(missed(100_000), 0);
    }

    #[test]
    fn a_file_of_wins_is_read_as_editors_save_it_and_a_fault_is_placed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wins.txt");
        std::fs::write(&path, "\u{feff}Russian W:Wh4:Bb8 13\r\n\r\npool W:W20:B1 13\r\n").unwrap();
        assert!(matches!(read_wins(&path).unwrap()[..], [Ok(_), Ok(_)]));
        std::fs::write(&path, "# Mine\nrussian W:Wh4:Bb8 # far\npool W:W20:B1 x\n").unwrap();
        assert!(matches!(read_wins(&path).unwrap()[..], [Ok(_), Err(_)]));
        std::fs::write(&path, "\nW:Wh4:Bb8\nrussian W:Wh4:Bb8 13\n").unwrap();
        let problems = read_wins(&path).unwrap();
        let [Err(error), Ok(_)] = &problems[..] else { panic!("only the first is at fault") };
        let error = error.to_string();
        assert!(error.contains("wins.txt: line 2: it is not a variant, a FEN"), "{error}");
    }

    #[test]
    fn only_the_moves_that_keep_the_result_are_sound() {
        let folder = tempfile::tempdir().unwrap();
        damka_endgame::build(folder.path(), Variant::Russian, 2, &|_| {}).unwrap();
        let tables = Tables::open(folder.path(), Variant::Russian);
        // Only d2-c3 or d2-e3 is legal, and the second puts the man where it is taken.
        let position = Position::from_fen(Variant::Russian, "W:Wd2:Bf4").unwrap();
        let sound = sound_moves(&tables, &position).unwrap();
        assert_eq!(sound, [position.parse_move(Variant::Russian, "d2-c3").unwrap()]);
    }
}
