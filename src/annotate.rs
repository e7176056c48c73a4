use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use damka_annotate::{Analyst, Review};
use damka_engine::Signals;

use crate::arguments::{LimitArgs, TableArgs, thread_count, use_threads};
use crate::output::{note, on_interrupt, progress_bar, say};
use crate::pdn::Input;

#[derive(clap::Args)]
#[command(
    after_help = "With no limit given, a position gets 0.2 seconds.\n\nExample:\n  damka annotate games.pdn --game 2 --html game.html"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The annotated PDN [default: a new file beside the input, NAME-annotated.pdn]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a page with a graph and diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
    /// Only this game, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    tables: TableArgs,
}

/// The files being written. Each game is on the disk as soon as it is finished.
struct Outputs {
    pdn: PathBuf,
    html: Option<PathBuf>,
    games: usize,
}

impl Outputs {
    fn new(args: &Args) -> Result<Self> {
        let input =
            if args.input.file == Path::new("-") { Path::new("games") } else { &args.input.file };
        let unused = |extension: &str| {
            let stem = input.file_stem().unwrap_or_default().to_string_lossy();
            let suffixes =
                std::iter::once(String::new()).chain((2..).map(|number| format!("-{number}")));
            suffixes
                .map(|suffix| input.with_file_name(format!("{stem}-annotated{suffix}.{extension}")))
                .find(|it| !it.exists())
        };
        let pdn = args.out.clone().or_else(|| unused("pdn")).context("no file name is free")?;
        let html = args.html.clone().and_then(|named| named.or_else(|| unused("html")));
        html.iter().chain([&pdn]).try_for_each(|out| args.input.refuse_to_overwrite(out))?;
        ensure!(html.as_ref() != Some(&pdn), "--out and --html name the same file");
        Ok(Self { pdn, html, games: 0 })
    }

    fn add(&mut self, pdn: &str, section: &str, title: &str) -> Result<()> {
        let write = |path: &Path, head: &str, text: &str| {
            let written = match self.games {
                0 => damka_files::write_atomic(path, format!("{head}{text}\n").as_bytes()),
                _ => File::options()
                    .append(true)
                    .open(path)
                    .and_then(|mut it| it.write_all(format!("{text}\n").as_bytes())),
            };
            written.with_context(|| path.display().to_string())
        };
        write(&self.pdn, "", pdn)?;
        self.html
            .iter()
            .try_for_each(|html| write(html, &damka_annotate::page_head(title), section))?;
        self.games += 1;
        Ok(())
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (mut outputs, title) =
        (Outputs::new(args)?, args.input.file.file_name().unwrap_or_default().to_string_lossy());
    use_threads(args.threads)?;
    let (analyst, signals) = (Analyst::new(args.limits.limits(0.2))?, Arc::new(Signals::default()));
    let stopper = signals.clone();
    on_interrupt(move || stopper.stop())?;
    let (mut tables, mut faulty) = (HashMap::new(), 0);
    let read = args.input.for_each(|number, game| match game {
        _ if args.game.is_some_and(|wanted| wanted != number) => Ok(()),
        Err(error) => {
            args.input.report(&error);
            faulty += 1;
            outputs.add(&(error.text + "\n"), "", &title)
        }
        Ok(record) => {
            let tables = match tables.entry(record.variant) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(args.tables.open(record.variant)?),
            };
            let bar =
                progress_bar(record.plies() as u64 + 1).with_message(format!("game {number}"));
            let review =
                analyst.review(record, tables, &signals, &|| bar.inc(1)).context("interrupted")?;
            drop(bar);
            crate::arguments::report_problems(tables);
            outputs.add(
                &review.annotated().to_string(),
                &damka_annotate::game_section(&review, number),
                &title,
            )?;
            print_summary(&review, number)
        }
    });
    if outputs.games > 0 {
        [&outputs.pdn]
            .into_iter()
            .chain(&outputs.html)
            .for_each(|it| note!("Wrote {} (games: {}).", it.display(), outputs.games));
    }
    let games = read?;
    ensure!(outputs.games > 0, "--game: the file's games are 1 to {games}");
    ensure!(faulty == 0, "faulty games, copied without notes: {faulty} of {games}");
    Ok(())
}

fn print_summary(review: &Review, number: usize) -> Result<()> {
    say!("Game {number}")?;
    let colors = [damka_board::Color::White, damka_board::Color::Black];
    colors
        .into_iter()
        .try_for_each(|color| say!("  {}: {}", review.player(color), review.summary(color)))
}
