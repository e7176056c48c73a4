//! The games in what a user has typed, pasted or opened: a FEN, bare moves or PDN.

use std::collections::BTreeMap;
use std::io;

use damka_board::raw::looks_like_fen;
use damka_board::{Game, Position, Variant};
use damka_files::{Encoding, Lines};
use damka_pdn::{Item, Reader, Record};
use damka_words::{Error, Result, ensure};
use serde::Serialize;

use crate::game::color_name;
use crate::json::translations;
use crate::named::Named;

/// One game of a list. The page stores it as it is, so docs/formats.md describes it.
#[derive(Serialize)]
pub(crate) struct ListedGame {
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
    /// It is clean, so the call `read` takes it.
    pdn: String,
}

#[derive(Serialize)]
struct Fault {
    message: String,
    translations: BTreeMap<&'static str, String>,
    /// The game as it was written.
    text: String,
}

/// The option `variant` is for a game or a FEN that names none. Without it `likely` is, unless the
/// text writes its squares in the other notation. Without `encoding`, that is detected.
pub(crate) fn list_games(bytes: &[u8], mut options: Named) -> Result<Vec<ListedGame>> {
    let encoding = options.take("encoding", str::parse)?;
    let chosen = options.take("variant", str::parse)?;
    let likely = options.take("likely", str::parse)?.unwrap_or_default();
    options.finish()?;
    let assumed = chosen.map_or_else(|| likely_variant(bytes, encoding, likely), Ok)?;
    let fen = lone_fen(bytes, encoding)?.map(|fen| Game::from_fen(assumed, &fen));
    // A bare position fits any rules, so nothing speaks against the user's choice.
    let forced = chosen.filter(|_| matches!(fen, Some(Ok(_))));
    let mut listed = Vec::new();
    for game in Reader::with_encoding(bytes, forced, encoding)?.assuming(assumed) {
        match game {
            Ok(record) if is_blank(&record) => {}
            Ok(record) => {
                listed
                    .push(ListedGame { game: Some(UsablePart::new(record, chosen)), fault: None });
            }
            Err(error) => {
                let cause = Error::from(&error);
                let (message, translations) = (cause.to_string(), translations(cause));
                let usable = error.partial.filter(|record| !is_blank(record));
                listed.push(ListedGame {
                    game: usable.map(|record| UsablePart::new(*record, chosen)),
                    fault: Some(Fault { message, translations, text: error.text }),
                });
            }
        }
    }
    // A line that starts as a FEN may go on with moves. If it does not, its fault is the FEN's.
    if listed.iter().all(|entry| entry.game.is_none()) {
        fen.transpose()?;
    }
    ensure!(!listed.is_empty(), NoGameInText);
    Ok(listed)
}

/// `hint`, unless the text numbers the squares that `hint` names, or names those that it numbers.
fn likely_variant(bytes: &[u8], encoding: Option<Encoding>, hint: Variant) -> io::Result<Variant> {
    let games = Reader::with_encoding(bytes, None, encoding)?;
    let mut records =
        games.filter_map(|game| game.map_or_else(|error| error.partial.map(|it| *it), Some));
    let first_untagged = records.find(|record| record.variant_inferred && !is_blank(record));
    let inferred = first_untagged.map(|record| record.variant);
    Ok(inferred.filter(|variant| variant.is_numeric() != hint.is_numeric()).unwrap_or(hint))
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
            first_mover: color_name(record.first_mover()),
            pdn: record.to_string(),
            tags: record.tags,
            result: record.result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(variant: &str) -> Named {
        let (name, variant) =
            variant.strip_prefix("like-").map_or(("variant", variant), |it| ("likely", it));
        crate::json::from_json(&format!(r#"{{"{name}": "{variant}"}}"#)).unwrap()
    }

    fn only_entry(text: &str, variant: &str) -> ListedGame {
        let mut listed = list_games(text.as_bytes(), options(variant)).unwrap();
        assert_eq!(listed.len(), 1, "{text}");
        listed.remove(0)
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
            let error = list_games(text.as_bytes(), options("russian")).err();
            assert_eq!(error.map(|it| it.code()), Some(damka_words::Code::NoGameInText), "{text}");
        }
    }
}
