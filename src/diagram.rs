//! `damka diagram`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use damka_board::{Color, Game, Square};
use damka_study::{Diagram, Ink, Style};
use damka_words::{Context, Result, ensure};

use crate::arguments::PositionArgs;
use crate::out_file::{claim, provenance};
use crate::output::say;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka diagram --moves c3-d4 --arrow f6-e5 --out handout.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The SVG file to write [default: standard output]
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(svg_name))]
    out: Option<PathBuf>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Draw an arrow along a move, or through any squares, such as c3-d4; may be repeated
    #[arg(long = "arrow", alias = "arrows", value_name = "MOVE")]
    arrows: Vec<String>,
    /// Use black and white alone, for a photocopier
    #[arg(long, alias = "black-and-white")]
    bw: bool,
}

fn svg_name(path: PathBuf) -> Result<PathBuf> {
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    ensure!(is_svg, NotAnSvgName);
    Ok(path)
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    let style = if args.bw { Style::BlackAndWhite } else { Style::Wood };
    let mut diagram = Diagram::new(game.variant(), *game.position(), style);
    if args.flip {
        diagram.viewer = Color::Black;
    }
    let lists = args.arrows.iter().flat_map(|list| list.split([' ', ',']));
    for text in lists.filter(|text| !text.is_empty()) {
        let path = arrow_path(&game, text).within(format!("--arrow {text}"))?;
        diagram.arrows.push((path, Ink::Good));
    }

    let Some(out) = &args.out else { return say!("{diagram}") };
    let mut file = claim(out, &[])?;
    file.write(format!("{diagram}\n"))?;
    file.commit_as(&provenance("diagram").with(game.fen()))
}

/// A legal move's whole path, or else the squares as they are written, which may show a plan.
fn arrow_path(game: &Game, text: &str) -> Result<Vec<Square>> {
    if let Ok(mv) = game.position().parse_move(game.variant(), text) {
        return Ok(game.position().path(game.variant(), mv));
    }
    let squares = text.split(['-', '–', ':', 'x']).map(str::parse);
    let path: Vec<Square> = squares.collect::<Result<_, _>>()?;
    let moves_on = path.len() > 1 && path.windows(2).all(|step| step[0] != step[1]);
    ensure!(moves_on, NotAnArrow);
    Ok(path)
}
