//! `damka annotate`.

use std::path::PathBuf;

use damka_board::Color;
use damka_pdn::Record;
use damka_player::Limits;
use damka_study::{Analyst, Destination, Language, Outputs, Review};
use damka_words::Result;

use crate::arguments::{LimitArgs, TableArgs, thread_count, use_threads};
use crate::game_input::Input;
use crate::out_file::author;
use crate::output::{even_if_unread, note, progress_bar, say, stopped_by_ctrl_c, warn};
use crate::pdn_style::StyleArgs;

#[derive(clap::Args)]
#[command(after_help = "With no limit given, a position gets 200,000 nodes at first, \
                        and up to 16 times as many to confirm a mark.\n\n\
                        Example:\n  damka annotate games.pdn --game 2 --html game.html")]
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
    #[command(flatten)]
    style: StyleArgs,
}

impl Args {
    fn outputs(&self) -> Result<Outputs> {
        for path in self.out.iter().chain(self.html.iter().flatten()) {
            self.input.refuse_to_overwrite(path)?;
        }
        let pdn = Destination::from(self.out.clone());
        let page = self.html.clone().map(Destination::from);
        Ok(Outputs::new(
            &self.input.file,
            pdn,
            page,
            crate::language::of_results().tag().parse().expect("both have the same languages"),
        )?)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut outputs = args.outputs()?;
    use_threads(args.threads)?;
    let limits = args.limits.limits_or(Limits::nodes(Analyst::USUAL_NODES));
    let analyst = Analyst::new(limits, Some(args.tables.tables()?), stopped_by_ctrl_c())?;

    let mut faulty = 0;
    let games_read = args.input.for_each(|number, game| {
        if args.game.is_some_and(|wanted| wanted != number) {
            return Ok(());
        }
        let review = match game {
            Ok(record) => review_with_progress(&analyst, record, number)?,
            Err(mut error) => {
                args.input.report(&error);
                faulty += 1;
                let Some(part) = error.partial.take().filter(|part| part.plies() > 0) else {
                    return Ok(outputs.add_faulty(&error.text)?);
                };
                review_with_progress(&analyst, *part, number)?.with_fault(error)
            }
        };
        outputs.add_review(&review, number, |record| args.style.text(record))?;
        even_if_unread(print_summary(
            &review,
            number,
            crate::language::of_results().tag().parse().expect("both have the same languages"),
        ))
    });
    let author = author("annotate").reading([&args.input.file]);
    let author = author.with(args.game.unwrap_or_default().to_le_bytes()).with_faults(faulty > 0);
    let finished = if games_read.is_ok() { outputs.finish(&author) } else { Ok(()) };
    // Even after an error or Ctrl-C, the user should hear of the games that were finished.
    note_files(&outputs);

    let games = games_read?;
    finished?;
    crate::untyped_ensure!(outputs.games() > 0, "--game: the file's games are 1 to {games}");
    crate::untyped_ensure!(
        faulty == 0,
        "faulty games, annotated only as far as they go: {faulty} of {games}"
    );
    Ok(())
}

fn note_files(outputs: &Outputs) {
    if outputs.games() > 0 {
        for path in outputs.paths() {
            note!("Wrote {} (games: {}).", path.display(), outputs.games());
        }
    }
    for path in outputs.unreplaced() {
        note!("{} is left as it was, since this run did not finish.", path.display());
    }
}

fn review_with_progress(analyst: &Analyst, record: Record, number: usize) -> Result<Review> {
    let bar = progress_bar(0).with_message(format!("game {number}"));
    let review = analyst.review(record, &|planned, made| {
        bar.inc_length(planned);
        bar.inc(made);
    });
    bar.finish_and_clear();
    warn(analyst.take_warnings());
    Ok(review?)
}

fn print_summary(review: &Review, number: usize, language: Language) -> Result<()> {
    say!("{}", language.game_heading(number))?;
    for color in [Color::White, Color::Black] {
        say!(
            "  {}: {}",
            review.player_name(color, language),
            review.summary(color).text(language)
        )?;
    }
    Ok(())
}
