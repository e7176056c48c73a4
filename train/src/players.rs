//! The options, limits and endgame tables with which the training tools use a player.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use damka_player::{
    BookChoice, Game, Limits, Line, Network, Options, Player, TableFolder, Variant,
};

/// Small enough to stay in the processor's cache.
const HASH_MB: usize = 1;
/// For the longer searches that judge a position. It is emptied often, so it is not large either.
pub(crate) const JUDGING_HASH_MB: usize = 4;
/// A search of about n nodes is cut off, even inside an iteration, at this many times n.
const HARD_TO_SOFT_NODES: u64 = 10;

/// One thread that searches every move, with no tables or ambition. Its moves arrive at once.
pub(crate) fn options(variant: Variant) -> Options {
    Options::default()
        .with_variant(variant)
        .with_hash_mb(HASH_MB)
        .with_book(BookChoice::Off)
        .with_tables(None)
        .with_ambitious(false)
        .with_move_overhead(Duration::ZERO)
}

/// A forgotten `--variant` would waste a long run.
pub(crate) fn warn_of_foreign_network(options: &Options) {
    if let Some(own) = options.network.as_ref().and_then(Network::variant)
        && own != options.variant
    {
        eprintln!(
            "Warning: a network was trained for {own}, and --variant is {}.",
            options.variant
        );
    }
}

/// Whole iterations, of which none starts after `nodes`.
pub(crate) fn about_nodes(nodes: u64) -> Limits {
    Limits::nodes(nodes * HARD_TO_SOFT_NODES).with_soft_nodes(nodes)
}

/// The line that `player` would play in `game`.
pub(crate) fn best_line(player: &mut Player, game: &Game, limits: Limits) -> Result<Line> {
    let analysis = player.play(game, limits)?;
    analysis.lines.into_iter().next().context("there is no legal move")
}

/// The folder at `path`, or else the usual one. It must hold sound tables for `variant`.
pub(crate) fn table_folder(path: Option<&Path>, variant: Variant) -> Result<TableFolder> {
    let folder = match path {
        Some(path) => TableFolder::new(path)?,
        None => TableFolder::usual(),
    };
    // Exact labels need distances.
    let all_tables = folder.open(variant);
    let folder = folder.up_to(all_tables.pieces_with_distances());
    let tables = folder.open(variant);
    if let Some(problem) = tables.take_problems().pop() {
        bail!(problem);
    }
    if tables.pieces() < 2 {
        let path = folder.path().display();
        bail!(
            "{path} has no {variant} tables with distances; run `damka endgame build --variant {variant}`"
        );
    }
    if tables.pieces() < all_tables.pieces() {
        eprintln!(
            "Warning: the tables of over {} pieces have no distances, and are not used; \
             `damka endgame build --variant {variant} --pieces {}` adds them.",
            tables.pieces(),
            all_tables.pieces()
        );
    }
    Ok(folder)
}
