//! `damka book`: lists a book's moves, or builds a book.

use std::path::{Path, PathBuf};

use damka_board::Variant;
use damka_files::read_stdin;
use damka_openings::{Book, BookMove, Builder};
use damka_words::{Context, Result, error, phrase};
use serde_json::json;

use crate::arguments::{PositionArgs, thread_count, use_threads, whole};
use crate::encoding::EncodingArgs;
use crate::input::Tally;
use crate::opening_input::OpeningInput;
use crate::out_file::claim;
use crate::output::{progress_bar, say, tell};

const DEFAULT_NODES: u64 = 1_000_000;

const EXAMPLES: &str = "Examples:
  damka book --moves c3-d4
  damka book build --out my.book --seed games.pdn";

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    position: PositionArgs,
    /// A book of your own; - is standard input [default: the built-in one]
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
    /// russian, brazilian, pool or english [default: the book's or the seeds', or else russian]
    #[arg(long)]
    variant: Option<Variant>,
    /// How many positions it is to have moves for
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,
    /// Nodes searched for each move [default: as many as before, or else a million]
    #[arg(long, value_name = "N", value_parser = whole::<u64>(1..=u64::MAX))]
    nodes: Option<u64>,
    /// Games (PDN) or openings whose first moves and variations it has to cover; - is standard input
    #[arg(long, value_name = "FILE")]
    seed: Option<PathBuf>,
    /// How many plies of each seed to cover
    #[arg(long, value_name = "N", default_value_t = 10)]
    seed_plies: usize,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    match &args.command {
        Some(Command::Build(args)) => build(args),
        None => list_moves(args),
    }
}

/// `variant` is that of `--variant`.
fn open(path: &Path, variant: Option<Variant>) -> Result<Book> {
    let book = if path == Path::new("-") {
        Book::from_bytes(&read_stdin(Book::MAX_FILE_BYTES).within("-")?).within("-")?
    } else {
        Book::open(path)?
    };
    if variant.is_some_and(|variant| variant != book.variant()) {
        return Err(error!(BookOfOtherVariant, variant = book.variant().name()).within(path));
    }
    Ok(book)
}

fn list_moves(args: &Args) -> Result<()> {
    let variant = args.position.variant;
    let own_book = args.file.as_deref().map(|path| open(path, variant)).transpose()?;
    let book = own_book.as_ref().unwrap_or_else(|| Book::built_in(variant.unwrap_or_default()));
    let game = args.position.game_of(book.variant())?;
    let moves = book.moves(game.position());
    let text = |mv| game.position().move_text(game.variant(), mv);
    if args.json {
        let moves = moves.into_iter().map(|BookMove { mv, score, playable }| {
            json!({ "move": text(mv), "score": score.men(), "playable": playable })
        });
        return say!("{}", json!({ "fen": game.fen(), "moves": Vec::from_iter(moves) }));
    }
    if moves.is_empty() {
        return say!("The book does not have this position.");
    }
    for BookMove { mv, score, playable } in moves {
        let remark = if playable { "  playable" } else { "" };
        say!("{:<10} {score:>6}{remark}", text(mv))?;
    }
    Ok(())
}

fn build(args: &BuildArgs) -> Result<()> {
    use_threads(args.threads)?;
    // The claim comes before the reading, or what another build adds in between would be lost.
    let mut out = claim(&args.out, &[])?;
    let old_book = args.out.exists().then(|| open(&args.out, args.variant)).transpose()?;
    let nodes = nodes_for(old_book.as_ref(), args)?;
    let mut builder = old_book.map(|book| Builder::new(book, nodes));
    let seeds = args.seed.as_deref().map(|path| add_seeds(&mut builder, nodes, path, args));
    let seeds = seeds.transpose().within("--seed")?;
    let new_book = || Book::new(args.variant.unwrap_or_default());
    let mut builder = builder.unwrap_or_else(|| Builder::new(new_book(), nodes));

    let bar = progress_bar(args.positions as u64);
    while builder.grow(args.positions)? {
        out.replace(builder.book().to_bytes())?;
        bar.set_position(builder.book().positions() as u64);
    }
    bar.finish_and_clear();
    say!("{} has moves for {} positions.", args.out.display(), builder.book().positions())?;
    seeds.map_or(Ok(()), Tally::fail_if_any_unused)
}

/// The scores in a book are compared with each other, so all come from searches of one size.
fn nodes_for(old_book: Option<&Book>, args: &BuildArgs) -> Result<u64> {
    let recorded = old_book.and_then(Book::nodes);
    let nodes = args.nodes.or(recorded).unwrap_or(DEFAULT_NODES);
    match recorded {
        Some(recorded) if recorded != nodes => {
            return Err(error!(BookOfOtherNodes, nodes = recorded).within(&args.out));
        }
        None if old_book.is_some() => tell(phrase!(BookWithoutNodes, path = args.out, nodes)),
        _ => {}
    }
    Ok(nodes)
}

/// With no `builder` yet, the first seed makes one for its variant.
fn add_seeds(
    builder: &mut Option<Builder>,
    nodes: u64,
    path: &Path,
    args: &BuildArgs,
) -> Result<Tally> {
    let variant = args.variant.or(builder.as_ref().map(|builder| builder.book().variant()));
    let seeds = OpeningInput::open(path, variant, args.encoding.named())?;
    seeds.for_each_of_one_variant(|seed| {
        let new_book = Book::new(seed.game.variant());
        let builder = builder.get_or_insert_with(|| Builder::new(new_book, nodes));
        seed.for_each_line(args.seed_plies, |line| builder.seed(line, args.seed_plies));
        Ok(())
    })
}
