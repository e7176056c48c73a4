//! CheckerBoard's text commands.

use std::ffi::c_int;

use damka_api::{Kind, NamedOption, Reach, value};
use damka_bridge::abi::checkerboard::{TEXT_BYTES, piece_code};
use damka_player::{Game, Move, Position, TableFolder, Variant};
use damka_words::{Result, error};
use itertools::Itertools;

use crate::player::set_option;
use crate::state::state;

const NAME: &str = concat!("Damka ", env!("CARGO_PKG_VERSION"));
const PROTOCOL_VERSION: &str = "2";
/// CheckerBoard copies a move list into an array of this length, and does not check the count.
const MOST_LISTED_MOVES: usize = 28;
/// CheckerBoard takes the reply to `get dbpath` into a shorter buffer than other replies.
const MOST_PATH_BYTES: usize = 255;

/// CheckerBoard's names for some options. Every other one goes by its own name.
const OPTION_NAMES: [(&str, &str); 3] =
    [("hashsize", "hash"), ("searchthreads", "threads"), ("dbpath", "endgame-dir")];

/// The text of an error is a reply too.
pub(crate) fn reply(command: &str) -> Result<String> {
    let mut words = command.trim().splitn(3, ' ').map(str::trim);
    let [verb, name, value] = std::array::from_fn(|_| words.next().unwrap_or_default());
    match verb {
        "name" => Ok(NAME.to_owned()),
        "about" => {
            Ok(format!("{NAME}, playing {} draughts.\nMIT licence.", state().game.variant()))
        }
        "get" => get(name, value).ok_or_else(|| error!(UnknownEngineCommand)),
        "set" => set(name, value).map(|()| "ok".to_owned()),
        _ => Err(error!(UnknownEngineCommand)),
    }
}

fn option(name: &str) -> Option<&'static NamedOption> {
    let renamed = OPTION_NAMES.iter().find(|(theirs, _)| *theirs == name);
    NamedOption::find(renamed.map_or(name, |(_, ours)| ours), Reach::Native).ok()
}

fn get(name: &str, argument: &str) -> Option<String> {
    let state = state();
    Some(match name {
        "protocolversion" => PROTOCOL_VERSION.to_owned(),
        "gametype" => state.game.variant().game_type().to_string(),
        "movelist" => move_list(state.game.variant(), argument)?,
        "book" => state.book_level.to_string(),
        // CheckerBoard shows the folder, so `default` would not do.
        "dbpath" => state.settings.options.tables.as_ref().map(path_reply).unwrap_or_default(),
        _ => match option(name)? {
            NamedOption { kind: Kind::Switch { get, .. }, .. } => {
                u8::from(get(&state.settings)).to_string()
            }
            option => option.get(&state.settings),
        },
    })
}

pub(crate) fn set(name: &str, text: &str) -> Result<()> {
    let unknown = || error!(UnknownEngineCommand);
    match name {
        "gametype" => {
            let variant = text.parse().ok().and_then(Variant::from_game_type);
            state().game = Game::new(variant.ok_or_else(unknown)?);
        }
        "gamehist" => {
            let (fen, moves) = text.split_once(' ').unwrap_or((text, ""));
            let mut game = Game::from_fen(state().game.variant(), fen)?;
            game.play_text(moves)?;
            state().game = game;
        }
        "book" => {
            let level = value::whole(text, 0..=u32::MAX.into())?;
            set_option(option(name).ok_or_else(unknown)?, &(level > 0).to_string())?;
            state().book_level = level;
        }
        _ => set_option(option(name).ok_or_else(unknown)?, text)?,
    }
    Ok(())
}

/// A path that is too long is cut. CheckerBoard sends it back only if the user edits it.
fn path_reply(folder: &TableFolder) -> String {
    let mut path = folder.path().to_string_lossy().into_owned();
    while path.len() > MOST_PATH_BYTES {
        path.pop();
    }
    path
}

/// All the legal moves, or `None` if they do not fit.
///
/// CheckerBoard tries this command on an impossible position, and if that is answered it plays no
/// move that a list leaves out. Three kings can have more moves than it has room for. So that
/// position is refused like any other impossible one, and CheckerBoard uses `islegal` instead.
fn move_list(variant: Variant, fen: &str) -> Option<String> {
    let position = Position::from_fen(variant, fen).ok()?;
    let moves = position.legal_moves(variant);
    if moves.is_empty() {
        return Some("movelist 0".to_owned());
    }
    let mut list = format!("movelist {},", moves.len());
    for &mv in &moves {
        list += &move_list_entry(variant, &position, mv);
    }
    (moves.len() <= MOST_LISTED_MOVES && list.len() < TEXT_BYTES).then_some(list)
}

