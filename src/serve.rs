//! `damka serve`.

use damka_board::Variant;
use damka_web::{Server, Settings, USUAL_PORT};
use damka_words::{Context, Result};

use crate::arguments::{TableArgs, report_problems};
use crate::output::{note, say};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka serve --engine \"damka bridge checkerboard cake.dll\"")]
pub(crate) struct Args {
    /// The port on this machine; 0 takes any free one [default: 8064, or a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Another Hub engine to play and analyse with
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// The variant of a first visit: russian, brazilian, pool or english
    #[arg(long, default_value_t)]
    variant: Variant,
    #[command(flatten)]
    tables: TableArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let engine = match &args.engine {
        Some(command) => damka_client::split_command(command).map_err(crate::untyped)?,
        None => damka_client::own_command()?,
    };
    let tables = args.tables.tables()?;
    // The page does not say which tables are unusable, so name them here.
    report_problems(&tables.open(args.variant));
    let settings = Settings { port: args.port, engine, variant: args.variant, tables };
    let server = Server::new(settings)
        .within(format!("cannot serve on port {}", args.port.unwrap_or(USUAL_PORT)))?;
    say!("http://127.0.0.1:{}/", server.port()?)?;
    note!("Open that address in a browser. Ctrl-C stops the server.");
    Ok(server.run()?)
}
