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
mod input;
mod language;
mod match_report;
mod matches;
mod moves;
mod opening_input;
mod out_file;
mod output;
mod pdn;
mod pdn_style;
mod perft;
mod player_args;
mod prove;
mod puzzles;
mod serve;
mod solve;
mod study;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use damka_words::{Code, Language, Result, phrase};

use crate::arguments::misuse;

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
    /// The language of errors, notes and exercises: en or ru [default: errors follow the locale]
    #[arg(long, value_name = "CODE", global = true, display_order = 1000)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    /// Find the best move in a position
    Analyze(analyze::Args),
    /// Prove who wins a position, or that it is a draw
    Solve(solve::Args),
    /// Prove a large position in jobs, which outlive a process and a machine
    Prove(prove::Args),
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

fn run(command: Command) -> Result<()> {
    // The servers write no files, and leave Ctrl-C as whoever started them has set it.
    if !matches!(command, Command::Hub(_) | Command::Bridge(_) | Command::Serve(_)) {
        damka_files::watch_for_interrupt()?;
    }
    match command {
        Command::Analyze(args) => analyze::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Prove(args) => prove::run(&args),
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

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "damka", &mut script);
    output::say!("{}", String::from_utf8_lossy(&script))
}

/// Runs a command line, whose first word is the program, and gives the exit status.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let mut words = Vec::from_iter(words);
    language::choose(&mut words);
    let outcome = match Cli::try_parse_from(words) {
        Ok(cli) => run(cli.command.unwrap_or(Command::Hub(cli.hub))),
        Err(refusal) => match language::usage_error(&refusal) {
            Some(cause) if language::of_messages() != Language::default() => Err(misuse(cause)),
            _ => refusal.exit(),
        },
    };
    match outcome {
        Err(cause) if cause.code() != Code::ReaderGone => {
            output::tell(phrase!(ErrorLine, cause));
            if cause.code() == Code::Misuse { 2 } else { 1 }
        }
        _ => 0,
    }
}
