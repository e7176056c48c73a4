//! The options, limits and endgame tables with which the training tools use a player.

use std::path::Path;
use std::time::Duration;

use damka_api::value;
use damka_engine::raw::Tunable;
use damka_player::{
    BookChoice, Game, Limits, Line, Network, Options, Player, TableFolder, Variant,
};
use damka_words::{Context, Result, ensure, phrase};

/// Small enough to stay in the processor's cache.
const HASH_MB: usize = 1;
/// For the longer searches that judge a position. It is emptied often, so it is not large either.
pub(crate) const JUDGING_HASH_MB: usize = 4;
/// A search of about n nodes is cut off, even inside an iteration, at this many times n.
const HARD_TO_SOFT_NODES: u64 = 10;

/// The name by which a list of changes turns [`Options::ambitious`] on. It has no size to tune.
pub(crate) const AMBITION: &str = "ambition";

/// One thread that searches every move, with no tables or ambition. Its moves arrive at once.
pub(crate) fn options(variant: Variant) -> Options {
    Options {
        variant,
        hash_mb: HASH_MB,
        book: BookChoice::Off,
        tables: None,
        ambitious: false,
        move_overhead: Duration::ZERO,
        ..Options::default()
    }
}

pub(crate) fn judge(variant: Variant) -> Result<Player> {
    Player::new(options(variant).with_hash_mb(JUDGING_HASH_MB))
}

/// [`options`] after `changes`, such as `next.net,lmr_base=50`.
pub(crate) fn options_with(variant: Variant, changes: &str) -> Result<Options> {
    let mut options = options(variant);
    for change in changes.split(',').filter(|change| !change.is_empty()) {
        // Hub writes `NAME:VALUE`, but a path may have a colon too.
        let (name, value) = change.split_once(['=', ':']).unwrap_or_default();
        if is_ambition(name) {
            options.ambitious = value::whole(value, 0..=u64::MAX).within(AMBITION)? > 0;
        } else if change.contains('=') || Tunable::named(name).is_some() {
            // A value may be out of range here, so that a duel can turn a search step off.
            let (tunable, value) = Tunable::read_change(change)?;
            options.params.set(tunable, value);
        } else {
            options.network = Some(Network::open_or_stdin(Path::new(change))?);
        }
    }
    Ok(options)
}

pub(crate) fn is_ambition(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(AMBITION)
}

/// A forgotten `--variant` would waste a long run.
pub(crate) fn warn_of_foreign_network(options: &Options) {
    let variant = options.variant.name();
    let own = options.network.as_ref().and_then(Network::variant).map(Variant::name);
    if let Some(own) = own.filter(|&own| own != variant) {
        crate::output::tell(phrase!(WarningLine, cause = phrase!(ForeignNetwork, own, variant)));
    }
}

/// Whole iterations, of which none starts after `nodes`.
pub(crate) fn about_nodes(nodes: u64) -> Limits {
    Limits { soft_nodes: Some(nodes), ..Limits::nodes(nodes * HARD_TO_SOFT_NODES) }
}

/// The line that `player` would play in `game`, which must have a legal move.
pub(crate) fn best_line(player: &mut Player, game: &Game, limits: Limits) -> Result<Line> {
    Ok(player.play(game, limits)?.lines.swap_remove(0))
}

/// The folder at `path`, or else the usual one. It must hold sound tables for `variant`.
pub(crate) fn table_folder(path: Option<&Path>, variant: Variant) -> Result<TableFolder> {
    let folder = path.map_or_else(|| Ok(TableFolder::usual()), TableFolder::new)?;
    // Exact labels need distances.
    let all_tables = folder.open(variant);
    let folder = folder.up_to(all_tables.pieces_with_distances());
    let tables = folder.open(variant);
    if let Some(problem) = tables.take_problems().pop() {
        return Err(problem);
    }
    let pieces = tables.pieces();
    let all_pieces = all_tables.pieces();
    ensure!(pieces >= 2, NoTablesToTrainWith, path = folder.path(), variant = variant.name());
    if pieces < all_pieces {
        eprintln!(
            "Warning: the tables of over {pieces} pieces have no distances, and are not used; \
             `damka endgame build --variant {variant} --pieces {all_pieces}` adds them."
        );
    }
    Ok(folder)
}
