//! `damka games --tree`: what was played in the position.

use damka_pdn::Cursor;
use damka_player::{Game, Limits, Options, Player, Request, Score};
use damka_study::{Branch, Tree};
use damka_words::Result;
use serde_json::json;

use crate::arguments::{LimitArgs, TableArgs};
use crate::output::{say, warn};

const DEFAULT_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("effort")
    .args(["time", "depth", "nodes"]).multiple(true).requires("score"))]
pub(super) struct TreeArgs {
    /// Show what was played in the position, or at the start, in place of the games
    #[arg(long = "tree", id = "tree")]
    pub(super) is_wanted: bool,
    /// Add the engine's score of each move; with no limit given, a move gets a million nodes
    #[arg(long, requires = "tree")]
    score: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    tables: TableArgs,
}

impl TreeArgs {
    pub(super) fn print(&self, tree: &Tree, json: bool) -> Result<()> {
        let mut player = None;
        if self.score {
            player = Some(Player::new(Options::default().with_tables(self.tables.tables()?))?);
        }
        for of_variant in tree.branches().chunk_by(|one, next| one.at.variant == next.at.variant) {
            if !json {
                let Cursor { variant, position, .. } = of_variant[0].at;
                say!("{variant}, {} to move; the results are for that side", position.turn())?;
                let engine = if self.score { "  engine" } else { "" };
                say!("move          games    wins   draws  losses  points{engine}")?;
            }
            for branch in of_variant {
                let score = self.score_of(branch, player.as_mut())?;
                say!("{}", if json { json_row(branch, score) } else { text_row(branch, score) })?;
            }
        }
        Ok(())
    }

    fn score_of(&self, branch: &Branch, player: Option<&mut Player>) -> Result<Option<Score>> {
        let (Some(mv), Some(player)) = (branch.mv, player) else { return Ok(None) };
        let request = Request::new(self.limits.limits_or(Limits::nodes(DEFAULT_NODES))).only([mv]);
        let game = Game::from_position(branch.at.variant, branch.at.position);
        player.new_game();
        let analysis = player.analyze(&game, request)?;
        warn(player.take_warnings());
        Ok(analysis.score())
    }
}

fn text_row(branch: &Branch, score: Option<Score>) -> String {
    let Branch { games, results: [wins, draws, losses], .. } = branch;
    let text = branch.move_text().unwrap_or_else(|| "(end)".to_owned());
    let points = branch.share_of_points().map_or(String::new(), |it| format!("{:.0}%", 100.0 * it));
    let score = score.map_or(String::new(), |score| format!("  {score:>6}"));
    format!("{text:<11} {games:>7} {wins:>7} {draws:>7} {losses:>7} {points:>7}{score}")
}

fn json_row(branch: &Branch, score: Option<Score>) -> String {
    let [wins, draws, losses] = branch.results;
    let row = json!({
        "variant": branch.at.variant.name(),
        "move": branch.move_text(),
        "games": branch.games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "score": score.map(Score::men),
    });
    row.to_string()
}
