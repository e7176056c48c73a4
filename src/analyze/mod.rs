//! `damka analyze`

mod print;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use damka_api::{DEFAULT_TIME, Settings, value};
use damka_player::{Analysis, Game, Limits, Network, Options, Player, Request, Variant};
use damka_words::{Context, Result, phrase};

use crate::arguments::{LimitArgs, PositionArgs, cores, misuse, whole};
use crate::describe;
use crate::encoding::EncodingArgs;
use crate::game_input::GameInput;
use crate::opening_input::OpeningInput;
use crate::output::{say, say_json, stopped_by_ctrl_c, tell, warn};
use crate::player_args::AnalystArgs;

/// A fixed seed makes a weak level's analysis as repeatable as any other.
const SEED: u64 = 1;
const THREADS_HELP: &str =
    "Threads [default: all cores, or one with --depth or --nodes, to make the result repeatable]";

const EXAMPLES: &str =
    "With no limit given, a position gets 3 seconds. Ctrl-C prints the best move so far.

Examples:
  damka analyze --moves \"c3-d4 f6-e5\" --lines 3
  damka analyze --only \"a3-b4 g3-h4\" --lines 2
  damka analyze \"B:W18,K32:B14,K1\" --variant english --depth 20 --json
  damka analyze --pdn games.pdn --game 3 --move 17...
  damka analyze --certificate draw.cert
  damka analyze --batch positions.txt --time 0.5";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |threads| threads.help(THREADS_HELP)))]
