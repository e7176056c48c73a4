//! Other people's files, in the folder that `DAMKA_CORPUS` names.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use damka_board::{Game, Position};
use damka_pdn::{Error, Fault, Reader, Record};

fn corpus(name: &str) -> PathBuf {
    let folder = std::env::var_os("DAMKA_CORPUS").expect("DAMKA_CORPUS names the corpus");
    Path::new(&folder).join(name)
}

fn pdn_files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(corpus(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pdn"));
    assert!(!paths.is_empty(), "{folder}");
    paths
}

fn read(path: &Path) -> Vec<Result<Record, Error>> {
    Reader::new(File::open(path).unwrap(), None).unwrap().collect()
}

/// A row of expected.tsv, which describes one game.
#[derive(Debug)]
struct Expected<'a> {
    file: &'a str,
    variant: &'a str,
    plies: usize,
    is_sound: bool,
    last_fen: &'a str,
}

fn parse_row(row: &str) -> Expected<'_> {
    let columns: Vec<&str> = row.split('\t').collect();
    let [file, _game, variant, plies, status, last_fen, ..] = columns[..] else {
        panic!("too few columns: {row}");
    };
    Expected { file, variant, plies: plies.parse().unwrap(), is_sound: status == "ok", last_fen }
}

fn assert_as_expected(game: &Result<Record, Error>, expected: &Expected) {
    let record = match game {
        Ok(record) => record,
        Err(error) => error.partial.as_ref().unwrap_or_else(|| panic!("{error}")),
    };
    assert_eq!(game.is_ok(), expected.is_sound, "{expected:?}");
    assert_eq!(record.variant.name(), expected.variant, "{expected:?}");
    assert_eq!(record.plies(), expected.plies, "{expected:?}");
    let last_position = Position::from_fen(record.variant, expected.last_fen).unwrap();
    assert_eq!(*record.game().position(), last_position, "{expected:?}");
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn every_game_has_its_expected_length_and_position() {
    let table = fs::read_to_string(corpus("games/expected.tsv")).unwrap();
    let rows: Vec<Expected> = table.lines().skip(1).map(parse_row).collect();
    for rows_of_file in rows.chunk_by(|first, second| first.file == second.file) {
        let games = read(&corpus("games").join(rows_of_file[0].file));
        assert_eq!(games.len(), rows_of_file.len());
        for (game, expected) in games.iter().zip(rows_of_file) {
            assert_as_expected(game, expected);
        }
    }
}

fn assert_survives_conversion(record: &Record) {
    let text = record.to_string();
    let reread = Reader::new(text.as_bytes(), None).unwrap().next().unwrap().unwrap();
    assert_eq!(reread.variant, record.variant);
    assert_eq!(reread.start, record.start);
    assert_eq!(reread.items, record.items);
    assert_eq!(reread.result, record.result);
    // The writer puts the FEN into the variant's own notation.
    for tag in record.tags.iter().filter(|(name, _)| name != "FEN") {
        assert!(reread.tags.contains(tag), "{tag:?}");
    }
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn every_file_loads_and_survives_conversion() {
    for path in pdn_files("games") {
        let mut faults = Vec::new();
        for game in read(&path) {
            match game {
                Ok(record) => assert_survives_conversion(&record),
                Err(error) => faults.push(error.to_string()),
            }
        }
        let known_faults = if path.ends_with("tinsley.pdn") { 1 } else { 0 };
        assert_eq!(faults.len(), known_faults, "{path:?}: {faults:?}");
    }
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn the_dos_copy_has_the_same_names() {
    const GAMES_IN_COPY: usize = 54;
    let tags_of = |name| -> Vec<_> {
        let games = read(&corpus(name)).into_iter().take(GAMES_IN_COPY);
        games.map(|game| game.unwrap().tags).collect()
    };
    assert_eq!(tags_of("games/ussr1947.cp866.pdn"), tags_of("games/ussr1947.pdn"));
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn the_grammar_files_parse_and_the_faulty_one_does_not() {
    for path in pdn_files("pdn-grammar/accept") {
        let games = read(&path);
        assert!(!games.is_empty(), "{path:?}");
        for error in games.into_iter().filter_map(Result::err) {
            assert_ne!(error.fault, Fault::Syntax, "{path:?}: {error}");
        }
    }
    let faulty = read(&corpus("pdn-grammar/faulty/nested_comment.pdn"));
    assert!(faulty[0].as_ref().unwrap_err().cause.to_string().contains("cannot be nested"));
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn each_ballot_of_the_idf_gives_the_position_in_its_table() {
    /// The table has Black to move in these, though Black has just moved.
    const MISPRINTS: [&str; 2] = ["9-XXVII", "18-XX"];
    let table = fs::read_to_string(corpus("openings/idf-russian.txt")).unwrap();
    for line in table.lines() {
        let (fen, ballot) = line.split_once('\t').unwrap();
        let (name, moves) = ballot.split_once(' ').unwrap();
        let fen =
            if MISPRINTS.contains(&name) { fen.replacen('B', "W", 1) } else { fen.to_owned() };
        let text = format!("[GameType \"25\"] 1. {moves} *");
        let record = Reader::new(text.as_bytes(), None).unwrap().next().unwrap().expect(line);
        let mut typed = Game::new(record.variant);
        typed.play_text(moves).expect(line);
        assert_eq!(record.game(), typed, "{line}");
        assert_eq!(Ok(*typed.position()), Position::from_fen(record.variant, &fen), "{line}");
    }
}
