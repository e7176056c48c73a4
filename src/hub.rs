use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Error, Result};
use damka_board::Variant;
use damka_bridge::{CheckerBoard, Kallisto};
use damka_protocol::Notation;
use damka_protocol::raw::{Damka, Defaults, serve};

use crate::output::note;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How the Hub client numbers the squares: standard, pydraughts or algebraic
    #[arg(long, default_value_t)]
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
#[command(
    after_help = "Example:\n  damka match --engine damka --engine \"damka bridge kallisto KestoG.dll\""
)]
pub(crate) struct BridgeArgs {
    /// The interface that the library has
    interface: Interface,
    /// The .so, .dylib or .dll file
    library: PathBuf,
    #[command(flatten)]
    hub: Args,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if io::stdin().is_terminal() {
        note!(
            "Damka is waiting for Hub commands. Type quit, then try `damka analyze` or `damka --help`."
        );
    }
    serve(Damka::default(), io::stdin().lock(), io::stdout(), args.defaults());
    Ok(())
}

pub(crate) fn bridge(args: &BridgeArgs) -> Result<()> {
    let (output, input, defaults) =
        (damka_bridge::take_stdout()?, io::stdin().lock(), args.hub.defaults());
    match args.interface {
        Interface::Checkerboard => serve(
            CheckerBoard::load(&args.library, defaults.variant).map_err(Error::msg)?,
            input,
            output,
            defaults,
        ),
        Interface::Kallisto => serve(
            Kallisto::load(&args.library, defaults.variant).map_err(Error::msg)?,
            input,
            output,
            defaults,
        ),
    }
    Ok(())
}
