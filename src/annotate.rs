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
    let mut add = |game: &str, section: &str| {
        outputs.add_to_pdn(game)?;
        written += 1;
        outputs.add_to_page(&(mem::take(&mut head) + section))
    };
    let mut annotate_all = || -> Result<()> {
        while let Some(game) = input.next_game()? {
            let number = input.count;
            if args.game.is_some_and(|wanted| wanted != number) {
                continue;
            }
            let (record, fault) = match game.inspect_err(|fault| input.report(fault)) {
                Ok(record) => (record, None),
                Err(mut fault) => match fault.partial.take() {
                    Some(part) if part.plies() > 0 => (*part, Some(fault)),
                    // The text must not be lost, and the page must exist even with no game.
                    _ => {
                        add(&(fault.text + "\n"), "")?;
                        continue;
                    }
                },
            };
            let mut review = review(&analyst, record, number)?;
            review.fault = fault;
            let text = args.style.text(&review.annotated(language));
            add(&text, &review.page_section(number, language))?;
            even_if_unread(print_summary(&review, number))?;
        }
        Ok(())
    };
    let annotated = annotate_all();

    let GameInput { count: games, faulty, .. } = input;
    let provenance = provenance("annotate").reading(&inputs);
    let provenance = provenance.with(args.game.unwrap_or_default().to_le_bytes());
    let if_complete = annotated.is_ok().then(|| provenance.with_faults(faulty > 0));
    let finished = outputs.finish(if_complete, |path| phrase!(WroteGames, path, games = written));
    annotated.and(finished)?;
    if written == 0 {
        return Err(error!(GameOutOfRange, games).within("--game"));
    }
    ensure!(faulty == 0, FaultyGamesAnnotated, faulty, games);
    Ok(())
}

fn review(analyst: &Analyst, record: Record, number: usize) -> Result<Review> {
    let bar = progress_bar(0).with_message(format!("game {number}"));
    let review = analyst.review(record, &|planned, made| {
        bar.inc_length(planned);
        bar.inc(made);
    });
    bar.finish_and_clear();
    warn(analyst.take_warnings());
    review
}

fn print_summary(review: &Review, number: usize) -> Result<()> {
    let language = language::of_results();
    say!("{}", phrase!(ReviewHeading, number).say(language))?;
    for side in [Color::White, Color::Black] {
        say!("  {}: {}", review.player_name(side, language), review.summary(side).say(language))?;
    }
    Ok(())
}
