//! `damka annotate`.

use std::mem;
use std::path::PathBuf;

use damka_board::Color;
use damka_pdn::Record;
use damka_study::{Analyst, Review, page_head};
use damka_words::{Result, ensure, error, phrase};

use crate::game_input::{FileArgs, GameInput};
use crate::language;
use crate::out_file::{claim, provenance};
use crate::output::{even_if_unread, progress_bar, say, warn};
use crate::pdn_style::StyleArgs;
use crate::study::{Outputs, SearchArgs, claim_beside};

const LABEL: &str = "annotated";

#[derive(clap::Args)]
#[command(after_help = "With no limit given, a position gets 200,000 nodes at first, \
                        and up to 16 times as many to confirm a mark.\n\n\
                        Example:\n  damka annotate games.pdn --game 2 --html game.html")]
pub(crate) struct Args {
    #[command(flatten)]
    input: FileArgs,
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
    search: SearchArgs,
    #[command(flatten)]
    style: StyleArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let inputs = [args.input.file.clone()];
    let pdn = match &args.out {
        Some(path) => claim(path, &inputs)?,
        None => claim_beside(&inputs[0], LABEL, "pdn")?,
    };
    let mut outputs = Outputs::new(Some(pdn), &args.html, &inputs, LABEL)?;
    let analyst = args.search.analyst(Analyst::USUAL_NODES)?;
    let mut input = args.input.open()?;
    let language = language::of_results();
    let title = inputs[0].file_name().unwrap_or_default().to_string_lossy();
    let mut head = page_head(&title, language);

    let mut written = 0;
    let mut annotate_all = || -> Result<()> {
        while let Some(game) = input.next_game()? {
            let number = input.count;
            if args.game.is_some_and(|wanted| wanted != number) {
                continue;
            }
            let review = review(&analyst, &mut input, game)?;
            let (text, section) = match &review {
                Ok(it) => {
                    (args.style.text(&it.annotated(language)), it.page_section(number, language))
                }
                // The page does not show the game, but it must exist even if every game is faulty.
                Err(text) => (format!("{text}\n"), String::new()),
            };
            outputs.add_to_pdn(&text)?;
            outputs.add_to_page(&(mem::take(&mut head) + &section))?;
            written += 1;
            if let Ok(review) = &review {
                even_if_unread(print_summary(review, number))?;
            }
        }
        Ok(())
    };
    let annotated = annotate_all();

    let GameInput { count: games, faulty, .. } = input;
    let provenance = provenance("annotate").reading(&inputs);
    let provenance = provenance.with(args.game.unwrap_or_default().to_le_bytes());
    let provenance = annotated.is_ok().then(|| provenance.with_faults(faulty > 0));
    annotated.and(outputs.finish(provenance, |path| phrase!(WroteGames, path, games = written)))?;
    if written == 0 {
        return Err(error!(GameOutOfRange, games).within("--game"));
    }
    ensure!(faulty == 0, FaultyGamesAnnotated, faulty, games);
    Ok(())
}

/// The review of as much as can be read of the last game of `input`. If that is not even one move,
/// it gives the game's text, so that it is not lost.
fn review(
    analyst: &Analyst,
    input: &mut GameInput,
    game: Result<Record, damka_pdn::Error>,
) -> Result<Result<Review, String>> {
    let (record, fault) = match game {
        Ok(record) => (record, None),
        Err(mut fault) => {
            input.report(&fault);
            match fault.partial.take() {
                Some(part) if part.plies() > 0 => (*part, Some(fault)),
                _ => return Ok(Err(fault.text)),
            }
        }
    };
    let bar = progress_bar(0).with_message(format!("game {}", input.count));
    let review = analyst.review(record, &|planned, made| {
        bar.inc_length(planned);
        bar.inc(made);
    });
    bar.finish_and_clear();
    warn(analyst.take_warnings());
    Ok(Ok(review?.with_fault(fault)))
}

fn print_summary(review: &Review, number: usize) -> Result<()> {
    let language = language::of_results();
    say!("{}", phrase!(ReviewHeading, number).say(language))?;
    for side in [Color::White, Color::Black] {
        say!("  {}: {}", review.player_name(side, language), review.summary(side).say(language))?;
    }
    Ok(())
}
