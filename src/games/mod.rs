//! `damka games`.

mod list;
mod tree;

use std::path::PathBuf;

use damka_board::{Color, Game, Variant};
use damka_study::{Duplicates, Filter, MatchedPlayers, Name, ResultFilter, Target, Tree, Years};
use damka_words::{Context, Field, Result, bail, phrase};

use self::tree::TreeArgs;
use crate::arguments::misuse;
use crate::game_input::FilesArgs;
use crate::out_file::{claim, provenance};
use crate::output::{even_if_unread, say, say_json, tell};
use crate::pdn_style::StyleArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka games *.pdn --player sokov --color white --tree")]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: FilesArgs,
    /// A player's name or a part of it, in any letter case and either alphabet
    #[arg(long, value_name = "NAME")]
    player: Option<Name>,
    /// The player's colour: white or black
    #[arg(long, alias = "colour", value_parser = color)]
    color: Option<Color>,
    /// win or loss for the player, draw, white, black, or as written: 1-0, 0-1, 1/2-1/2 or *
    #[arg(long)]
    result: Option<ResultFilter>,
    /// A year, or a range such as 1947-1950
    #[arg(long)]
    year: Option<Years>,
    /// Games that reach this position
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
    /// Games that reach the position after these moves, in whatever order
    #[arg(long)]
    moves: Option<String>,
    #[command(flatten)]
    tree: TreeArgs,
    /// Write the games to this file, as PDN
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    /// Print a line of JSON for each game, or with --tree for each move
    #[arg(long)]
    json: bool,
}

fn color(text: &str) -> Result<Color> {
    match text.trim().to_lowercase().as_str() {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => bail!(Expected, choices = Field::either(["white", "black"])),
    }
}

impl Args {
    fn filter(&self) -> Result<Filter> {
        let is_for_player = matches!(self.result, Some(ResultFilter::ForPlayer(_)));
        if is_for_player && self.player.is_none() && self.color.is_none() {
            return Err(misuse(phrase!(ResultNeedsSide)));
        }
        if self.color.is_some() && self.player.is_none() && !is_for_player {
            return Err(misuse(phrase!(ColorNeedsPlayer)));
        }
        let has_target = self.position.is_some() || self.moves.is_some() || self.tree.is_wanted;
        Ok(Filter {
            player: self.player.clone(),
            color: self.color,
            result: self.result,
            years: self.year.clone(),
            target: has_target.then(|| self.target()).transpose()?,
        })
    }

    /// The games may be of any variant, so the position is read in each in which it makes sense.
    fn target(&self) -> Result<Target> {
        let variants = self.inputs.reading.variant.map_or(Variant::ALL.to_vec(), |it| vec![it]);
        let read = |variant: Variant| {
            let mut game = match &self.position {
                Some(fen) => Game::from_fen(variant, fen).within("--position")?,
                None => Game::new(variant),
            };
            game.play_text(self.moves.as_deref().unwrap_or_default()).within("--moves")?;
            Result::<_>::Ok((variant, *game.position()))
        };
        let mut positions: Vec<_> = variants.iter().filter_map(|&it| read(it).ok()).collect();
        if positions.is_empty() {
            positions.push(read(variants[0])?);
        }
        Ok(Target { positions })
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let filter = args.filter()?;
    let inputs = &args.inputs.files;
    let mut out = args.out.as_deref().map(|path| claim(path, inputs)).transpose()?;

    let mut tree = Tree::default();
    let mut duplicates = Duplicates::default();
    let mut players = MatchedPlayers::default();
    let (mut found, mut left_out) = (0_u64, 0_u64);
    let tally = args.inputs.for_each(|game| {
        let Some((at, mv)) = filter.find(game.record) else { return Ok(()) };
        found += 1;
        if args.player.is_some() {
            filter.sides(game.record).for_each(|side| players.add(game.record, side));
        }
        if let Some(out) = &mut out {
            out.write(match game.faulty_text {
                Some(text) => format!("{text}\n\n"),
                None => args.style.text(game.record) + "\n",
            })?;
        }
        if !args.tree.is_wanted {
            let printed = if args.json {
                say_json(&list::json_row(&game, at.ply))
            } else {
                say!("{}", list::text_row(&game, at.ply, inputs.len() > 1))
            };
            return if out.is_some() { even_if_unread(printed) } else { printed };
        }
        if inputs.len() > 1 && duplicates.is_duplicate(game.record, game.file_index) {
            left_out += 1;
        } else {
            tree.add(game.record, at, mv);
        }
        Ok(())
    })?;
    // An old file is not given up for an empty one, which a mistyped name would make.
    if let Some(mut out) = out.filter(|_| found > 0) {
        let provenance = provenance("games").reading(inputs).with(format!("{filter:?}"));
        out.commit_as(&provenance.with_faults(!tally.is_whole()))?;
        tell(phrase!(WroteFile, path = out.path()));
    }
    args.tree.print(&tree, args.json)?;
    tell(phrase!(GamesFound, found, games = tally.used));
    if left_out > 0 {
        tell(phrase!(DuplicatesCountedOnce, games = left_out));
    }
    players.notice().into_iter().for_each(tell);
    tally.fail_if_any_unused()
}
