use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use damka_board::Variant;
use damka_openings::{Book, BookMove, Builder, read_openings};
use serde_json::{Value, json};

use crate::arguments::{PositionArgs, thread_count, use_threads};
use crate::output::{progress_bar, say};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Examples:\n  damka book --moves c3-d4\n  damka book build --out my.book --seed games.pdn"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    position: PositionArgs,
    /// A book of your own [default: the built-in one]
    #[arg(long)]
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Build a book, or go on with one; it is saved as it grows
    Build(BuildArgs),
}

#[derive(clap::Args)]
struct BuildArgs {
    /// The book file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// russian, brazilian, pool or english
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many positions it is to have moves for
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,
    /// Nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    nodes: u64,
    /// Games (PDN) or openings whose first moves it has to cover
    #[arg(long, value_name = "FILE")]
    seed: Option<PathBuf>,
    /// How many plies of each
    #[arg(long, value_name = "N", default_value_t = 10)]
    seed_plies: usize,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
}

fn open(path: &std::path::Path, variant: Variant) -> Result<Book> {
    let book = Book::open(path)?;
    ensure!(
        book.variant() == variant,
        "{}: it is a book for --variant {}",
        path.display(),
        book.variant()
    );
    Ok(book)
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let Some(Command::Build(args)) = &args.command {
        return build(args);
    }
    let game = args.position.game()?;
    let own = args.file.as_deref().map(|path| open(path, game.variant())).transpose()?;
    let moves =
        own.as_ref().unwrap_or_else(|| Book::built_in(game.variant())).moves(game.position());
    let text = |it: &BookMove| game.position().move_text(game.variant(), it.mv);
    if args.json {
        let moves = moves.iter().map(
            |it| json!({ "move": text(it), "score": it.score.men(), "playable": it.playable }),
        );
        return say!("{}", json!({ "fen": game.fen(), "moves": moves.collect::<Value>() }));
    }
    if moves.is_empty() {
        return say!("The book does not have this position.");
    }
    moves.iter().try_for_each(|it| {
        say!("{:<10} {:>6}{}", text(it), it.score, if it.playable { "  playable" } else { "" })
    })
}

fn build(args: &BuildArgs) -> Result<()> {
    use_threads(args.threads)?;
    let book =
        if args.out.exists() { open(&args.out, args.variant)? } else { Book::new(args.variant) };
    let mut builder = Builder::new(book, args.nodes);
    for opening in args
        .seed
        .as_deref()
        .map(|path| read_openings(path, args.variant))
        .transpose()
        .context("--seed")?
        .unwrap_or_default()
    {
        builder.seed(&opening.game, args.seed_plies);
    }
    let bar = progress_bar(args.positions as u64);
    while builder.grow(args.positions)? {
        builder.book().save(&args.out)?;
        bar.set_position(builder.book().positions() as u64);
    }
    drop(bar);
    say!("{} has moves for {} positions.", args.out.display(), builder.book().positions())
}
