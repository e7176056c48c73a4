//! `damka hub` and `damka bridge`: Damka or an engine library as a Hub engine.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use damka_board::Variant;
use damka_protocol::{Backend, Damka, Ending, Notation, Server};
use damka_words::{Context, Result, phrase};

use crate::output::{tell, warn};
use crate::player_args::PlayerArgs;

const BRIDGE_EXAMPLE: &str = "Example:
  damka match --engine damka --engine \"damka bridge kallisto KestoG.dll\"";

#[derive(clap::Args)]
struct ServerArgs {
    /// How the Hub client numbers the squares: standard, pydraughts or algebraic
    #[arg(long, default_value_t)]
    notation: Notation,
    /// The variant until the Hub client sets one: russian, brazilian, pool or english
    #[arg(long)]
    variant: Option<Variant>,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    server: ServerArgs,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Interface {
    Checkerboard,
    Kallisto,
}

#[derive(clap::Args)]
#[command(after_help = BRIDGE_EXAMPLE)]
pub(crate) struct BridgeArgs {
    /// The interface that the library has
    interface: Interface,
    /// The .so, .dylib or .dll file
    library: PathBuf,
    /// Tell the library the real clock and let it manage its time, with no hard stop
    #[arg(long)]
    own_time: bool,
    #[command(flatten)]
    server: ServerArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut damka = Damka::default();
    args.player.set_each(|option, value| damka.set(option, value))?;
    if io::stdin().is_terminal() {
        tell(phrase!(WaitingForHubCommands));
    }
    serve(Box::new(damka), &args.server, io::stdout())
}

pub(crate) fn bridge(args: &BridgeArgs) -> Result<()> {
    // This comes first, since a library may print as it is loaded.
    let output = damka_bridge::take_stdout()?;
    let load = match args.interface {
        Interface::Checkerboard => damka_bridge::load_checkerboard,
        Interface::Kallisto => damka_bridge::load_kallisto,
    };
    let backend = load(&args.library, args.server.variant, args.own_time).within(&args.library)?;
    serve(backend, &args.server, output)
}

fn serve(
    backend: Box<dyn Backend>,
    args: &ServerArgs,
    output: impl Write + Send + 'static,
) -> Result<()> {
    let server = Server { backend, variant: args.variant, notation: args.notation };
    // The warning follows the last reply, so a client that merges the streams is not disturbed.
    if server.run(io::stdin().lock(), output)? == Ending::SearchCutShort {
        warn([phrase!(InputCutSearchShort)]);
    }
    Ok(())
}
