//! `damka hub` and `damka bridge`: Damka or an engine library as a Hub engine.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use damka_board::Variant;
use damka_bridge::{CheckerBoard, Kallisto, Timekeeper};
use damka_protocol::Notation;
use damka_protocol::raw::{Damka, Defaults, Ending, serve};
use damka_words::Result;

use crate::output::note;

const BRIDGE_EXAMPLE: &str = "Example:
  damka match --engine damka --engine \"damka bridge kallisto KestoG.dll\"";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How the Hub client numbers the squares: standard, pydraughts or algebraic
    #[arg(long, default_value_t, value_parser = Notation::from_name)]
    notation: Notation,
    /// The variant until the Hub client sets one: russian, brazilian, pool or english
    #[arg(long)]
    variant: Option<Variant>,
}

impl Args {
    fn defaults(&self) -> Defaults {
        Defaults { notation: self.notation, variant: self.variant }
    }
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
    hub: Args,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if io::stdin().is_terminal() {
        note!(
            "Damka is waiting for Hub commands. \
             Type quit, then try `damka analyze` or `damka --help`."
        );
    }
    report(serve(Damka::default(), io::stdin().lock(), io::stdout(), args.defaults()));
    Ok(())
}

pub(crate) fn bridge(args: &BridgeArgs) -> Result<()> {
    // This comes first, since a library may print as it is loaded.
    let output = damka_bridge::take_stdout()?;
    let input = io::stdin().lock();
    let defaults = args.hub.defaults();
    let timekeeper = if args.own_time { Timekeeper::Library } else { Timekeeper::Bridge };
    match args.interface {
        Interface::Checkerboard => {
            let engine = CheckerBoard::load(&args.library, defaults.variant, timekeeper)
                .map_err(crate::untyped)?;
            report(serve(engine, input, output, defaults));
        }
        Interface::Kallisto => {
            let engine = Kallisto::load(&args.library, defaults.variant, timekeeper)
                .map_err(crate::untyped)?;
            report(serve(engine, input, output, defaults));
        }
    }
    Ok(())
}

/// This comes after the last reply, so a client that merges the two streams is not disturbed.
fn report(ending: Ending) {
    if ending == Ending::SearchCutShort {
        note!(
            "warning: the end of input cut a search short; \
             keep the input open until the engine has sent done"
        );
    }
}
