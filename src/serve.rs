//! `damka serve`

use damka_api::Settings;
use damka_board::Variant;
use damka_player::Player;
use damka_web::Server;
use damka_words::{Result, phrase};

use crate::arguments::report_problems;
use crate::output::{say, tell, warn};
use crate::player_args::PlayerArgs;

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
    player: PlayerArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut settings = args.player.applied_to(Settings::default())?;
    settings.options.variant = args.variant;
    // The page does not say which tables are unusable, so name them here.
    if let Some(tables) = settings.for_player().tables {
        report_problems(&tables.open(args.variant));
    }
    // The server's players share the certificate, so none of them spends its clock on this.
    if settings.options.certificate.is_some() && args.engine.is_none() {
        let mut player = Player::new(settings.for_player().with_threads(1).with_hash_mb(1))?;
        player.prepare_certificate();
        warn(player.take_warnings());
    }
    let server = Server::new(args.port, &settings, args.engine.as_deref())?;
    say!("http://127.0.0.1:{}/", server.port()?)?;
    tell(phrase!(OpenTheAddress));
    Ok(server.run()?)
}
