//! The `suites` command: makes opening suites from random moves, keeping those whose score fits.

use std::iter::once;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use damka_files::OutFile;
use damka_player::{Game, Limits, Player, Variant};
use damka_words::{Context, Result};
use indicatif::ProgressBar;
use itertools::Itertools;
use rand::Rng;
use rayon::prelude::*;

use crate::output::provenance;
use crate::players::{self, about_nodes, best_line};
use crate::random;

const SEED: u64 = 1;
/// A suite stays short if this many tries for each opening do not fill it.
const TRIES_PER_OPENING: usize = 200;
const BATCH_TRIES: usize = 256;
/// A quick search of this many nodes rules out most candidates.
const SCREENING_NODES: u64 = 500;
/// How far any search but the last may miss a recipe's edge.
const SCREENING_TOLERANCE: f64 = 0.04;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder for the files
    #[arg(long, default_value = "openings/suites")]
    out: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Nodes searched to judge an opening; the sharp suite goes on to 16 times as many
    #[arg(long, default_value_t = 30_000)]
    nodes: u64,
    /// Make the sharp suite, in place of the balanced and the unbalanced one
    #[arg(long)]
    sharp: bool,
}

struct Recipe {
    name: &'static str,
    openings: usize,
    plies: RangeInclusive<u32>,
    /// The better side's expected result.
    edge: RangeInclusive<f64>,
    /// The searches that must each find that edge, in multiples of `--nodes`.
    searches: &'static [u64],
}

const BALANCED: Recipe =
    Recipe { name: "balanced", openings: 120, plies: 3..=3, edge: 0.5..=0.58, searches: &[1] };
const UNBALANCED: Recipe =
    Recipe { name: "unbalanced", openings: 3000, plies: 4..=8, edge: 0.62..=0.8, searches: &[1] };
/// A deeper search settles most unbalanced openings as wins or draws. These stay in doubt.
const SHARP: Recipe = Recipe {
    name: "sharp",
    openings: 1000,
    plies: 4..=12,
    edge: 0.68..=0.84,
    searches: &[1, 4, 16],
};

pub(crate) fn run(args: &Args) -> Result<()> {
    std::fs::create_dir_all(&args.out).within(&args.out)?;
    let recipes: &[Recipe] = if args.sharp { &[SHARP] } else { &[BALANCED, UNBALANCED] };
    let mut files = Vec::new();
    for recipe in recipes {
        let path = args.out.join(format!("{}-{}.txt", args.variant, recipe.name));
        files.push(OutFile::claim(&path)?);
    }
    for (recipe, mut file) in recipes.iter().zip(files) {
        let openings = recipe.make(args.variant, args.nodes)?;
        file.write(suite_text(&openings))?;
        file.commit_as(&provenance("suites"))?;
        println!("{}: {} openings", file.path().display(), openings.len());
    }
    Ok(())
}

impl Recipe {
    /// Openings that fit, of which no two end in the same position.
    fn make(&self, variant: Variant, nodes: u64) -> Result<Vec<Game>> {
        let mut rng = random::stream(SEED, 0);
        let mut candidates = (0..self.openings * TRIES_PER_OPENING)
            .filter_map(|_| {
                random::opening(variant, 0, rng.random_range(self.plies.clone()), &mut rng)
            })
            .unique_by(|game| *game.position());
        let mut openings = Vec::new();
        let bar = ProgressBar::new(self.openings as u64);
        while openings.len() < self.openings {
            let batch: Vec<Game> = candidates.by_ref().take(BATCH_TRIES).collect();
            if batch.is_empty() {
                break;
            }
            let fits = |game: Game| Ok(self.fits(&game, nodes)?.then_some(game));
            let judged: Vec<_> = batch.into_par_iter().map(fits).collect::<Result<_>>()?;
            openings.extend(judged.into_iter().flatten());
            bar.set_position(openings.len().min(self.openings) as u64);
        }
        openings.truncate(self.openings);
        Ok(openings)
    }

    /// Each opening has a player of its own, so the threads do not affect the result.
    fn fits(&self, game: &Game, nodes: u64) -> Result<bool> {
        let mut player = players::judge(game.variant())?;
        let near_edge =
            self.edge.start() - SCREENING_TOLERANCE..=self.edge.end() + SCREENING_TOLERANCE;
        let deeper = self.searches.iter().map(|times| Limits::nodes(nodes.saturating_mul(*times)));
        let mut found = 0.0;
        for limits in once(about_nodes(SCREENING_NODES)).chain(deeper) {
            found = edge(&mut player, game, limits)?;
            if !near_edge.contains(&found) {
                return Ok(false);
            }
        }
        Ok(self.edge.contains(&found))
    }
}

fn edge(player: &mut Player, game: &Game, limits: Limits) -> Result<f64> {
    let expected = best_line(player, game, limits)?.chances.expected();
    Ok(expected.max(1.0 - expected))
}

fn suite_text(openings: &[Game]) -> String {
    openings
        .iter()
        .map(|game| game.positions()[0].line_text(game.variant(), game.moves()))
        .map(|moves| moves.join(" ") + "\n")
        .sorted()
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use damka_player::Status;

    use super::*;

    const NODES: u64 = 2000;
    const OPENINGS: usize = 12;

    /// Makes and writes a suite, and reads it back as a match would.
    fn written(variant: Variant, recipe: &Recipe) -> Vec<Game> {
        let text = suite_text(&recipe.make(variant, NODES).unwrap());
        let name = "suite.txt".as_ref();
        let openings =
            damka_openings::OpeningReader::new(text.as_bytes(), name, Some(variant), None).unwrap();
        openings.map(|opening| opening.unwrap().game).collect()
    }

    /// How many of `games` a second search also finds within the recipe's edge, or very nearly.
    fn confirmed(variant: Variant, recipe: &Recipe, games: &[Game]) -> usize {
        const TOLERANCE: f64 = 0.03;
        let edges = recipe.edge.start() - TOLERANCE..=recipe.edge.end() + TOLERANCE;
        let mut judge = Player::new(players::options(variant)).unwrap();
        let limits = Limits::nodes(NODES * recipe.searches.last().unwrap());
        games.iter().filter(|game| edges.contains(&edge(&mut judge, game, limits).unwrap())).count()
    }

    #[test]
    fn a_suite_holds_distinct_playable_openings_that_fit_its_recipe() {
        for &variant in Variant::ALL.iter() {
            for recipe in [BALANCED, UNBALANCED, SHARP] {
                let recipe = Recipe { openings: OPENINGS, ..recipe };
                let games = written(variant, &recipe);
                assert_eq!(games.len(), OPENINGS);
                let positions: HashSet<_> = games.iter().map(Game::position).collect();
                assert_eq!(positions.len(), OPENINGS);
                for game in &games {
                    assert_eq!(game.status(), Status::Playing);
                    assert!(recipe.plies.contains(&(game.moves().len() as u32)));
                }
                // The maker had searched before, so now and then it saw more than the judge does.
                let confirmed = confirmed(variant, &recipe, &games);
                assert!(confirmed >= OPENINGS * 2 / 3, "{variant} {}: {confirmed}", recipe.name);
            }
        }
    }

    #[test]
    fn a_suite_stays_short_rather_than_repeat_a_position() {
        let first_moves = Recipe { openings: 20, plies: 1..=1, edge: 0.5..=1.0, ..BALANCED };
        assert_eq!(written(Variant::Russian, &first_moves).len(), 7);
    }
}
