//! Suites, books and files of openings.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use damka_board::Variant::{self, Russian};
use damka_board::{Game, Position, Status};
use damka_openings::{Book, Builder, OpeningReader, Suite};
use damka_pdn::Notices;
use damka_words::{error, phrase};
use tempfile::NamedTempFile;

#[test]
fn the_suites_are_large_and_playable() {
    for &variant in Variant::ALL {
        for (suite, least_size) in
            [(Suite::Balanced, 100), (Suite::Unbalanced, 3000), (Suite::Sharp, 1000)]
        {
            let openings = suite.openings(variant);
            assert!(openings.len() >= least_size, "{variant} {suite:?}");
            assert!(openings.iter().all(|opening| opening.game.status() == Status::Playing));
        }
    }
}

#[test]
fn each_variant_has_its_own_book_which_covers_the_balanced_suite() {
    for &variant in Variant::ALL {
        let book = Book::built_in(variant);
        assert_eq!(book.variant(), variant);
        for opening in Suite::Balanced.openings(variant) {
            for position in opening.game.positions() {
                assert!(!book.moves(position).is_empty(), "{}", position.fen(variant));
            }
        }
    }
}

#[test]
fn the_russian_and_english_books_cover_the_named_openings() {
    let lists = [
        (Russian, include_str!("../books/russian-named.txt")),
        (Variant::English, include_str!("../books/english-named.txt")),
    ];
    for (variant, list) in lists {
        let book = Book::built_in(variant);
        for line in list.lines() {
            let (moves, name) = line.split_once('\t').unwrap();
            let mut game = Game::new(variant);
            for mv in moves.split(' ') {
                game.play_text(mv).unwrap();
                assert!(!book.moves(game.position()).is_empty(), "{name}, after {mv}");
            }
        }
    }
}

fn position_after_six_book_moves(seed: u64) -> Position {
    let mut game = Game::new(Russian);
    while game.moves().len() < 6
        && let Some(choice) = Book::built_in(Russian).choose(game.position(), seed)
    {
        game.play(choice.mv).unwrap();
    }
    *game.position()
}

#[test]
fn the_book_varies_with_the_seed_and_only_with_it() {
    assert_eq!(position_after_six_book_moves(1), position_after_six_book_moves(1));
    let positions: HashSet<Position> = (1..=100).map(position_after_six_book_moves).collect();
    assert!(positions.len() >= 30);
}

fn stored_book(version: u8) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/version-{version}.book"))
}