#[command(mut_arg("seed", |seed| seed.help("Fixes a weak level's errors [default: 1]")))]
#[command(group(ArgGroup::new("file").args(["pdn", "batch"])))]
#[command(mut_arg("encoding", |encoding| encoding.requires("file")))]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Take the position from a file of games; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "batch"])]
    pdn: Option<PathBuf>,
    /// The game in that file, from 1
    #[arg(long, value_name = "N", requires = "pdn")]
    #[arg(value_parser = whole::<usize>(1..=u32::MAX.into()))]
    game: Option<usize>,
    /// The position before this move: 17, or 17... for the reply [default: the last position]
    #[arg(long = "move", value_name = "N", requires = "pdn")]
    move_number: Option<String>,
    /// Analyse each FEN or move list of a file, a line each; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Consider only these first moves, such as "a3-b4 g3-h4"
    #[arg(long, value_name = "MOVES", conflicts_with = "batch")]
    only: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    player: AnalystArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn warn_of_foreign_network(player: &Player, variant: Variant) {
    if let Some(own) = player.options().network.as_ref().and_then(Network::variant)
        && own != variant
    {
        warn([phrase!(ForeignNetwork, own, variant)]);
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let files = [args.pdn.as_deref(), args.batch.as_deref(), args.network()].into_iter().flatten();
    let from_stdin = files.filter(|path| *path == Path::new("-")).count();
    if from_stdin > 1 {
        return Err(misuse(phrase!(TwoStandardInputs)));
    }
    let limits = args.limits.limits_or(Limits::move_time(DEFAULT_TIME));
    match &args.batch {
        Some(path) => analyze_batch(args, path, limits),
        None => analyze_one(args, limits),
    }
}

fn analyze_one(args: &Args, limits: Limits) -> Result<()> {
    let settings = args.settings(&limits)?;
    let game = args.game(&settings)?;
    let request = args.request(&game, limits)?;
    let mut player = player(&settings, Some(game.variant()))?;
    warn_of_foreign_network(&player, game.variant());
    let signals = stopped_by_ctrl_c();
    if !args.json {
        say!("{}\n", describe::diagram(&game))?;
    }
    let mut shown_best = None;
    let show_progress = |so_far: &Analysis| {
        shown_best = so_far.best();
        // With nobody left to read the rows, there is no point in going on.
        if !args.json && print::rows(so_far).is_err() {
            signals.stop();
        }
    };
    let analysis = player.analyze_with(&game, request, &signals, show_progress)?;
    warn(player.take_warnings());
    if args.json {
        return say_json(&analysis);
    }
    // An unfinished iteration, or a tie before a move limit, may have changed the move.
    if analysis.best() != shown_best {
        print::rows(&analysis)?;
    }
    print::conclusion(&analysis)?;
    if player.options().certificate.is_some() && analysis.best().is_some() {
        print::proof(&analysis)?;
    }
    Ok(())
}

fn analyze_batch(args: &Args, path: &Path, limits: Limits) -> Result<()> {
    let variant = args.position.variant;
    let positions = OpeningInput::open(path, variant, args.encoding.named())?;
    let mut player = player(&args.settings(&limits)?, variant)?;
    let signals = stopped_by_ctrl_c();
    let mut variants_met = HashSet::new();
    let tally = positions.for_each(&signals, |position| {
        if variants_met.insert(position.game.variant()) {
            warn_of_foreign_network(&player, position.game.variant());
        }
        // A position's result must not depend on those before it.
        player.new_game();
        let analysis = player.analyze_with(&position.game, limits, &signals, |_| {})?;
        warn(player.take_warnings());
        print::batch_result(&analysis, &position.name, args.json)
    })?;
    tally.fail_if_any_unused()
}

fn player(settings: &Settings, variant: Option<Variant>) -> Result<Player> {
    let player = Player::new(settings.for_player().with_variant(variant.unwrap_or_default()))?;
    warn(player.take_warnings());
    Ok(player)
}

impl Args {
    fn settings(&self, limits: &Limits) -> Result<Settings> {
        let should_repeat = limits.depth.is_some() || limits.nodes.is_some();
        let network = self.network().map(Network::open_or_stdin).transpose();
        let mut defaults = Settings::default();
        defaults.options = Options::default()
            .with_threads(if should_repeat { 1 } else { cores() })
            .with_seed(SEED)
            .with_network(network.within("--network")?);
        self.player.without("network").applied_to(defaults)
    }

    /// Here, unlike in Hub, it may be standard input.
    fn network(&self) -> Option<&Path> {
        self.player.given("network").map(Path::new)
    }

    /// A certificate gives the variant, and the start too, unless the arguments name others.
    fn game(&self, settings: &Settings) -> Result<Game> {
        if let Some(path) = &self.pdn {
            return self.position.continued(self.game_from_pdn(path)?);
        }
        let Some(certificate) = &settings.options.certificate else { return self.position.game() };
        let PositionArgs { fen, moves, variant } = &self.position;
        let variant = variant.unwrap_or(certificate.variant());
        if fen.is_none() && moves.is_none() && variant == certificate.variant() {
            return Ok(Game::from_position(variant, certificate.position()));
        }
        self.position.game_of(variant)
    }

    fn game_from_pdn(&self, path: &Path) -> Result<Game> {
        let number = self.game.unwrap_or(1);
        let mut input = GameInput::open(path, self.position.variant, self.encoding.named())?;
        let game = input.reader.nth(number - 1);
        input.tell_file_notices();
        let (record, place) = match game.ok_or_else(|| input.error(phrase!(NoSuchGame, number)))? {
            Ok(record) => {
                if record.variant_inferred {
                    input.tell(phrase!(VariantInferred, game = number, variant = record.variant));
                }
                (record, phrase!(GameOfFile, number))
            }
            Err(mut fault) => {
                let part = fault.partial.take().ok_or_else(|| input.error(&fault))?;
                input.tell(fault);
                if self.move_number.is_none() {
                    tell(phrase!(PositionUsed, next_move = part.move_number_in_file(part.plies())));
                }
                (*part, phrase!(SoundPartOfGame, number))
            }
        };
        match &self.move_number {
            Some(wanted) => record.game_before(wanted).within(place).within("--move"),
            None => Ok(record.game()),
        }
    }

    fn request(&self, game: &Game, limits: Limits) -> Result<Request> {
        let request = Request::new(limits);
        let Some(list) = &self.only else { return Ok(request) };
        Ok(request.only(value::moves(game, list).within("--only")?))
    }
}