/// The number of jumps, the piece before and after, the start and the end. Then, for each jump, the
/// landing square, the captured square and the captured piece.
fn move_list_entry(variant: Variant, position: &Position, mv: Move) -> String {
    let victims = position.victims(variant, mv);
    let mut fields = vec![
        victims.len() as c_int,
        piece_code(position.piece_at(mv.from())),
        piece_code(position.after(mv).piece_at(mv.to())),
        mv.from().number().into(),
        mv.to().number().into(),
    ];
    let landings = position.path(variant, mv).into_iter().skip(1);
    for (landing, victim) in landings.zip(victims) {
        fields.push(landing.number().into());
        fields.push(victim.number().into());
        fields.push(piece_code(position.piece_at(victim)));
    }
    fields.iter().join(",") + ";"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::turn_to_test;

    #[test]
    fn move_lists_have_checkerboards_form() {
        assert_eq!(reply("get movelist B:W32:B").unwrap(), "movelist 0");
        let double_jump = reply("get movelist W:W22:B18,K11").unwrap();
        assert_eq!(double_jump, "movelist 1,2,5,5,22,8,15,18,6,8,11,10;");
        assert_eq!(reply("get movelist rubbish"), Err(error!(UnknownEngineCommand)));
    }

    #[test]
    fn a_move_list_is_whole_or_refused_and_checkerboard_is_not_led_to_rely_on_it() {
        assert_eq!(reply("get movelist W:WK19,K11,K14:BK13"), Err(error!(UnknownEngineCommand)));
        assert_eq!(reply("get movelist B:W1:B"), Err(error!(UnknownEngineCommand)));
    }

    #[test]
    fn the_folder_of_the_tables_is_read_back_within_checkerboards_buffer() {
        let _turn = turn_to_test();
        reply("set dbpath default").unwrap();
        assert_eq!(reply("get dbpath").unwrap(), path_reply(&TableFolder::usual()));
        reply("set dbpath src").unwrap();
        assert_eq!(reply("get dbpath").unwrap(), "src");
        reply(&format!("set dbpath {}src", "./".repeat(200))).unwrap();
        assert_eq!(reply("get dbpath").unwrap().len(), MOST_PATH_BYTES);
    }

    #[test]
    fn ambition_can_be_turned_off_and_on() {
        let _turn = turn_to_test();
        for (value, ambitious) in [("0", false), ("1", true)] {
            reply(&format!("set ambitious {value}")).unwrap();
            assert_eq!(reply("get ambitious").unwrap(), value);
            assert_eq!(state().settings.for_player().ambitious, ambitious);
        }
    }

    #[test]
    fn every_option_can_be_read_and_set_by_its_own_name() {
        let _turn = turn_to_test();
        for NamedOption { name, .. } in damka_api::OPTIONS {
            let value = reply(&format!("get {name}")).unwrap();
            assert_eq!(reply(&format!("set {name} {value}")).unwrap(), "ok");
        }
        for (level, is_off) in [("0", true), ("3", false)] {
            reply(&format!("set book {level}")).unwrap();
            assert_eq!(reply("get book").unwrap(), level);
            let book = state().settings.for_player().book;
            assert_eq!(matches!(book, damka_player::BookChoice::Off), is_off);
        }
        assert_eq!(reply("set allscores 1").unwrap_err().to_string(), "?");
    }

    #[test]
    fn a_refused_setting_is_not_read_back() {
        let _turn = turn_to_test();
        for (name, refused) in [("hashsize", 0), ("hashsize", 65_537), ("searchthreads", 257)] {
            reply(&format!("set {name} 1")).unwrap();
            let refusal = reply(&format!("set {name} {refused}")).unwrap_err();
            assert!(refusal.to_string().starts_with(&format!("'{refused}' is not a whole number")));
            assert_eq!(reply(&format!("get {name}")).unwrap(), "1");
        }
        let refusal = reply("set dbpath no such folder").unwrap_err();
        assert_eq!(refusal.to_string(), "no such folder is not a folder");
    }
}
