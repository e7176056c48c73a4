//! The `damka` command line: one module per subcommand. It is a library only so that the Python
//! wheel can install the command too. Programs should use `damka-player`.

mod analyze;
mod annotate;
mod arguments;
mod bench;
mod book;
mod describe;
mod diagram;
mod encoding;
mod endgame;
mod game_input;
mod games;
mod hub;
mod match_report;
mod matches;
mod moves;
mod opening_input;
mod out_file;
mod output;
mod pdn;
mod pdn_style;
mod perft;
mod puzzles;
mod serve;
mod solve;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  damka analyze                               the start position, for a few seconds
  damka analyze W:Wc3,e3,g3:Bd6,f6,h6         any position
  damka solve W:Wc3,e3,g3:Bd6,f6,h6           a proof of its result
  damka serve                                 a board in the browser
  damka annotate games.pdn --html games.html  where did I go wrong?
  damka match --engine ./other-engine         a match against Damka
  damka endgame build                         perfect play with up to five pieces

With no command, damka speaks the Hub protocol on standard input and output.";

/// An engine for Russian, Brazilian, Pool and English draughts
#[derive(Parser)]
#[command(name = "damka", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    hub: hub::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Find the best move in a position
    Analyze(analyze::Args),
    /// Prove who wins a position, or that it is a draw
    Solve(solve::Args),
    /// List the legal moves, and say how the game stands
    Moves(moves::Args),
    /// Play and analyse on a board in the browser
    Serve(serve::Args),
    /// Mark the mistakes in a file of games
    Annotate(annotate::Args),
    /// Make exercises from games
    Puzzles(puzzles::Args),
    /// Find games by player, result, year or position
    Games(games::Args),
    /// Draw a position as SVG
    Diagram(diagram::Args),
    /// Check or clean a file of games
    #[command(subcommand)]
    Pdn(pdn::Command),
    /// List the opening book's moves, or build a book
    Book(book::Args),
    /// Build and use endgame tables
    #[command(subcommand)]
    Endgame(endgame::Command),
    /// Play engines against each other
    Match(Box<matches::Args>),
    /// Add up the result folders of one match
    Report(match_report::Args),
    /// Speak the Hub protocol on standard input and output
    Hub(hub::Args),
    /// Speak Hub for a CheckerBoard or Kallisto engine library
    Bridge(hub::BridgeArgs),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Search a fixed set of positions, and report nodes and speed
    Bench(bench::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> anyhow::Result<()> {
    // The servers write no files, and leave Ctrl-C as whoever started them has set it.
    if !matches!(command, Command::Hub(_) | Command::Bridge(_) | Command::Serve(_)) {
        damka_files::watch_for_interrupt()?;
    }
    match command {
        Command::Analyze(args) => analyze::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Moves(args) => moves::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Annotate(args) => annotate::run(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Games(args) => games::run(&args),
        Command::Diagram(args) => diagram::run(&args),
        Command::Pdn(command) => pdn::run(&command),
        Command::Book(args) => book::run(&args),
        Command::Endgame(command) => endgame::run(&command),
        Command::Match(args) => matches::run(&args),
        Command::Report(args) => match_report::run(&args),
        Command::Hub(args) => hub::run(&args),
        Command::Bridge(args) => hub::bridge(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "damka", &mut script);
    output::say!("{}", String::from_utf8_lossy(&script))
}

/// Runs a command line, whose first word is the program, and gives the exit status. Not part of the
/// stable interface.
#[doc(hidden)]
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(words);
    let Err(error) = run(cli.command.unwrap_or(Command::Hub(cli.hub))) else {
        return 0;
    };
    if error.is::<output::ReaderGone>() {
        return 0;
    }
    output::note!("error: {error:#}");
    if error.is::<arguments::Misuse>() { 2 } else { 1 }
}
