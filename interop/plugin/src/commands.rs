//! CheckerBoard's text commands.

use std::ffi::c_int;
use std::str::FromStr;

use damka_bridge::abi::checkerboard::{TEXT_BYTES, piece_code};
use damka_player::{Game, Move, Position, TableFolder, Variant};

use crate::player::set_resource;
use crate::settings::{Resource, settings};

const NAME: &str = concat!("Damka ", env!("CARGO_PKG_VERSION"));
const PROTOCOL_VERSION: &str = "2";
const EMPTY_MOVE_LIST: &str = "movelist 0";
/// CheckerBoard copies a move list into an array of this length, and does not check the count.
const MOST_LISTED_MOVES: usize = 28;
/// CheckerBoard takes the reply to `get dbpath` into a shorter buffer than other replies.
const MOST_PATH_BYTES: usize = 255;

/// Why a command was not carried out. Its text is the reply.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    /// The command is unknown or malformed.
    #[error("?")]
    NotUnderstood,
    #[error(transparent)]
    ByPlayer(#[from] damka_player::Error),
}

pub(crate) fn reply(command: &str) -> Result<String, Refusal> {
    let mut words = command.trim().splitn(3, ' ').map(str::trim);
    let verb = words.next().unwrap_or_default();
    let name = words.next().unwrap_or_default();
    let value = words.next().unwrap_or_default();
    match verb {
        "name" => Ok(NAME.to_owned()),
        "about" => Ok(format!("{NAME}, playing {} draughts.\nMIT licence.", settings().variant())),
        "get" => get(name, value).ok_or(Refusal::NotUnderstood),
        "set" => {
            set(name, value)?;
            Ok("ok".to_owned())
        }
        _ => Err(Refusal::NotUnderstood),
    }
}

fn get(name: &str, argument: &str) -> Option<String> {
    let settings = settings();
    match name {
        "protocolversion" => Some(PROTOCOL_VERSION.to_owned()),
        "gametype" => Some(settings.variant().game_type().to_string()),
        "book" => Some(settings.book_level.to_string()),
        "ambitious" => Some(u8::from(settings.options.ambitious).to_string()),
        "hashsize" => Some(settings.options.hash_mb.to_string()),
        "searchthreads" => Some(settings.options.threads.to_string()),
        "dbpath" => Some(settings.options.tables.as_ref().map(path_reply).unwrap_or_default()),
        "movelist" => move_list(settings.variant(), argument),
        _ => None,
    }
}

fn set(name: &str, value: &str) -> Result<(), Refusal> {
    match name {
        "gametype" => {
            let variant = Variant::from_game_type(number(value)?).ok_or(Refusal::NotUnderstood)?;
            settings().game = Game::new(variant);
        }
        "gamehist" => set_history(value).map_err(|_| Refusal::NotUnderstood)?,
        "book" => settings().book_level = number(value)?,
        "ambitious" => settings().options.ambitious = number::<u8>(value)? != 0,
        "hashsize" => set_resource(Resource::HashMb(number(value)?))?,
        "searchthreads" => set_resource(Resource::Threads(number(value)?))?,
        "dbpath" => {
            let folder = match value {
                "" | "default" => TableFolder::usual(),
                path => TableFolder::new(path)?,
            };
            settings().options.tables = Some(folder);
        }
        _ => return Err(Refusal::NotUnderstood),
    }
    Ok(())
}

fn number<T: FromStr>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|_| Refusal::NotUnderstood)
}

/// `history` is a FEN, and the moves played from it.
fn set_history(history: &str) -> Result<(), damka_board::Error> {
    let (fen, moves) = history.split_once(' ').unwrap_or((history, ""));
    let mut settings = settings();
    let mut game = Game::from_fen(settings.variant(), fen)?;
    game.play_text(moves)?;
    settings.game = game;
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
        return Some(EMPTY_MOVE_LIST.to_owned());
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
    let fields: Vec<String> = fields.iter().map(c_int::to_string).collect();
    fields.join(",") + ";"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::turn_to_test;

    #[test]
    fn move_lists_have_checkerboards_form() {
        assert_eq!(reply("get movelist B:W32:B").unwrap(), "movelist 0");
        let double_jump = reply("get movelist W:W22:B18,K11").unwrap();
        assert_eq!(double_jump, "movelist 1,2,5,5,22,8,15,18,6,8,11,10;");
        assert_eq!(reply("get movelist rubbish"), Err(Refusal::NotUnderstood));
    }

    #[test]
    fn a_move_list_is_whole_or_refused_and_checkerboard_is_not_led_to_rely_on_it() {
        assert_eq!(reply("get movelist W:WK19,K11,K14:BK13"), Err(Refusal::NotUnderstood));
        assert_eq!(reply("get movelist B:W1:B"), Err(Refusal::NotUnderstood));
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
            assert_eq!(settings().player_options().ambitious, ambitious);
        }
    }

    #[test]
    fn a_refused_setting_is_not_read_back() {
        let _turn = turn_to_test();
        for (name, refused) in [("hashsize", 0), ("hashsize", 65_537), ("searchthreads", 257)] {
            reply(&format!("set {name} 1")).unwrap();
            let refusal = reply(&format!("set {name} {refused}")).unwrap_err();
            assert!(refusal.to_string().starts_with(&format!("cannot use {refused} ")));
            assert_eq!(reply(&format!("get {name}")).unwrap(), "1");
        }
        let refusal = reply("set dbpath no such folder").unwrap_err();
        assert_eq!(refusal.to_string(), "no such folder is not a folder");
    }
}