fn file_of(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

#[test]
fn a_book_is_the_same_in_every_version() {
    let book = Book::open(&stored_book(1)).unwrap();
    assert_eq!(book.positions(), 3);
    assert_eq!(book.moves(&Position::start(Russian)).len(), 7);
    assert_eq!(Book::open(&stored_book(2)).unwrap(), book);
    assert_eq!(book.nodes(), None);

    let newest = Book::open(&stored_book(3)).unwrap();
    assert_eq!(newest.nodes(), Some(200));
    assert_eq!(Builder::new(book, 200).book(), &newest);
    assert_eq!(newest.to_bytes(), std::fs::read(stored_book(3)).unwrap());
}

#[test]
fn a_book_that_is_cut_or_changed_is_refused() {
    const MAGIC_BYTES: usize = 8;
    for version in [1, 2, 3] {
        let mut bytes = std::fs::read(stored_book(version)).unwrap();
        let cut = file_of(&bytes[..30]);
        assert!(Book::open(cut.path()).unwrap_err().to_string().contains("damaged"));
        for length in 0..bytes.len() {
            let fault = if length < MAGIC_BYTES { error!(NotABook) } else { error!(Damaged) };
            assert_eq!(Book::from_bytes(&bytes[..length]), Err(fault), "{length}");
        }
        bytes[30] ^= 1;
        assert_eq!(Book::from_bytes(&bytes), Err(error!(Damaged)));
        bytes[MAGIC_BYTES] = 4;
        assert_eq!(Book::from_bytes(&bytes), Err(error!(UnknownVersion, version = 4, latest = 3)));
    }
}

#[test]
fn a_book_whose_walk_is_unfinished_is_refused_despite_its_checksum() {
    let mut bytes = std::fs::read(stored_book(2)).unwrap();
    bytes.truncate(20);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    assert_eq!(Book::from_bytes(&bytes), Err(error!(Damaged)));
}

/// The name and the game of each opening.
fn read(text: &str) -> Result<Vec<(String, Game)>, String> {
    let openings =
        stream(text.as_bytes()).map(|opening| opening.map_err(|fault| fault.to_string()));
    openings.map(|opening| opening.map(|it| (it.name, it.game))).collect()
}

#[test]
fn a_list_may_be_untidy_or_be_pdn() {
    let clean = read("W:Wc3:Bf6\tSmall one\nc3-d4 b6-a5\n").unwrap();
    for text in [
        "\u{feff}My openings\r\n\r\n# first\r\nW:Wc3:Bf6 Small one\r\n 1. cd4 ba5",
        "[Event \"Small one\"]\n[FEN \"W:Wc3:Bf6\"]\n*\n\n1. c3-d4 b6-a5 *",
    ] {
        assert_eq!(read(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_name_may_be_set_off_as_spreadsheets_do_it() {
    let clean = read("W:Wc3:Bf6\tSmall one").unwrap();
    for line in [
        "\"W:Wc3:Bf6\",Small one",
        "W:Wc3:Bf6;Small one",
        "\"Small one\"\t\"W:Wc3:Bf6\"",
        "W:Wc3:Bf6\tSmall one\tmore",
        "W:Wc3:Bf6,Small one",
        "W:Wc3:Bf6,Small one,,",
        "Small one,W:Wc3:Bf6",
        "7,\"W:Wc3:Bf6\",Small one",
        "7\tW:Wc3:Bf6\tSmall one",
        "7) W:W22:B11 Small one",
        "\u{200b}W:Wc3:Bf6\u{200b} Small one",
    ] {
        assert_eq!(read(line).unwrap(), clean, "{line}");
    }
    assert_eq!(read("c3-d4 b6-a5,Kol").unwrap(), read("c3-d4 b6-a5\tKol").unwrap());
    assert_eq!(read("3,c3-d4 b6-a5,Kol").unwrap(), read("Kol\tc3-d4 b6-a5").unwrap());
    assert!(read("c3-d4,b6-a6").unwrap_err().contains("ply 2"));
}

#[test]
fn a_number_beside_a_fen_is_its_name_and_never_a_piece() {
    for (line, name) in [
        ("W:Wb4:Bf8 1-1", "1-1"),
        ("W:Wb4:Bf8 12", "12"),
        ("W:Wb4:Bf8,12", "12"),
        ("W:W17:B3 1-1", "1-1"),
        ("W:W17:B3 1947", "1947"),
        ("1. W:Wb4:Bf8", "1"),
        ("1,\"W:Wb4:Bf8\"", "1"),
        ("W:Wb4:Bf8,Last one", "Last one"),
    ] {
        let game = Game::from_fen(Russian, "W:Wb4:Bf8").unwrap();
        assert_eq!(read(line), Ok(vec![(name.to_owned(), game)]), "{line}");
    }
    let slips = ["h7", "hhh,d8", "Дh6", "б6", "7h", "h 6", "hh6", "hb", "hbb,K a7"];
    let slips = slips.map(|slip| format!("W:Wb4:Bf8,g7,{slip}"));
    let numbers = ["W:W17:B3 12", "W:W17:B3,33", "W:W21,22:B1,2,1011"];
    for doubtful in slips.iter().map(String::as_str).chain(numbers) {
        assert!(read(doubtful).unwrap_err().starts_with("line 1: "), "{doubtful}");
    }
}

#[test]
fn a_ballot_is_an_opening_though_it_has_no_moves() {
    assert_eq!(ends("c3-d4\nc3-e5 h6-a5\ng3-f4 ---\na1-a5\n*").len(), 4);
}

#[test]
fn a_problem_is_a_set_up_or_else_where_the_moves_end() {
    for (text, plies) in [
        ("W:Wb4:Bf8\n1) b4-a5", 0),
        ("[Event \"\"] [FEN \"W:Wb4:Bf8\"] 1. b4-a5 *", 0),
        ("1 c3-d4", 1),
        ("b2-a5 g7-e5 c3-d4", 1),
        ("[Event \"\"] 1. b2-a5 g7-e5 2. c3-d4 *", 1),
        ("[GameType \"25,B,8,8,A3,0\"] 1. f6-e5 *", 1),
    ] {
        let openings: Vec<_> = stream(text.as_bytes()).map(Result::unwrap).collect();
        let [opening] = &openings[..] else { panic!("{text}") };
        assert_eq!((opening.game.moves().len(), opening.problem().moves().len()), (1, plies));
    }
}

#[test]
fn a_faulty_list_is_refused_with_the_place_and_the_cause() {
    assert!(read("c3-d4\nc3-d4 c3-d4\n").unwrap_err().starts_with("line 2: ply 2"));
    assert!(read("W:Wc3:Bf6 b3\n").unwrap_err().contains("light square"));
    assert!(read("\n").unwrap().is_empty());
}

/// The FEN that each opening of `text` ends in.
fn ends(text: &str) -> Vec<String> {
    read(text).unwrap().iter().map(|(_, game)| game.fen()).collect()
}

#[test]
fn moves_below_a_fen_are_played_from_it() {
    for text in [
        "W:Wd4:Bh6\n1. d4-c5 h6-g5",
        "W:Wd4:Bh6\r\n\r\n1. d4-c5\r\n\r\nh6-g5\r\n*\r\n",
        "[FEN \"W:Wd4:Bh6\"]\n1. d4-c5 h6-g5 *",
    ] {
        assert_eq!(ends(text), ["W:Wc5:Bg5"], "{text}");
    }
    assert_eq!(ends("[FEN \"W:Wc3:Bf6\"]\n1. c3-d4 f6-g5"), ["W:Wd4:Bg5"]);
    let fault = read("[FEN \"W:Wc3:Bf6\"]\n1. c3-d4 b6-a5").unwrap_err();
    assert!(fault.starts_with("line 2: ply 2") && fault.contains("FEN on line 1"), "{fault}");
}

#[test]
fn moves_that_fit_both_the_fen_above_and_the_start_belong_to_it_if_they_are_numbered() {
    assert_eq!(ends("W:Wc3:Bf6\n1. c3-d4 f6-g5"), ["W:Wd4:Bg5"]);
    let separate = [ends("W:Wc3:Bf6"), ends("c3-d4 f6-g5")].concat();
    assert_eq!(ends("W:Wc3:Bf6\nc3-d4 f6-g5"), separate);
    assert_eq!(ends("W:Wc3:Bf6\n#\n1. c3-d4 f6-g5"), separate);
    assert_eq!(ends("W:Wc3:Bf6\tOne\nc3-d4 f6-g5\tTwo"), separate);
    let start = Position::start(Russian).fen(Russian);
    assert_eq!(ends(&format!("{start}\nc3-d4")), [vec![start], ends("c3-d4")].concat());
}

#[test]
fn a_first_line_with_moves_or_a_fen_is_never_taken_for_a_title() {
    for first in ["Game: 1. c3-d4 f6-g5", "FEN: W:Wc3:Bf6", "X:Wc3:Bf6", "c3-d4;b6-a6"] {
        assert!(read(&format!("{first}\nc3-b4")).unwrap_err().starts_with("line 1: "), "{first}");
    }
}

#[test]
fn an_empty_row_or_a_lone_result_is_no_opening() {
    assert_eq!(ends("[FEN \"W:Wc3:Bf6\"]\n*\n;;\nW:Wa1:Bh8\n,,"), ["W:Wc3:Bf6", "W:Wa1:Bh8"]);
}

fn stream<'a>(source: impl Read + Send + 'a) -> OpeningReader<'a> {
    OpeningReader::new(source, Path::new("-"), Some(Russian), None).unwrap()
}

#[test]
fn a_stream_goes_on_after_a_fault_and_tells_of_titles() {
    let list = "Title\nW:Wc3:Bf6\nW:Wc4:Bf6\nc3-d4";
    let pdn = "Title\n[Event \"\"] 1. c3-b4 *\n[Event \"\"] 1. c3-c4 *\n[Event \"\"] 1. c3-d4 *";
    for text in [list, pdn] {
        let mut openings = stream(text.as_bytes());
        let faults: Vec<Option<usize>> =
            openings.by_ref().map(|opening| opening.err().map(|fault| fault.line)).collect();
        assert_eq!(faults, [None, Some(3), None], "{text}");
        assert_eq!(openings.file_notices(), [phrase!(TextPassedOver, line = 1, lines = 1)]);
    }
}

#[test]
fn moves_below_a_faulty_fen_are_refused_with_it() {
    for (text, faulty_lines, sound_openings) in [
        ("W:Wc4:Bf6\n1. c3-d4 f6-g5", vec![1, 2], 0),
        ("W:Wc4:Bf6\n\n1. c3-d4 f6-g5\n2. g3-f4\n1. a3-b4", vec![1, 3, 4], 1),
        ("[FEN \"W:Wc4:Bf6\"]\nc3-d4 f6-g5\ng3-f4\nW:Wc3:Bf6", vec![1, 2, 3], 1),
        ("W:Wc3,g3:Bf6\n1. c3-a5 f6-g5\n2. a3-b4", vec![2, 3], 1),
        ("W:Wc4:Bf6\n#\n1. c3-d4 f6-g5", vec![1], 1),
        ("W:Wc4:Bf6\nc3-d4\n1. c3-d4 f6-g5", vec![1], 2),
    ] {
        let openings: Vec<_> = stream(text.as_bytes()).collect();
        let faults: Vec<usize> =
            openings.iter().filter_map(|opening| Some(opening.as_ref().err()?.line)).collect();
        assert_eq!(faults, faulty_lines, "{text}");
        assert_eq!(openings.len() - faults.len(), sound_openings, "{text}");
    }
    let fault = stream(&b"W:Wc4:Bf6\nd4-c5"[..]).last().unwrap().unwrap_err();
    assert_eq!(fault.to_string(), "line 2: these moves follow the fault on line 1");
}

#[test]
fn an_endless_stream_is_read_a_little_at_a_time() {
    for text in ["c3-d4\tFirst\n", "[Event \"First\"] 1. c3-d4 *\n[Event \"Second\"]"] {
        let endless = text.as_bytes().chain(io::repeat(b'\n'));
        assert_eq!(stream(endless).next().unwrap().unwrap().name, "First");
    }
}
