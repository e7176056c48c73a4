//! `damka games`.

mod list;
mod tree;

use std::path::PathBuf;

use damka_board::{Color, Game, Variant};
use damka_study::{Copies, Filter, Name, Namesakes, ResultFilter, Target, Tree, Years};

use self::tree::TreeArgs;
use crate::arguments::misuse;
use crate::game_input::Inputs;
use crate::input_notes::note_namesakes;
use crate::out_file::{OutFile, author};
use crate::output::{even_if_unread, note};
use crate::pdn_style::StyleArgs;
use damka_words::{Context, Result};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka games *.pdn --player sokov --color white --tree")]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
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

fn color(text: &str) -> Result<Color, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => Err("expected white or black"),
    }
}

impl Args {
    fn filter(&self) -> Result<Filter> {
        let is_for_player = matches!(self.result, Some(ResultFilter::ForPlayer(_)));
        if !(!is_for_player || self.player.is_some() || self.color.is_some()) {
            return Err(misuse(crate::untyped_anyhow!(
                "--result win or loss needs --player or --color, to say whose it is"
            )));
        }
        if !(self.color.is_none() || self.player.is_some() || is_for_player) {
            return Err(misuse(crate::untyped_anyhow!(
                "--color needs --player, or --result win or loss"
            )));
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
    let mut out = None;
    if let Some(path) = &args.out {
        let author = author("games").reading(&args.inputs.files).with(format!("{filter:?}"));
        out = Some(OutFile::create(path, author)?);
        args.inputs.refuse_to_overwrite(path)?;
    }

    let mut tree = Tree::default();
    let mut copies = (args.inputs.files.len() > 1).then(Copies::default);
    let mut namesakes = Namesakes::default();
    let (mut games, mut found, mut copied) = (0_u64, 0_u64, 0_u64);
    let faults = args.inputs.for_each(|entry| {
        games += 1;
        let Some(visit) = filter.find(entry.record) else { return Ok(()) };
        found += 1;
        if args.player.is_some() {
            filter.sides(entry.record).for_each(|side| namesakes.add(entry.record, side));
        }
        if let Some(out) = &mut out {
            out.write_line(&match entry.faulty_text {
                Some(text) => format!("{text}\n"),
                None => args.style.text(entry.record),
            })?;
        }
        if !args.tree.is_wanted {
            let printed = list::print(&entry, visit, args);
            return if out.is_some() { even_if_unread(printed) } else { printed };
        }
        if copies.as_mut().is_some_and(|it| it.is_copy(entry.record, entry.file_index)) {
            copied += 1;
        } else {
            tree.add(entry.record, visit);
        }
        Ok(())
    })?;
    // An old file is not given up for an empty one, which a mistyped name would make.
    if let Some(out) = out.filter(|_| found > 0) {
        let name = out.path().display().to_string();
        out.with_faults(faults.any()).finish()?;
        note!("Wrote {name}.");
    }
    args.tree.print(&tree, args.json)?;
    note!("Games found: {found} of {games}.");
    if copied > 0 {
        note!("Those that an earlier file holds too are counted once: {copied}.");
    }
    note_namesakes(&namesakes);
    faults.into_result()
}
