//! The games in what a user has typed, pasted or opened: a FEN, bare moves or PDN.

use std::io;

use anyhow::{Result, ensure};
use damka_board::raw::looks_like_fen;
use damka_board::{Game, Position, Variant};
use damka_files::{Encoding, Lines};
use damka_pdn::{Item, Reader, Record};
use serde::Serialize;

pub(crate) const NO_GAME: &str = "there is no FEN or game in this text";
/// In place of an encoding's name.
const DETECTED: &str = "auto";
/// Before a variant's name, if that is only the open game's and the user has chosen none.
const MERE_HINT: &str = "like-";

/// One game of a list. The page stores it as it is, so docs/formats.md describes it.
#[derive(Serialize)]
pub struct Entry {
    /// `None` if not even its start is known.
    game: Option<UsablePart>,
    fault: Option<Fault>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct UsablePart {
    variant: &'static str,
    /// Neither the game nor the user has named this variant.
    guessed: bool,
    first_mover: &'static str,
    tags: Vec<(String, String)>,
    result: String,
    /// It is clean, so [`Sheet::read`](crate::Sheet::read) takes it.
    pdn: String,
}

#[derive(Serialize)]
struct Fault {
    message: String,
    /// The game as it was written.
    text: String,
}

/// `variant` is for a game or a FEN that names none. With `like-` before it, it is not the user's
/// choice, and gives way to a text that writes its squares in the other notation.
pub fn list_games(bytes: &[u8], variant: &str, encoding: &str) -> Result<Vec<Entry>> {
    let encoding = (encoding != DETECTED).then(|| encoding.parse()).transpose()?;
    let (chosen, assumed) = match variant.strip_prefix(MERE_HINT) {
        Some(hint) => (None, likely_variant(bytes, encoding, hint.parse()?)?),
        None => (Some(variant.parse()?), variant.parse()?),
    };
    let fen = lone_fen(bytes, encoding)?.map(|fen| Game::from_fen(assumed, &fen));
    // A bare position fits any rules, so nothing speaks against the user's choice.
    let forced = chosen.filter(|_| matches!(fen, Some(Ok(_))));
    let mut entries = Vec::new();
    for game in Reader::with_encoding(bytes, forced, encoding)?.assuming(assumed) {
        match game {
            Ok(record) if is_blank(&record) => {}
            Ok(record) => {
                entries.push(Entry { game: Some(UsablePart::new(record, chosen)), fault: None });
            }
            Err(error) => {
                let message = error.to_string();
                let usable = error.partial.filter(|record| !is_blank(record));
                entries.push(Entry {
                    game: usable.map(|record| UsablePart::new(*record, chosen)),
                    fault: Some(Fault { message, text: error.text }),
                });
            }
        }
    }
    // A line that starts as a FEN may go on with moves. If it does not, its fault is the FEN's.
    if entries.iter().all(|entry| entry.game.is_none()) {
        fen.transpose()?;
    }
    ensure!(!entries.is_empty(), NO_GAME);
    Ok(entries)
}

/// `hint`, unless the text numbers the squares that `hint` names, or names those that it numbers.
fn likely_variant(bytes: &[u8], encoding: Option<Encoding>, hint: Variant) -> io::Result<Variant> {
    let inferred = first_inferred_variant(bytes, encoding)?;
    Ok(inferred.filter(|variant| variant.is_numeric() != hint.is_numeric()).unwrap_or(hint))
}

/// What the reader makes of the first game that names no variant.
fn first_inferred_variant(bytes: &[u8], encoding: Option<Encoding>) -> io::Result<Option<Variant>> {
    let usable = |game: Result<Record, damka_pdn::Error>| match game {
        Ok(record) => Some(record),
        Err(error) => error.partial.map(|record| *record),
    };
    let mut records = Reader::with_encoding(bytes, None, encoding)?.filter_map(usable);
    let first = records.find(|record| record.variant_inferred && !is_blank(record));
    Ok(first.map(|record| record.variant))
}

/// The text's only line, if that starts as a FEN does.
fn lone_fen(bytes: &[u8], encoding: Option<Encoding>) -> io::Result<Option<String>> {
    let mut lines: Vec<String> =
        Lines::with_encoding(bytes, encoding)?.collect::<io::Result<_>>()?;
    lines.retain(|line| !line.trim().is_empty());
    Ok(match &lines[..] {
        [line] if looks_like_fen(line) => Some(line.clone()),
        _ => None,
    })
}

fn is_blank(record: &Record) -> bool {
    let is_step = |item: &Item| matches!(item, Item::Move(_) | Item::Setup(_) | Item::Variation(_));
    // A ballot is a set-up that needs no tag.
    let has_usual_start = record.start == Position::start(record.variant);
    has_usual_start && record.tags.is_empty() && !record.items.iter().any(is_step)
}

impl UsablePart {
    fn new(record: Record, chosen: Option<Variant>) -> Self {
        Self {
            variant: record.variant.name(),
            guessed: record.variant_inferred && Some(record.variant) != chosen,
            first_mover: crate::color_name(record.first_mover()),
            pdn: record.to_string(),
            tags: record.tags,
            result: record.result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only_entry(text: &str, variant: &str) -> Entry {
        let mut entries = list_games(text.as_bytes(), variant, DETECTED).unwrap();
        assert_eq!(entries.len(), 1, "{text}");
        entries.remove(0)
    }

    #[test]
    fn untagged_text_is_of_the_chosen_variant_unless_its_first_move_cannot_be() {
        for (text, chosen, variant, guessed) in [
            ("W:W21,22:B1", "russian", "russian", false),
            ("W:Wh4:Bb8", "english", "english", false),
            ("[FEN \"W:W21:B1\"] [GameType \"23\"] *", "russian", "pool", false),
            ("1. c3-d4 f6-g5", "brazilian", "brazilian", false),
            ("11-15 23-19", "pool", "pool", false),
            ("W:W21,22:B1", "pool", "pool", false),
            ("W:Wh4:Bb8 1. h4-g5", "brazilian", "brazilian", false),
            ("[FEN \"W:Wh4:Bb8\"] 1. h4-g5", "brazilian", "brazilian", false),
            ("11-15 23-19", "russian", "english", true),
            ("[FEN \"B:W21,K5:BK17,K14\"] 1-0", "russian", "english", true),
            ("1. c3-d4 f6-g5", "english", "russian", true),
            ("[GameType \"25\"] 1. c3-d4", "brazilian", "russian", false),
        ] {
            let game = only_entry(text, chosen).game.unwrap();
            assert_eq!((game.variant, game.guessed), (variant, guessed), "{text}");
        }
    }

    #[test]
    fn with_no_choice_the_notation_outranks_the_open_variant_and_each_is_a_guess() {
        for (text, hint, variant) in [
            ("B:WK5,21:BK14,K17", "like-russian", "english"),
            ("B:WK5,21:BK14,K17", "like-pool", "pool"),
            ("W:Wh4:Bb8", "like-english", "russian"),
            ("W:Wh4:Bb8", "like-brazilian", "brazilian"),
            ("[FEN \"W:Wh4:Bb8\"] 1. h4-g5", "like-english", "russian"),
            ("1. c3-d4 a1-b2", "like-brazilian", "brazilian"),
        ] {
            let game = only_entry(text, hint).game.unwrap();
            assert_eq!((game.variant, game.guessed), (variant, true), "{text}");
        }
    }

    #[test]
    fn a_ballot_with_no_further_move_is_a_game() {
        for text in ["c3-e5 h6-a5", "g3-f4 ---", "1. e3-f4 --- *"] {
            for variant in ["russian", "like-english"] {
                let game = only_entry(text, variant).game.unwrap();
                assert!(game.variant == "russian" && game.pdn.contains("[FEN \"W:W"), "{text}");
            }
        }
    }

    #[test]
    fn a_lone_fen_may_be_wrapped() {
        for text in
            ["'W:Wb4:Bf8'", "\"W:Wb4:Bf8\"", "?:Wb4:Bf8.", "[fen \"W:Wb4:Bf8\"]", "FEN W:Wb4:Bf8"]
        {
            let game = only_entry(text, "like-russian").game.unwrap();
            assert!(game.pdn.contains(" \"W:Wb4:Bf8\"]"), "{text}: {}", game.pdn);
        }
    }

    #[test]
    fn a_move_that_only_another_variant_allows_is_a_fault() {
        // Brazilian rules demand the longer capture.
        let text = "[FEN \"B:Wc3,h2,b2:Bd4,f6,g3,c7\"]\n1... c7-b6 2. h2:f4";
        assert!(only_entry(text, "russian").fault.is_none());
        let entry = only_entry(text, "brazilian");
        assert!(entry.fault.unwrap().message.contains("h2:f4 is illegal"));
        assert!(entry.game.unwrap().pdn.contains("c7-b6"));
    }

    #[test]
    fn text_with_no_game_is_refused() {
        for text in ["", "...", "*", "1.", "{a comment}", "Hello"] {
            let error = list_games(text.as_bytes(), "russian", DETECTED).err();
            assert_eq!(error.map(|it| it.to_string()).as_deref(), Some(NO_GAME), "{text}");
        }
    }
}
